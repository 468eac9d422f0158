#!/usr/bin/env python3
"""Times the Python package beside scikit-learn, or with --gpytorch beside GPyTorch on a GPU.

Both sides get the same kernel, start and threads (OMP_NUM_THREADS and OPENBLAS_NUM_THREADS), and
fresh random data for each repetition. A row gives the median times and the median of their ratios.
"""

import argparse
import statistics
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pentathlon
from sklearn import gaussian_process
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

Call = Callable[[], object]

LIBRARIES = (pentathlon, gaussian_process)


def random_data(count: int, dimensions: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng([seed, count])
    points = random.random((count, dimensions))
    waves = np.sin(points @ random.normal(0, 3, (dimensions, 6)) + random.uniform(0, 6, 6))
    return points, waves.sum(axis=1) / 2 + random.normal(0, 0.1, count)


def regressor(library: Any, dimensions: int, **settings: Any) -> Any:
    kernel = ConstantKernel() * Matern(np.ones(dimensions), nu=2.5) + WhiteKernel(0.1)
    if library is pentathlon:
        settings.setdefault("device", "cpu")
    return library.GaussianProcessRegressor(kernel, **settings)


def seconds_of(call: Call, calls: int) -> float:
    time.sleep(0.2)  # the other side's threads spin for a while
    start = time.perf_counter()
    for _ in range(calls):
        call()
    return (time.perf_counter() - start) / calls


def compare(task: str, pairs: list[list[Call]], calls: int = 1) -> None:
    times = [[seconds_of(call, calls) for call in pair] for pair in pairs]
    ours, theirs = (statistics.median(side) for side in zip(*times))
    ratio = statistics.median(peer / own for own, peer in times)
    print(
        f"{task}: {ours:.3g} s, the peer {theirs:.3g} s, so {ratio:.2f} times as fast", flush=True
    )


def compare_fits(count: int, seeds: range, calls: int = 1) -> None:
    models = [[regressor(library, 3) for library in LIBRARIES] for _ in seeds]
    pairs: list[list[Call]] = [
        [partial(model.fit, *random_data(count, 3, seed)) for model in pair]
        for pair, seed in zip(models, seeds)
    ]
    compare(f"fit, n = {count}", pairs, calls)
    gains = [a.log_marginal_likelihood_value_ - b.log_marginal_likelihood_value_ for a, b in models]
    print(f"  our log likelihood less theirs: {min(gains):.2g} to {max(gains):.2g}")


def compare_predictions(seed: int, device: str) -> list[Any]:
    """Returns the two models of 2000 points."""
    for count in (30, 2000):
        data = random_data(count, 3, seed)
        models = [regressor(library, 3, optimizer=None) for library in LIBRARIES]
        models[0].set_params(device=device)
        for model in models:
            model.fit(*data)
        for deviation in (False, True):
            pair: list[Call] = [partial(m.predict, data[0][:1] / 2, deviation) for m in models]
            compare(f"predict one point, n = {count}, return_std={deviation}", [pair] * 3, 200)
    return models


def beside_scikit_learn(seed: int, repeat: int) -> None:
    regressor(pentathlon, 1).fit(*random_data(5, 1, seed))  # starts the threads
    for count in (10, 30, 100, 300):
        compare_fits(count, range(seed, seed + 5 * repeat), calls=3)
    compare_fits(2000, range(seed, seed + repeat))
    models = compare_predictions(seed, "cpu")
    queries, _ = random_data(5000, 3, seed)
    compare(
        "sample_y at 5000 points, n = 2000", [[partial(m.sample_y, queries, 10) for m in models]]
    )


def beside_gpytorch(seed: int, count: int) -> None:
    import gpytorch
    import torch

    points, values = random_data(count, 8, seed)
    ours = regressor(pentathlon, 8, optimizer=None, n_neighbors=0, device="cuda").fit(
        points, values
    )
    x, y = torch.asarray(points, device="cuda"), torch.asarray(values, device="cuda")
    kernel = gpytorch.kernels.ScaleKernel(gpytorch.kernels.MaternKernel(2.5, ard_num_dims=8))
    kernel, noise = (
        kernel.double().cuda(),
        gpytorch.likelihoods.GaussianLikelihood().double().cuda(),
    )
    kernel.outputscale, kernel.base_kernel.lengthscale, noise.noise = 1, 1, 0.1

    def theirs() -> float:
        with gpytorch.settings.fast_computations(False, False, False):
            prior = gpytorch.distributions.MultivariateNormal(torch.zeros_like(y), kernel(x))
            likelihood = noise(prior).log_prob(y)
            likelihood.backward()
        torch.cuda.synchronize()
        return float(likelihood.detach())

    own = partial(ours.log_marginal_likelihood, ours.kernel_.theta, eval_gradient=True)
    print(
        f"log likelihood {own()[0]:.4f}; GPyTorch {gpytorch.__version__} by Cholesky, {theirs():.4f}"
    )
    compare(f"likelihood and gradient, n = {count}", [[own, theirs]] * 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeat", type=int, default=3, help="data sets for the large fit")
    parser.add_argument("--gpytorch", action="store_true")
    parser.add_argument("--predict-on", choices=("cpu", "cuda"), help="time only one point, there")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    if options.gpytorch:
        beside_gpytorch(options.seed, 16_384)
    elif options.predict_on:
        compare_predictions(options.seed, options.predict_on)
    else:
        beside_scikit_learn(options.seed, options.repeat)


if __name__ == "__main__":
    main()
