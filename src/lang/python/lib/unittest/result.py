"""What happened to the tests of a run."""

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True


def _trim(summary: Any, error: BaseException, traceback: Any, failure: Any) -> None:
    """Drops the framework's own frames from the start of a report, and from the end of a failed assertion's."""
    is_ours = []
    while traceback is not None:
        is_ours.append("__unittest" in traceback.tb_frame.f_globals)
        traceback = traceback.tb_next
    start = [*is_ours, False].index(False)
    if type(error) is failure:
        del summary.stack[[*is_ours, True].index(True, start) :]
    del summary.stack[:start]
    for link in "__cause__", "__context__":
        if (earlier := getattr(summary, link)) is not None:
            _trim(earlier, getattr(error, link), getattr(error, link).__traceback__, failure)


class TestResult:
    """Counts the tests that ran, and keeps those that did not simply pass."""

    def __init__(self, stream: Any = None, descriptions: Any = None, verbosity: Any = None) -> None:
        self.failfast = self.buffer = self.tb_locals = self.shouldStop = False
        self.testsRun = 0
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []
        self.collectedDurations: list[tuple[str, float]] = []
        self._real_streams = sys.stdout, sys.stderr
        self._buffers: tuple[io.StringIO, ...] = ()
        self._shows_output = False

    def __repr__(self) -> str:
        counts = f"run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}"
        return f"<{type(self).__module__}.{type(self).__qualname__} {counts}>"

    def _setupStdout(self) -> None:
        self._shows_output = False
        if self.buffer:
            sys.stdout, sys.stderr = self._buffers = io.StringIO(), io.StringIO()

    def _captured(self) -> list[str]:
        texts = zip(("Stdout", "Stderr"), map(io.StringIO.getvalue, self._buffers))
        return [text and f"\n{name}:\n{text.removesuffix('\n')}\n" for name, text in texts]

    def _restoreStdout(self) -> None:
        if self._buffers:
            for stream, text in zip(self._real_streams, self._captured() if self._shows_output else ()):
                stream.write(text)
            (sys.stdout, sys.stderr), self._buffers = self._real_streams, ()

    def _exc_info_to_string(self, err: Any, test: Any) -> str:
        from traceback import TracebackException

        summary = TracebackException(*err, capture_locals=self.tb_locals, compact=True)
        _trim(summary, err[1], err[2], test.failureException)
        return "".join([*summary.format(), *self._captured()])

    def _add_problem(self, problems: list[Any], test: Any, err: Any) -> None:
        problems.append((test, self._exc_info_to_string(err, test)))
        self._shows_output = True
        if self.failfast:
            self.stop()

    def startTestRun(self) -> None:
        """Is called before all tests."""

    def stopTestRun(self) -> None:
        """Is called after all tests."""

    def startTest(self, test: Any) -> None:
        self.testsRun += 1
        self._setupStdout()

    def stopTest(self, test: Any) -> None:
        self._restoreStdout()

    def addSuccess(self, test: Any) -> None:
        """Is called for a test that passed."""

    def addError(self, test: Any, err: Any) -> None:
        self._add_problem(self.errors, test, err)

    def addFailure(self, test: Any, err: Any) -> None:
        self._add_problem(self.failures, test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self._add_problem(self.failures if issubclass(err[0], test.failureException) else self.errors, subtest, err)

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.expectedFailures.append((test, self._exc_info_to_string(err, test)))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.unexpectedSuccesses.append(test)
        if self.failfast:
            self.stop()

    def addDuration(self, test: Any, elapsed: float) -> None:
        self.collectedDurations.append((str(test), elapsed))

    def printErrors(self) -> None:
        """Is called by the runner after all tests."""

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def stop(self) -> None:
        """Asks that no more tests be run."""
        self.shouldStop = True
