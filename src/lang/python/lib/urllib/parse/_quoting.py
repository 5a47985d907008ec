"""Percent escapes, and query strings."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = "parse_qs parse_qsl quote quote_from_bytes quote_plus unquote unquote_plus unquote_to_bytes urlencode".split()
__name__ = "urllib.parse"

_UNRESERVED = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~"
_CACHE_SIZE = 128
# For each `safe` argument: the bytes that stay, and the spelling of every byte.
_spellings: dict[Any, tuple[bytes, list[str]]] = {}


def _spelling(safe: Any) -> tuple[bytes, list[str]]:
    key = safe if isinstance(safe, str) else bytes(safe).decode("latin-1")
    if key not in _spellings:
        if len(_spellings) >= _CACHE_SIZE:
            _spellings.clear()
        kept = _UNRESERVED + key.encode("ascii", "ignore")
        _spellings[key] = kept, [chr(byte) if byte in kept else f"%{byte:02X}" for byte in range(256)]
    return _spellings[key]


def quote_from_bytes(bs: Any, safe: Any = "/") -> str:
    """Escapes each byte other than letters, digits, `_.-~` and those in `safe`."""
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    kept, spelling = _spelling(safe)
    return "".join([spelling[byte] for byte in bs]) if bs.translate(None, kept) else bs.decode()


def quote(string: Any, safe: Any = "/", encoding: str | None = None, errors: str | None = None) -> str:
    """Does what `quote_from_bytes` does, after encoding text, by default as UTF-8."""
    if isinstance(string, str):
        string = string.encode(encoding or "utf-8", errors or "strict")
    elif encoding is not None or errors is not None:
        raise TypeError(f"quote() doesn't support '{'errors' if encoding is None else 'encoding'}' for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    """Quotes as a form does, with `+` for a space."""
    return quote(string, safe + (" " if isinstance(safe, str) else b" "), encoding, errors).replace(" ", "+")


def unquote_to_bytes(string: Any) -> bytes:
    """Replaces each `%xx` with its byte."""
    data = string.encode() if isinstance(string, str) else b"" + string
    return re.sub(rb"(?:%[0-9a-fA-F]{2})+", lambda run: bytes.fromhex(run[0].decode().replace("%", "")), data)


def unquote(string: Any, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    """Replaces the escapes with the characters that their bytes encode."""
    codec = encoding or "utf-8", errors or "replace"
    if isinstance(string, bytes):
        return unquote_to_bytes(string).decode(*codec)
    if "%" not in string:
        return string
    return re.sub(r"[\0-\x7f]+", lambda run: unquote_to_bytes(run[0]).decode(*codec), string)


def unquote_plus(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    """Unquotes a form's value, in which `+` is a space."""
    return unquote(string.replace("+", " "), encoding, errors)


def parse_qsl(
    qs: Any,
    keep_blank_values: bool = False,
    strict_parsing: bool = False,
    encoding: str = "utf-8",
    errors: str = "replace",
    max_num_fields: int | None = None,
    separator: Any = "&",
) -> list[tuple[Any, Any]]:
    """Gives the names and values of a query string, in order."""
    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    if not qs:
        return []
    is_text = isinstance(qs, str)
    if isinstance(separator, str) != is_text:
        separator = separator.encode("ascii") if isinstance(separator, str) else separator.decode("ascii")
    fields: list[Any] = (qs if is_text else bytes(memoryview(qs))).split(separator)
    if max_num_fields is not None and len(fields) > max_num_fields:
        raise ValueError("Max number of fields exceeded")

    def decode(part: Any) -> Any:
        return unquote_plus(part, encoding, errors) if is_text else unquote_to_bytes(part.replace(b"+", b" "))

    pairs = []
    for field in fields:
        name, equals, value = field.partition("=" if is_text else b"=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if value or (field and keep_blank_values):
            pairs.append((decode(name), decode(value)))
    return pairs


def parse_qs(qs: Any, *args: Any, **options: Any) -> dict[Any, list[Any]]:
    """Gives the values of a query string by name. It takes the options of `parse_qsl`."""
    values: dict[Any, list[Any]] = {}
    for name, value in parse_qsl(qs, *args, **options):
        values.setdefault(name, []).append(value)
    return values


def urlencode(
    query: Any,
    doseq: bool = False,
    safe: Any = "",
    encoding: Any = None,
    errors: Any = None,
    quote_via: Any = quote_plus,
) -> str:
    """Makes a query string of a mapping or of pairs. With `doseq`, each item of a sequence becomes a field."""
    if hasattr(query, "items"):
        query = query.items()
    elif not hasattr(query, "__len__") or (len(query) and not isinstance(query[0], tuple)):
        raise TypeError("not a valid non-string sequence or mapping object")

    def encode(part: Any) -> str:
        return quote_via(part, safe) if isinstance(part, bytes) else quote_via(str(part), safe, encoding, errors)

    fields = []
    for name, value in query:
        is_many = doseq and not isinstance(value, (str, bytes)) and hasattr(value, "__len__")
        fields += [f"{encode(name)}={encode(item)}" for item in (value if is_many else (value,))]
    return "&".join(fields)
