"""Taking a rule to the runs of a sweep, in other processes."""

from __future__ import annotations

import os
import pickle
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cloudpickle
import joblib

from . import _native
from ._caller import Caller
from ._rules import Rule

#: A sweep is cut into so many parts for each core, so that they end together and progress can be shown.
SHARDS_PER_CORE = 4


@dataclass(frozen=True)
class PackedRule:
    """A rule from which each run of a sweep gets a copy of its own."""

    name: str
    every: int
    pickled: bytes
    #: Makes a `Run` of its native half.
    wrap: Callable[[_native.Run], object]

    @staticmethod
    def of(each_tick: Callable[[Any], object], every: object, wrap: Callable[[_native.Run], object]) -> PackedRule:
        rule = Rule.of(each_tick, every, None)
        try:
            pickled = cloudpickle.dumps(each_tick)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(
                f"each run of a sweep gets a copy of each_tick, which cannot be copied: {error}"
            ) from error
        # A folder cannot tell whether a rule's code has changed, so no later sweep may add runs to it.
        return PackedRule(f"{rule.name} {uuid.uuid4().hex[:12]}", rule.every, pickled, wrap)

    def bound_to(self, native: _native.Run) -> Rule:
        return Rule.of(pickle.loads(self.pickled), self.every, self.wrap(native))


def cores(threads: int | None) -> int:
    return threads or int(joblib.cpu_count())


def _in_folder(folder: str, perform: Callable[[str], object], shard: str) -> None:
    """A process that an earlier sweep started is still in the folder of that time."""
    os.chdir(folder)
    perform(shard)


def in_processes(perform: Callable[[str], object], caller: Caller) -> None:
    """Call `perform` with each shard of a sweep, such as "3/8". Threads would have to take turns at a rule."""
    shards = SHARDS_PER_CORE * cores(caller.threads)
    jobs = (joblib.delayed(_in_folder)(os.getcwd(), perform, f"{part + 1}/{shards}") for part in range(shards))
    pool = joblib.Parallel(n_jobs=cores(caller.threads), batch_size=1, return_as="generator_unordered")
    for done, _ in enumerate(pool(jobs), 1):
        caller.progress(done, shards)
