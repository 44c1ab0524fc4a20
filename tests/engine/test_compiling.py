import gc
import time

import psutil
import pytest

from tetris.engine import kernel_cache
from tetris.engine.compiled import kernel
from tetris.game import warm_up


@kernel
def extremes(whole: int, real: float):
    return min(whole, 3), max(whole, real), min(real, whole, 0.5), max(-whole, -1, whole - 9)


@pytest.mark.parametrize("arguments", [(2, 7.5), (-4, -9.25), (20, float("inf")), (0, float("nan"))])
def test_min_and_max_mean_what_they_do_in_python(arguments):
    assert extremes(*arguments) == pytest.approx(extremes.py_func(*arguments), nan_ok=True)
    assert gc.isenabled()


def test_a_second_process_fills_the_cache_only_while_something_has_to_compile(tmp_path, monkeypatch):
    def compile_slowly(name):
        deadline = time.monotonic() + 200
        while not list(tmp_path.glob("kernels/*-*.kernel")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return b"code"

    def step():
        kernel_cache.cached("slow", (), compile_slowly)
        running.append(len(second_processes()))

    def second_processes():
        return [child for child in set(psutil.Process().children()) - others if warm_up.__name__ in child.cmdline()]

    running, others = [], set(psutil.Process().children())
    (tmp_path / "numpy.py").write_text("raise SystemExit")  # The user's own file, which must not be imported.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kernel_cache, "CACHE_FOLDER", tmp_path / "kernels")
    monkeypatch.setattr(warm_up, "_first_half", step)
    for name, value in {"_second_half": list, "_play_under_every_dealer": list, "_LONGEST_WAIT": 0}.items():
        monkeypatch.setattr(warm_up, name, value)
    for _ in range(2):
        warm_up.warm_up.__wrapped__()
    assert running == [1, 0]
