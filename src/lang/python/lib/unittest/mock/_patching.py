"""Replacing attributes and items for a while."""

import builtins
import functools
import importlib
import inspect
from contextlib import ExitStack

from ._calls import DEFAULT
from ._helpers import create_autospec, kind_for
from ._kinds import AsyncMock, MagicMock
from ._recording import NonCallableMock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"

_started: list[_Patch] = []


def _resolve(target: Any) -> Any:
    """Gives the object with a dotted name, importing modules on the way."""
    if not isinstance(target, str):
        return target
    path, *names = target.replace(":", ".").split(".")
    found = importlib.import_module(path)
    for name in names:
        path += "." + name
        if hasattr(found, "__path__") and not hasattr(found, name):
            importlib.import_module(path)
        found = getattr(found, name)
    return found


class _Patch:
    """A change that is made for a `with` block, for each call of a function, or between `start` and `stop`."""

    def __init__(self, apply: Any, passes: str = "") -> None:
        # `apply` gets a stack to leave its undoing on. A decorated function gets its result as `passes` says.
        self._apply, self._passes = apply, passes
        self._stacks: list[ExitStack] = []

    def __enter__(self) -> Any:
        with ExitStack() as stack:
            value = self._apply(stack)
            self._stacks.append(stack.pop_all())
        return value

    def __exit__(self, *details: object) -> None:
        if self._stacks:
            self._stacks.pop().close()

    def start(self) -> Any:
        value = self.__enter__()
        _started.append(self)
        return value

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__()

    def __call__(self, target: Any) -> Any:
        if isinstance(target, type):
            for name in dir(target):
                if name.startswith(patch.TEST_PREFIX) and callable(getattr(target, name)):
                    setattr(target, name, self(getattr(target, name)))
            return target
        # Stacked decorators become one wrapper, so that the innermost gives the first argument.
        inner: Any = getattr(target, "_patched", (None,))
        function, patches = (inner[1], [*inner[2], self]) if inner[0] is target else (target, [self])

        def call(stack: ExitStack, args: Any, kwargs: Any) -> Any:
            for each in patches:
                value = stack.enter_context(each)
                args += (value,) if each._passes == "argument" else ()
                kwargs |= value if each._passes == "keywords" else {}
            return function(*args, **kwargs)

        def patched(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return call(stack, args, kwargs)

        async def patched_coroutine(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return await call(stack, args, kwargs)

        wrapper = functools.wraps(target)(patched_coroutine if inspect.iscoroutinefunction(function) else patched)
        setattr(wrapper, "_patched", (wrapper, function, patches))
        return wrapper


def _make_mock(
    name: str,
    original: Any,
    /,
    spec: Any = None,
    spec_set: Any = None,
    autospec: Any = None,
    new_callable: Any = None,
    **options: Any,
) -> Any:
    if autospec:
        options.setdefault("name", name)
        return create_autospec(original if autospec is True else autospec, bool(spec_set), **options)
    model = spec or spec_set or None
    model = original if model is True else model
    limit = {} if model is None else {"spec_set" if spec_set else "spec": model}
    kind: Any = AsyncMock if inspect.iscoroutinefunction(getattr(original, "__func__", original)) else MagicMock
    kind = new_callable or (kind if model is None or isinstance(model, list) else kind_for(model))
    is_mock = isinstance(kind, type) and issubclass(kind, NonCallableMock)
    mock = kind(**({"name": name} if is_mock else {}) | limit | options)
    if is_mock and isinstance(model, type) and "return_value" not in options:
        mock.return_value = kind_for(model, True)(**limit)
    return mock


def _replace(stack: ExitStack, owner: Any, name: str, new: Any, create: bool, options: dict[str, Any]) -> Any:
    is_own = name in getattr(owner, "__dict__", ())
    original = vars(owner)[name] if is_own else getattr(owner, name, DEFAULT)
    if original is DEFAULT and not create and not (inspect.ismodule(owner) and hasattr(builtins, name)):
        raise AttributeError(f"{owner} does not have the attribute {name!r}")
    if new is DEFAULT:
        new = _make_mock(name, original, **options)

    def restore() -> None:
        if not is_own:
            delattr(owner, name)
        if is_own or (original is not DEFAULT and not hasattr(owner, name)):
            setattr(owner, name, original)

    setattr(owner, name, new)
    stack.callback(restore)
    return new


def _patch_attribute(
    target: Any, attribute: str, new: Any = DEFAULT, spec: Any = None, create: bool = False, **options: Any
) -> _Patch:
    """Replaces an attribute of an object, by default with a mock that the other keywords describe."""
    if new is not DEFAULT and options.get("new_callable") is not None:
        raise ValueError("Cannot use 'new' and 'new_callable' together")
    options["spec"] = spec
    passes = "argument" if new is DEFAULT else ""
    return _Patch(lambda stack: _replace(stack, _resolve(target), attribute, new, create, options), passes)


def _patch_multiple(target: Any, create: bool = False, **kwargs: Any) -> _Patch:
    """Replaces several attributes. Those given as `DEFAULT` become mocks, which are passed on by name."""
    options = {name: kwargs.pop(name, None) for name in ("spec", "spec_set", "autospec", "new_callable")}
    if not kwargs:
        raise ValueError("Must supply at least one keyword argument with patch.multiple")

    def apply(stack: ExitStack) -> dict[str, Any]:
        placed = {name: _replace(stack, _resolve(target), name, new, create, options) for name, new in kwargs.items()}
        return {name: value for name, value in placed.items() if kwargs[name] is DEFAULT}

    return _Patch(apply, "keywords")


def _fill(mapping: Any, items: dict[Any, Any], clears: bool) -> None:
    for key in list(mapping) if clears else ():
        del mapping[key]
    for key, value in items.items():
        mapping[key] = value


def _patch_dict(in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> _Patch:
    """Sets items of a mapping, and afterwards puts back all that it had."""
    items = dict(values, **kwargs)

    def apply(stack: ExitStack) -> Any:
        mapping = _resolve(in_dict)
        stack.callback(_fill, mapping, {key: mapping[key] for key in mapping}, True)
        _fill(mapping, items, clear)
        return mapping

    return _Patch(apply)


class _Patcher:
    """`patch("package.module.name")` replaces what has that name, as `patch.object` does."""

    TEST_PREFIX = "test"
    object, multiple, dict = staticmethod(_patch_attribute), staticmethod(_patch_multiple), staticmethod(_patch_dict)

    def __call__(self, target: str, *args: Any, **options: Any) -> _Patch:
        if not isinstance(target, str) or "." not in target:
            raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
        owner, _, attribute = target.rpartition(".")
        return _patch_attribute(owner, attribute, *args, **options)

    def stopall(self) -> None:
        """Undoes each patch that was begun with `start`."""
        while _started:
            _started[-1].stop()


patch = _Patcher()
