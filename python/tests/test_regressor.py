import pickle

import numpy as np
import pandas as pd
import pytest
from pentathlon import GaussianProcessRegressor
from sklearn import gaussian_process
from sklearn.base import clone
from sklearn.gaussian_process.kernels import (
    RBF,
    ConstantKernel,
    DotProduct,
    ExpSineSquared,
    Matern,
    RationalQuadratic,
    WhiteKernel,
)
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks


def surface(count, dimensions=2, outputs=0, seed=0):
    random = np.random.default_rng(seed)
    points = 3 * random.random((count, dimensions))
    values = np.sin(2 * points).sum(axis=1) + random.normal(0, 0.1, count)
    if outputs:
        values = np.column_stack(
            [(k + 1) * values + np.cos(k * points[:, 0]) for k in range(outputs)]
        )
    return points, values


def assert_close(ours, theirs, tolerance=1e-8):
    assert np.shape(ours) == np.shape(theirs)
    np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)


@parametrize_with_checks(
    [GaussianProcessRegressor(), GaussianProcessRegressor(RBF() + WhiteKernel())]
)
def test_keeps_to_scikit_learns_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("kernel", "dimensions"),
    [
        (2 * RBF([0.7, 1.5]) + WhiteKernel(0.02), 2),
        (Matern(0.8, nu=0.5) + 0.3 * Matern([1, 2, 3], nu=2.5) + ConstantKernel(4), 3),
        (3 * (Matern(2, nu=1.5) + RationalQuadratic(0.5, 2)) * ConstantKernel(0.5, "fixed"), 2),
        (RBF(5, "fixed") * ExpSineSquared(1.2, 3.1) + Matern(1, nu=np.inf) + WhiteKernel(0.1), 1),
    ],
)
@pytest.mark.parametrize(("outputs", "normalize"), [(0, False), (1, True), (3, True)])
@pytest.mark.parametrize("alpha", [0.01, np.linspace(0.005, 0.05, 60)])
def test_a_fixed_model_agrees_with_scikit_learn(kernel, dimensions, outputs, normalize, alpha):
    points, values = surface(60, dimensions, outputs)
    queries, _ = surface(7, dimensions, seed=1)
    settings = {"alpha": alpha, "optimizer": None, "normalize_y": normalize}
    ours = GaussianProcessRegressor(kernel, **settings).fit(points, values)
    theirs = gaussian_process.GaussianProcessRegressor(kernel, **settings).fit(points, values)
    for wanted in ("return_std", "return_cov"):
        for pair in zip(*(model.predict(queries, **{wanted: True}) for model in (ours, theirs))):
            assert_close(*pair)
    assert_close(ours.log_marginal_likelihood(), theirs.log_marginal_likelihood())
    theta = kernel.theta + 0.1
    for pair in zip(*(model.log_marginal_likelihood(theta, True) for model in (ours, theirs))):
        assert_close(*pair)
    assert ours.sample_y(queries, 4).shape == theirs.sample_y(queries, 4).shape


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("outputs", [0, 2])
@pytest.mark.parametrize(
    "kernel",
    [
        1.0 * RBF([1.0, 1.0]) + WhiteKernel(),
        ConstantKernel(0.1, (0.01, 0.2)) * ConstantKernel(1, (0.1, 1000)) * RBF() + WhiteKernel(),
        ConstantKernel(2, "fixed") * Matern(0.2, (0.1, 0.4)) + WhiteKernel(0.3, (0.2, 1)),
    ],
)
def test_a_fit_keeps_its_bounds_and_is_as_likely_as_scikit_learns(kernel, outputs):
    points, values = surface(80, outputs=outputs)
    ours = GaussianProcessRegressor(kernel).fit(points, values)
    theirs = gaussian_process.GaussianProcessRegressor(kernel).fit(points, values)
    assert ours.log_marginal_likelihood_value_ > theirs.log_marginal_likelihood_value_ - 1e-5
    assert_close(
        ours.log_marginal_likelihood_value_, theirs.log_marginal_likelihood(ours.kernel_.theta)
    )
    assert np.all(ours.kernel_.theta >= kernel.bounds[:, 0] - 1e-12)
    assert np.all(ours.kernel_.theta <= kernel.bounds[:, 1] + 1e-12)


@pytest.mark.parametrize("n_neighbors", [None, 20])
def test_the_default_model_needs_no_scaling_and_gives_honest_intervals(n_neighbors):
    (points, values), (queries, truth) = surface(250), surface(600, seed=1)
    units = np.array([1e4, 1e-3])
    model = GaussianProcessRegressor(n_neighbors=n_neighbors).fit(points * units, 1e6 + values)
    mean, deviation = model.predict(queries * units, return_std=True)
    assert np.sqrt(np.mean((mean - 1e6 - truth) ** 2)) < 0.12
    assert 0.9 < np.mean(np.abs(mean - 1e6 - truth) < 1.96 * deviation) < 0.99
    assert model.n_neighbors_ == (n_neighbors or 0)
    assert_close(
        model.log_marginal_likelihood(model.kernel_.theta), model.log_marginal_likelihood(), 1e-6
    )

    restored = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(restored.predict(queries * units), mean)


