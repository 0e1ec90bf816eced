"""Own operators: what they are given, and what is said when they give something wrong."""

from __future__ import annotations

import reprlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from typing import Self

Bits: TypeAlias = NDArray[np.uint8]


class Felt(tuple[int, ...]):
    """The six textures around a critter, ahead first and then clockwise: 0 empty, 1 soft, 2 fuzzy and 3 hard.

    `rows` are the rows of its genome that stand for all it senses. With touch alone they are `4 * position + texture`;
    sight, named foods and carrying add others.
    """

    rows: tuple[int, ...]

    def __new__(cls, textures: Iterable[int], rows: Iterable[int] | None = None) -> Self:
        felt = super().__new__(cls, textures)
        felt.rows = tuple((4 * position + texture for position, texture in enumerate(felt)) if rows is None else rows)
        return felt


Decide: TypeAlias = Callable[[Bits, Felt, np.random.Generator], SupportsIndex]
Crossover: TypeAlias = Callable[[Bits, Bits, np.random.Generator], tuple[ArrayLike, ArrayLike]]
Mutate: TypeAlias = Callable[[Bits, np.random.Generator], ArrayLike]


@dataclass(frozen=True)
class Functions:
    decide: Decide | None = None
    crossover: Crossover | None = None
    mutate: Mutate | None = None

    def __post_init__(self) -> None:
        for name, function in vars(self).items():
            if function is not None and not callable(function):
                raise ValueError(f"{name} is {reprlib.repr(function)}, but must be a function")


class EngineLuck:
    """A bit generator that draws on the luck of the turn or the mating that an operator is called for."""

    def __init__(self, capsule: object) -> None:
        self.capsule = capsule
        self.lock = threading.RLock()


def generator(capsule: object) -> np.random.Generator:
    return np.random.Generator(cast(np.random.BitGenerator, EngineLuck(capsule)))


def _wrong(operator: str, result: object, wanted: str) -> ValueError:
    found = f"an array of shape {result.shape}" if isinstance(result, np.ndarray) else reprlib.repr(result)
    hint = "; does it lack a return statement?" if result is None else ""
    return ValueError(f"{operator} returned {found}, but must return {wanted}{hint}")


def wrong_action(result: object, actions: int) -> ValueError:
    return _wrong("decide", result, f"an action: a whole number from 0 to {actions - 1}")


def pair(result: Any) -> tuple[object, object]:
    try:
        first, second = result
    except (TypeError, ValueError):
        raise _wrong("crossover", result, "two genomes") from None
    return first, second


def genome(operator: str, result: Any, length: int) -> Bits:
    """An operator's result as bytes, whatever kind of sequence or number it used."""
    wanted = f"{'two genomes' if operator == 'crossover' else 'a genome'} of {length} bits"
    try:
        bits = np.asarray(result)
    except (TypeError, ValueError):
        raise _wrong(operator, result, wanted) from None
    if bits.shape != (length,):
        raise _wrong(operator, bits if bits.ndim else result, wanted)
    is_one = bits == 1
    if not np.all(is_bit := is_one | (bits == 0)):
        place = int(np.argmin(is_bit))
        raise ValueError(f"{operator} returned a genome whose bit {place} is {bits.item(place)!r}, not 0 or 1")
    return cast(Bits, is_one.astype(np.uint8))
