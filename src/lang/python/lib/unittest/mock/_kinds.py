"""The mocks that can be called, awaited, or used with operators."""

import inspect

from ._calls import DEFAULT, _Call, _CallList
from ._recording import NonCallableMock, is_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"

_OPERATORS = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_AWAITED = "__aenter__", "__aexit__", "__anext__"
_RESULTS: dict[str, Any] = {"int": 1, "index": 1, "float": 1.0, "complex": 1j, "bool": True, "len": 0}
_RESULTS |= dict.fromkeys(["contains", "exit", "aexit"], False) | dict.fromkeys(
    ["lt", "gt", "le", "ge"], NotImplemented
)
_SPECIALS = [*_RESULTS, *(side + operator for operator in _OPERATORS for side in ("", "r", "i"))]
_SPECIALS += "getitem setitem delitem iter next aiter anext enter aenter hash str sizeof fspath eq ne divmod".split()
_SPECIALS += "rdivmod neg pos abs invert round trunc floor ceil".split()


class Mock(NonCallableMock):
    """Records its calls. Each gives what `side_effect` does, or else `return_value`."""

    def __init__(
        self,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(spec, wraps, name, spec_set, side_effect=side_effect, return_value=return_value, **kwargs)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._mock_make_child is not None and self._mock_signature is not None:
            self._mock_signature.bind(*args, **kwargs)
        self._mock_record(args, kwargs)
        return self._mock_answer(args, kwargs)

    def _mock_effect(self, args: Any, kwargs: Any, exhausted: type[Exception]) -> Any:
        effect = self.side_effect
        if effect is None:
            return DEFAULT
        if callable(effect) and not is_exception(effect):
            return effect(*args, **kwargs)
        outcome = effect if is_exception(effect) else next(effect, exhausted)
        if is_exception(outcome):
            raise outcome
        return outcome

    def _mock_fallback(self, args: Any, kwargs: Any) -> Any:
        is_wrapped = self._mock_wraps is not None and self._mock_return_value is DEFAULT
        return self._mock_wraps(*args, **kwargs) if is_wrapped else self.return_value

    def _mock_answer(self, args: Any, kwargs: Any) -> Any:
        outcome = self._mock_effect(args, kwargs, StopIteration)
        return self._mock_fallback(args, kwargs) if outcome is DEFAULT else outcome


async def _each(items: Any) -> Any:
    for item in items:
        yield item


class _Special:
    """A special method that becomes a mock when it is first used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, owner: Any, kind: type) -> Any:
        if owner is None:
            return self
        name, method = self.name.strip("_"), owner._mock_new_child(self.name)
        setattr(owner, self.name, method)
        if name in _RESULTS:
            method.return_value = _RESULTS[name]
        elif name in ("hash", "str", "sizeof"):
            method.return_value = getattr(object, self.name)(owner)
        elif name == "fspath":
            method.return_value = f"{kind.__name__}/{owner._mock_path()}/{id(owner)}"
        elif name in ("iter", "aiter"):
            method.return_value = ()
            method.side_effect = lambda: (iter if name == "iter" else _each)(method.return_value)
        elif name in ("eq", "ne"):

            def compare(other: object) -> Any:
                if method._mock_return_value is not DEFAULT:
                    return DEFAULT
                return name == "eq" if other is owner else NotImplemented

            method.side_effect = compare
        return method


class _Magic(NonCallableMock):
    """Has each special method that its spec allows."""

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        super().mock_add_spec(spec, spec_set)
        for name in map("__{}__".format, _SPECIALS):
            is_allowed = self._mock_names is None or name in self._mock_names
            if is_allowed and name not in vars(type(self)):
                setattr(type(self), name, _Special(name))
            elif not is_allowed and name in vars(type(self)):
                delattr(type(self), name)


class NonCallableMagicMock(_Magic):
    """A `MagicMock` that cannot be called."""


class MagicMock(_Magic, Mock):
    """A mock that also works with operators, `with`, `for`, `len` and the like."""


class AsyncMock(_Magic, Mock):
    """A mock whose calls give coroutines. It also records which of them were awaited."""

    await_args: Any

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        vars(self).update(vars(inspect.markcoroutinefunction(lambda: None)), __name__="AsyncMock")

    def _mock_clear(self) -> None:
        super()._mock_clear()
        self.await_count, self.await_args, self.await_args_list = 0, None, _CallList()

    async def _mock_answer(self, args: Any, kwargs: Any) -> Any:
        self.await_count, self.await_args = self.await_count + 1, _Call((args, kwargs))
        self.await_args_list.append(self.await_args)
        outcome = self._mock_effect(args, kwargs, StopAsyncIteration)
        if inspect.iscoroutinefunction(self.side_effect):
            outcome = await outcome
        if outcome is not DEFAULT:
            return outcome
        is_awaited = self._mock_return_value is DEFAULT and inspect.iscoroutinefunction(self._mock_wraps)
        return await self._mock_fallback(args, kwargs) if is_awaited else self._mock_fallback(args, kwargs)

    def _mock_check_awaits(self, holds: bool, expectation: str) -> None:
        if not holds:
            raise AssertionError(f"Expected {self._mock_name or 'mock'} to {expectation}.")

    def assert_awaited(self) -> None:
        self._mock_check_awaits(self.await_count > 0, "have been awaited")

    def assert_not_awaited(self) -> None:
        self._mock_check_awaits(self.await_count == 0, f"not have been awaited. Awaited {self.await_count} times")

    def assert_awaited_once(self) -> None:
        self._mock_check_awaits(self.await_count == 1, f"have been awaited once. Awaited {self.await_count} times")

    def assert_awaited_with(self, /, *args: Any, **kwargs: Any) -> None:
        if self.await_args is None:
            raise AssertionError(f"Expected await: {self._mock_spell(args, kwargs)}\nNot awaited")
        self._mock_check_last("await", self.await_args, args, kwargs)

    def assert_awaited_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: Any, **kwargs: Any) -> None:
        if not self._mock_has(self.await_args_list, args, kwargs):
            raise AssertionError(f"{self._mock_spell(args, kwargs)} await not found")

    def assert_has_awaits(self, calls: Any, any_order: bool = False) -> None:
        missing, _ = self._mock_missing(self.await_args_list, calls, any_order)
        if missing and any_order:
            raise AssertionError(f"{tuple(missing)!r} not all found in await list")
        if missing:
            raise AssertionError(f"Awaits not found.\nExpected: {_CallList(calls)}\nActual: {self.await_args_list}")


class PropertyMock(Mock):
    """A mock for a class's attribute: reading it is a call with no argument, and setting it a call with one."""

    def __get__(self, obj: Any, obj_type: Any = None) -> Any:
        return self()

    def __set__(self, obj: Any, val: Any) -> None:
        self(val)


def child_class(parent: NonCallableMock, name: str) -> type:
    """Gives the kind of mock for an attribute of another, or for its result."""
    kind = type(parent).__mro__[1]
    if name in _AWAITED or inspect.iscoroutinefunction(inspect.getattr_static(parent._mock_spec, name, None)):
        return AsyncMock
    if issubclass(kind, AsyncMock):
        return MagicMock if name.startswith("__") or name in (parent._mock_names or ()) else AsyncMock
    if issubclass(kind, (NonCallableMagicMock, PropertyMock)):
        return MagicMock
    return kind if issubclass(kind, Mock) else Mock
