#!/usr/bin/env python3
"""Times `penta gpr` beside scikit-learn on one random data set, and compares their answers.

Both get the same threads. Each side's time covers training and prediction, and under --fit the
search for hyperparameters; neither covers starting up or reading the data.
"""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from threadpoolctl import threadpool_limits

Array: TypeAlias = NDArray[np.float64]

NOISE = 0.01
LENGTH_SCALE = 1.0


@dataclass
class Answer:
    seconds: float
    likelihood: float
    mean: Array
    variance: Array


def run_sklearn(points: Array, values: Array, queries: Array, fit: bool) -> Answer:
    kernel = RBF(LENGTH_SCALE / np.sqrt(2))
    if fit:
        model = GaussianProcessRegressor(ConstantKernel() * kernel + WhiteKernel(NOISE), alpha=0)
    else:
        model = GaussianProcessRegressor(kernel, alpha=NOISE, optimizer=None)
    start = time.perf_counter()
    mean, deviation = model.fit(points, values).predict(queries, return_std=True)
    seconds = time.perf_counter() - start
    noise = model.kernel_.k2.noise_level if fit else 0
    return Answer(seconds, model.log_marginal_likelihood_value_, mean, deviation**2 - noise)


def run_penta(command: list[str]) -> Answer:
    output = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    result = output["result"]
    return Answer(
        output["seconds"]["total"] + result.get("fit", {}).get("seconds", 0),
        result["log_marginal_likelihood"],
        np.array(result["mean"]),
        np.array(result["variance"]),
    )


def difference(ours: Array, theirs: Array) -> float:
    return float(np.max(np.abs(ours - theirs) / np.maximum(1, np.abs(theirs))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--penta", default=Path(__file__).parents[1] / "build/openmp/penta")
    parser.add_argument("--points", type=int, default=4096)
    parser.add_argument("--queries", type=int, default=1000)
    parser.add_argument("--dimensions", type=int, default=2)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeat", type=int, default=3, help="the fastest run of each counts")
    parser.add_argument("--fit", action="store_true", help="also search for hyperparameters")
    options = parser.parse_args()

    random = np.random.default_rng(1)
    points = random.random((options.points, options.dimensions))
    values = np.sin(4 * points).sum(axis=1) + random.normal(0, np.sqrt(NOISE), options.points)
    queries = random.random((options.queries, options.dimensions))

    penta_runs, sklearn_runs = [], []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(options.threads):
        np.save(f"{folder}/data.npy", np.column_stack([points, values]))
        np.save(f"{folder}/query.npy", queries)
        command = [str(options.penta), "gpr", "--backend=openmp", f"--threads={options.threads}"]
        command += [f"--data={folder}/data.npy", f"--query={folder}/query.npy", "--variance"]
        command += [f"--noise={NOISE}", f"--length-scale={LENGTH_SCALE}", "--json"]
        for _ in range(options.repeat):
            penta_runs.append(run_penta(command + ["--fit"] * options.fit))
            sklearn_runs.append(run_sklearn(points, values, queries, options.fit))

    ours = min(penta_runs, key=lambda run: run.seconds)
    theirs = min(sklearn_runs, key=lambda run: run.seconds)
    for name, answer in (("penta", ours), ("scikit-learn", theirs)):
        print(f"{name:14}{answer.seconds:8.3f} s   log likelihood {answer.likelihood:.9f}")
    print(f"penta is {theirs.seconds / ours.seconds:.1f} times as fast")
    print(f"means differ by {difference(ours.mean, theirs.mean):.1e}", end=", ")
    print(f"variances by {difference(ours.variance, theirs.variance):.1e}")


if __name__ == "__main__":
    main()
