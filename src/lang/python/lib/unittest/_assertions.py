"""The assertions other than those of equality."""

import re

from ._contexts import Logs, Raises, Warns
from ._equality import EqualityAssertions
from .util import safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


def _any_of(choices: Any) -> str:
    return f"any of {choices!r}" if isinstance(choices, tuple) else repr(choices)


def _owner(obj: Any) -> str:
    if isinstance(obj, type(re)):
        return f"module {obj.__name__!r}"
    return f"type object {obj.__name__!r}" if isinstance(obj, type) else f"{type(obj).__name__!r} object"


class Assertions(EqualityAssertions):
    def _require(self, holds: object, msg: Any, problem: str, *values: object) -> None:
        if not holds:
            self._fail(msg, problem.format(*map(safe_repr, values)))

    def assertTrue(self, expr: Any, msg: Any = None) -> None:
        self._require(expr, msg, "{} is not true", expr)

    def assertFalse(self, expr: Any, msg: Any = None) -> None:
        self._require(not expr, msg, "{} is not false", expr)

    def assertIs(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        self._require(expr1 is expr2, msg, "{} is not {}", expr1, expr2)

    def assertIsNot(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        self._require(expr1 is not expr2, msg, "unexpectedly identical: {}", expr1)

    def assertIsNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is None, msg, "{} is not None", obj)

    def assertIsNotNone(self, obj: Any, msg: Any = None) -> None:
        self._require(obj is not None, msg, "unexpectedly None")

    def assertIn(self, member: Any, container: Any, msg: Any = None) -> None:
        self._require(member in container, msg, "{} not found in {}", member, container)

    def assertNotIn(self, member: Any, container: Any, msg: Any = None) -> None:
        self._require(member not in container, msg, "{} unexpectedly found in {}", member, container)

    def assertLess(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a < b, msg, "{} not less than {}", a, b)

    def assertLessEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a <= b, msg, "{} not less than or equal to {}", a, b)

    def assertGreater(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a > b, msg, "{} not greater than {}", a, b)

    def assertGreaterEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        self._require(a >= b, msg, "{} not greater than or equal to {}", a, b)

    def assertIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        if not isinstance(obj, cls):
            self._fail(msg, f"{safe_repr(obj)} is not an instance of {_any_of(cls)}")

    def assertNotIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        for each in cls if isinstance(cls, tuple) else (cls,):
            self._require(not isinstance(obj, each), msg, "{} is an instance of {}", obj, each)

    def assertIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        self._require(isinstance(cls, type), msg, "{} is not a class", cls)
        if not issubclass(cls, superclass):
            self._fail(msg, f"{cls!r} is not a subclass of {_any_of(superclass)}")

    def assertNotIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        self._require(isinstance(cls, type), msg, "{} is not a class", cls)
        for each in superclass if isinstance(superclass, tuple) else (superclass,):
            self._require(not issubclass(cls, each), msg, "{} is a subclass of {}", cls, each)

    def assertHasAttr(self, obj: Any, name: str, msg: Any = None) -> None:
        if not hasattr(obj, name):
            self._fail(msg, f"{_owner(obj)} has no attribute {name!r}")

    def assertNotHasAttr(self, obj: Any, name: str, msg: Any = None) -> None:
        if hasattr(obj, name):
            self._fail(msg, f"{_owner(obj)} has unexpected attribute {name!r}")

    def _check_end(self, text: Any, parts: Any, verb: str, is_wanted: bool, msg: Any) -> None:
        choices = parts if isinstance(parts, tuple) else (parts,)
        for choice in choices:
            kind = str if isinstance(choice, str) else bytes
            if not isinstance(text, str if kind is str else (bytes, bytearray)):
                self._fail(msg, f"Expected {kind.__name__}, not {type(text).__name__}")
        found = [choice for choice in choices if getattr(text, verb + "swith")(choice)]
        if is_wanted and not found:
            any_of = "any of " if isinstance(parts, tuple) else ""
            self._fail(msg, f"{safe_repr(text, True)} doesn't {verb} with {any_of}{safe_repr(parts)}")
        if found and not is_wanted:
            self._fail(msg, f"{safe_repr(text, True)} {verb}s with {safe_repr(found[0])}")

    def assertStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self._check_end(s, prefix, "start", True, msg)

    def assertNotStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self._check_end(s, prefix, "start", False, msg)

    def assertEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self._check_end(s, suffix, "end", True, msg)

    def assertNotEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self._check_end(s, suffix, "end", False, msg)

    @staticmethod
    def _nearness(first: Any, second: Any, places: int | None, delta: Any) -> tuple[bool, str]:
        """Tells whether two values are near, and gives the tolerance in words."""
        if places is not None and delta is not None:
            raise TypeError("specify delta or places not both")
        if delta is not None:
            return first == second or abs(first - second) <= delta, f"{safe_repr(delta)} delta"
        places = 7 if places is None else places
        return first == second or round(abs(first - second), places) == 0, f"{places!r} places"

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        is_near, tolerance = (True, "") if first == second else self._nearness(first, second, places, delta)
        if not is_near:
            gap = safe_repr(abs(first - second))
            self._fail(msg, f"{safe_repr(first)} != {safe_repr(second)} within {tolerance} ({gap} difference)")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        is_near, tolerance = self._nearness(first, second, places, delta)
        if is_near:
            gap = "" if delta is None else f" ({safe_repr(abs(first - second))} difference)"
            self._fail(msg, f"{safe_repr(first)} == {safe_repr(second)} within {tolerance}{gap}")

    def assertRegex(self, text: Any, expected_regex: Any, msg: Any = None) -> None:
        assert expected_regex, "expected_regex must not be empty."
        pattern = re.compile(expected_regex)
        self._require(pattern.search(text), msg, "Regex didn't match: {} not found in {}", pattern.pattern, text)

    def assertNotRegex(self, text: Any, unexpected_regex: Any, msg: Any = None) -> None:
        if found := re.search(unexpected_regex, text):
            self._fail(msg, f"Regex matched: {found[0]!r} matches {found.re.pattern!r} in {text!r}")

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        """Checks that a call raises an exception. With nothing to call, it gives a context that checks its block."""
        return Raises(self, expected_exception).use("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return Raises(self, expected_exception, expected_regex).use("assertRaisesRegex", args, kwargs)

    def assertWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        return Warns(self, expected_warning).use("assertWarns", args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return Warns(self, expected_warning, expected_regex).use("assertWarnsRegex", args, kwargs)

    def assertLogs(self, logger: Any = None, level: Any = None) -> Logs:
        return Logs(self, logger, level, True)

    def assertNoLogs(self, logger: Any = None, level: Any = None) -> Logs:
        return Logs(self, logger, level, False)
