"""Watch and study evolution in a hex world of plants, critters and blocks.

>>> import hexarium as hx
>>> run = hx.Run("nursery", seed=3, set={"mate_cost": -10})
>>> run.advance(300)["tick"]
300
>>> run.genomes().shape
(60, 336)

Results, hashes, saves and messages are those of the `hexarium` command. Wrong input raises `ValueError`, and what the
command would warn of is a `UserWarning`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION

__version__ = VERSION
__all__ = ["Ancestry", "Felt", "Run", "assay", "breed", "compete", "fitness", "harden", "mutants", "sweep", "worlds"]

if TYPE_CHECKING:
    from ._ancestry import Ancestry
    from ._experiments import assay, breed, compete, fitness, harden, mutants, worlds
    from ._operators import Felt
    from ._run import Run
    from ._sweep import sweep
else:
    # Imported on first use, so that the command does not wait for pandas.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'hexarium' has no attribute {name!r}")
        modules = {"Ancestry": "._ancestry", "Felt": "._operators", "Run": "._run", "sweep": "._sweep"}
        return getattr(import_module(modules.get(name, "._experiments"), __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
