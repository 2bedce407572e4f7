"""The guarded call, here and in a real kernel."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_client.manager import start_new_kernel

import gdtutor as gd
from gdtutor.exercises import guarded
from gdtutor.exercises.following import Follower


def printing():
    history = []
    while True:
        history.append(1)
        print(len(history))


def stubborn():
    while True:
        try:
            for _ in range(10**9):
                pass
        except:  # noqa: E722
            pass


def bottomless():
    return bottomless()


def test_a_result_comes_back_and_printing_does_not(capsys):
    outcome = guarded(lambda a, b: print("hello") or a + b, 1, 2)
    assert (outcome.value, outcome.problem, outcome.printed) == (3, None, "hello\n")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("endless", [printing, stubborn])
def test_an_endless_loop_is_stopped_even_off_the_main_thread(endless):
    stdout, before = sys.stdout, set(threading.enumerate())
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(guarded, endless).result()
    assert "`while True:`" in outcome.problem
    assert sys.stdout is stdout and set(threading.enumerate()) <= before


def test_the_limit_is_a_count_and_not_a_time():
    assert guarded(printing, work=500).work == guarded(printing, work=500).work > 500
    assert guarded(lambda: time.sleep(0.05) or 7, work=5).value == 7


def test_the_clock_stops_a_loop_that_only_sleeps():
    def dozing():
        while True:
            time.sleep(0.01)

    assert "`while True:`" in guarded(dozing, seconds=0.05).problem


def test_an_import_is_neither_counted_nor_broken(tmp_path, monkeypatch):
    slow = "import time\ntime.sleep(0.4)\nfor total in range(5000):\n    pass\n"
    (tmp_path / "slow_to_import.py").write_text(slow)
    monkeypatch.syspath_prepend(tmp_path)

    def importing():
        import slow_to_import

        return slow_to_import.total

    assert guarded(importing, work=20, seconds=0.3).value == 4999


def test_checking_starts_no_thread_and_restores_the_tracer(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    tracer = sys.gettrace()
    assert "`while True:`" in repr(gd.check("cost", lambda X, y, theta: stubborn()))
    assert sys.gettrace() is tracer and sys.exception() is None


def test_a_follower_has_room_for_a_long_walk_by_loops(trucks):
    def step(X, y, theta, alpha):
        total = 0
        for i in range(len(y)):
            total += (X[i] @ theta - y[i]) * X[i]
        return theta - alpha * total / len(y)

    path, trouble = Follower(step, *trucks)(0 * trucks[0][0], 0.01, 1200)
    assert not trouble and path == pytest.approx(gd.descend(*trucks, 0.01, 1200).thetas)


def test_errors_become_sentences():
    assert "`return bottomless()`" in guarded(bottomless).problem
    assert "SystemExit" in guarded(sys.exit).problem


def test_guarded_calls_can_nest():
    assert guarded(guarded, abs, -1).value.value == 1


def test_a_kernel_survives_and_its_cells_are_quoted():
    manager, client = start_new_kernel()

    def run(cell):
        messages = []
        client.execute_interactive(cell, output_hook=messages.append, timeout=60)
        kinds = ("execute_result", "stream", "error")
        (output,) = [message for message in messages if message["msg_type"] in kinds]
        return output["content"]["data"]["text/plain"]

    try:
        endless = run(
            "import gdtutor as gd\n"
            "def descend(X, y, alpha, steps):\n"
            "    while steps > 0:\n"
            "        try: print(steps)\n"
            "        except: pass\n"
            "gd.check('descend', descend)"
        )
        broken = run("def cost(X, y, theta):\n    return y[7]\ngd.check('cost', cost)")
        slipped = run("def h(X, theta):\n    return X * theta\ngd.check('predict', h)")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "line 3 (`while steps > 0:`)" in endless
    assert "line 2 (`return y[7]`)" in broken
    assert "Change line 2 to `return X @ theta`" in slipped
