"""From scikit-learn's kernel objects to the library's expressions, and back."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TypeAlias

import numpy as np
from sklearn.base import clone
from sklearn.gaussian_process import kernels as sk

from . import _core

# A kernel of the tree, with the prefix of its parameters' names.
Leaf: TypeAlias = tuple[str, sk.Kernel]

_MATERNS = {0.5: "matern12", 1.5: "matern32", 2.5: "matern52", math.inf: "rbf"}
_SUPPORTED = "ConstantKernel, RBF, Matern, RationalQuadratic, ExpSineSquared and WhiteKernel"
# An rbf that never falls stands for a ConstantKernel that multiplies nothing.
_ENDLESS = 1e150


@dataclass(frozen=True)
class _Link:
    """Our parameter `ours` is `scale` times an element of scikit-learn's `theirs`, plus `offset`."""

    theirs: str
    element: int
    ours: str
    scale: float = 1.0
    offset: float = 0.0


def _terms(kernel: sk.Kernel, prefix: str = "") -> list[list[Leaf]]:
    """The kernel as a sum of products."""
    if not isinstance(kernel, (sk.Sum, sk.Product)):
        return [[(prefix, kernel)]]
    left, right = _terms(kernel.k1, prefix + "k1__"), _terms(kernel.k2, prefix + "k2__")
    return left + right if isinstance(kernel, sk.Sum) else [a + b for a in left for b in right]


def _holder(kernel: sk.Kernel, name: str) -> tuple[sk.Kernel, str]:
    """The leaf and attribute behind a name such as k1__length_scale. get_params() is far slower."""
    *path, attribute = name.split("__")
    return reduce(getattr, path, kernel), attribute


def _kind_of(kernel: sk.Kernel, dimensions: int) -> str:
    if type(kernel) is sk.RBF:
        return "rbf"
    if type(kernel) is sk.RationalQuadratic:
        return "rq"
    if type(kernel) is sk.Matern:
        if kernel.nu not in _MATERNS:
            raise ValueError(f"Matern has nu = 0.5, 1.5, 2.5 or inf here, not {kernel.nu}")
        return _MATERNS[kernel.nu]
    if type(kernel) is sk.ExpSineSquared:
        if dimensions > 1:
            raise ValueError(
                "ExpSineSquared is a valid kernel in one dimension only; "
                "the expression 'periodic' is one in any"
            )
        return "periodic"
    raise ValueError(
        f"pentathlon has no {type(kernel).__name__} in that place; it has sums and products of "
        f"{_SUPPORTED}, with the last as a term of its own"
    )


