"""What the writer and the reader share: the opcodes, the errors, and the names that Python 2 used."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "pickle"

HIGHEST_PROTOCOL = DEFAULT_PROTOCOL = 5

# Protocol 0, which is text.
MARK, STOP, POP, DUP, FLOAT, INT, LONG, NONE, PERSID, REDUCE, STRING, UNICODE = b"(.02FILNPRSV"
APPEND, BUILD, GLOBAL, DICT, GET, INST, LIST, PUT, SETITEM, TUPLE = b"abcdgilpst"
# Protocol 1.
POP_MARK, BININT, BININT1, BININT2, BINPERSID, BINSTRING, SHORT_BINSTRING, BINUNICODE, BINFLOAT = b"1JKMQTUXG"
EMPTY_DICT, APPENDS, BINGET, LONG_BINGET, EMPTY_LIST, OBJ, BINPUT, LONG_BINPUT, EMPTY_TUPLE, SETITEMS = b"}ehj]oqr)u"
# Protocol 2.
PROTO, NEWOBJ, EXT1, EXT2, EXT4, TUPLE1, TUPLE2, TUPLE3, NEWTRUE, NEWFALSE, LONG1, LONG4 = range(0x80, 0x8C)
# Protocol 3.
BINBYTES, SHORT_BINBYTES = b"BC"
# Protocol 4.
SHORT_BINUNICODE, BINUNICODE8, BINBYTES8, EMPTY_SET, ADDITEMS, FROZENSET = range(0x8C, 0x92)
NEWOBJ_EX, STACK_GLOBAL, MEMOIZE, FRAME = range(0x92, 0x96)
# Protocol 5.
BYTEARRAY8, NEXT_BUFFER, READONLY_BUFFER = range(0x96, 0x99)

OLD_MODULES = {"builtins": "__builtin__", "copyreg": "copy_reg", "queue": "Queue", "reprlib": "repr"}
OLD_NAMES = {
    ("builtins", "int"): ("__builtin__", "long"),
    ("builtins", "range"): ("__builtin__", "xrange"),
    ("builtins", "str"): ("__builtin__", "unicode"),
    ("builtins", "chr"): ("__builtin__", "unichr"),
    ("codecs", "encode"): ("_codecs", "encode"),
    ("collections", "UserDict"): ("UserDict", "IterableUserDict"),
    ("collections", "UserList"): ("UserList", "UserList"),
    ("collections", "UserString"): ("UserString", "UserString"),
    ("functools", "reduce"): ("__builtin__", "reduce"),
}


class PickleError(Exception):
    """The base of this module's errors."""


class PicklingError(PickleError):
    """An object that cannot be pickled."""


class UnpicklingError(PickleError):
    """Data that is no valid pickle."""


class PickleBuffer:
    """Marks a buffer as one that protocol 5 may pass outside the stream."""

    def __init__(self, buffer: Any, /) -> None:
        self._view: memoryview | None = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        if self._view is None:
            raise ValueError("operation forbidden on released PickleBuffer object")
        return memoryview(self._view)

    def raw(self) -> memoryview:
        """Gives a flat view of the bytes."""
        view = self.__buffer__(0)
        if not view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return view.cast("B")

    def release(self) -> None:
        """Lets go of the buffer."""
        if self._view is not None:
            self._view.release()
            self._view = None


def follow(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = getattr(value, name)
    return value
