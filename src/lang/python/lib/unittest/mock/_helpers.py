"""Mocks in the shape of real objects."""

import inspect
import io
from types import MethodType

from ._calls import DEFAULT
from ._kinds import AsyncMock, MagicMock, NonCallableMagicMock
from ._recording import NonCallableMock, signature_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"


def kind_for(spec: Any, is_instance: bool = False) -> type:
    """Gives the kind of mock that can be called and awaited as an object, or an instance of a class, can."""
    if inspect.iscoroutinefunction(spec):
        return AsyncMock
    is_callable = any("__call__" in vars(base) for base in spec.__mro__) if is_instance else callable(spec)
    return MagicMock if is_callable else NonCallableMagicMock


def create_autospec(spec: Any, spec_set: bool = False, instance: bool = False, **kwargs: Any) -> Any:
    """Makes a mock with the attributes of an object, at any depth, whose calls must fit the real signatures."""
    if isinstance(spec, (staticmethod, classmethod)):
        mock = create_autospec(spec.__func__, spec_set, **kwargs)
        mock._mock_signature = signature_of(spec.__func__, isinstance(spec, classmethod))
        delattr(type(mock), "__get__")
        return mock
    if spec is None or inspect.isdatadescriptor(spec):
        return (NonCallableMagicMock if spec is None else MagicMock)(**kwargs)
    is_class, spec = isinstance(spec, type), type(spec) if type(spec) in (list, tuple) else spec
    instance = isinstance(spec, type) and (instance or not is_class)
    mock = kind_for(spec, instance)(**{"spec_set" if spec_set else "spec": spec}, name=kwargs.pop("name", None))

    def make_child(name: str) -> Any:
        if name == "()":
            return create_autospec(spec, spec_set, True) if is_class and not instance else MagicMock()
        member = getattr(spec, name, None)
        child = create_autospec(member, spec_set)
        if is_class and inspect.isfunction(inspect.getattr_static(spec, name, None)):
            child._mock_signature = signature_of(member, True)
        return child

    mock._mock_make_child = make_child
    if instance:
        mock._mock_signature = signature_of(spec.__call__, True)
    elif inspect.isfunction(spec):
        # On a class, it must be given the instance as the function would.
        type(mock).__get__ = lambda self, owner, kind=None: self if owner is None else MethodType(self, owner)
        vars(mock).update(__name__=spec.__name__, mock=mock)
    mock.configure_mock(**kwargs)
    return mock


def mock_open(mock: Any = None, read_data: Any = "") -> Any:
    """Makes a stand-in for `open`. The file that it gives starts over at `read_data` with each call."""
    handle = MagicMock(spec=sorted({*dir(io.TextIOWrapper), *dir(io.BytesIO)}))
    handle.__enter__.return_value, handle.write.return_value = handle, None

    def close(*details: object) -> None:
        handle.close()

    def rewind(*args: object, **kwargs: object) -> Any:
        stream = io.BytesIO(read_data) if isinstance(read_data, bytes) else io.StringIO(read_data)
        for name in "read", "readline", "readlines", "__iter__", "__next__":
            getattr(handle, name).side_effect = getattr(stream, name)
        return DEFAULT

    rewind()
    handle.__exit__.side_effect = close
    mock = MagicMock(name="open", spec=open) if mock is None else mock
    mock.side_effect, mock.return_value = rewind, handle
    return mock


def seal(mock: NonCallableMock) -> None:
    """Stops a mock and its children from making new attributes."""
    mock._mock_is_sealed = True
    for child in *mock._mock_children.values(), mock._mock_return_value:
        if isinstance(child, NonCallableMock) and child._mock_parent is mock:
            seal(child)
