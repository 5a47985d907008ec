"""What all mocks share. Each has a class of its own, so that special methods can be set on it alone."""

import inspect

from ._calls import DEFAULT, _Call, _CallList, _unpack, is_dunder, join_names, spell_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"

_DELETED: Any = object()
_TYPOS = "assert", "assret", "asert", "aseert", "assrt"
_UNPREFIXED = "any_call called_once called_once_with called_with has_calls not_called".split()
_UNSUPPORTED = (
    "__getattr__ __setattr__ __init__ __new__ __prepare__ __instancecheck__ __subclasscheck__ __del__".split()
)
_SETTINGS = "called call_count call_args call_args_list mock_calls method_calls return_value side_effect".split()
_PLAIN_DUNDERS = "__name__ __qualname__ __doc__ __module__ __wrapped__ __signature__ __annotations__".split()


def is_exception(value: object) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, type) and issubclass(value, BaseException))


def signature_of(function: Any, skips_first: bool = False) -> Any:
    try:
        signature = inspect.signature(function)
    except TypeError, ValueError:
        return None
    return signature.replace(parameters=list(signature.parameters.values())[1:]) if skips_first else signature


class NonCallableMock:
    """Has any attribute, or any that `spec` has, and each is another mock."""

    _mock_parent: Any = None
    _mock_spec: Any = None
    _mock_signature: Any = None
    _mock_names: Any = None
    _mock_is_strict = _mock_is_sealed = False
    # What makes the children of a mock from `create_autospec`.
    _mock_make_child: Any = None
    call_args: Any

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(type(cls.__name__, (cls,), {"__doc__": cls.__doc__}))

    def __init__(
        self,
        spec: Any = None,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        *,
        unsafe: bool = False,
        return_value: Any = DEFAULT,
        side_effect: Any = None,
        **kwargs: Any,
    ) -> None:
        self._mock_name, self._mock_wraps, self._mock_is_unsafe = name, wraps, unsafe
        self._mock_children: dict[str, Any] = {}
        self._mock_return_value: Any = DEFAULT
        self._mock_clear()
        self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        self._mock_return_value, self.side_effect = return_value, side_effect
        self.configure_mock(**kwargs)

    def _mock_clear(self) -> None:
        self.called, self.call_count, self.call_args = False, 0, None
        self.call_args_list, self.mock_calls, self.method_calls = _CallList(), _CallList(), _CallList()

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        """Limits its attributes to those of an object, or to a list of names."""
        is_list = type(spec) in (list, tuple)
        self._mock_spec, self._mock_is_strict = None if is_list else spec, spec_set
        self._mock_names = spec if is_list or spec is None else [*dir(spec), *getattr(spec, "__dataclass_fields__", ())]
        self._mock_signature = signature_of(spec) if callable(spec) else None

    def configure_mock(self, /, **kwargs: Any) -> None:
        """Sets attributes, whose names may be dotted."""
        for path in sorted(kwargs, key=lambda path: path.count(".")):
            target, (*steps, last) = self, path.split(".")
            for step in steps:
                target = getattr(target, step)
            setattr(target, last, kwargs[path])

    def attach_mock(self, mock: Any, attribute: str) -> None:
        """Makes another mock a child, even if it has a name or a parent."""
        inner = mock if isinstance(mock, NonCallableMock) else mock.mock
        inner._mock_parent = inner._mock_name = None
        self._mock_adopt(inner, attribute)
        setattr(self, attribute, mock)

    def reset_mock(self, visited: Any = None, *, return_value: bool = False, side_effect: bool = False) -> None:
        """Forgets the calls on it and on its children."""
        visited = [] if visited is None else visited
        if id(self) in visited:
            return
        visited.append(id(self))
        self._mock_clear()
        if return_value:
            self._mock_return_value = DEFAULT
        if side_effect:
            self.side_effect = None
        for child in self._mock_children.values():
            if isinstance(child, NonCallableMock):
                child.reset_mock(visited, return_value=return_value, side_effect=side_effect)
        if isinstance(self._mock_return_value, NonCallableMock):
            self._mock_return_value.reset_mock(visited)

    def _mock_path(self) -> str:
        name = self._mock_name or "mock"
        return name if self._mock_parent is None else join_names(self._mock_parent._mock_path(), name)

    def _mock_adopt(self, value: Any, name: str) -> None:
        """Makes a value a child, if it is a mock with no name and is not an ancestor."""
        ancestor = self
        while ancestor is not None and ancestor is not value:
            ancestor = ancestor._mock_parent
        if ancestor is None and isinstance(value, NonCallableMock) and value._mock_name is None:
            value._mock_parent, value._mock_name = self, name

    def _get_child_mock(self, /, **kwargs: Any) -> Any:
        from ._kinds import child_class

        return child_class(self, kwargs.pop("_new_name", ""))(**kwargs)

    def _mock_new_child(self, name: str, wraps: Any = None) -> Any:
        if self._mock_is_sealed:
            raise AttributeError(join_names(self._mock_path(), "return_value" if name == "()" else name))
        is_described = self._mock_make_child is not None and not is_dunder(name)
        child = self._mock_make_child(name) if is_described else self._get_child_mock(wraps=wraps, _new_name=name)
        self._mock_adopt(child, name)
        return child

    @property
    def return_value(self) -> Any:
        if self._mock_return_value is DEFAULT and self._mock_wraps is None:
            self._mock_return_value = self._mock_new_child("()")
        return self._mock_return_value

    @return_value.setter
    def return_value(self, value: Any) -> None:
        self._mock_adopt(value, "()")
        self._mock_return_value = value

    @property
    def side_effect(self) -> Any:
        return self._mock_side_effect

    @side_effect.setter
    def side_effect(self, value: Any) -> None:
        is_series = hasattr(value, "__iter__") and not callable(value) and not is_exception(value)
        self._mock_side_effect = iter(value) if is_series else value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        spec = self._mock_spec
        return type(self) if spec is None else spec if isinstance(spec, type) else type(spec)

    def __repr__(self) -> str:
        name = "" if self._mock_path() == "mock" else f" name={self._mock_path()!r}"
        spec = "" if self._mock_spec is None else f" spec{'_set' * self._mock_is_strict}={self.__class__.__name__!r}"
        return f"<{type(self).__name__}{name}{spec} id='{id(self)}'>"

    def __dir__(self) -> list[str]:
        children = [name for name, child in self._mock_children.items() if child is not _DELETED]
        return sorted(
            {
                *(name for name in (*dir(type(self)), *vars(self)) if name[0] != "_"),
                *children,
                *(self._mock_names or ()),
            }
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_mock_") or (is_dunder(name) and self._mock_names is None):
            raise AttributeError(name)
        if is_dunder(name) or (self._mock_names is not None and name not in self._mock_names):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if (name.startswith(_TYPOS) or name in _UNPREFIXED) and not self._mock_is_unsafe and self._mock_names is None:
            advice = f"Use a spec for the mock if {name!r} is meant to be an attribute."
            raise AttributeError(f"{name!r} is not a valid assertion. {advice}")
        if name not in self._mock_children:
            wraps = None if self._mock_wraps is None else getattr(self._mock_wraps, name)
            self._mock_children[name] = self._mock_new_child(name, wraps)
        if self._mock_children[name] is _DELETED:
            raise AttributeError(name)
        return self._mock_children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith(("_mock_", "await_")) or name in _SETTINGS:
            return object.__setattr__(self, name, value)
        if name in _UNSUPPORTED:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        if name == "__class__":
            return object.__setattr__(self, "_mock_spec", value)
        is_special = is_dunder(name) and name not in _PLAIN_DUNDERS and callable(value)
        if (self._mock_is_strict or is_special) and self._mock_names is not None and name not in self._mock_names:
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if self._mock_is_sealed and not hasattr(self, name):
            raise AttributeError(f"Cannot set {self._mock_path()}.{name}")
        self._mock_adopt(value, name)
        self._mock_children[name] = value
        if is_special:
            is_mock = isinstance(value, NonCallableMock)
            setattr(type(self), name, value if is_mock else lambda *args, **kwargs: value(*args, **kwargs))
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        if self._mock_children.get(name) is _DELETED:
            raise AttributeError(name)
        if name in vars(type(self)):
            delattr(type(self), name)
        vars(self).pop(name, None)
        self._mock_children[name] = _DELETED

    def _mock_record(self, args: Any, kwargs: Any) -> None:
        self.called, self.call_count, self.call_args = True, self.call_count + 1, _Call((args, kwargs))
        self.call_args_list.append(self.call_args)
        mock, path, is_method = self, "", True
        while mock is not None:
            mock.mock_calls.append(_Call((path, args, kwargs)))
            if path and is_method:
                mock.method_calls.append(mock.mock_calls[-1])
            name = mock._mock_name or ""
            is_method = is_method and name != "()" and not is_dunder(name)
            mock, path = mock._mock_parent, join_names(name, path)

    def _mock_normalised(self, record: Any) -> Any:
        """Gives a call in a form that does not depend on which arguments were named."""
        name, args, kwargs = _unpack(record) if isinstance(record, tuple) else (None, (), {})
        if self._mock_signature is None or name != "":
            return record
        try:
            bound = self._mock_signature.bind(*args, **kwargs)
        except TypeError:
            return record
        return _Call(("", bound.args, bound.kwargs))

    def _mock_has(self, records: Any, args: Any, kwargs: Any) -> bool:
        wanted = self._mock_normalised(_Call((args, kwargs)))
        return any(self._mock_normalised(record) == wanted for record in records)

    def _mock_spell(self, args: Any, kwargs: Any) -> str:
        return spell_call(self._mock_name or "mock", args, kwargs)

    def _mock_check_count(self, count: int, expectation: str) -> None:
        if self.call_count != count:
            calls = f"\nCalls: {self.mock_calls!r}." if self.mock_calls else ""
            raise AssertionError(
                f"Expected '{self._mock_name or 'mock'}' to {expectation}. Called {self.call_count} times.{calls}"
            )

    def _mock_check_last(self, verb: str, last: Any, args: Any, kwargs: Any) -> None:
        if last is None or not self._mock_has([last], args, kwargs):
            actual = "not called." if last is None else self._mock_spell(*last)
            raise AssertionError(
                f"expected {verb} not found.\nExpected: {self._mock_spell(args, kwargs)}\n  Actual: {actual}"
            )

    def _mock_missing(self, records: Any, wanted: Any, any_order: bool) -> tuple[list[Any], list[Any]]:
        """Gives the wanted calls that were not made, and the calls that are left over."""
        rest, wanted = _CallList(map(self._mock_normalised, records)), list(map(self._mock_normalised, wanted))
        if not any_order:
            return [] if wanted in rest else wanted, rest
        missing = []
        for record in wanted:
            rest.remove(record) if record in rest else missing.append(record)
        return missing, list(rest)

    def assert_called(self) -> None:
        if not self.call_count:
            raise AssertionError(f"Expected '{self._mock_name or 'mock'}' to have been called.")

    def assert_not_called(self) -> None:
        self._mock_check_count(0, "not have been called")

    def assert_called_once(self) -> None:
        self._mock_check_count(1, "have been called once")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        """Checks the arguments of the last call."""
        self._mock_check_last("call", self.call_args, args, kwargs)

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._mock_check_count(1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        if not self._mock_has(self.call_args_list, args, kwargs):
            raise AssertionError(f"{self._mock_spell(args, kwargs)} call not found")

    def assert_has_calls(self, calls: Any, any_order: bool = False) -> None:
        """Checks that `mock_calls` has these calls: in a row, unless `any_order` is true."""
        missing, rest = self._mock_missing(self.mock_calls, calls, any_order)
        if missing and any_order:
            problem = f"does not contain all of {tuple(missing)!r} in its call list, found {rest!r} instead"
            raise AssertionError(f"{self._mock_name or 'mock'!r} {problem}")
        if missing:
            raise AssertionError(f"Calls not found.\nExpected: {_CallList(calls)}\n  Actual: {self.mock_calls}")
