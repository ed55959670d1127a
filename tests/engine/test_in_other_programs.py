"""Threads, forks, executors and exits that are the host program's doing."""

import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import oracle
import pytest
from support import assert_solves, python, random_cubes, unix_only

import untwist
from untwist import NoSolutionError

(CUBE,) = random_cubes(1)
# Each script would hang at some point if it were wrong, so a watchdog makes that a failure.
START = f"""
import faulthandler, os, sys, threading, time, untwist
faulthandler.dump_traceback_later(120, exit=True)
CUBE, ENDLESS = {CUBE!r}, {oracle.SUPERFLIP!r}
"""


@pytest.fixture(autouse=True)
def warm():
    untwist.prepare()


@pytest.mark.parametrize(
    "call",
    [
        "untwist.solve(CUBE, max_length=19, threads=2)",
        "list(untwist.solve_many([CUBE] * 9, threads=2))[-1]",
    ],
)
def test_solving_after_the_main_script_has_ended(call):
    late = (
        f"threading.Thread(target=lambda: (threading.main_thread().join(), print({call}))).start()"
    )
    at_exit = f"import atexit; atexit.register(lambda: print({call}))"
    for script in (late, at_exit):
        assert_solves(python(START + script), CUBE)


@pytest.mark.parametrize("threads", [1, 2])
def test_exiting_while_a_daemon_thread_searches(threads):
    script = f"""
searching = threading.Event()
options = dict(max_length=19, threads={threads}, progress=lambda _: searching.set())
threading.Thread(target=untwist.solve, args=[ENDLESS], kwargs=options, daemon=True).start()
print(searching.wait())
"""
    assert python(START + script) == "True"


FORK_DURING_PREPARE = """
threading.Thread(target=lambda: untwist.prepare()).start()
children = []
for pause in {pauses}:
    time.sleep(pause)
    if not (child := os.fork()):
        import signal; signal.alarm(100)
        os._exit(str(untwist.solve("R U F")) != "F' U' R'")
    children.append(child)
print({{os.waitpid(child, 0)[1] for child in children}})
"""


@unix_only
def test_forking_while_another_thread_first_prepares():
    assert python(START + FORK_DURING_PREPARE.format(pauses=[0.02] * 12)) == "{0}"


@unix_only
@pytest.mark.slow
def test_forking_while_another_thread_compiles_and_builds(tmp_path):
    script = START + FORK_DURING_PREPARE.format(pauses=[0.15, 0.5, 1])
    assert python(script, UNTWIST_CACHE=tmp_path) == "{0}"


def test_cancelling_stops_work_that_runs_on_a_thread_executor():
    script = """
from concurrent.futures import ThreadPoolExecutor
cancel = threading.Event()
with ThreadPoolExecutor(1) as executor:
    threading.Timer(0.3, cancel.set).start()
    try:
        list(untwist.solve_many([ENDLESS], executor=executor, max_length=19, cancel=cancel))
    except untwist.NoSolutionError as error:
        print(error.reason)
"""
    assert python(START + script) == "cancelled"


def test_an_executors_own_timeout_is_raised():
    class TimingOut(Executor):
        def submit(self, *_):
            future = Future()
            future.set_exception(TimeoutError("the worker did not answer"))
            return future

    cancel = threading.Event()
    rescue = threading.Timer(30, cancel.set)
    rescue.start()
    with pytest.raises(TimeoutError, match="did not answer"):
        list(untwist.solve_many([CUBE], executor=TimingOut(), cancel=cancel))
    rescue.cancel()


def test_an_executor_is_given_only_a_few_thousand_cubes_ahead():
    taken = []
    with ThreadPoolExecutor(2) as executor:
        endless = (taken.append(0) or "R U" for _ in iter(int, 1))
        results = untwist.solve_many(endless, executor=executor)
        for _ in range(3000):
            next(results)
        results.close()
    assert len(taken) < 3000 + 6000


def test_work_goes_on_where_no_thread_can_be_started(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    for solution in untwist.solve_many([CUBE] * 4, threads=300):
        assert_solves(solution, CUBE)


def test_cancelling_a_build_ends_it(new_cache, monkeypatch):
    monkeypatch.setenv("UNTWIST_CACHE", str(folder := new_cache()))
    cancel = threading.Event()
    with pytest.raises(NoSolutionError, match="cancelled"):
        untwist.solve(CUBE, cancel=cancel, progress=lambda _: cancel.set())
    assert not list(folder.glob("*.table"))
