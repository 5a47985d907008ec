"""Matches names against shell wildcards: `*`, `?`, `[set]` and `[!set]`."""

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["filter", "filterfalse", "fnmatch", "fnmatchcase", "translate"]

_TOKEN = re.compile(r"\*+|\[(?>!?\]?)[^\]]*\]|.", re.DOTALL)
_MEMBER = re.compile(r"(.)(?:-(.))?", re.DOTALL)
_CACHE_SIZE = 4096
_matchers: dict[Any, Callable[[Any], Any]] = {}


def _translate_set(members: str) -> str:
    is_negated = members.startswith("!")
    spelled = ""
    for low, high in _MEMBER.findall(members[is_negated:]):
        if not high or low <= high:
            spelled += "-".join("\\" + end if end in "\\-&~|" else end for end in low + high)
    if not spelled:
        return "." if is_negated else "(?!)"
    return f"[^{spelled}]" if is_negated else f"[\\{spelled}]" if spelled[0] in "^[" else f"[{spelled}]"


def _between_stars(pattern: str, any_character: str) -> list[str]:
    """Gives the regular expression for each stretch of a pattern that has no `*`."""
    stretches = [""]
    for token in _TOKEN.findall(pattern):
        if token[0] == "*":
            stretches.append("")
        elif len(token) > 1:
            stretches[-1] += _translate_set(token[1:-1])
        else:
            stretches[-1] += any_character if token == "?" else re.escape(token)
    return stretches


def translate(pat: str) -> str:
    """Gives the regular expression for a pattern."""
    first, *rest = _between_stars(pat, ".")
    # The first place where an inner stretch fits is as good as any, so matching never has to go back.
    inner = "".join(f"(?>.*?{stretch})" for stretch in rest[:-1])
    return rf"(?s:{first}{inner}{'.*' + rest[-1] if rest else ''})\z"


def _matcher(pattern: Any) -> Callable[[Any], Any]:
    match = _matchers.get(pattern)
    if match is None:
        if len(_matchers) >= _CACHE_SIZE:
            _matchers.clear()
        is_bytes = isinstance(pattern, bytes)
        source: Any = translate(pattern.decode("latin-1")).encode("latin-1") if is_bytes else translate(pattern)
        match = _matchers[pattern] = re.compile(source).match
    return match


def fnmatchcase(name: Any, pat: Any) -> bool:
    """Tells whether a name matches a pattern exactly."""
    return _matcher(pat)(name) is not None


def fnmatch(name: Any, pat: Any) -> bool:
    """Tells whether a file's name matches a pattern."""
    return _matcher(os.fspath(pat))(os.fspath(name)) is not None


def filter(names: Iterable[Any], pat: Any) -> list[Any]:
    """Gives the names that match a pattern."""
    match = _matcher(os.fspath(pat))
    return [name for name in names if match(name)]


def filterfalse(names: Iterable[Any], pat: Any) -> list[Any]:
    """Gives the names that do not match a pattern."""
    match = _matcher(os.fspath(pat))
    return [name for name in names if not match(name)]
