"""Runs examples, and reports on them."""

import io
import linecache
import sys
import traceback
from collections import namedtuple

from ._checker import FAIL_FAST, IGNORE_EXCEPTION_DETAIL, REPORT_ONLY_FIRST_FAILURE, SKIP, OutputChecker, indented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"


class TestResults(namedtuple("TestResults", "failed attempted")):
    """How many examples failed and how many were tried. It also has `skipped`."""

    skipped: int

    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> Any:
        results = super().__new__(cls, failed, attempted)
        results.skipped = skipped
        return results

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (f", skipped={self.skipped})" if self.skipped else ")")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _exception_name(message: str) -> str:
    return message.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _exception_message(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    # A syntax error starts with the place, which examples leave out.
    while isinstance(error, SyntaxError) and lines[0].startswith(" "):
        del lines[0]
    return "".join(lines)


def _execute(source: str, filename: str, globs: Any, flags: int) -> Any:
    """Runs a statement as the prompt would. Gives the details of its exception, or None."""
    try:
        exec(compile(source, filename, "single", flags, True), globs)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return type(error), error, error.__traceback__
    return None


class DocTestRunner:
    """Runs tests, and keeps their totals."""

    DIVIDER = "*" * 70

    def __init__(self, checker: Any = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker = checker or OutputChecker()
        self._verbose = "-v" in sys.argv if verbose is None else verbose
        self.optionflags = optionflags
        self.tries = self.failures = self.skips = 0
        self._totals: dict[str, tuple[int, int, int]] = {}

    def report_start(self, out: Any, test: Any, example: Any) -> None:
        if self._verbose:
            expectation = f"Expecting:\n{indented(example.want)}" if example.want else "Expecting nothing\n"
            out(f"Trying:\n{indented(example.source)}{expectation}")

    def report_success(self, out: Any, test: Any, example: Any, got: str) -> None:
        if self._verbose:
            out("ok\n")

    def _failure_header(self, test: Any, example: Any) -> str:
        line = "?" if test.lineno is None else test.lineno + example.lineno + 1
        place = f'File "{test.filename}", line {line}' if test.filename else f"Line {example.lineno + 1}"
        return f"{self.DIVIDER}\n{place}, in {test.name}\nFailed example:\n{indented(example.source)}"

    def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
        out(self._failure_header(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        report = "".join(traceback.format_exception(*exc_info))
        out(f"{self._failure_header(test, example)}Exception raised:\n{indented(report)}")

    def _passes(self, example: Any, got: str, details: Any) -> bool:
        check, flags = self._checker.check_output, self.optionflags
        if details is None or example.exc_msg is None:
            return details is None and check(example.want, got, flags)
        want, got = example.exc_msg, _exception_message(details[1])
        is_lenient = bool(flags & IGNORE_EXCEPTION_DETAIL)
        return check(want, got, flags) or (is_lenient and check(_exception_name(want), _exception_name(got), flags))

    def _run_example(self, test: Any, index: int, flags: int, out: Any, captured: io.StringIO, is_quiet: bool) -> bool:
        example, filename = test.examples[index], f"<doctest {test.name}[{index}]>"
        linecache.cache[filename] = len(example.source), None, example.source.splitlines(keepends=True), filename
        if not is_quiet:
            self.report_start(out, test, example)
        details = _execute(example.source, filename, test.globs, flags)
        got = captured.getvalue()
        got += "\n" if got and not got.endswith("\n") else ""
        captured.truncate(captured.seek(0))
        has_passed = self._passes(example, got, details)
        if is_quiet:
            pass
        elif has_passed:
            self.report_success(out, test, example, got)
        elif details is not None and example.exc_msg is None:
            self.report_unexpected_exception(out, test, example, details)
        else:
            self.report_failure(
                out, test, example, got + "".join(traceback.format_exception(*details) if details else ())
            )
        return has_passed

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        """Runs the examples of a test, and passes reports to `out`."""
        failed = attempted = skipped = 0
        saved = sys.stdout, sys.displayhook, self.optionflags
        out, captured = out or sys.stdout.write, io.StringIO()
        sys.stdout, sys.displayhook = captured, sys.__displayhook__
        try:
            for index, example in enumerate(test.examples):
                is_quiet = bool(failed and self.optionflags & REPORT_ONLY_FIRST_FAILURE)
                self.optionflags = saved[2]
                for flag, is_on in example.options.items():
                    self.optionflags = self.optionflags | flag if is_on else self.optionflags & ~flag
                attempted += 1
                if self.optionflags & SKIP:
                    skipped += 1
                    continue
                failed += not self._run_example(test, index, compileflags or 0, out, captured, is_quiet)
                if failed and self.optionflags & FAIL_FAST:
                    break
        finally:
            sys.stdout, sys.displayhook, self.optionflags = saved
            for index in range(attempted):
                linecache.cache.pop(f"<doctest {test.name}[{index}]>", None)
            if clear_globs:
                test.globs.clear()
                setattr(sys.modules["builtins"], "_", None)
        before = self._totals.get(test.name, (0, 0, 0))
        self._totals[test.name] = before[0] + failed, before[1] + attempted, before[2] + skipped
        self.failures, self.tries, self.skips = self.failures + failed, self.tries + attempted, self.skips + skipped
        return TestResults(failed, attempted, skipped=skipped)

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Prints the totals of all that it has run, and gives them."""
        verbose = self._verbose if verbose is None else verbose
        empty, passed, failed = [], [], []
        for name, (failures, tries, _) in sorted(self._totals.items()):
            if failures:
                failed.append(f" {failures:3} of {tries:3} in {name}")
            elif tries:
                passed.append(f" {tries:3} test{'s' * (tries != 1)} in {name}")
            else:
                empty.append(f"    {name}")
        if verbose and empty:
            print(f"{_count(len(empty), 'item')} had no tests:", *empty, sep="\n")
        if verbose and passed:
            print(f"{_count(len(passed), 'item')} passed all tests:", *passed, sep="\n")
        if failed:
            print(self.DIVIDER, f"{_count(len(failed), 'item')} had failures:", *failed, sep="\n")
        if verbose:
            print(f"{_count(self.tries, 'test')} in {_count(len(self._totals), 'item')}.")
            print(f"{self.tries - self.failures} passed{f' and {self.failures} failed' if failed else ''}.")
        if failed:
            skips = f" and {_count(self.skips, 'skipped test')}" if self.skips else ""
            print(f"***Test Failed*** {_count(self.failures, 'failure')}{skips}.")
        elif verbose:
            print("Test passed.")
        return TestResults(self.failures, self.tries, skipped=self.skips)


class DocTestFailure(Exception):
    """An example printed the wrong thing."""

    def __init__(self, test: Any, example: Any, got: str) -> None:
        self.test, self.example, self.got = test, example, got

    def __str__(self) -> str:
        return str(self.test)


class UnexpectedException(Exception):
    """An example raised an exception that it should not."""

    def __init__(self, test: Any, example: Any, exc_info: Any) -> None:
        self.test, self.example, self.exc_info = test, example, exc_info

    def __str__(self) -> str:
        return str(self.test)


class DebugRunner(DocTestRunner):
    """Raises an exception at the first failure, and then leaves the test's globals as they are."""

    def run(self, test: Any, compileflags: int | None = None, out: Any = None, clear_globs: bool = True) -> TestResults:
        results = super().run(test, compileflags, out, False)
        if clear_globs:
            test.globs.clear()
        return results

    def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
        raise DocTestFailure(test, example, got)

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        raise UnexpectedException(test, example, exc_info)
