"""Assertions of equality, which explain how containers and texts differ."""

from .util import safe_repr, unequal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__unittest = True

_COMPARERS = {
    dict: "assertDictEqual",
    list: "assertListEqual",
    tuple: "assertTupleEqual",
    set: "assertSetEqual",
    frozenset: "assertSetEqual",
    str: "assertMultiLineEqual",
}


def _pretty_difference(first: object, second: object) -> str:
    from difflib import ndiff
    from pprint import pformat

    return "\n" + "\n".join(ndiff(pformat(first).splitlines(), pformat(second).splitlines()))


def _tally(first: list[Any], second: list[Any]) -> list[list[Any]]:
    """Gives `[count in first, count in second, item]` for each distinct item, hashable or not."""
    rows: dict[Any, list[Any]] = {}
    try:
        for side, items in enumerate((first, second)):
            for item in items:
                rows.setdefault(item, [0, 0, item])[side] += 1
    except TypeError:
        rows = {}
        for side, items in enumerate((first, second)):
            for item in items:
                key = next((key for key, row in rows.items() if row[2] == item), len(rows))
                rows.setdefault(key, [0, 0, item])[side] += 1
    return list(rows.values())


def _first_difference(first: Any, second: Any, kind: str) -> str:
    text = ""
    for index in range(min(len(first), len(second))):
        if first[index] != second[index]:
            shown = unequal(first[index], second[index], "\n")
            text = f"\nFirst differing element {index}:\n{shown}\n"
            break
    if len(first) != len(second):
        which, longer, shorter = ("First", first, second) if len(first) > len(second) else ("Second", second, first)
        text += f"\n{which} {kind} contains {len(longer) - len(shorter)} additional elements.\n"
        text += f"First extra element {len(shorter)}:\n{safe_repr(longer[len(shorter)])}\n"
    return text


class EqualityAssertions:
    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640
    # Longer texts would take too long to compare line by line.
    _diffThreshold = 1 << 16
    _comparers: dict[Any, Any] = _COMPARERS

    def fail(self, msg: Any = None) -> NoReturn:
        raise self.failureException(msg)

    def _formatMessage(self, msg: Any, standardMsg: str) -> Any:
        if not self.longMessage:
            return msg or standardMsg
        return standardMsg if msg is None else f"{standardMsg} : {msg}"

    def _failure(self, msg: Any, problem: str) -> BaseException:
        return self.failureException(self._formatMessage(msg, problem))

    def _fail(self, msg: Any, problem: str, difference: str = "") -> None:
        if self.maxDiff is not None and len(difference) > self.maxDiff:
            difference = f"\nDiff is {len(difference)} characters long. Set self.maxDiff to None to see it."
        self.fail(self._formatMessage(msg, problem + difference))

    def _check_kinds(self, first: object, second: object, kind: type, name: str) -> None:
        for which, value in ("First", first), ("Second", second):
            if not isinstance(value, kind):
                self._fail(f"{which} argument is not a {name}", f"{safe_repr(value)} is not an instance of {kind!r}")

    def addTypeEqualityFunc(self, typeobj: type, function: Any) -> None:
        """Has `assertEqual` call a function for two values of exactly this type."""
        self._comparers = self._comparers | {typeobj: function}

    def assertEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        compare = self._comparers.get(type(first)) if type(first) is type(second) else None
        if compare is not None:
            (getattr(self, compare) if isinstance(compare, str) else compare)(first, second, msg=msg)
        elif not first == second:
            raise self._failure(msg, unequal(first, second))

    def assertNotEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        if not first != second:
            raise self._failure(msg, f"{safe_repr(first)} == {safe_repr(second)}")

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: Any = None, seq_type: type | None = None) -> None:
        kind = "sequence" if seq_type is None else seq_type.__name__
        for which, value in ("First", seq1), ("Second", seq2):
            if seq_type is not None and not isinstance(value, seq_type):
                raise self.failureException(f"{which} sequence is not a {kind}: {safe_repr(value)}")
            if not hasattr(value, "__len__"):
                return self._fail(
                    msg, f"{which} {kind} has no length.    Non-sequence?", _pretty_difference(seq1, seq2)
                )
        if seq1 == seq2:
            return
        detail = _first_difference(seq1, seq2, kind)
        if detail or seq_type is not None or type(seq1) is type(seq2):
            problem = f"{kind.capitalize()}s differ: {unequal(seq1, seq2)}\n{detail}"
            self._fail(msg, problem, _pretty_difference(seq1, seq2))

    def assertListEqual(self, list1: Any, list2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(list1, list2, msg, seq_type=list)

    def assertTupleEqual(self, tuple1: Any, tuple2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(tuple1, tuple2, msg, seq_type=tuple)

    def assertSetEqual(self, set1: Any, set2: Any, msg: Any = None) -> None:
        lines = []
        for one, other, which, rest in (set1, set2, "first", "second"), (set2, set1, "second", "first"):
            try:
                extra = one.difference(other)
            except TypeError as error:
                self.fail(f"invalid type when attempting set difference: {error}")
            except AttributeError as error:
                self.fail(f"{which} argument does not support set difference: {error}")
            if extra:
                lines += [f"Items in the {which} set but not the {rest}:", *map(repr, extra)]
        if lines:
            self._fail(msg, "\n".join(lines))

    def assertDictEqual(self, d1: Any, d2: Any, msg: Any = None) -> None:
        self._check_kinds(d1, d2, dict, "dictionary")
        if d1 != d2:
            self._fail(msg, unequal(d1, d2), _pretty_difference(d1, d2))

    def assertCountEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        """Checks that two collections have the same items as often, in any order."""
        rows = [row for row in _tally(list(first), list(second)) if row[0] != row[1]]
        if rows:
            lines = ["First has {}, Second has {}:  {!r}".format(*row) for row in rows]
            self._fail(msg, "Element counts were not equal:\n", "\n".join(lines))

    def assertMultiLineEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        self._check_kinds(first, second, str, "string")
        if first == second:
            return
        if max(len(first), len(second)) > self._diffThreshold:
            raise self._failure(msg, unequal(first, second))
        from difflib import ndiff

        # Each line must end, and a missing newline must still show as a difference.
        end = "\n" if any(text and not text.endswith("\n") for text in (first, second)) else ""
        old, new = ((text and text + end).splitlines(keepends=True) for text in (first, second))
        self._fail(msg, unequal(first, second), "\n" + "".join(ndiff(old, new)))
