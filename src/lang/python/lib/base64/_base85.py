"""Base 85: Ascii85, the alphabet that git uses, and Z85."""

import struct

from . import _as_bytes
from ._alphabets import INVALID, plain_bytes, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "base64"

_CAPITALS = bytes(range(65, 91))
# Values 85 and 86 stand for the groups that Ascii85 abbreviates.
_TO_ASCII, _FROM_ASCII = bytes(range(33, 118)) + b"zy".ljust(171), tables(bytes(range(33, 118)))[1]
_TO_GIT, _FROM_GIT = tables(b"0123456789" + _CAPITALS + _CAPITALS.lower() + b"!#$%&()*+-;<=>?@^_`{|}~")
_TO_Z85, _FROM_Z85 = tables(b"0123456789" + _CAPITALS.lower() + _CAPITALS + b".-:+=^!/*?&<>()[]{}@%$#")
_GAP = b"\xff\xff\xff"
_ZEROS, _SPACES = _GAP + bytes(5), _GAP + b"+<VdL".translate(_FROM_ASCII)


def _digits(data: bytes, pad: bool) -> bytes:
    """Gives the five digits of each group of four bytes, after a gap that marks where the group starts."""
    missing = -len(data) % 4
    count = (len(data) + missing) // 4
    # Being negative fills the three bytes above the digits with ones, which makes the gap.
    numbers = [
        word // 52200625 - 256 << 32
        | word // 614125 % 85 << 24
        | word // 7225 % 85 << 16
        | word // 85 % 85 << 8
        | word % 85
        for word in struct.unpack(f">{count}I", data + b"\0" * missing if missing else data)
    ]
    groups = struct.pack(f">{count}q", *numbers)
    return groups[:-missing] if missing and not pad else groups


def _decode(digits: bytes, overflow: str) -> bytes:
    missing = -len(digits) % 5
    if missing:
        digits += b"\x54" * missing
    words = [
        (((digits[at] * 85 + digits[at + 1]) * 85 + digits[at + 2]) * 85 + digits[at + 3]) * 85 + digits[at + 4]
        for at in range(0, len(digits), 5)
    ]
    try:
        data = struct.pack(f">{len(words)}I", *words)
    except struct.error:
        raise ValueError(overflow.format(5 * [word >> 32 > 0 for word in words].index(True))) from None
    return data[:-missing] if missing else data


def _decode_plain(text: Any, table: bytes, name: str, overflow: str) -> bytes:
    digits = _as_bytes(text).translate(table)
    if INVALID in digits:
        raise ValueError(f"bad {name} character at position {digits.index(INVALID)}")
    return _decode(digits, overflow)


def b85encode(b: Any, pad: bool = False) -> bytes:
    """Encodes in base 85 as git does. With `pad`, the data is first filled to a multiple of four bytes."""
    return _digits(plain_bytes(b), pad).translate(_TO_GIT, b"\xff")


def b85decode(b: Any) -> bytes:
    """Decodes git's base 85."""
    return _decode_plain(b, _FROM_GIT, "base85", "base85 overflow in hunk starting at byte {}")


def z85encode(s: Any) -> bytes:
    """Encodes in ZeroMQ's base 85."""
    return _digits(plain_bytes(s), False).translate(_TO_Z85, b"\xff")


def z85decode(s: Any) -> bytes:
    """Decodes ZeroMQ's base 85."""
    return _decode_plain(s, _FROM_Z85, "z85", "z85 overflow in hunk starting at byte {}")


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    """Encodes in Ascii85, in lines of at most `wrapcol` characters, and between <~ and ~> if `adobe` is true."""
    digits = _digits(plain_bytes(b), pad).replace(_ZEROS, b"\x55")
    if foldspaces:
        digits = digits.replace(_SPACES, b"\x56")
    text = digits.translate(_TO_ASCII, b"\xff")
    if adobe:
        text = b"<~" + text
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = [text[start : start + width] for start in range(0, len(text), width)]
        if adobe and len(lines[-1]) + 2 > width:
            lines.append(b"")
        text = b"\n".join(lines)
    return text + b"~>" if adobe else text


def _unfold(text: bytes, letter: bytes, group: bytes) -> bytes:
    pieces = text.split(letter)
    if any(len(piece) % 5 for piece in pieces[:-1]):
        raise ValueError(f"{letter.decode()} inside Ascii85 5-tuple")
    return group.join(pieces)


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: Any = b" \t\n\r\v") -> bytes:
    """Decodes Ascii85."""
    text = _as_bytes(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    digits = text.translate(_FROM_ASCII)
    if INVALID in digits:
        text = text.translate(None, bytes(ignorechars).translate(None, _TO_ASCII[: 87 if foldspaces else 86]))
        if foldspaces:
            # Until its turn comes, `z` must count as a whole group.
            text = _unfold(text.replace(b"z", b"zzzzz"), b"y", b"+<VdL").replace(b"zzzzz", b"z")
        text = _unfold(text, b"z", b"!!!!!")
        digits = text.translate(_FROM_ASCII)
        if INVALID in digits:
            raise ValueError(f"Non-Ascii85 digit found: {text[digits.index(INVALID)]:c}")
    return _decode(digits, "Ascii85 overflow")
