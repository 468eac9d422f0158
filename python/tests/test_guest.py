"""The package lives in somebody else's process. Each test has a process of its own."""

import subprocess
import sys
import textwrap

PRELUDE = """
import os, signal, threading, time
import numpy as np
from pentathlon import GaussianProcessRegressor
points = np.random.default_rng(0).random((4000, 6))
values = np.sin(9 * points).sum(axis=1)
def small(): return GaussianProcessRegressor().fit(points[:40, :2], values[:40])
"""


def output_of(program):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(program)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_exits_quietly_with_models_alive_and_leaves_the_affinity_alone():
    assert (
        output_of("""
            before = os.sched_getaffinity(0)
            kept = [small(), GaussianProcessRegressor(optimizer=None).fit(points[:900], values[:900])]
            kept.append(kept)
            print(all(os.sched_getaffinity(int(t)) == before for t in os.listdir("/proc/self/task")))
        """)
        == "True"
    )


def test_other_threads_run_during_a_fit_and_ctrl_c_stops_it():
    assert (
        output_of("""
            small()
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            model = GaussianProcessRegressor("rbf + matern12 + rq + matern32 * periodic", device="cpu")
            try:
                model.fit(points, values)
            except KeyboardInterrupt:
                print("stopped", hasattr(model, "kernel_"), small().predict(points[:1, :2]).shape)
        """)
        == "stopped False (1,)"
    )


def test_any_thread_may_call_it():
    assert (
        output_of("""
            from concurrent.futures import ThreadPoolExecutor
            with ThreadPoolExecutor(4) as pool:
                print(len(set(pool.map(lambda _: small().predict(points[:1, :2])[0], range(8)))))
        """)
        == "1"
    )


def test_a_forked_child_is_told_what_to_do():
    assert "spawn" in output_of("""
        import warnings
        warnings.simplefilter("ignore")
        model = small()
        if os.fork() == 0:
            try:
                model.predict(points[:1, :2])
            except RuntimeError as error:
                print(error)
        else:
            os.wait()
    """)