class Translation:
    """A scikit-learn kernel, and `alpha` on its diagonal, in the library's terms."""

    def __init__(self, kernel: sk.Kernel, alpha: float, dimensions: int) -> None:
        self.kernel = kernel
        self.white = 0.0
        self._links: list[_Link] = []
        terms = _terms(kernel)
        for term in terms:
            if len(term) == 1 and type(term[0][1]) is sk.WhiteKernel:
                if self._links:
                    raise ValueError("give one WhiteKernel, since only their sum can be known")
                self.white = term[0][1].noise_level
                self._links.append(_Link(term[0][0] + "noise_level", 0, "noise", offset=alpha))
                white_term = term
        if self._links:
            terms.remove(white_term)
        if not terms:
            raise ValueError("a WhiteKernel alone predicts nothing; add another kernel to it")
        self.noise = self.white + alpha
        self._factors = sum(max(1, len(self._shaped(term))) for term in terms)
        self._position = 0
        self.expression = " + ".join(self._term(term, dimensions) for term in terms)

    @staticmethod
    def _shaped(term: list[Leaf]) -> list[Leaf]:
        return [leaf for leaf in term if type(leaf[1]) is not sk.ConstantKernel]

    def _next_prefix(self) -> str:
        return f"{self._position + 1}." if self._factors > 1 else ""

    def _term(self, term: list[Leaf], dimensions: int) -> str:
        constants = [leaf for leaf in term if type(leaf[1]) is sk.ConstantKernel]
        variance = float(math.prod(kernel.constant_value for _, kernel in constants))
        for prefix, kernel in constants:
            ours = self._next_prefix() + "signal_variance"
            scale = variance / kernel.constant_value
            self._links.append(_Link(prefix + "constant_value", 0, ours, scale))
        factors = [self._factor(*leaf, dimensions) for leaf in self._shaped(term)]
        if not factors:
            factors = [f"rbf(length_scale={_ENDLESS})"]
            self._position += 1
        return " * ".join([repr(variance), *factors])

    def _factor(self, prefix: str, kernel: sk.Kernel, dimensions: int) -> str:
        kind = _kind_of(kernel, dimensions)
        own = self._next_prefix()
        self._position += 1
        scale = math.sqrt(2) if kind == "rbf" else 1.0
        lengths = (scale * np.ravel(kernel.length_scale)).tolist()
        for axis in range(len(lengths)):
            ours = own + ("length_scale" if len(lengths) == 1 else f"length_scale[{axis + 1}]")
            self._links.append(_Link(prefix + "length_scale", axis, ours, scale))
        settings = f"length_scale={lengths}"
        for of_kind, theirs, ours in (
            ("periodic", "periodicity", "period"),
            ("rq", "alpha", "alpha"),
        ):
            if kind == of_kind:
                self._links.append(_Link(prefix + theirs, 0, own + ours))
                settings += f", {ours}={float(getattr(kernel, theirs))!r}"
        return f"{kind}({settings})"

    @cached_property
    def _free(self) -> list[tuple[list[_Link], float, float]]:
        """For each element of `kernel.theta`: its links, and its bounds."""
        return [
            ([k for k in self._links if (k.theirs, k.element) == (one.name, element)], low, high)
            for one in self.kernel.hyperparameters
            if not one.fixed
            for element, (low, high) in enumerate(one.bounds)
        ]

    @cached_property
    def _fitted_links(self) -> dict[str, list[tuple[_Link, float, float]]]:
        """For each of our free parameters, theirs: one, or the free constants of one product."""
        chosen: dict[str, list[tuple[_Link, float, float]]] = {}
        for links, low, high in self._free:
            if len(links) > 1:
                raise ValueError(
                    f"{links[0].theirs} is shared by several terms, which a fit here cannot tie "
                    "together; multiply the brackets out, or fix it"
                )
            chosen.setdefault(links[0].ours, []).append((links[0], low, high))
        return chosen

    def _value(self, link: _Link) -> float:
        return float(np.ravel(getattr(*_holder(self.kernel, link.theirs)))[link.element])

    def bounds(self) -> list[tuple[str, float, float]]:
        found = []
        for name, group in self._fitted_links.items():
            first = group[0][0]
            low, high = np.prod([np.divide(ends, self._value(k)) for k, *ends in group], axis=0)
            now = first.scale * self._value(first)
            found.append((name, float(now * low + first.offset), float(now * high + first.offset)))
        return found

    def fixed(self, options: _core.Options) -> list[str]:
        return sorted(options.parameters().keys() - self._fitted_links.keys())

    def kernel_with(self, fitted: _core.Options) -> sk.Kernel:
        kernel = clone(self.kernel)
        found = fitted.parameters()
        for name, group in self._fitted_links.items():
            first = group[0][0]
            change = (found[name] - first.offset) / (first.scale * self._value(first))
            for link, low, high in group:
                value = float(np.clip(change * self._value(link), low, high))
                change *= self._value(link) / value
                leaf, attribute = _holder(kernel, link.theirs)
                values = np.array(getattr(leaf, attribute), dtype=float)
                values.flat[link.element] = value
                setattr(leaf, attribute, values if values.ndim else value)
        return kernel

    def gradient(self, ours: dict[str, float]) -> np.ndarray:
        """By `kernel.theta`, from the derivatives by the logarithms of our parameters."""
        white_share = self.white / self.noise if self.noise > 0 else 0.0
        return np.array(
            [
                sum(ours[k.ours] * (white_share if k.ours == "noise" else 1) for k in links)
                for links, _, _ in self._free
            ]
        )


def single_kernel(options: _core.Options) -> sk.Kernel:
    """A fitted Matérn kernel or rbf and its noise, as scikit-learn would write them."""
    found = options.parameters()
    nu = next(nu for nu, kind in _MATERNS.items() if f" {kind}(" in str(options.kernel))
    count = sum(name.startswith("length_scale") for name in found)
    lengths = (
        found["length_scale"]
        if count == 1
        else np.array([found[f"length_scale[{axis + 1}]"] for axis in range(count)])
    )
    shape = sk.RBF(lengths / math.sqrt(2)) if nu == math.inf else sk.Matern(lengths, nu=nu)
    return sk.ConstantKernel(found["signal_variance"]) * shape + sk.WhiteKernel(found["noise"])
