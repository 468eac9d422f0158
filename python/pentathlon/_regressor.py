"""The estimator. It checks and converts its arguments; the library does all the numerical work."""

from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin, clone
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, Kernel
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _core
from ._arrays import Array, floating, moved_like, namespace, on_gpu, to_host
from ._kernels import Translation, single_kernel
from ._model import Model, Settings

_DEFAULT_ALPHA = 1e-10
_CHOICES = {
    "optimizer": ("fmin_l_bfgs_b", "slsqp", None),
    "trend": (None, "none", "constant", "linear", "quadratic"),
    "geographic": ("auto", True, False),
    "device": ("auto", "cpu", "cuda"),
    "exact_products": (False, True),
}
_LEAST_POINTS_FOR_A_GPU = 500


class GaussianProcessRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """Gaussian process regression, with the interface of scikit-learn's class of this name.

    Parameters
    ----------
    kernel : scikit-learn kernel, str or None
        A kernel object gives scikit-learn's model, with its bounds and fixed parameters. An
        expression such as "matern52 + rbf * periodic" gets a fitted noise, a length scale for each
        feature and a constant trend. None does too, with the likeliest Matérn kernel.
    alpha : float, array of shape (n_samples,) or None
        A known variance of each value, which predictions leave out. None is 0 where the noise is
        estimated, and otherwise 1e-10, or the least that float64 resolves if that is more.
    optimizer : "fmin_l_bfgs_b", "slsqp" or None
        None keeps the kernel's parameters. Either name runs the library's multi-start SLSQP.
    normalize_y : bool
        Standardises each output before the fit.
    n_neighbors : int or None
        From 1 to 64 for Vecchia's approximation, or 0 for the exact model. None takes 30 for a fit
        of more than 10,000 points, and where the exact model would not fit in memory.
    trend : "none", "constant", "linear", "quadratic" or None
        A polynomial to estimate as the prior mean. None is as `kernel` says.
    geographic : bool or "auto"
        True takes the first two features as longitude and latitude, with distances in km. "auto"
        does so for features with such names, in a fit that has no kernel object.
    device : "auto", "cpu" or "cuda"
        "auto" uses the GPU of a CUDA build for data that lies there or has 500 points or more.
    exact_products : bool
        True keeps a GPU from emulating products on its low-precision tensor cores.
    n_restarts_optimizer, copy_X_train, n_targets, random_state
        Accepted for scikit-learn's sake. The search always has many starts, and repeats exactly.

    Attributes
    ----------
    kernel_ : scikit-learn kernel, str, or a list with one for each output
        The fitted kernel, in the form in which it was given. Outputs share a kernel object.
    noise_ : float or array
        The fitted noise variance, which `return_std`, `return_cov` and `sample_y` include.
    n_neighbors_ : int
        0 if the model is exact.
    log_marginal_likelihood_value_, X_train_, y_train_, n_features_in_, feature_names_in_
        As in scikit-learn.
    """

    kernel_: Any
    _models: list[Model]

    def __init__(
        self,
        kernel: Kernel | str | None = None,
        *,
        alpha: float | Array | None = None,
        optimizer: str | None = "fmin_l_bfgs_b",
        n_restarts_optimizer: int = 0,
        normalize_y: bool = False,
        copy_X_train: bool = True,
        n_targets: int | None = None,
        random_state: Any = None,
        n_neighbors: int | None = None,
        trend: str | None = None,
        geographic: bool | str = "auto",
        device: str = "auto",
        exact_products: bool = False,
    ) -> None:
        self.kernel = kernel
        self.alpha = alpha
        self.optimizer = optimizer
        self.n_restarts_optimizer = n_restarts_optimizer
        self.normalize_y = normalize_y
        self.copy_X_train = copy_X_train
        self.n_targets = n_targets
        self.random_state = random_state
        self.n_neighbors = n_neighbors
        self.trend = trend
        self.geographic = geographic
        self.device = device
        self.exact_products = exact_products

    def fit(self, X: Array, y: Array) -> "GaussianProcessRegressor":
        """Estimates the kernel's parameters, and conditions on the data."""
        self._check_parameters()
        kernel = self.kernel
        if kernel is None and self.optimizer is None:
            kernel = ConstantKernel(1.0, "fixed") * RBF(1.0, "fixed")
        estimates_noise = not isinstance(kernel, Kernel) and self.optimizer is not None
        lay_on_gpu = on_gpu(X)
        X, y = validate_data(
            self,
            to_host(X),
            to_host(y),
            multi_output=True,
            y_numeric=True,
            dtype=np.float64,
            order="C",
            copy=True,
            ensure_min_samples=2 if estimates_noise else 1,
        )
        self._columns = self._order_of_columns(by_name=estimates_noise)
        points = X if self._columns is None else np.ascontiguousarray(X[:, self._columns])
        values = np.array(y, dtype=np.float64, order="C").reshape(len(X), -1)
        self._shift = values.mean(axis=0) if self.normalize_y else np.zeros(values.shape[1])
        self._scale = values.std(axis=0) if self.normalize_y else np.ones(values.shape[1])
        self._scale[self._scale == 0] = 1
        values = (values - self._shift) / self._scale
        self.X_train_, self.y_train_ = X, values.reshape(np.shape(y))

        self._alpha, errors = self._known_variances(len(X), estimates_noise)
        settings = Settings(
            None,
            self._alpha,
            self.trend,
            errors,
            self._columns is not None,
            None if self.n_neighbors is None else int(self.n_neighbors),
            exact_products=bool(self.exact_products),
        )
        large = lay_on_gpu or len(X) >= _LEAST_POINTS_FOR_A_GPU
        gpu = self.device == "cuda" or (self.device == "auto" and _core.has_cuda and large)
        if isinstance(kernel, Kernel):
            self._fit_kernel_object(kernel, points, values, settings, gpu)
        else:
            self._fit_expression(kernel, points, values, settings, gpu)
        self.noise_ = self._one_or_all(np.array([model.white for model in self._models]))
        self.n_neighbors_ = self._models[0].process.neighbors()
        self.log_marginal_likelihood_value_ = _log_likelihood(self._models)
        return self

    def predict(self, X: Array, return_std: bool = False, return_cov: bool = False) -> Array:
        """The posterior mean, and with it the standard deviations or the joint covariance."""
        if return_std and return_cov:
            raise RuntimeError("At most one of return_std or return_cov can be requested.")
        queries = self._queries(X)
        means, spreads = [], []
        for model, shift, scale in zip(self._models, self._shift.tolist(), self._scale.tolist()):
            mean, variance = model.predict(queries, return_std)
            means.append(mean * scale + shift if self.normalize_y else mean)
            if return_std:
                spreads.append((variance + model.white) ** 0.5 * scale)
            elif return_cov:
                spreads.append(_with_diagonal(model.covariance(queries), model.white) * scale**2)
        if not spreads:
            return _stacked(means, -1, like=X)
        return _stacked(means, -1, like=X), _stacked(spreads, -1, like=X)

    def sample_y(self, X: Array, n_samples: int = 1, random_state: Any = 0) -> Array:
        """Draws from the posterior, of the shape (n_points, [n_targets,] n_samples)."""
        queries = self._queries(X)
        random = check_random_state(random_state)
        outputs = []
        for model, shift, scale in zip(self._models, self._shift.tolist(), self._scale.tolist()):
            samples = model.sample(queries, n_samples, int(random.randint(2**31)))
            if model.white > 0:
                noise = random.normal(0, model.white**0.5, tuple(samples.shape))
                samples = samples + moved_like(noise, samples)
            outputs.append(samples * scale + shift)
        return _stacked(outputs, 1, like=X)

    def score(self, X: Array, y: Array, sample_weight: Array | None = None) -> float:
        """The coefficient of determination R² of the predictions."""
        return float(super().score(to_host(X), to_host(y), to_host(sample_weight)))

    def log_marginal_likelihood(
        self, theta: Array | None = None, eval_gradient: bool = False, clone_kernel: bool = True
    ) -> float | tuple[float, np.ndarray]:
        """At the logarithms `theta` of the free parameters of `kernel_`, or at the fitted ones."""
        check_is_fitted(self)
        if theta is None:
            if eval_gradient:
                raise ValueError("Gradient can only be evaluated for theta!=None")
            return self.log_marginal_likelihood_value_
        if not isinstance(self.kernel_, Kernel):
            raise ValueError("theta is for a kernel_ that is one scikit-learn kernel")  # noqa: TRY004
        kernel = self.kernel_.clone_with_theta(np.asarray(theta, dtype=float))
        if not clone_kernel:
            self.kernel_ = kernel
        translation = Translation(kernel, self._alpha, self.n_features_in_)
        models = [
            replace(
                model,
                settings=replace(
                    model.settings, kernel=translation.expression, noise=translation.noise
                ),
                _process=None,
            )
            for model in self._models
        ]
        try:
            value = _log_likelihood(models)
        except np.linalg.LinAlgError:
            return (-np.inf, np.zeros(len(theta))) if eval_gradient else -np.inf
        if not eval_gradient:
            return value
        return value, np.sum([translation.gradient(m.process.gradient()) for m in models], axis=0)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "log_marginal_likelihood_value_")

    def _check_parameters(self) -> None:
        self.__dict__.pop("log_marginal_likelihood_value_", None)
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {choices}, not {getattr(self, name)!r}")
        if not isinstance(self.kernel, (Kernel, str, type(None))):
            raise ValueError(  # noqa: TRY004, as scikit-learn does
                f"kernel must be a kernel object, an expression or None, not {self.kernel!r}"
            )
        if not isinstance(self.n_neighbors, (Integral, type(None))):
            raise TypeError(f"n_neighbors must be a whole number or None, not {self.n_neighbors!r}")

    def _order_of_columns(self, by_name: bool) -> list[int] | None:
        """With longitude and latitude first, or None for points that lie on no sphere."""
        if self.geographic is False or (self.geographic == "auto" and not by_name):
            return None
        named = _core.longitude_and_latitude(list(getattr(self, "feature_names_in_", [])))
        if named is None:
            return list(range(self.n_features_in_)) if self.geographic is True else None
        return [*named, *(i for i in range(self.n_features_in_) if i not in named)]

    def _known_variances(self, count: int, estimates_noise: bool) -> tuple[float, list[float]]:
        """`alpha` as a variance that all values share, and as each one's own standard error."""
        if self.alpha is None:
            return 0.0 if estimates_noise else _DEFAULT_ALPHA, []
        alpha = np.ravel(np.asarray(to_host(self.alpha), dtype=np.float64))
        if len(alpha) not in (1, count) or not np.all(alpha >= 0):
            raise ValueError(f"alpha must be one variance or {count} of them, and none below zero")
        if len(alpha) == 1 and not estimates_noise:
            return float(alpha[0]), []
        return 0.0, np.sqrt(np.broadcast_to(alpha, count)).tolist()

    def _fit_kernel_object(
        self, kernel: Kernel, points: np.ndarray, values: np.ndarray, settings: Settings, gpu: bool
    ) -> None:
        translation = Translation(clone(kernel), self._alpha, points.shape[1])
        settings = replace(
            settings,
            kernel=translation.expression,
            noise=translation.noise,
            trend=self.trend or "none",
        )
        if self.optimizer is not None and translation.bounds():
            options = settings.options()
            fitted = _core.fit(
                points,
                values,
                options,
                False,
                translation.fixed(options),
                translation.bounds(),
                gpu,
            )
            translation = Translation(translation.kernel_with(fitted), self._alpha, points.shape[1])
            settings = replace(
                Settings.of(fitted), kernel=translation.expression, noise=translation.noise
            )
        if self.alpha is None:
            settings = replace(
                settings, noise=max(settings.noise, settings.options().least_noise(len(points)))
            )
        self.kernel_ = translation.kernel
        self._models = [
            Model(points, np.ascontiguousarray(column), settings, gpu, translation.white)
            for column in values.T
        ]

    def _fit_expression(
        self,
        kernel: str | None,
        points: np.ndarray,
        values: np.ndarray,
        settings: Settings,
        gpu: bool,
    ) -> None:
        """Outputs may have different units, so each gets a fit of its own."""
        self._models, kernels = [], []
        for column in np.ascontiguousarray(values.T):
            options = replace(settings, kernel=kernel).options()
            if self.optimizer is not None:
                options.noise = _core.Options().noise
                options = _core.fit(points, column, options, True, [], [], gpu)
            white = options.noise if self.optimizer is not None else 0.0
            self._models.append(Model(points, column, Settings.of(options), gpu, white))
            kernels.append(single_kernel(options) if kernel is None else options.kernel)
        self.kernel_ = self._one_or_all(kernels)

    @staticmethod
    def _one_or_all(for_each_output: Any) -> Any:
        return for_each_output[0] if len(for_each_output) == 1 else for_each_output

    def _queries(self, X: Array) -> Array:
        """In the model's order of columns. A GPU's doubles stay there if the model does."""
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        stays = on_gpu(X) and self._models[0].on_gpu and X.dtype == namespace(X).float64
        plain = type(X) is np.ndarray and X.dtype == np.float64 and X.flags.c_contiguous
        usable = (
            (stays or plain)
            and X.ndim == 2
            and X.shape[0] > 0
            and X.shape[1] == self.n_features_in_
            and not hasattr(self, "feature_names_in_")
            and bool(namespace(X).isfinite(X).all())
        )
        if not usable:
            X = validate_data(self, to_host(X), dtype=np.float64, order="C", reset=False)
        if self._columns is not None:
            X = X[:, self._columns] if on_gpu(X) else np.ascontiguousarray(X[:, self._columns])
        return floating(X) if on_gpu(X) else X


def _log_likelihood(models: list[Model]) -> float:
    return sum(model.process.log_marginal_likelihood() for model in models)


def _with_diagonal(matrix: Array, added: float) -> Array:
    if on_gpu(matrix):
        return matrix + namespace(matrix).diag(namespace(matrix).ones_like(matrix[0]) * added)
    matrix.flat[:: len(matrix) + 1] += added
    return matrix


def _stacked(outputs: list[Array], axis: int, like: Array) -> Array:
    whole = outputs[0] if len(outputs) == 1 else namespace(outputs[0]).stack(outputs, axis)
    return moved_like(whole, like)
