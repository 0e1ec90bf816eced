"""Progress and warnings, on their way from the library to the user."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Callable
from types import FrameType
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from tqdm import tqdm

if TYPE_CHECKING:
    from typing import Self

Progress: TypeAlias = bool | Callable[[int, int], object] | None

#: Work that ends within this many seconds shows no bar.
BAR_AFTER = 0.5


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Caller:
    """What the native half reports to, always on the thread that called it."""

    def __init__(self, progress: Progress = False, unit: str = "", threads: int | None = None) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise ValueError(f"progress is {progress!r}, but must be True, False, None or a function")
        self.threads = threads
        #: Set by a Ctrl-C that waits for the end of the tick.
        self.is_interrupted = False
        self._wanted = progress
        self._unit = unit
        self._began = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def progress(self, done: int, total: int) -> None:
        if self.is_interrupted:
            raise KeyboardInterrupt
        if not total:
            return
        if callable(self._wanted):
            self._wanted(done, total)
        elif self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
        elif time.monotonic() - self._began > BAR_AFTER and (_is_watched() if self._wanted is None else self._wanted):
            self._bar = tqdm(total=total, initial=done, unit=f" {self._unit}", leave=False)

    def warn(self, message: str) -> None:
        """Attribute the warning to the user's own line."""
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(message, stacklevel=level)


class QuietCaller(Caller):
    """For one part of some work, whose warnings the whole gives again."""

    def warn(self, message: str) -> None:
        pass
