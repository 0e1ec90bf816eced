"""Rules of one's own: checking them, and letting them finish after Ctrl-C."""

from __future__ import annotations

import reprlib
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import _arguments
from ._caller import Caller


@dataclass(frozen=True)
class Rule:
    """A rule that is bound to its run."""

    name: str
    every: int
    call: Callable[[], object]

    @staticmethod
    def of(each_tick: Callable[[Any], object], every: object, run: object) -> Rule:
        if not callable(each_tick):
            raise ValueError(f"each_tick is {reprlib.repr(each_tick)}, but must be a function")  # noqa: TRY004
        function = each_tick.func if isinstance(each_tick, partial) else each_tick
        name = getattr(function, "__name__", type(function).__name__).strip("<>")
        return Rule(name, _arguments.whole("every", every, 1), partial(each_tick, run))


@contextmanager
def interrupting_between_ticks(caller: Caller) -> Iterator[None]:
    """Ctrl-C waits for the rule's call to end, so that going on gives the same run. A second one does not wait."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return

    def note(*_: object) -> None:
        caller.is_interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if caller.is_interrupted:
        raise KeyboardInterrupt
