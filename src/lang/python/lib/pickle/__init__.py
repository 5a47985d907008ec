"""Turns objects into bytes and back, in any of the six protocols. Loading runs code: load only what you trust."""

from io import BytesIO

from ._format import DEFAULT_PROTOCOL, HIGHEST_PROTOCOL, PickleBuffer, PickleError, PicklingError, UnpicklingError
from ._reader import Unpickler
from ._writer import Pickler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["PickleBuffer", "PickleError", "PicklingError", "UnpicklingError", "Pickler", "Unpickler"]
__all__ += ["dump", "dumps", "load", "loads", "DEFAULT_PROTOCOL", "HIGHEST_PROTOCOL"]


def dump(obj: Any, file: Any, protocol: int | None = None, **options: Any) -> None:
    """Writes an object to a binary file. The options are those of `Pickler`."""
    Pickler(file, protocol, **options).dump(obj)


def dumps(obj: Any, protocol: int | None = None, **options: Any) -> bytes:
    """Gives the bytes for an object. The options are those of `Pickler`."""
    file = BytesIO()
    Pickler(file, protocol, **options).dump(obj)
    return file.getvalue()


def load(file: Any, **options: Any) -> Any:
    """Reads an object from a binary file. The options are those of `Unpickler`."""
    return Unpickler(file, **options).load()


def loads(data: Any, /, **options: Any) -> Any:
    """Gives the object that some bytes describe. The options are those of `Unpickler`."""
    if isinstance(data, str):
        raise TypeError("a bytes-like object is required, not 'str'")
    return Unpickler(BytesIO(data), **options).load()


_Pickler, _Unpickler, _dump, _dumps, _load, _loads = Pickler, Unpickler, dump, dumps, load, loads
