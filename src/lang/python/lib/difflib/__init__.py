"""Compares sequences, and spells out their differences."""

import _lazy

from ._matcher import Match, SequenceMatcher, get_close_matches

_PARTS = {
    "_differ": "Differ IS_CHARACTER_JUNK IS_LINE_JUNK ndiff restore",
    "_patches": "context_diff diff_bytes unified_diff",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)
__all__ = ["Match", "SequenceMatcher", "get_close_matches", *" ".join(_PARTS.values()).split()]
