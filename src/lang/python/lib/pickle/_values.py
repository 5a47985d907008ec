"""The lower half of the writer: frames, the memo, and the values that hold no others."""

from struct import pack

from . import _format as op

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FRAME_SIZE = 64 * 1024
_SMALLEST_FRAME = 4
_TEXT_ESCAPES = {point: f"\\u{point:04x}" for point in b"\\\0\n\r\x1a"}


class ValueWriter:
    # Without the memo, output is shorter but shares nothing, and a cycle never ends.
    fast = False

    def __init__(self, file: Any, protocol: int) -> None:
        self.proto = protocol
        # For the id of each object that has been written, its number and the object, which keeps the id in use.
        self.memo: dict[int, tuple[int, Any]] = {}
        self._write = file.write
        self._out = bytearray()

    def clear_memo(self) -> None:
        """Forgets the objects that have been written, so that they are written in full again."""
        self.memo.clear()

    def _end_frame(self) -> None:
        out = self._out
        is_framed = self.proto >= 4 and len(out) >= _SMALLEST_FRAME
        self._write(pack("<BQ", op.FRAME, len(out)) + out if is_framed else bytes(out))
        out.clear()

    def _line(self, opcode: int, text: str) -> None:
        self._out.append(opcode)
        self._out += f"{text}\n".encode()

    def _numbered(self, number: int, text: int, short: int, long: int) -> None:
        if not self.proto:
            self._line(text, str(number))
        elif number < 256:
            self._out.append(short)
            self._out.append(number)
        else:
            self._out += pack("<BI", long, number)

    def _remember(self, obj: Any) -> None:
        if self.fast:
            return
        number = len(self.memo)
        self.memo[id(obj)] = number, obj
        if self.proto >= 4:
            self._out.append(op.MEMOIZE)
        else:
            self._numbered(number, op.PUT, op.BINPUT, op.LONG_BINPUT)

    def _recall(self, number: int) -> None:
        self._numbered(number, op.GET, op.BINGET, op.LONG_BINGET)

    def _sized(self, data: Any, short: int | None, medium: int | None, long: int) -> None:
        """Writes bytes after their length, with the opcode for a length of one, four or eight bytes."""
        size, out = len(data), self._out
        if size < 256 and short is not None:
            out.append(short)
            out.append(size)
            out += data
            return
        header = pack("<BI", medium, size) if size < 1 << 32 and medium is not None else pack("<BQ", long, size)
        if size < FRAME_SIZE:
            out += header + data
        else:
            self._end_frame()
            self._write(header)
            self._write(data)

    def _save_constant(self, obj: bool | None) -> None:
        if obj is None:
            self._out.append(op.NONE)
        elif self.proto >= 2:
            self._out.append(op.NEWTRUE if obj else op.NEWFALSE)
        else:
            self._line(op.INT, "01" if obj else "00")

    def _save_int(self, obj: int) -> None:
        out = self._out
        if 0 <= obj < 256 and self.proto:
            out.append(op.BININT1)
            out.append(obj)
        elif not -0x80000000 <= obj <= 0x7FFFFFFF:
            self._save_long(obj)
        elif self.proto:
            out += pack("<BH", op.BININT2, obj) if 0 <= obj < 65536 else pack("<Bi", op.BININT, obj)
        else:
            self._line(op.INT, str(obj))

    def _save_long(self, obj: int) -> None:
        if self.proto < 2:
            return self._line(op.LONG, f"{obj}L")
        data = obj.to_bytes((obj if obj >= 0 else ~obj).bit_length() // 8 + 1, "little", signed=True)
        self._out += pack("<BB", op.LONG1, len(data)) if len(data) < 256 else pack("<Bi", op.LONG4, len(data))
        self._out += data

    def _save_float(self, obj: float) -> None:
        if self.proto:
            self._out += pack(">Bd", op.BINFLOAT, obj)
        else:
            self._line(op.FLOAT, repr(obj))

    def _save_str(self, obj: str) -> None:
        if self.proto:
            data = obj.encode() if obj.isascii() else obj.encode("utf-8", "surrogatepass")
            self._sized(data, op.SHORT_BINUNICODE if self.proto >= 4 else None, op.BINUNICODE, op.BINUNICODE8)
        else:
            self._out += b"V" + obj.translate(_TEXT_ESCAPES).encode("raw-unicode-escape") + b"\n"
        self._remember(obj)
