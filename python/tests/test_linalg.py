import numpy as np
import pentathlon
import pytest

LAYOUTS = [
    np.asarray,
    np.asfortranarray,
    lambda a: np.repeat(a, 2, axis=0)[::2],
    lambda a: a[::-1].copy()[::-1],
]


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-11), (np.float32, 1e-3)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_agrees_with_numpy_and_leaves_its_input(dtype, tolerance, layout):
    random = np.random.default_rng(0)
    a, b = (layout(random.normal(size=shape).astype(dtype)) for shape in ((67, 67), (67, 5)))
    definite = layout(a @ a.T + 67 * np.eye(67, dtype=dtype))
    before = [array.copy() for array in (a, b, definite)]
    for ours, theirs in (
        (pentathlon.matmul(a, b), a @ b),
        (pentathlon.matmul(a, b[:, 0]), a @ b[:, 0]),
        (pentathlon.matmul(b[:, 0], a), b[:, 0] @ a),
        (pentathlon.cholesky(definite), np.linalg.cholesky(definite)),
        (pentathlon.solve(a, b), np.linalg.solve(a, b)),
        (pentathlon.solve(a, b[:, 1]), np.linalg.solve(a, b[:, 1])),
    ):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
        np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)
    for array, copy in zip((a, b, definite), before):
        np.testing.assert_array_equal(array, copy)


def test_takes_lists_integers_and_empty_arrays():
    assert pentathlon.matmul([[1, 2]], np.ones((2, 1), np.float32)).tolist() == [[3.0]]
    assert pentathlon.matmul(np.ones((2, 0)), np.ones((0, 1))).tolist() == [[0.0], [0.0]]


def test_raises_ordinary_exceptions():
    with pytest.raises(np.linalg.LinAlgError, match="positive definite"):
        pentathlon.cholesky([[1, 2], [2, 1]])
    with pytest.raises(np.linalg.LinAlgError, match="singular"):
        pentathlon.solve([[1, 2], [2, 4]], [1, 1])
    with pytest.raises(ValueError, match="3"):
        pentathlon.matmul(np.ones((2, 3)), np.ones((2, 3)))
    with pytest.raises(TypeError, match="complex"):
        pentathlon.matmul([[1j]], [[1]])


def test_exact_products_change_nothing_on_a_cpu():
    a = np.random.default_rng(1).normal(size=(40, 40))
    for function, arrays in (
        (pentathlon.matmul, (a, a)),
        (pentathlon.matmul, (a[0], a)),
        (pentathlon.cholesky, (a @ a.T,)),
        (pentathlon.solve, (a, a[0])),
    ):
        np.testing.assert_array_equal(function(*arrays, exact_products=True), function(*arrays))
