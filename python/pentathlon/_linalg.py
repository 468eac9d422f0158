"""Dense linear algebra. It runs where its arrays lie, and returns an array of their kind.

With `exact_products`, a GPU never emulates products on its low-precision tensor cores.
"""

import numpy as np

from . import _core
from ._arrays import Array, copy, empty, floating, lend, namespace, on_gpu


def _operands(*given: Array) -> list[Array]:
    """In float32 if all of them are, and otherwise in float64."""
    if len({namespace(array) for array in given}) > 1:
        raise TypeError("the arrays must be of one kind, and lie on one device")
    arrays = [floating(array if on_gpu(array) else np.asarray(array)) for array in given]
    if any(array.ndim not in (1, 2) for array in arrays):
        raise ValueError("each array must be a vector or a matrix")
    if len({array.dtype for array in arrays}) == 1:
        return arrays
    xp = namespace(arrays[0])
    return [xp.asarray(array, dtype=xp.float64) for array in arrays]


def _require_square(a: Array) -> None:
    if a.ndim != 2 or a.shape[0] != a.shape[1]:
        raise np.linalg.LinAlgError(
            f"the matrix must be square, but has the shape {tuple(a.shape)}"
        )


def matmul(a: Array, b: Array, *, exact_products: bool = False) -> Array:
    """The product `a @ b` of matrices or vectors."""
    a, b = _operands(a, b)
    if a.ndim == 1:
        return matmul(a[None, :], b, exact_products=exact_products)[0]
    product = empty((a.shape[0], *b.shape[1:]), like=a)
    _core.matmul(lend(a), lend(b), lend(product), exact_products)
    return product


def cholesky(a: Array, *, exact_products: bool = False) -> Array:
    """The lower triangular L for which `L @ L.T` is `a`, of which it reads the lower triangle.

    Raises numpy.linalg.LinAlgError unless `a` is positive definite.
    """
    (a,) = _operands(a)
    _require_square(a)
    factor = namespace(a).tril(a)
    _core.cholesky(lend(factor), exact_products)
    return factor


def solve(a: Array, b: Array, *, exact_products: bool = False) -> Array:
    """The x for which `a @ x` is the vector or matrix `b`, by LU with partial pivoting.

    Raises numpy.linalg.LinAlgError if `a` is singular.
    """
    a, b = _operands(a, b)
    _require_square(a)
    factors, solution = copy(a), copy(b)
    _core.solve(lend(factors), lend(solution), exact_products)
    return solution
