"""The C++ library. An array is a NumPy array or a DLPack capsule, and outputs are written in place."""

import enum

has_cuda: bool

class Trend(enum.Enum):
    none = 0
    constant = 1
    linear = 2
    quadratic = 3

class Options:
    """The library's GpOptions, with the kernel as an expression."""

    kernel: str | None
    noise: float
    trend: Trend | None
    standard_errors: list[float]
    geographic: bool
    neighbors: int | None
    drop_copies: bool
    exact_products: bool
    def least_noise(self, points: int, /) -> float: ...
    def parameters(self) -> dict[str, float]: ...

class Process:
    def __init__(
        self, points: object, values: object, options: Options, on_gpu: bool, /
    ) -> None: ...
    def predict(self, queries: object, mean: object, variance: object, /) -> None: ...
    def covariance(self, queries: object, out: object, /) -> None: ...
    def sample(self, queries: object, out: object, seed: int, /) -> None: ...
    def neighbors(self) -> int: ...
    def log_marginal_likelihood(self) -> float: ...
    def gradient(self) -> dict[str, float]: ...

def fit(
    points: object,
    values: object,
    options: Options,
    ard: bool,
    fixed: list[str],
    bounds: list[tuple[str, float, float]],
    on_gpu: bool,
    /,
) -> Options: ...
def longitude_and_latitude(names: list[str], /) -> tuple[int, int] | None: ...
def matmul(a: object, b: object, c: object, exact_products: bool, /) -> None: ...
def cholesky(a: object, exact_products: bool, /) -> None: ...
def solve(a: object, b: object, exact_products: bool, /) -> None: ...
def download(source: object, target: object, /) -> None: ...
