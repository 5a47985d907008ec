"""Reads pickles. It is a stack machine, so deep data needs no recursion."""

import sys
from struct import unpack

from . import _format as op
from ._format import HIGHEST_PROTOCOL, OLD_MODULES, OLD_NAMES, UnpicklingError, follow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "pickle"

# A length in the data is not trusted with more memory than this until that much has really been read.
_LARGEST_READ = 1 << 20
_NEW_MODULES = {old: new for new, old in OLD_MODULES.items()} | {"exceptions": "builtins"}
_NEW_NAMES = {old: new for new, old in OLD_NAMES.items()}


class Unpickler:
    """Reads objects from a binary file. A subclass may override `find_class` and `persistent_load`."""

    def __init__(
        self,
        file: Any,
        *,
        fix_imports: bool = True,
        encoding: str = "ASCII",
        errors: str = "strict",
        buffers: Any = None,
    ) -> None:
        if not hasattr(file, "read") or not hasattr(file, "readline"):
            raise TypeError("file must have 'read' and 'readline' attributes")
        self._file = file
        self.fix_imports, self.encoding, self.errors = fix_imports, encoding, errors
        self._buffers = None if buffers is None else iter(buffers)
        self.memo: dict[int, Any] = {}

    def load(self) -> Any:
        """Reads one object."""
        self.proto = 0
        # The values since the last mark, and the lists of those before each earlier mark.
        self._stack: list[Any] = []
        self._marks: list[list[Any]] = []
        self._frame, self._at = self._file.read(1), 0
        if not self._frame:
            raise EOFError("Ran out of input")
        try:
            while (opcode := self._byte()) != op.STOP:
                step = _STEPS.get(opcode)
                if step is None:
                    raise UnpicklingError(f"invalid load key, {repr(bytes([opcode]))[1:]}.")
                step(self)
            return self._stack.pop()
        except IndexError as error:
            if _is_own(error):
                raise UnpicklingError(
                    "unexpected MARK found" if self._marks else "unpickling stack underflow"
                ) from None
            raise

    def find_class(self, module: str, name: str) -> Any:
        """Imports a class or a function. Override this to restrict what a pickle can call."""
        sys.audit("pickle.find_class", module, name)
        if self.proto < 3 and self.fix_imports:
            module, name = _NEW_NAMES.get((module, name), (_NEW_MODULES.get(module, module), name))
        __import__(module)
        return follow(sys.modules[module], name) if self.proto >= 4 else getattr(sys.modules[module], name)

    def persistent_load(self, pid: Any) -> Any:
        """Gives the object that a persistent id stands for."""
        raise UnpicklingError(
            "A load persistent id instruction was encountered, but no persistent_load function was specified."
        )

    def _byte(self) -> int:
        at = self._at
        if at < len(self._frame):
            self._at = at + 1
            return self._frame[at]
        return self._take(1)[0]

    def _take(self, size: int) -> bytes:
        at = self._at
        self._at = at + size
        data = self._frame[at : at + size]
        if len(data) == size:
            return data
        pieces, size = [data], size - len(data)
        while size:
            pieces.append(self._file.read(min(size, _LARGEST_READ)))
            if not pieces[-1]:
                raise UnpicklingError("pickle data was truncated")
            size -= len(pieces[-1])
        return b"".join(pieces)

    def _line(self) -> bytes:
        end = self._frame.find(b"\n", self._at) + 1
        line = (
            self._take(end - self._at)
            if end
            else self._take(max(len(self._frame) - self._at, 0)) + self._file.readline()
        )
        if not line.endswith(b"\n"):
            raise UnpicklingError("pickle data was truncated")
        return line[:-1]

    def _number(self, size: int) -> int:
        return self._byte() if size == 1 else int.from_bytes(self._take(size), "little")

    def _counted(self, size: int) -> bytes:
        return self._take(self._number(size))

    def _pop(self, count: int) -> list[Any]:
        return [self._stack.pop() for _ in range(count)][::-1]

    def _mark(self) -> None:
        self._marks.append(self._stack)
        self._stack = []

    def _marked(self) -> list[Any]:
        if not self._marks:
            raise UnpicklingError("could not find MARK")
        items, self._stack = self._stack, self._marks.pop()
        return items

    def _protocol(self) -> None:
        self.proto = self._byte()
        if self.proto > HIGHEST_PROTOCOL:
            raise ValueError(f"unsupported pickle protocol: {self.proto}")

    def _start_frame(self) -> None:
        frame = self._counted(8)
        self._frame, self._at = frame + self._frame[self._at :], 0

    def _text_int(self) -> int:
        line = self._line()
        return line == b"01" if line in (b"00", b"01") else int(line)

    def _old_string(self, data: bytes) -> bytes | str:
        return data if self.encoding == "bytes" else data.decode(self.encoding, self.errors)

    def _quoted_string(self) -> bytes | str:
        line = self._line()
        if len(line) < 2 or line[0] != line[-1] or line[0] not in b"\"'":
            raise UnpicklingError("the STRING opcode argument must be quoted")
        return self._old_string(line[1:-1].decode("unicode-escape").encode("latin1"))

    def _next_buffer(self) -> Any:
        if self._buffers is None:
            raise UnpicklingError("pickle stream refers to out-of-band data but no *buffers* argument was given")
        for buffer in self._buffers:
            return buffer
        raise UnpicklingError("not enough out-of-band buffers")

    def _read_only(self) -> Any:
        buffer = self._stack.pop()
        return buffer if memoryview(buffer).readonly else memoryview(buffer).toreadonly()

    def _recall(self, number: int) -> Any:
        if number not in self.memo:
            raise UnpicklingError(f"Memo value not found at index {number}")
        return self.memo[number]

    def _remember(self, number: int) -> None:
        self.memo[number] = self._stack[-1]

    def _extend(self, items: list[Any]) -> None:
        target = self._stack[-1]
        if hasattr(target, "extend"):
            target.extend(items)
        else:
            for item in items:
                target.append(item)

    def _set_items(self, items: list[Any], target: Any = None) -> Any:
        if len(items) % 2:
            raise UnpicklingError("odd number of items for SETITEMS")
        target = self._stack[-1] if target is None else target
        for at in range(0, len(items), 2):
            target[items[at]] = items[at + 1]
        return target

    def _add_items(self) -> None:
        for item in self._marked():
            self._stack[-1].add(item)

    def _named_global(self) -> Any:
        return self.find_class(self._line().decode(), self._line().decode())

    def _stacked_global(self) -> Any:
        module, name = self._pop(2)
        if type(module) is not str or type(name) is not str:
            raise UnpicklingError("STACK_GLOBAL requires str")
        return self.find_class(module, name)

    def _extension(self, size: int) -> None:
        raise ValueError(f"unregistered extension code {self._number(size)}")

    def _build(self) -> None:
        state, target = self._stack.pop(), self._stack[-1]
        if hasattr(target, "__setstate__"):
            target.__setstate__(state)
            return
        attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
        if attributes is not None and not isinstance(attributes, dict):
            raise UnpicklingError("state is not a dictionary")
        if attributes:
            target.__dict__.update(attributes)
        for name, value in (slots or {}).items():
            setattr(target, name, value)


