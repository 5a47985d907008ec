"""Examples as tests for `unittest`."""

import unittest

from ._checker import REPORTING_FLAGS
from ._finder import DocTestFinder
from ._running import DebugRunner, DocTestRunner
from ._shortcuts import module_of, read_test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"
__unittest = True

_report_flags = 0


def set_unittest_reportflags(flags: int) -> int:
    """Sets how suites report when they have no such flags of their own, and gives the old setting."""
    global _report_flags
    if flags & ~REPORTING_FLAGS:
        raise ValueError("Only reporting flags allowed", flags)
    previous, _report_flags = _report_flags, flags
    return previous


class DocTestCase(unittest.TestCase):
    """The examples of one docstring."""

    def __init__(
        self, test: Any, optionflags: int = 0, setUp: Any = None, tearDown: Any = None, checker: Any = None
    ) -> None:
        super().__init__()
        self._dt_test, self._flags, self._checker = test, optionflags, checker
        self._set_up, self._tear_down = setUp, tearDown

    def setUp(self) -> None:
        self._globals = self._dt_test.globs.copy()
        if self._set_up is not None:
            self._set_up(self._dt_test)

    def tearDown(self) -> None:
        if self._tear_down is not None:
            self._tear_down(self._dt_test)
        self._dt_test.globs.clear()
        self._dt_test.globs.update(self._globals)

    def runTest(self) -> None:
        flags = self._flags if self._flags & REPORTING_FLAGS else self._flags | _report_flags
        runner = DocTestRunner(self._checker, False, flags)
        runner.DIVIDER = "-" * 70
        reports: list[str] = []
        results = runner.run(self._dt_test, out=reports.append, clear_globs=False)
        if results.skipped == results.attempted:
            self.skipTest("all examples were skipped")
        if results.failed:
            raise self.failureException(self.format_failure("".join(reports)))

    def format_failure(self, err: str) -> str:
        test = self._dt_test
        line = "unknown line number" if test.lineno is None else test.lineno
        place = f'  File "{test.filename}", line {line}, in {test.name.rpartition(".")[2]}'
        return f"Failed doctest test for {test.name}\n{place}\n\n{err}"

    def debug(self) -> None:
        self.setUp()
        DebugRunner(self._checker, False, self._flags).run(self._dt_test, clear_globs=False)
        self.tearDown()

    def id(self) -> str:
        return self._dt_test.name

    def shortDescription(self) -> str:
        return f"Doctest: {self._dt_test.name}"

    def __eq__(self, other: Any) -> bool:
        return (
            (self._dt_test, self._flags) == (other._dt_test, other._flags)
            if type(self) is type(other)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._dt_test)

    def __repr__(self) -> str:
        owner, _, name = self._dt_test.name.rpartition(".")
        return f"{name} ({owner})"

    def __str__(self) -> str:
        return repr(self)


class DocFileCase(DocTestCase):
    """The examples of one file."""

    def id(self) -> str:
        return self._dt_test.name.replace(".", "_")

    def __repr__(self) -> str:
        return self._dt_test.filename

    def format_failure(self, err: str) -> str:
        return f'Failed doctest test for {self._dt_test.name}\n  File "{self._dt_test.filename}", line 0\n\n{err}'


def DocTestSuite(
    module: Any = None, globs: Any = None, extraglobs: Any = None, test_finder: Any = None, **options: Any
) -> unittest.TestSuite:
    """Gives a suite with a test for each docstring of a module that has examples."""
    tests = (test_finder or DocTestFinder()).find(module_of(module), globs=globs, extraglobs=extraglobs)
    return unittest.TestSuite(DocTestCase(test, **options) for test in tests if test.examples)


def DocFileSuite(
    *paths: str,
    module_relative: bool = True,
    package: Any = None,
    globs: Any = None,
    parser: Any = None,
    encoding: str | None = None,
    **options: Any,
) -> unittest.TestSuite:
    """Gives a suite with a test for each text file."""
    suite = unittest.TestSuite()
    for path in paths:
        test = read_test(path, module_relative, package, encoding, parser, globs or {}, None)
        test.globs.setdefault("__file__", test.filename)
        suite.addTest(DocFileCase(test, **options))
    return suite
