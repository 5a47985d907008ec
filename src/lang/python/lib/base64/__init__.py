"""Binary data as printable ASCII, in bases 16, 32, 64 and 85."""

import binascii
from binascii import a2b_base64, b2a_base64

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARTS = {
    "_base32": "b32decode b32encode b32hexdecode b32hexencode",
    "_base85": "a85decode a85encode b85decode b85encode z85decode z85encode",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)
__all__ = "encode decode encodebytes decodebytes b64encode b64decode b16encode b16decode standard_b64encode".split()
__all__ += ["standard_b64decode", "urlsafe_b64encode", "urlsafe_b64decode", *" ".join(_PARTS.values()).split()]

MAXLINESIZE, MAXBINSIZE = 76, 57
_TO_URL, _FROM_URL = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")


def _as_bytes(text: Any) -> bytes:
    """Takes what a decoder accepts: ASCII text or a buffer."""
    if type(text) is bytes:
        return text
    if isinstance(text, str):
        if not text.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return text.encode()
    try:
        return memoryview(text).tobytes()
    except TypeError:
        kind = type(text).__name__
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {kind!r}") from None


def b64encode(s: Any, altchars: Any = None) -> bytes:
    """Encodes in base 64, with two `altchars` in place of + and /."""
    if altchars is None:
        return b2a_base64(s, newline=False)
    assert len(altchars) == 2, repr(altchars)
    return b2a_base64(s, newline=False).translate(bytes.maketrans(b"+/", altchars))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    """Decodes base 64. Stray characters are skipped, unless `validate` is true."""
    if type(s) is not bytes:
        s = _as_bytes(s)
    if altchars is not None:
        altchars = _as_bytes(altchars)
        assert len(altchars) == 2, repr(altchars)
        s = s.translate(bytes.maketrans(altchars, b"+/"))
    return a2b_base64(s, strict_mode=True) if validate else a2b_base64(s)


def standard_b64encode(s: Any) -> bytes:
    """Encodes in base 64."""
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    """Decodes base 64."""
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    """Encodes in base 64, with - and _ in place of + and /."""
    return b2a_base64(s, newline=False).translate(_TO_URL)


def urlsafe_b64decode(s: Any) -> bytes:
    """Decodes base 64 that has - and _ in place of + and /."""
    return a2b_base64(_as_bytes(s).translate(_FROM_URL))


def b16encode(s: Any) -> bytes:
    """Encodes in upper-case hexadecimal."""
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    """Decodes hexadecimal, which must be in upper case unless `casefold` is true."""
    s = _as_bytes(s)
    if s.translate(None, b"0123456789ABCDEFabcdef" if casefold else b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(s)


def _flat_bytes(data: Any) -> memoryview:
    kind = type(data).__name__
    try:
        view = memoryview(data)
    except TypeError as error:
        raise TypeError(f"expected bytes-like object, not {kind}") from error
    if view.format not in ("c", "b", "B"):
        raise TypeError(f"expected single byte elements, not {view.format!r} from {kind}")
    if view.ndim != 1:
        raise TypeError(f"expected 1-D data, not {view.ndim}-D data from {kind}")
    return view


def encodebytes(s: Any) -> bytes:
    """Encodes in base 64, in lines of 76 characters."""
    view = _flat_bytes(s)
    return b"".join([b2a_base64(view[start : start + MAXBINSIZE]) for start in range(0, len(view), MAXBINSIZE)])


def decodebytes(s: Any) -> bytes:
    """Decodes lines of base 64."""
    return a2b_base64(_flat_bytes(s))


def encode(input: Any, output: Any) -> None:
    """Encodes one binary file into another, in lines of base 64."""
    pending = b""
    while block := input.read(MAXBINSIZE * 1024):
        pending += block
        whole = len(pending) - len(pending) % MAXBINSIZE
        output.write(encodebytes(pending[:whole]))
        pending = pending[whole:]
    output.write(encodebytes(pending))


def decode(input: Any, output: Any) -> None:
    """Decodes a file of lines of base 64 into a binary file."""
    while line := input.readline():
        output.write(a2b_base64(line))
