"""File names as strings and as bytes."""

from _os import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import StrOrBytesPath


def fsencode(filename: StrOrBytesPath) -> bytes:
    """Gives a path as bytes."""
    name = fspath(filename)
    return name.encode("utf-8", "surrogateescape") if isinstance(name, str) else name


def fsdecode(filename: StrOrBytesPath) -> str:
    """Gives a path as a string."""
    name = fspath(filename)
    return name.decode("utf-8", "surrogateescape") if isinstance(name, bytes) else name
