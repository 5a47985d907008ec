"""Ratcliff and Obershelp's matching: the longest common run, then the same on each side of it."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "difflib"

Match = namedtuple("Match", "a b size")
_POPULAR_FROM = 200


class SequenceMatcher:
    """Compares two sequences of hashable items. What it learns of the second is kept when the first is changed."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, isjunk: Any = None, a: Any = "", b: Any = "", autojunk: bool = True) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.set_seqs(a, b)

    def set_seqs(self, a: Any, b: Any) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Any) -> None:
        self.a = a
        self.matching_blocks: list[Match] | None = None

    def set_seq2(self, b: Any) -> None:
        self.b, self.matching_blocks = b, None
        places: dict[Any, list[int]] = {}
        for index, item in enumerate(b):
            places.setdefault(item, []).append(index)
        self._places = places
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        limit = len(b) // 100 + 1 if self.autojunk and len(b) >= _POPULAR_FROM else len(b)
        self.bpopular = {item for item in places if len(places[item]) > limit} - self.bjunk
        self.b2j = {item: places[item] for item in places if item not in self.bjunk and item not in self.bpopular}

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        """Gives the earliest of the longest common runs within bounds, grown over equal junk at its ends."""
        a, b, places = self.a, self.b, self.b2j
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        i, j, size = alo, blo, 0
        # For each index of `b`, the length of the run that ends there and at the previous row.
        previous: dict[int, int] = {}
        for row in range(alo, ahi):
            runs = {}
            for column in places.get(a[row], ()):
                if column >= bhi:
                    break
                if column >= blo:
                    length = runs[column] = previous.get(column - 1, 0) + 1
                    if length > size:
                        i, j, size = row + 1 - length, column + 1 - length, length
            previous = runs
        for is_junk in False, True:
            while i > alo and j > blo and (b[j - 1] in self.bjunk) is is_junk and a[i - 1] == b[j - 1]:
                i, j, size = i - 1, j - 1, size + 1
            while (
                i + size < ahi
                and j + size < bhi
                and (b[j + size] in self.bjunk) is is_junk
                and a[i + size] == b[j + size]
            ):
                size += 1
        return Match(i, j, size)

    def get_matching_blocks(self) -> list[Match]:
        """Gives the common runs in order, and an empty one at the ends of the sequences."""
        if self.matching_blocks is None:
            found, pending = [], [(0, len(self.a), 0, len(self.b))]
            for alo, ahi, blo, bhi in pending:
                if alo < ahi and blo < bhi:
                    i, j, size = match = self.find_longest_match(alo, ahi, blo, bhi)
                    if size:
                        found.append(match)
                        pending += (alo, i, blo, j), (i + size, ahi, j + size, bhi)
            blocks: list[Match] = []
            for match in sorted(found):
                if blocks and match.a - blocks[-1].a == match.b - blocks[-1].b == blocks[-1].size:
                    blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + match.size)
                else:
                    blocks.append(match)
            self.matching_blocks = [*blocks, Match(len(self.a), len(self.b), 0)]
        return self.matching_blocks

    def get_opcodes(self) -> list[tuple[str, int, int, int, int]]:
        """Gives the steps that turn the first sequence into the second, each with its range in both."""
        steps, i, j = [], 0, 0
        for next_i, next_j, size in self.get_matching_blocks():
            if i < next_i or j < next_j:
                steps.append(
                    ("insert" if i == next_i else "delete" if j == next_j else "replace", i, next_i, j, next_j)
                )
            i, j = next_i + size, next_j + size
            if size:
                steps.append(("equal", next_i, i, next_j, j))
        return steps

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[tuple[str, int, int, int, int]]]:
        """Yields clusters of changes, with up to `n` equal items around each."""
        steps = self.get_opcodes()
        group: list[tuple[str, int, int, int, int]] = []
        for count, (tag, i1, i2, j1, j2) in enumerate(steps, 1):
            if tag != "equal" or (1 < count < len(steps) and i2 - i1 <= 2 * n):
                group.append((tag, i1, i2, j1, j2))
                continue
            kept = min(n, i2 - i1)
            if group:
                yield [*group, (tag, i1, i1 + kept, j1, j1 + kept)]
            group = [(tag, i2 - kept, i2, j2 - kept, j2)] if count < len(steps) else []
        if group:
            yield group

    def _share(self, matched: int) -> float:
        total = len(self.a) + len(self.b)
        return 2.0 * matched / total if total else 1.0

    def ratio(self) -> float:
        """Gives the share of the items that match, from 0 to 1."""
        return self._share(sum(block.size for block in self.get_matching_blocks()))

    def quick_ratio(self) -> float:
        """Gives a bound on `ratio` that ignores order."""
        used: dict[Any, int] = {}
        for item in self.a:
            used[item] = used.get(item, 0) + 1
        return self._share(sum(min(count, len(self._places.get(item, ()))) for item, count in used.items()))

    def real_quick_ratio(self) -> float:
        """Gives a bound on `ratio` from the lengths alone."""
        return self._share(min(len(self.a), len(self.b)))

    def _ratio_from(self, least: float) -> float:
        """Gives `ratio`, or -1 if a bound shows that it is below `least`."""
        return -1.0 if self.real_quick_ratio() < least or self.quick_ratio() < least else self.ratio()


def get_close_matches(word: Any, possibilities: Any, n: int = 3, cutoff: float = 0.6) -> list[Any]:
    """Gives up to `n` candidates that are at least this similar to a word, best first."""
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0.0 <= cutoff <= 1.0:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher, scored = SequenceMatcher(b=word), []
    for candidate in possibilities:
        matcher.set_seq1(candidate)
        if (score := matcher._ratio_from(cutoff)) >= cutoff:
            scored.append((score, candidate))
    return [candidate for _, candidate in sorted(scored, reverse=True)[:n]]
