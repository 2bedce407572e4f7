"""The guarded call, here and in a real kernel."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_client.manager import start_new_kernel

from gdtutor.exercises import guarded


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
        outcome = pool.submit(guarded, endless, seconds=0.3).result()
    assert "`while True:`" in outcome.problem
    assert sys.stdout is stdout and set(threading.enumerate()) <= before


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
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "line 3 (`while steps > 0:`)" in endless
    assert "line 2 (`return y[7]`)" in broken
