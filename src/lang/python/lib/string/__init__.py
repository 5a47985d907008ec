"""Character classes, `$` templates, and a `str.format` that can be customised."""

import _lazy

__getattr__, __dir__ = _lazy.members(globals(), _formatter="Formatter", _template="Template")
__all__ = "ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits octdigits printable".split()
__all__ += "punctuation whitespace Formatter Template".split()

whitespace = " \t\n\r\v\f"
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    """Capitalises each word. Without `sep`, runs of whitespace become one space."""
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])
