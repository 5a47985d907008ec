"""Base 32, in both alphabets of RFC 4648."""

from binascii import Error

from . import _as_bytes
from ._alphabets import INVALID, plain_bytes, tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "base64"

_DIGITS = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"
_TO_PLAIN, _FROM_PLAIN = tables(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", _DIGITS)
_TO_HEX, _FROM_HEX = tables(_DIGITS, _DIGITS)
# How many `=` stand for 0 to 4 missing bytes.
_PADDING = (0, 1, 3, 4, 6)


def _encode(data: bytes, alphabet: bytes) -> bytes:
    """Works on all groups at once, as the 8-byte lanes of one integer, so it takes a fixed number of native passes."""
    missing = -len(data) % 5
    data += b"\0" * missing
    size = len(data) // 5 * 8
    wide = bytearray(size)
    for column in range(5):
        wide[3 + column :: 8] = data[column::5]
    lanes, ones = int.from_bytes(wide), int.from_bytes(b"\0\0\0\0\0\0\0\1" * (size // 8))
    # Each step halves the fields, from one of 40 bits to eight of 5.
    mask = ones * 0xFFFFF
    lanes = lanes & mask | (lanes >> 20 & mask) << 32
    mask = ones * 0x3FF_000003FF
    lanes = lanes & mask | (lanes >> 10 & mask) << 16
    mask = ones * 0x1F_001F_001F_001F
    text = (lanes & mask | (lanes >> 5 & mask) << 8).to_bytes(size).translate(alphabet)
    return text[: -_PADDING[missing]].ljust(size, b"=") if missing else text


def _decode(text: bytes, table: bytes, casefold: bool) -> bytes:
    if len(text) % 8:
        raise Error("Incorrect padding")
    digits = (text.upper() if casefold else text).rstrip(b"=").translate(table)
    if INVALID in digits:
        raise Error("Non-base32 digit found")
    if len(text) - len(digits) not in _PADDING:
        raise Error("Incorrect padding")
    bits = 5 * len(digits)
    return (int(digits, 32) >> bits % 8).to_bytes(bits // 8) if digits else b""


def b32encode(s: Any) -> bytes:
    """Encodes in base 32."""
    return _encode(plain_bytes(s), _TO_PLAIN)


def b32hexencode(s: Any) -> bytes:
    """Encodes in base 32, with the digits 0 to V."""
    return _encode(plain_bytes(s), _TO_HEX)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    """Decodes base 32. With `map01`, 0 is read as O and 1 as that letter."""
    s = _as_bytes(s)
    if map01 is not None:
        map01 = _as_bytes(map01)
        assert len(map01) == 1, repr(map01)
        s = s.translate(bytes.maketrans(b"01", b"O" + map01))
    return _decode(s, _FROM_PLAIN, casefold)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    """Decodes base 32 that has the digits 0 to V."""
    return _decode(_as_bytes(s), _FROM_HEX, casefold)
