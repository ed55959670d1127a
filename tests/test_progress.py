import pickle
import time
from typing import get_args

import oracle
import pytest
from support import assert_solves, random_cubes

import untwist
from untwist.engine import monitor

(CUBE,) = random_cubes(1)


def test_no_second_has_more_than_twenty_reports(monkeypatch):
    now, told = 0.0, []
    monkeypatch.setattr(time, "perf_counter", lambda: now)
    watched = monitor.Monitor(lambda _: told.append(now))
    for tick in range(4000):
        now = tick / 1000
        watched.tell("building" if tick < 2000 or tick % 2 else "saving", "", is_last=tick > 3000)
    assert len(told) > 60
    assert all(later - earlier > 1 for earlier, later in zip(told, told[20:], strict=False))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("method", ["two-phase", "optimal"])
def test_progress_carries_the_best_so_far(method, threads):
    untwist.prepare("optimal-small")
    seen, cube = [], oracle.play(oracle.SUPERFLIP)
    untwist.solve(cube, method=method, time_limit=0.4, threads=threads, progress=seen.append)
    assert {progress.kind for progress in seen} <= set(get_args(monitor.ProgressKind))
    found = [progress for progress in seen if progress.best is not None]
    assert found[-1].kind == "searching"
    for progress in found:
        assert_solves(progress.best, cube)
        assert progress.lower_bound <= 20 <= len(progress.best) <= len(found[0].best)
    copied = pickle.loads(pickle.dumps(found[-1]))
    assert (copied, copied.kind, copied.best) == (found[-1], "searching", found[-1].best)


def test_the_best_is_kept_while_a_table_is_built(own_cache):
    def stop_at_the_build(progress):
        if progress.kind == "building":
            seen.append(progress)
            raise KeyboardInterrupt

    seen = []
    with pytest.raises(untwist.Interrupted):
        untwist.solve(CUBE, method="optimal", progress=stop_at_the_build)
    assert_solves(seen[0].best, CUBE)
    assert seen[0].lower_bound == 13


@pytest.mark.parametrize("kind", [list, iter])
def test_a_batch_always_reports_its_end(kind):
    seen = []
    list(untwist.solve_many(kind(["R U"] * 500), progress=seen.append))
    assert (seen[-1].kind, seen[-1].done) == ("solving", 500)
