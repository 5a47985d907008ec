"""Signatures as values: their parameters, their text, and the binding of arguments to them."""

from _typing import ForwardRef, Union
from enum import IntEnum
from types import GenericAlias, MappingProxyType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "inspect"

_KEEP: Any = object()


class _empty:
    """Stands for no default and for no annotation."""


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return self.name.lower().replace("_only", "-only").replace("var_", "variadic ").replace("_", " ")


POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind


def formatannotation(annotation: Any, base_module: str | None = None, *, quote_annotation_strings: bool = True) -> str:
    """Spells an annotation as a signature shows it."""
    if isinstance(annotation, str) and not quote_annotation_strings:
        return annotation
    if isinstance(annotation, ForwardRef):
        return annotation.__forward_arg__
    if isinstance(annotation, Union) or getattr(annotation, "__module__", None) == "typing":
        return repr(annotation).replace("typing.", "")
    if isinstance(annotation, type) and not isinstance(annotation, GenericAlias):
        is_local = annotation.__module__ in ("builtins", base_module)
        return annotation.__qualname__ if is_local else f"{annotation.__module__}.{annotation.__qualname__}"
    return repr(annotation)


class Parameter:
    """One parameter of a signature. It cannot be changed."""

    __slots__ = ("_name", "_kind", "_default", "_annotation")

    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
    empty = _empty

    def __init__(self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty) -> None:
        from keyword import iskeyword

        if kind not in _ParameterKind:
            raise ValueError(f"value {kind!r} is not a valid Parameter.kind")
        self._name, self._kind, self._default, self._annotation = name, _ParameterKind(kind), default, annotation
        if default is not _empty and kind in (VAR_POSITIONAL, VAR_KEYWORD):
            raise ValueError(f"{self._kind.description} parameters cannot have default values")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not a {type(name).__name__}")
        if not name.isidentifier() or (iskeyword(name) and kind != POSITIONAL_ONLY):
            raise ValueError(f"{name!r} is not a valid parameter name")

    name: Any = property(lambda self: self._name)
    kind: Any = property(lambda self: self._kind)
    default: Any = property(lambda self: self._default)
    annotation: Any = property(lambda self: self._annotation)

    def replace(self, **changes: Any) -> Parameter:
        """Gives a copy with another name, kind, default or annotation."""
        own = {"name": self._name, "kind": self._kind, "default": self._default, "annotation": self._annotation}
        return type(self)(**own | changes)

    __replace__ = replace

    def _format(self, quotes: bool) -> str:
        text = {VAR_POSITIONAL: "*", VAR_KEYWORD: "**"}.get(self._kind, "") + self._name
        if self._annotation is not _empty:
            text += f": {formatannotation(self._annotation, quote_annotation_strings=quotes)}"
        if self._default is not _empty:
            text += f"{'=' if self._annotation is _empty else ' = '}{self._default!r}"
        return text

    def __str__(self) -> str:
        return self._format(True)

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def _key(self) -> tuple[Any, ...]:
        return self._name, self._kind, self._default, self._annotation

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())


class BoundArguments:
    """The arguments of a call, by the names of the parameters that take them."""

    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        has_gap = False
        for name, parameter in self.signature.parameters.items():
            if name not in self.arguments:
                has_gap = True
            elif parameter.kind is VAR_KEYWORD:
                kwargs |= self.arguments[name]
            elif has_gap or parameter.kind is KEYWORD_ONLY:
                kwargs[name] = self.arguments[name]
            else:
                args += self.arguments[name] if parameter.kind is VAR_POSITIONAL else [self.arguments[name]]
        return tuple(args), kwargs

    args = property(lambda self: self._split()[0])
    kwargs = property(lambda self: self._split()[1])

    def apply_defaults(self) -> None:
        """Fills in the parameters that got no argument."""
        given, self.arguments = self.arguments, {}
        for name, parameter in self.signature.parameters.items():
            default = {VAR_POSITIONAL: (), VAR_KEYWORD: {}}.get(parameter.kind, parameter.default)
            if name in given or default is not _empty:
                self.arguments[name] = given.get(name, default)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, BoundArguments) else NotImplemented

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})>"


