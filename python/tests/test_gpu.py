"""Arrays of PyTorch, CuPy and JAX. These tests need a CUDA build and a GPU."""

import numpy as np
import pentathlon
import pytest

pytestmark = pytest.mark.skipif(
    not pentathlon.has_cuda, reason="the package was built without CUDA"
)


@pytest.fixture(params=["torch", "cupy", "jax"])
def moves(request, monkeypatch):
    """To the GPU, and back."""
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    library = pytest.importorskip(request.param)
    if request.param == "torch":
        return (lambda a: library.asarray(a, device="cuda")), (lambda a: a.cpu().numpy())
    if request.param == "cupy":
        return library.asarray, library.asnumpy
    library.config.update("jax_enable_x64", True)
    return library.numpy.asarray, np.asarray


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-10), (np.float32, 1e-3)])
def test_linear_algebra_stays_on_the_gpu_and_leaves_its_input(moves, dtype, tolerance):
    there, back = moves
    a = np.random.default_rng(0).normal(size=(300, 300)).astype(dtype)
    definite = a @ a.T + 300 * np.eye(300, dtype=dtype)
    on_gpu, definite_on_gpu = there(a), there(definite)
    for ours, theirs in (
        (pentathlon.matmul(on_gpu.T, on_gpu[:, :7]), a.T @ a[:, :7]),
        (pentathlon.cholesky(definite_on_gpu), np.linalg.cholesky(definite)),
        (pentathlon.solve(definite_on_gpu, on_gpu), np.linalg.solve(definite, a)),
    ):
        assert type(ours) is type(on_gpu)
        np.testing.assert_allclose(back(ours), theirs, rtol=tolerance, atol=tolerance)
    np.testing.assert_array_equal(back(on_gpu), a)
    np.testing.assert_array_equal(back(definite_on_gpu), definite)


@pytest.mark.parametrize("n_neighbors", [0, 12])
def test_the_regressor_gives_the_cpus_answers(moves, n_neighbors):
    there, back = moves
    points = np.random.default_rng(1).random((700, 2))
    values = np.sin(5 * points).sum(axis=1)
    settings = {"kernel": "matern32(l=0.4)", "alpha": 0.01, "optimizer": None, "normalize_y": True}
    host = pentathlon.GaussianProcessRegressor(device="cpu", n_neighbors=n_neighbors, **settings)
    gpu = pentathlon.GaussianProcessRegressor(n_neighbors=n_neighbors, **settings)
    host.fit(points, values)
    gpu.fit(there(points), there(values))
    queries = points[:50] + 0.01
    for ask in (
        lambda model, at: model.predict(at, return_std=True),
        lambda model, at: model.predict(at, return_cov=True),
        lambda model, at: [model.sample_y(at, 3)],
    ):
        wanted = ask(host, queries)
        for expected, found, from_host in zip(wanted, ask(gpu, there(queries)), ask(gpu, queries)):
            assert type(found) is type(there(queries))
            np.testing.assert_allclose(back(found), expected, atol=1e-8)
            np.testing.assert_allclose(from_host, expected, atol=1e-8)
    single = gpu.predict(there(queries.astype(np.float32)))
    np.testing.assert_allclose(back(single), host.predict(queries), atol=1e-5)


def test_exact_products_turn_the_emulation_off(moves):
    there, back = moves
    a = np.random.default_rng(0).normal(size=(4096, 4096)).astype(np.float32)
    identity = np.eye(4096, dtype=np.float32)
    product = pentathlon.matmul(there(a), there(identity), exact_products=True)
    np.testing.assert_array_equal(back(product), a)


def test_waits_for_the_stream_that_produces_its_input():
    torch = pytest.importorskip("torch")
    ones = torch.ones(2048, 2048, dtype=torch.float64, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        late = ones
        for _ in range(40):
            late = late @ ones / 2048
        assert torch.all(pentathlon.matmul(late * 3, ones) == 3 * 2048)


@pytest.mark.parametrize("n_neighbors", [0, 12])
def test_numpy_queries_of_any_count_follow_each_other(n_neighbors):
    random = np.random.default_rng(2)
    points = random.random((700, 2))
    settings = {"alpha": 0.01, "optimizer": None, "n_neighbors": n_neighbors}
    host, gpu = (
        pentathlon.GaussianProcessRegressor("matern32(l=0.4)", device=device, **settings).fit(
            points, np.sin(5 * points).sum(axis=1)
        )
        for device in ("cpu", "cuda")
    )
    for count in (1, 1, 1024, 1025, 2048, 2049, 3):  # on both sides of the buffers' size
        queries = random.random((count, 2))
        np.testing.assert_allclose(gpu.predict(queries), host.predict(queries), atol=1e-8)
        np.testing.assert_allclose(
            gpu.predict(queries, return_std=True),
            host.predict(queries, return_std=True),
            atol=1e-8,
        )
