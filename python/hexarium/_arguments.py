"""Python's values as the text that the command would be given. The library checks them."""

from __future__ import annotations

import json
import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._operators import Functions

Path: TypeAlias = str | os.PathLike[str]
Values: TypeAlias = Mapping[str, Any]

#: The most that JSON and a world file hold exactly.
LARGEST = 2**53


@dataclass(frozen=True)
class Text:
    """The text of a world file."""

    text: str


Source: TypeAlias = _native.Run | Text | str


@dataclass(frozen=True)
class Setup:
    source: Source
    props: Source | None = None
    set: list[str] = field(default_factory=list)
    seed: int | None = None
    functions: Functions = field(default_factory=Functions)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{name} is {reprlib.repr(value)}, but must be a name or a path")  # noqa: TRY004
    return os.path.expanduser(os.fsdecode(value))


def source(name: str, world: object) -> Source:
    """A run, a path or a built-in world's name, or text of several lines."""
    if isinstance(native := getattr(world, "_native", None), _native.Run):
        return native
    return Text(world) if isinstance(world, str) and "\n" in world else path(name, world)


def whole(name: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    """As on the command line, 1e5 is a whole number."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and least <= value <= most and value == int(value)):
        raise ValueError(f"{name} is {reprlib.repr(value)}, but must be a whole number from {least} to {most}")
    return int(value)


def threads(value: int | None) -> int | None:
    return None if value is None else whole("threads", value, 1, 1024)


def _is_genome(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 1 and value.size > 100 and bool(np.isin(value, (0, 1)).all())


def text(value: Any, *, quoted: bool = False) -> str:
    """A value as a world file has it. Text has no quotes unless it is to be `quoted`."""
    if isinstance(value, np.generic):
        # By way of its digits, a 32-bit 0.1 stays 0.1.
        value = float(str(value)) if isinstance(value, np.floating) else value.item()
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if _is_genome(value):
        value = (value.astype(np.uint8) + ord("0")).tobytes().decode()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if quoted else value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST:
        return str(int(value))
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return f"[{', '.join(text(item, quoted=True) for item in value)}]"
    if value is None:
        raise ValueError("None is not a value of any key; leave the key out")
    return str(value)


def _flattened(name: str, values: Values | None, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested dicts are the tables of a world file."""
    if values is None:
        return
    if not hasattr(values, "items"):
        raise ValueError(f"{name} is {reprlib.repr(values)}, but must be a dict of keys and their values")
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _flattened(name, value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def settings(values: Values | None) -> list[str]:
    return [f"{key}={text(value)}" for key, value in _flattened("set", values)]


def listed(values: Any) -> str:
    """A list for `--seeds` or `--vary`. Text is such a list already."""
    if isinstance(values, range) and values:
        return f"{values[0]}..{values[-1]}:{values.step}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        return text(values)
    return ",".join(text(value, quoted=isinstance(value, str) and "," in value) for value in values)


def axes(vary: Values | None) -> list[str]:
    return [f"{key}={listed(values)}" for key, values in _flattened("vary", vary)]


def setup(
    world: object, props: object, values: Values | None, seed: int | None, functions: Functions | None = None
) -> Setup:
    return Setup(
        source("world", world),
        None if props is None else source("props", props),
        settings(values),
        None if seed is None else whole("seed", seed),
        functions or Functions(),
    )
