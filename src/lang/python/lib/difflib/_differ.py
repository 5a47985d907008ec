"""Differences for people to read: every line, with marks under the characters that changed."""

from ._matcher import SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

__name__ = "difflib"

_MARKS = {"equal": " ", "replace": "^", "delete": "-", "insert": "+"}
# Two lines count as versions of each other if they are more similar than this, and no further apart than that.
_SIMILAR, _REACH = 0.74999, 10


def IS_LINE_JUNK(line: str, pat: Any = None) -> bool:
    """Tells whether a line is blank, or is only a `#`."""
    return line.strip() in ("", "#") if pat is None else pat(line) is not None


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    """Tells whether a character is a space or a tab."""
    return ch in ws


def _marked(sign: str, lines: Sequence[str]) -> list[str]:
    return [f"{sign} {line}" for line in lines]


def _unrelated(old: Sequence[str], new: Sequence[str]) -> list[str]:
    removed, added = _marked("-", old), _marked("+", new)
    return added + removed if len(added) < len(removed) else removed + added


def _underlined(sign: str, line: str, marks: str) -> list[str]:
    # Keeping the line's own tabs keeps the marks under their characters.
    guide = "".join(letter if mark == " " and letter.isspace() else mark for letter, mark in zip(line, marks)).rstrip()
    return [f"{sign} {line}", f"? {guide}\n"] if guide else [f"{sign} {line}"]


class Differ:
    """Compares lists of lines."""

    def __init__(self, linejunk: Any = None, charjunk: Any = None) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Iterator[str]:
        """Yields each line after `- `, `+ ` or two spaces, and guides after `? `."""
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            yield from _marked(" ", a[i1:i2]) if tag == "equal" else self._pair_up(a[i1:i2], b[j1:j2])

    def _pair_up(self, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
        matcher, old_done, new_done = SequenceMatcher(self.charjunk), 0, 0
        for j, line in enumerate(new):
            matcher.set_seq2(line)
            best, partner = _SIMILAR, None
            for i in range(max(old_done, j - _REACH), min(len(old), j + _REACH + 1)):
                matcher.set_seq1(old[i])
                if (score := matcher._ratio_from(best)) > best:
                    best, partner = score, i
            if partner is None:
                continue
            yield from _unrelated(old[old_done:partner], new[new_done:j])
            old_done, new_done = partner + 1, j + 1
            if old[partner] == line:
                yield "  " + line
                continue
            matcher.set_seq1(old[partner])
            steps = matcher.get_opcodes()
            yield from _underlined("-", old[partner], "".join(_MARKS[tag] * (i2 - i1) for tag, i1, i2, _, _ in steps))
            yield from _underlined("+", line, "".join(_MARKS[tag] * (j2 - j1) for tag, _, _, j1, j2 in steps))
        yield from _unrelated(old[old_done:], new[new_done:])


def ndiff(a: Sequence[str], b: Sequence[str], linejunk: Any = None, charjunk: Any = IS_CHARACTER_JUNK) -> Iterator[str]:
    """Compares lists of lines as `Differ` does."""
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    """Yields the lines of the first or the second input of `ndiff`."""
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    starts = "  ", "- " if int(which) == 1 else "+ "
    yield from (line[2:] for line in delta if line.startswith(starts))
