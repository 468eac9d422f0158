"""The Gaussian process of one output, which pickles as its data and options."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _core
from ._arrays import Array, empty, lend


@dataclass(frozen=True)
class Settings:
    """The library's options. What is None is left to it."""

    kernel: str | None
    noise: float
    trend: str | None
    standard_errors: list[float]
    geographic: bool
    neighbors: int | None
    drop_copies: bool = False
    exact_products: bool = False

    def options(self) -> _core.Options:
        options = _core.Options()
        for name, value in vars(self).items():
            setattr(options, name, _core.Trend[value] if name == "trend" and value else value)
        return options

    @classmethod
    def of(cls, options: _core.Options) -> "Settings":
        found = {name: getattr(options, name) for name in cls.__dataclass_fields__}
        found["trend"] = options.trend.name if options.trend else None
        return cls(**found)


@dataclass(eq=False)
class Model:
    points: np.ndarray
    values: np.ndarray
    settings: Settings
    on_gpu: bool
    white: float  # the part of the noise that predictions include, as they do a WhiteKernel
    _process: _core.Process | None = field(default=None, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_process": None}

    @property
    def process(self) -> _core.Process:
        if self._process is None:
            on_gpu = self.on_gpu and _core.has_cuda
            self._process = _core.Process(self.points, self.values, self.settings.options(), on_gpu)
        return self._process

    def predict(self, queries: Array, with_variance: bool) -> tuple[Array, Array]:
        count = queries.shape[0]
        mean = empty((count,), like=queries)
        variance = empty((count,), like=queries) if with_variance else np.empty(0)
        self.process.predict(lend(queries), lend(mean), lend(variance))
        return mean, variance

    def covariance(self, queries: Array) -> Array:
        joint = empty((queries.shape[0],) * 2, like=queries)
        self.process.covariance(lend(queries), lend(joint))
        return joint

    def sample(self, queries: Array, count: int, seed: int) -> Array:
        samples = empty((queries.shape[0], count), like=queries)
        self.process.sample(lend(queries), lend(samples), seed)
        return samples