def test_a_large_signal_without_noise_needs_no_alpha():
    points = np.random.default_rng(0).uniform(0, 10, (500, 1))
    model = GaussianProcessRegressor(1000 * RBF(2), optimizer=None).fit(
        points, 30 * np.sin(points[:, 0])
    )
    assert_close(model.predict([[5.0]]), [30 * np.sin(5)], 1e-5)


def test_repeated_rows_count_where_the_noise_is_known():
    points, values = (np.concatenate([array, array[:20]]) for array in surface(40))
    ours, theirs = (
        kind(1.0 * RBF(), alpha=0.01).fit(points, values)
        for kind in (GaussianProcessRegressor, gaussian_process.GaussianProcessRegressor)
    )
    assert_close(ours.log_marginal_likelihood(), theirs.log_marginal_likelihood(), 1e-6)


def test_an_expression_is_fitted_without_starting_values():
    days = np.random.default_rng(2).uniform(0, 100, (70, 1))
    model = GaussianProcessRegressor("periodic").fit(days, np.sin(days[:, 0] * 2 * np.pi / 7))
    assert "period=7" in model.kernel_ or "period=6.999" in model.kernel_
    assert_close(model.predict([[701.75]]), [1], 1e-3)


def test_columns_named_as_latitude_and_longitude_lie_on_a_sphere():
    points, values = surface(50)
    table = pd.DataFrame(
        {"lat": 5 * points[:, 0], "lon": (172 + 5 * points[:, 1] + 180) % 360 - 180}
    )
    mean = (
        GaussianProcessRegressor()
        .fit(table, values)
        .predict(pd.DataFrame({"lat": [5, 5], "lon": [182, -178]}))
    )
    assert mean[0] == mean[1]
    assert abs(mean[0] - np.sin(2) - np.sin(4)) < 0.3


@pytest.mark.parametrize("n_neighbors", [0, 30])
def test_samples_have_the_posteriors_moments_and_follow_their_seed(n_neighbors):
    model = GaussianProcessRegressor(n_neighbors=n_neighbors, normalize_y=True).fit(*surface(40))
    queries = np.array([[1, 1], [3.4, 3.4], [3.5, 3.4]])
    mean, covariance = model.predict(queries, return_cov=True)
    samples = model.sample_y(queries, 20_000)
    deviations = np.sqrt(np.diag(covariance))
    assert_close((samples.mean(axis=1) - mean) / deviations, np.zeros(3), 0.04)
    assert_close(
        (np.cov(samples) - covariance) / np.outer(deviations, deviations), np.zeros((3, 3)), 0.05
    )
    np.testing.assert_array_equal(model.sample_y(queries, 2, 5), model.sample_y(queries, 2, 5))
    assert np.all(model.sample_y(queries, 2, 5) != model.sample_y(queries, 2, 6))


@pytest.mark.parametrize("kernel", [None, RBF() + WhiteKernel()])
@pytest.mark.parametrize("exact", [False, True])
def test_exact_products_reach_the_library_and_outlast_a_fit(kernel, exact):
    model = GaussianProcessRegressor(kernel, exact_products=exact).fit(*surface(20))
    assert model._models[0].settings.options().exact_products is exact


def test_works_in_a_pipeline_and_a_parallel_grid_search():
    pipeline = make_pipeline(StandardScaler(), GaussianProcessRegressor())
    grid = {"gaussianprocessregressor__kernel": [RBF(1e-3, "fixed"), "matern52"]}
    clone(pipeline).fit(*surface(20))  # the workers start from a process that has used its threads
    search = GridSearchCV(pipeline, grid, n_jobs=2, cv=3).fit(*surface(90))
    assert search.best_params_ == {"gaussianprocessregressor__kernel": "matern52"}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kernel": RBF() + DotProduct()}, "DotProduct"),
        ({"kernel": RBF() ** 2}, "Exponentiation"),
        ({"kernel": Matern(nu=0.7)}, "not 0.7"),
        ({"kernel": ExpSineSquared()}, "one dimension"),
        ({"kernel": RBF() * WhiteKernel()}, "WhiteKernel in that place"),
        ({"kernel": 2 * (RBF() + Matern())}, "shared by several terms"),
        ({"kernel": RBF([1, 2, 3])}, "3 length scales"),
        ({"kernel": "gauss"}, "none of rbf"),
        ({"alpha": [1, 2]}, "alpha"),
        ({"n_neighbors": 65}, "64"),
        ({"optimizer": min}, "optimizer"),
        ({"exact_products": "yes"}, "exact_products"),
    ],
)
def test_refuses_by_name(settings, message):
    with pytest.raises(ValueError, match=message):
        GaussianProcessRegressor(**settings).fit(*surface(10))
