"""Escapes text for HTML, and reads character references."""

import re

__all__ = ["escape", "unescape"]

_REFERENCE = r"&(#(?:[0-9]+|[xX][0-9a-fA-F]+);?|[^\t\n\f <&#;]{1,32};?)"


def escape(s: str, quote: bool = True) -> str:
    """Replaces `&`, `<` and `>`, and both kinds of quote unless `quote` is false."""
    s = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return s.replace('"', "&quot;").replace("'", "&#x27;") if quote else s


def _numbered(code: int) -> str:
    if code == 0 or 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        # HTML reads these as Windows-1252 does.
        return "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"[code - 0x80]
    is_control = code == 0x7F or (code < 0x20 and chr(code) not in "\t\n\f\r")
    return "" if is_control or 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE else chr(code)


def _named(name: str) -> str:
    if common := {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"'}.get(name):
        return common
    from .entities import html5

    # A few old names need no semicolon, so they may run into the text after them.
    for length in range(len(name), 1, -1):
        if name[:length] in html5:
            return html5[name[:length]] + name[length:]
    return "&" + name


def _replace_charref(found: re.Match[str]) -> str:
    """Reads the reference whose text after the `&` is group 1. Markdown parsers call it by this name."""
    reference = found[1]
    if not reference.startswith("#"):
        return _named(reference)
    digits = reference[1:].removesuffix(";")
    return _numbered(int(digits[1:], 16) if digits[0] in "xX" else int(digits))


def unescape(s: str) -> str:
    """Replaces each named or numbered reference with its characters, by the rules of HTML 5."""
    return re.sub(_REFERENCE, _replace_charref, s) if "&" in s else s