def _is_own(error: IndexError) -> bool:
    """Whether the machine ran out of stack, as against some code that it called having failed."""
    entry: Any = error.__traceback__
    while entry.tb_next is not None:
        entry = entry.tb_next
    return entry.tb_frame.f_globals is globals()


def _call(function: Any, args: Any) -> Any:
    return function(*args)


def _new(cls: Any, args: Any, kwargs: Any = None) -> Any:
    if not isinstance(cls, type):
        raise UnpicklingError(f"NEWOBJ class argument must be a type, not {type(cls).__name__}")
    return cls.__new__(cls, *args, **kwargs or {})


def _instantiate(cls: Any, *args: Any) -> Any:
    return cls(*args) if args or not isinstance(cls, type) or hasattr(cls, "__getinitargs__") else _new(cls, ())


def _pushing(compute: Any) -> Any:
    def step(reader: Unpickler) -> None:
        # Computing may end a mark, and so change which list is the stack.
        value = compute(reader)
        reader._stack.append(value)

    return step


_VALUES: dict[int, Any] = {
    op.NONE: lambda it: None,
    op.NEWTRUE: lambda it: True,
    op.NEWFALSE: lambda it: False,
    op.INT: Unpickler._text_int,
    op.LONG: lambda it: int(it._line().removesuffix(b"L")),
    op.BININT1: Unpickler._byte,
    op.BININT2: lambda it: it._number(2),
    op.BININT: lambda it: unpack("<i", it._take(4))[0],
    op.LONG1: lambda it: int.from_bytes(it._counted(1), "little", signed=True),
    op.LONG4: lambda it: int.from_bytes(it._counted(4), "little", signed=True),
    op.FLOAT: lambda it: float(it._line()),
    op.BINFLOAT: lambda it: unpack(">d", it._take(8))[0],
    op.STRING: Unpickler._quoted_string,
    op.SHORT_BINSTRING: lambda it: it._old_string(it._counted(1)),
    op.BINSTRING: lambda it: it._old_string(it._counted(4)),
    op.UNICODE: lambda it: it._line().decode("raw-unicode-escape"),
    op.SHORT_BINUNICODE: lambda it: it._take(it._byte()).decode("utf-8", "surrogatepass"),
    op.BINUNICODE: lambda it: it._counted(4).decode("utf-8", "surrogatepass"),
    op.BINUNICODE8: lambda it: it._counted(8).decode("utf-8", "surrogatepass"),
    op.SHORT_BINBYTES: lambda it: it._counted(1),
    op.BINBYTES: lambda it: it._counted(4),
    op.BINBYTES8: lambda it: it._counted(8),
    op.BYTEARRAY8: lambda it: bytearray(it._counted(8)),
    op.NEXT_BUFFER: Unpickler._next_buffer,
    op.READONLY_BUFFER: Unpickler._read_only,
    op.EMPTY_TUPLE: lambda it: (),
    op.TUPLE1: lambda it: (it._stack.pop(),),
    op.TUPLE2: lambda it: tuple(it._pop(2)),
    op.TUPLE3: lambda it: tuple(it._pop(3)),
    op.TUPLE: lambda it: tuple(it._marked()),
    op.EMPTY_LIST: lambda it: [],
    op.LIST: Unpickler._marked,
    op.EMPTY_DICT: lambda it: {},
    op.DICT: lambda it: it._set_items(it._marked(), {}),
    op.EMPTY_SET: lambda it: set(),
    op.FROZENSET: lambda it: frozenset(it._marked()),
    op.DUP: lambda it: it._stack[-1],
    op.GET: lambda it: it._recall(int(it._line())),
    op.BINGET: lambda it: it._recall(it._byte()),
    op.LONG_BINGET: lambda it: it._recall(it._number(4)),
    op.GLOBAL: Unpickler._named_global,
    op.STACK_GLOBAL: Unpickler._stacked_global,
    op.EXT1: lambda it: it._extension(1),
    op.EXT2: lambda it: it._extension(2),
    op.EXT4: lambda it: it._extension(4),
    op.PERSID: lambda it: it.persistent_load(it._line().decode("ascii")),
    op.BINPERSID: lambda it: it.persistent_load(it._stack.pop()),
    op.REDUCE: lambda it: _call(*it._pop(2)),
    op.NEWOBJ: lambda it: _new(*it._pop(2)),
    op.NEWOBJ_EX: lambda it: _new(*it._pop(3)),
    op.INST: lambda it: _instantiate(it._named_global(), *it._marked()),
    op.OBJ: lambda it: _instantiate(*it._marked()),
}
_STEPS: dict[int, Any] = {opcode: _pushing(compute) for opcode, compute in _VALUES.items()} | {
    op.PROTO: Unpickler._protocol,
    op.FRAME: Unpickler._start_frame,
    op.MARK: Unpickler._mark,
    op.POP: lambda it: it._stack.pop() if it._stack or not it._marks else it._marked(),
    op.POP_MARK: Unpickler._marked,
    op.PUT: lambda it: it._remember(int(it._line())),
    op.BINPUT: lambda it: it._remember(it._byte()),
    op.LONG_BINPUT: lambda it: it._remember(it._number(4)),
    op.MEMOIZE: lambda it: it._remember(len(it.memo)),
    op.APPEND: lambda it: it._extend(it._pop(1)),
    op.APPENDS: lambda it: it._extend(it._marked()),
    op.SETITEM: lambda it: it._set_items(it._pop(2)),
    op.SETITEMS: lambda it: it._set_items(it._marked()),
    op.ADDITEMS: Unpickler._add_items,
    op.BUILD: Unpickler._build,
}
