"""Runs tests, and reports on them as text."""

import sys
import time
import warnings

from .case import _SubTest
from .result import TestResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


class _WritelnDecorator:
    """A stream that also has `writeln`."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("stream"), name)

    def writeln(self, arg: str | None = None) -> None:
        self.stream.write(f"{arg or ''}\n")


class TextTestResult(TestResult):
    """Prints a letter or a line for each test as it ends."""

    separator1, separator2 = "=" * 70, "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int, *, durations: int | None = None) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions, self.durations = stream, descriptions, durations
        self.showAll, self.dots = verbosity > 1, verbosity == 1
        self._awaits_verdict = False

    def getDescription(self, test: Any) -> str:
        summary = test.shortDescription()
        return f"{test}\n{summary}" if self.descriptions and summary else str(test)

    def _print(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def _announce(self, test: Any, letter: str, verdict: str) -> None:
        if self.showAll:
            if isinstance(test, _SubTest):
                self._print(f"{'\n' * self._awaits_verdict}  {self.getDescription(test)} ... ")
            elif not self._awaits_verdict:
                self._print(f"{self.getDescription(test)} ... ")
            self._print(verdict + "\n")
            # CPython does not name a fixture that fails right after these two verdicts.
            self._awaits_verdict = letter in "xu"
        elif self.dots:
            self._print(letter)

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.showAll:
            self._print(f"{self.getDescription(test)} ... ")
            self._awaits_verdict = True

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            verdict = "FAIL" if issubclass(err[0], subtest.failureException) else "ERROR"
            self._announce(subtest, verdict[0], verdict)
        super().addSubTest(test, subtest, err)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self._announce(test, ".", "ok")

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        self._announce(test, "E", "ERROR")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self._announce(test, "F", "FAIL")

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self._announce(test, "s", f"skipped {reason!r}")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self._announce(test, "x", "expected failure")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self._announce(test, "u", "unexpected success")

    def printErrors(self) -> None:
        if self.dots or self.showAll:
            self._print("\n")
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if self.unexpectedSuccesses:
            self._print(self.separator1 + "\n")
        for test in self.unexpectedSuccesses:
            self._print(f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n")

    def printErrorList(self, flavour: str, errors: Any) -> None:
        for test, report in errors:
            self._print(f"{self.separator1}\n{flavour}: {self.getDescription(test)}\n{self.separator2}\n{report}\n")


class TextTestRunner:
    """Runs a test or a suite, and prints its failures and a summary, by default on standard error."""

    resultclass: Any = TextTestResult

    def __init__(
        self,
        stream: Any = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        buffer: bool = False,
        resultclass: Any = None,
        warnings: Any = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.stream = _WritelnDecorator(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.failfast, self.buffer = descriptions, verbosity, failfast, buffer
        self.warnings, self.tb_locals, self.durations = warnings, tb_locals, durations
        if resultclass is not None:
            self.resultclass = resultclass

    def _makeResult(self) -> Any:
        return self.resultclass(self.stream, self.descriptions, self.verbosity)

    def _print_durations(self, result: Any) -> None:
        slowest = sorted(result.collectedDurations, key=lambda pair: -pair[1])[: self.durations or None]
        shown = [pair for pair in slowest if self.verbosity > 1 or pair[1] >= 0.001]
        self.stream.writeln(f"Slowest test durations\n{TextTestResult.separator2}")
        for name, seconds in shown:
            self.stream.writeln(f"{f'{seconds:.3f}s':10} {name}")
        hint = "\n(durations < 0.001s were hidden; use -v to show these durations)"
        self.stream.writeln(hint if len(shown) < len(slowest) else "")

    def _print_summary(self, result: Any, seconds: float) -> None:
        if hasattr(result, "separator2"):
            self.stream.writeln(result.separator2)
        self.stream.writeln(f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {seconds:.3f}s\n")
        kinds = {"failures": result.failures, "errors": result.errors, "skipped": result.skipped}
        kinds |= {"expected failures": result.expectedFailures, "unexpected successes": result.unexpectedSuccesses}
        counts = ", ".join(f"{name}={len(tests)}" for name, tests in kinds.items() if tests)
        verdict = (
            "FAILED" if not result.wasSuccessful() else "OK" if result.testsRun or result.skipped else "NO TESTS RAN"
        )
        self.stream.writeln(f"{verdict} ({counts})" if counts else verdict)
        self.stream.flush()

    def run(self, test: Any) -> Any:
        result = self._makeResult()
        result.failfast, result.buffer, result.tb_locals = self.failfast, self.buffer, self.tb_locals
        result.durations = self.durations
        with warnings.catch_warnings():
            if self.warnings:
                warnings.simplefilter(self.warnings)
            start = time.perf_counter()
            result.startTestRun()
            try:
                test(result)
            finally:
                result.stopTestRun()
            seconds = time.perf_counter() - start
        result.printErrors()
        if self.durations is not None and result.collectedDurations:
            self._print_durations(result)
        self._print_summary(result, seconds)
        return result
