"""Abstract classes for the kinds of number, each narrower than the last."""

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _requires[C: ABCMeta](names: str) -> Callable[[C], C]:
    """Gives a class abstract methods. A name that starts with a dot is a property."""

    def abstract(cls: type, name: str) -> Any:
        def method(self: object, *operands: object) -> Any:
            raise NotImplementedError

        method.__name__ = name.lstrip(".")
        method.__qualname__ = f"{cls.__name__}.{method.__name__}"
        return property(abstractmethod(method)) if name.startswith(".") else abstractmethod(method)

    def decorate(cls: C) -> C:
        for name in names.split():
            setattr(cls, name.lstrip("."), abstract(cls, name))
            cls.__abstractmethods__ |= {name.lstrip(".")}
        return cls

    return decorate


class Number(metaclass=ABCMeta):  # noqa: B024
    """Any kind of number."""

    __slots__ = ()
    __hash__: Any = None


@_requires("""
    .real .imag conjugate __complex__ __eq__ __neg__ __pos__ __abs__
    __add__ __radd__ __mul__ __rmul__ __truediv__ __rtruediv__ __pow__ __rpow__
""")
class Complex(Number):
    """A number with a real and an imaginary part."""

    __slots__ = ()

    def __bool__(self: Any) -> bool:
        return bool(self != 0)

    def __sub__(self: Any, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other


@_requires("__float__ __trunc__ __floor__ __ceil__ __round__ __floordiv__ __rfloordiv__ __mod__ __rmod__ __lt__ __le__")
class Real(Complex):
    """A number that has an order."""

    __slots__ = ()

    def __divmod__(self: Any, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self: Any, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __complex__(self: Any) -> complex:
        return complex(float(self))

    @property
    def real(self: Any) -> Any:
        """The number itself."""
        return +self

    @property
    def imag(self) -> int:
        """Zero."""
        return 0

    def conjugate(self: Any) -> Any:
        """The number itself."""
        return +self


@_requires(".numerator .denominator")
class Rational(Real):
    """A ratio of integers in lowest terms, with a positive denominator."""

    __slots__ = ()

    def __float__(self: Any) -> float:
        return int(self.numerator) / int(self.denominator)


@_requires("""
    __int__ __pow__ __invert__ __lshift__ __rlshift__ __rshift__ __rrshift__
    __and__ __rand__ __xor__ __rxor__ __or__ __ror__
""")
class Integral(Rational):
    """A whole number."""

    __slots__ = ()

    def __index__(self: Any) -> int:
        return int(self)

    def __float__(self: Any) -> float:
        return float(int(self))

    @property
    def numerator(self: Any) -> Any:
        """The number itself."""
        return +self

    @property
    def denominator(self) -> int:
        """One."""
        return 1


Complex.register(complex)
Real.register(float)
Integral.register(int)
