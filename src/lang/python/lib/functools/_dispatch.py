"""Functions that choose an implementation by the class of their first argument."""

from _weakref import ref
from abc import get_cache_token
from types import GenericAlias, MappingProxyType, UnionType

from . import update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"


def _choose(cls: type, registry: dict[type, Any]) -> Any:
    """The implementation for the registered class that is nearest to `cls`.

    An abstract class that `cls` does not inherit from ranks just after the last real base that belongs to it.
    """
    order = cls.__mro__

    def distance(base: type) -> tuple[int, bool]:
        if base in order:
            return order.index(base), False
        # `object` has to stay last, though it belongs to `Hashable`.
        return max((index for index, real in enumerate(order[:-1]) if issubclass(real, base)), default=0), True

    bases = [base for base in registry if base in order or issubclass(cls, base)]
    specific = [base for base in bases if base in order or not any(_refines(other, base) for other in bases)]
    nearest, *others = sorted(specific, key=distance)
    if others and distance(others[0]) == distance(nearest):
        raise RuntimeError(f"Ambiguous dispatch: {nearest} or {others[0]}")
    return registry[nearest]


def _refines(cls: type, base: type) -> bool:
    return cls is not base and cls is not object and issubclass(cls, base)


def _classes_in(annotation: Any) -> tuple[type, ...]:
    """The class, or the members of a union of classes. Nothing for anything else."""
    members = annotation.__args__ if isinstance(annotation, UnionType) else (annotation,)
    return members if all(isinstance(member, type) for member in members) else ()


def _annotated_classes(function: Any) -> tuple[type, ...]:
    if getattr(function, "__annotate__", None) is None and not getattr(function, "__annotations__", None):
        advice = "Use either `@register(some_class)` or plain `@register` on an annotated function."
        raise TypeError(f"Invalid first argument to `register()`: {function!r}. {advice}")
    from typing import get_type_hints

    name, annotation = next(iter(get_type_hints(function).items()))
    if classes := _classes_in(annotation):
        return classes
    problem = "not all arguments are classes" if isinstance(annotation, UnionType) else "is not a class"
    raise TypeError(f"Invalid annotation for {name!r}. {annotation!r} {problem}.")


def singledispatch(func: Any) -> Any:
    """Makes a function generic. Its `register` decorator adds an implementation for a class."""
    registry: dict[type, Any] = {object: func}
    chosen: dict[ref[type], Any] = {}
    token = get_cache_token()
    name = getattr(func, "__name__", "singledispatch function")

    def dispatch(cls: type) -> Any:
        """The implementation for a class."""
        nonlocal token
        if cls in registry:
            return registry[cls]
        if token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        if (implementation := chosen.get(ref(cls))) is None:
            implementation = chosen[ref(cls, lambda dead: chosen.pop(dead, None))] = _choose(cls, registry)
        return implementation

    def register(cls: Any, func: Any = None) -> Any:
        """Adds an implementation for a class or a union, or for the class that its first annotation names."""
        classes = _classes_in(cls)
        if classes and func is None:
            return lambda function: register(cls, function)
        if not classes and func is not None:
            raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
        if not classes:
            classes, func = _annotated_classes(cls), cls
        registry.update(dict.fromkeys(classes, func))
        chosen.clear()
        return func

    def wrapper(*args: Any, **keywords: Any) -> Any:
        if not args:
            raise TypeError(f"{name} requires at least 1 positional argument")
        return dispatch(args[0].__class__)(*args, **keywords)

    update_wrapper(wrapper, func)
    vars(wrapper).update(
        register=register, dispatch=dispatch, registry=MappingProxyType(registry), _clear_cache=chosen.clear
    )
    return wrapper


class singledispatchmethod:
    """`singledispatch` for a method, which goes by the first argument after the instance or class."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func = func
        self.dispatcher = singledispatch(func)

    def __repr__(self) -> str:
        return f"<single dispatch method descriptor {getattr(self.func, '__qualname__', '?')}>"

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def register(self, cls: Any, method: Any = None) -> Any:
        """Adds an implementation, as the `register` of a generic function does."""
        return self.dispatcher.register(cls, method)

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        def method(*args: Any, **keywords: Any) -> Any:
            if not args:
                name = getattr(self.func, "__name__", "singledispatchmethod method")
                raise TypeError(f"{name} requires at least 1 positional argument")
            return self.dispatcher.dispatch(args[0].__class__).__get__(obj, cls)(*args, **keywords)

        update_wrapper(method, self.func)
        vars(method).update(register=self.register, __isabstractmethod__=self.__isabstractmethod__)
        return method
