"""It behaves within an interpreter as Python users expect."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import hexarium as hx
import optuna
import pytest
from kit import LARGE, script

FOR_EVER = 10**12


def test_other_threads_run_meanwhile() -> None:
    run, deadline, usual = hx.Run(), time.monotonic() + 20, sys.getswitchinterval()

    def until_the_deadline(done: int, total: int) -> None:
        if time.monotonic() > deadline:
            raise InterruptedError

    # From here on, a thread that does not release the GIL keeps it.
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor() as pool:
            advancing = pool.submit(run.advance, FOR_EVER, progress=until_the_deadline)
            while run.tick == 0:
                time.sleep(0.01)
            with pytest.raises(RuntimeError, match="busy"):
                run.grid()
            deadline = 0
            assert isinstance(advancing.exception(), InterruptedError)
    finally:
        sys.setswitchinterval(usual)


@pytest.mark.parametrize(
    ("making", "work"),
    [
        ("hx.Run()", f"run.advance({FOR_EVER})"),
        (f"hx.Run(set={LARGE})", f"run.advance({FOR_EVER})"),
        ("hx.Run(decide=lambda *_: 0)", f"run.advance({FOR_EVER})"),
        ("hx.Run()", f"hx.sweep('nursery', {FOR_EVER})"),
        ("hx.Run()", f"hx.assay(run, ticks={FOR_EVER})"),
        ("hx.Run()", "hx.compete(run, 'random', seeds=range(10**5))"),
        ("hx.Run()", "hx.breed('ghosts', 10**6)"),
    ],
)
def test_ctrl_c_is_answered_within_a_second_and_the_run_goes_on(making: str, work: str) -> None:
    run = eval(making)
    sent = []

    def interrupt() -> None:
        sent.append(time.monotonic())
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, interrupt).start()
        eval(work)
    assert time.monotonic() - sent[0] < 1
    signal.signal(signal.SIGINT, previous)
    assert run.advance(2)["state_hash"] == eval(making).advance(run.tick)["state_hash"]


def test_progress_is_a_bar_when_asked_for() -> None:
    waiting = "import time; hx.Run(set={'critters.count': 1}, decide=lambda *_: time.sleep(0.1) or 6).advance(9, %s)"
    assert "/9 [" in script(waiting % "progress=True")
    assert script(waiting % "") == ""


def advanced(run: hx.Run) -> hx.Run:
    run.advance(3)
    hx.sweep("nursery", 3, seeds=[1, 2])
    return run


@pytest.mark.parametrize("method", {"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
def test_processes_work_after_threads_have(method: str) -> None:
    run = advanced(hx.Run(set=LARGE))
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(advanced, run).result(timeout=120).state_hash == advanced(run.copy()).state_hash


def test_optuna_finds_that_plants_feed() -> None:
    def meals(trial: optuna.Trial) -> float:
        return float(hx.Run(set={"plants.count": trial.suggest_int("plants", 0, 200, step=100)}).advance(50)["meals"])

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.GridSampler({"plants": [0, 100, 200]}))
    study.optimize(meals, n_trials=3, n_jobs=2)
    assert study.best_params == {"plants": 200}


def test_a_panic_is_an_ordinary_exception() -> None:
    with pytest.raises(RuntimeError, match="a fault in Hexarium itself"):
        hx.Run()._native.critters(99)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the memory as Linux does")
@pytest.mark.parametrize(
    "work",
    [
        "hx.Run(set={'width': 16384, 'height': 16384, 'critters.count': 50_000_000})",
        "hx.sweep('nursery', 1, set={'width': 16384, 'height': 16384}, threads=1)",
        "run = hx.Run(set={'width': 1500, 'height': 1500}); copies = [run.copy() for _ in range(99)]",
        "run = hx.Run(set={'width': 600, 'height': 600, 'critters.count': 200_000}); run.genomes()",
        "hx.Run(growing).advance(999, threads=1)",
        "hx.sweep(growing, 999, seeds=1, threads=1)",
    ],
)
def test_want_of_memory_is_an_exception(work: str) -> None:
    code = f"""
        import resource
        growing = '''
            world = {{ width = 1200, height = 1200 }}
            plants.count = 400_000
            critters = {{ count = 20_000, population = "open", split_at = 2, strength = 1000, perfect_genomes = true }}
        '''
        hx.sweep("nursery", 1, seeds=1, threads=1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 60 * 2**20, resource.RLIM_INFINITY))
        try:
            {work}
        except MemoryError:
            print("refused, and then", hx.Run().advance(5)["tick"])
    """
    assert "refused, and then 5" in script(code)


def test_the_command_stops_at_ctrl_c_and_keeps_its_save() -> None:
    arguments = f"run nursery --ticks {FOR_EVER} --save a.hexsave --checkpoint-every 100"
    with subprocess.Popen([sys.executable, "-m", "hexarium", *arguments.split()], stdout=subprocess.DEVNULL) as process:
        while not Path("a.hexsave").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
    assert hx.Run("a.hexsave").tick >= 100


def test_the_command_does_not_wait_for_pandas() -> None:
    assert script("import sys, hexarium.__main__; print('numpy' in sys.modules, 'Run' in dir(hx))") == "False True\n"