def _checked(parameters: Any) -> dict[str, Parameter]:
    found: dict[str, Parameter] = {}
    latest, has_default = POSITIONAL_ONLY, False
    for parameter in parameters:
        kind = parameter.kind
        if kind < latest:
            order = f"{latest.description} parameter before {kind.description} parameter"
            raise ValueError(f"wrong parameter order: {order}")
        if kind is latest and kind in (VAR_POSITIONAL, VAR_KEYWORD):
            raise ValueError(f"more than one {kind.description} parameter")
        if kind <= POSITIONAL_OR_KEYWORD and has_default and parameter.default is _empty:
            raise ValueError("non-default argument follows default argument")
        if parameter.name in found:
            raise ValueError(f"duplicate parameter name: {parameter.name!r}")
        found[parameter.name], latest, has_default = parameter, kind, parameter.default is not _empty
    return found


class Signature:
    """The parameters and the result of a callable. It cannot be changed."""

    __slots__ = ("_parameters", "_return_annotation")
    empty = _empty

    def __init__(self, parameters: Any = None, *, return_annotation: Any = _empty) -> None:
        self._parameters, self._return_annotation = _checked(parameters or ()), return_annotation

    parameters: Any = property(lambda self: MappingProxyType(self._parameters))
    return_annotation: Any = property(lambda self: self._return_annotation)

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> Signature:
        """Finds the signature of a callable, as `signature` does."""
        from ._signatures import signature

        found = signature(obj, **options)
        return cls(found._parameters.values(), return_annotation=found._return_annotation)

    def replace(self, *, parameters: Any = _KEEP, return_annotation: Any = _KEEP) -> Signature:
        """Gives a copy with other parameters or another result."""
        return type(self)(
            self._parameters.values() if parameters is _KEEP else parameters,
            return_annotation=self._return_annotation if return_annotation is _KEEP else return_annotation,
        )

    __replace__ = replace

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Matches arguments to parameters, or raises TypeError."""
        return self._bind(args, kwargs, False)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Matches arguments to parameters, and lets some be missing."""
        return self._bind(args, kwargs, True)

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any], is_partial: bool) -> BoundArguments:
        arguments: dict[str, Any] = {}
        count = len(args)
        for index, (name, parameter) in enumerate(self._parameters.items()):
            kind = parameter._kind
            if args and kind <= POSITIONAL_OR_KEYWORD:
                if kind is POSITIONAL_OR_KEYWORD and name in kwargs:
                    raise TypeError(f"multiple values for argument {name!r}")
                arguments[name], args = args[0], args[1:]
            elif args:
                if kind is not VAR_POSITIONAL:
                    break
                arguments[name], args = args, ()
            elif kind is VAR_KEYWORD and kwargs:
                arguments[name], kwargs = kwargs, {}
            elif name in kwargs and kind in (POSITIONAL_OR_KEYWORD, KEYWORD_ONLY):
                arguments[name] = kwargs.pop(name)
            elif parameter._default is _empty and kind not in (VAR_POSITIONAL, VAR_KEYWORD) and not is_partial:
                if name in kwargs:
                    raise TypeError(f"missing a required positional-only argument: {name!r}")
                sort = "keyword-only " if kind is KEYWORD_ONLY and index == count else ""
                raise TypeError(f"missing a required {sort}argument: {name!r}")
        if args:
            raise TypeError("too many positional arguments")
        if known := ", ".join(name for name in kwargs if name in self._parameters):
            raise TypeError(f"got some positional-only arguments passed as keyword arguments: {known!r}")
        if kwargs:
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, arguments)

    def _pieces(self, quotes: bool) -> Iterator[str]:
        previous = None
        for parameter in self._parameters.values():
            if previous is POSITIONAL_ONLY and parameter.kind is not POSITIONAL_ONLY:
                yield "/"
            if parameter.kind is KEYWORD_ONLY and previous not in (VAR_POSITIONAL, KEYWORD_ONLY):
                yield "*"
            yield parameter._format(quotes)
            previous = parameter.kind
        if previous is POSITIONAL_ONLY:
            yield "/"

    def format(self, *, max_width: int | None = None, quote_annotation_strings: bool = True) -> str:
        """Gives the text, with a parameter to a line if it is wider than `max_width`."""
        pieces = list(self._pieces(quote_annotation_strings))
        text = f"({', '.join(pieces)})"
        if max_width is not None and len(text) > max_width:
            text = "(\n    " + ",\n    ".join(pieces) + "\n)"
        if self._return_annotation is _empty:
            return text
        return (
            f"{text} -> {formatannotation(self._return_annotation, quote_annotation_strings=quote_annotation_strings)}"
        )

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def _key(self) -> tuple[Any, ...]:
        """The parameters in order, except that the order of the keyword-only ones does not count."""
        ordered = sorted(self._parameters.values(), key=lambda it: (it.kind, it.name * (it.kind is KEYWORD_ONLY)))
        return *ordered, self._return_annotation

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())
