"""One test: its fixtures, its subtests, and how its outcome reaches a result."""

import functools
import sys
import time

from ._assertions import Assertions
from .result import TestResult
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__unittest = True

_NO_MESSAGE: Any = object()
_module_cleanups: list[Any] = []


class SkipTest(Exception):
    """Skips the test, the class or the module that raises it."""


class _Stop(BaseException):
    """Leaves a test at once, after a subtest has settled its outcome."""


def skip(reason: Any) -> Any:
    """Gives a decorator that skips a test or a class."""
    if callable(reason):
        return skip("")(reason)

    def decorate(item: Any) -> Any:
        def refuse(*args: object, **kwargs: object) -> NoReturn:
            raise SkipTest(reason)

        marked: Any = item if isinstance(item, type) else functools.wraps(item)(refuse)
        marked.__unittest_skip__, marked.__unittest_skip_why__ = True, reason
        return marked

    return decorate


def skipIf(condition: Any, reason: str) -> Any:
    return skip(reason) if condition else lambda item: item


def skipUnless(condition: Any, reason: str) -> Any:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    """Marks a test that ought to fail."""
    test_item.__unittest_expecting_failure__ = True
    return test_item


def _enter(manager: Any, add_cleanup: Any) -> Any:
    kind = type(manager)
    if not (hasattr(kind, "__enter__") and hasattr(kind, "__exit__")):
        raise TypeError(f"'{strclass(kind)}' object does not support the context manager protocol")
    value = kind.__enter__(manager)
    add_cleanup(kind.__exit__, manager, None, None, None)
    return value


def _run_all(cleanups: list[Any]) -> list[Exception]:
    errors = []
    while cleanups:
        function, args, kwargs = cleanups.pop()
        try:
            function(*args, **kwargs)
        except Exception as error:
            errors.append(error)
    return errors


def addModuleCleanup(function: Any, /, *args: Any, **kwargs: Any) -> None:
    """Has a function called after `tearDownModule`."""
    _module_cleanups.append((function, args, kwargs))


def enterModuleContext(cm: Any) -> Any:
    return _enter(cm, addModuleCleanup)


def doModuleCleanups() -> None:
    """Runs the module's cleanups, last first, and raises what they raised."""
    if errors := _run_all(_module_cleanups):
        raise errors[0] if len(errors) == 1 else ExceptionGroup("module cleanup failed", errors)


def first_line(text: str | None) -> str | None:
    return text.strip().partition("\n")[0].strip() if text else None


class _Outcome:
    """How a test is going."""

    def __init__(self, result: Any) -> None:
        self.result, self.success, self.expecting_failure = result, True, False
        self.expectedFailure: Any = None

    def record(self, test: Any, error: Any, traceback: Any) -> bool:
        """Reports an exception from a part of a test, and tells whether that deals with it."""
        details = type(error), error, traceback
        if isinstance(error, (KeyboardInterrupt, _Stop)):
            return isinstance(error, _Stop)
        if self.expecting_failure and not isinstance(error, SkipTest):
            self.expectedFailure = details
            return True
        self.success = False
        if self.result is None:
            pass
        elif isinstance(error, SkipTest):
            self.result.addSkip(test, str(error))
        elif isinstance(test, _SubTest):
            self.result.addSubTest(test.test_case, test, details)
        elif isinstance(error, test.failureException):
            self.result.addFailure(test, details)
        else:
            self.result.addError(test, details)
        return True

    def attempt(self, test: Any, function: Any, /, *args: Any, **kwargs: Any) -> None:
        try:
            function(*args, **kwargs)
        except BaseException:
            if not self.record(test, *sys.exc_info()[1:]):
                raise


class TestCase(Assertions):
    """A class of tests. An instance runs one of its methods, between `setUp` and `tearDown`."""

    _class_cleanups: list[Any] = []
    tearDown_exceptions: list[Any]

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._class_cleanups = []

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._testMethodDoc = getattr(self, methodName).__doc__ if hasattr(self, methodName) else "No test"
        self._outcome: _Outcome | None = None
        self._subtest: _SubTest | None = None
        self._cleanups: list[Any] = []

    def __eq__(self, other: Any) -> bool:
        return self._testMethodName == other._testMethodName if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._testMethodName))

    def __str__(self) -> str:
        return f"{self._testMethodName} ({strclass(type(self))}.{self._testMethodName})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} testMethod={self._testMethodName}>"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def id(self) -> str:
        return f"{strclass(type(self))}.{self._testMethodName}"

    def shortDescription(self) -> str | None:
        return first_line(self._testMethodDoc)

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def setUp(self) -> None:
        """Runs before each test."""

    def tearDown(self) -> None:
        """Runs after each test whose `setUp` worked."""

    @classmethod
    def setUpClass(cls) -> None:
        """Runs before the tests of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Runs after the tests of the class."""

    def addCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        """Has a function called after `tearDown`, even if `setUp` fails."""
        self._cleanups.append((function, args, kwargs))

    def enterContext(self, cm: Any) -> Any:
        return _enter(cm, self.addCleanup)

    def doCleanups(self) -> bool:
        outcome = self._outcome or _Outcome(None)
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            outcome.attempt(self, self._callCleanup, function, *args, **kwargs)
        return outcome.success

    @classmethod
    def addClassCleanup(cls, function: Any, /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append((function, args, kwargs))

    @classmethod
    def enterClassContext(cls, cm: Any) -> Any:
        return _enter(cm, cls.addClassCleanup)

    @classmethod
    def doClassCleanups(cls) -> None:
        cls.tearDown_exceptions = [(type(error), error, error.__traceback__) for error in _run_all(cls._class_cleanups)]

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    def subTest(self, msg: Any = _NO_MESSAGE, **params: Any) -> _SubTest:
        """Gives a context whose failure is reported apart, while the test goes on."""
        return _SubTest(self, msg, params)

    def _callSetUp(self) -> None:
        self.setUp()

    def _callTestMethod(self, method: Any) -> None:
        self._check_returned(method, method())

    def _callTearDown(self) -> None:
        self.tearDown()

    def _callCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        function(*args, **kwargs)

    def _check_returned(self, method: Any, value: object) -> None:
        if value is not None:
            import warnings

            problem = "It is deprecated to return a value that is not None from a test case"
            warnings.warn(f"{problem} ({method} returned {type(value).__name__!r})", DeprecationWarning, 4)

    def _mark(self, name: str) -> Any:
        """Gives what a decorator has set on the class or on the method."""
        return getattr(self, name, None) or getattr(getattr(self, self._testMethodName), name, None)

    def _run_parts(self, outcome: _Outcome) -> None:
        result, start = outcome.result, time.perf_counter()
        expects_failure = bool(self._mark("__unittest_expecting_failure__"))
        outcome.attempt(self, self._callSetUp)
        if outcome.success:
            outcome.expecting_failure = expects_failure
            outcome.attempt(self, self._callTestMethod, getattr(self, self._testMethodName))
            outcome.expecting_failure = False
            outcome.attempt(self, self._callTearDown)
        self.doCleanups()
        if hasattr(result, "addDuration"):
            result.addDuration(self, time.perf_counter() - start)
        if outcome.success and outcome.expectedFailure:
            result.addExpectedFailure(self, outcome.expectedFailure)
        elif outcome.success:
            (result.addUnexpectedSuccess if expects_failure else result.addSuccess)(self)

    def run(self, result: Any = None) -> Any:
        """Runs the test, and gives the result that it reported to."""
        if result is None:
            result = self.defaultTestResult()
            result.startTestRun()
            try:
                return TestCase.run(self, result)
            finally:
                result.stopTestRun()
        result.startTest(self)
        try:
            if self._mark("__unittest_skip__"):
                result.addSkip(self, self._mark("__unittest_skip_why__") or "")
            else:
                self._outcome = _Outcome(result)
                self._run_parts(self._outcome)
        finally:
            self._outcome = None
            result.stopTest(self)
        return result

    def debug(self) -> None:
        """Runs the test with no result, so that its exceptions reach the caller."""
        if self._mark("__unittest_skip__"):
            raise SkipTest(self._mark("__unittest_skip_why__") or "")
        self._callSetUp()
        self._callTestMethod(getattr(self, self._testMethodName))
        self._callTearDown()
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            self._callCleanup(function, *args, **kwargs)


class _SubTest(TestCase):
    """A block of a test, both as a context and as what a result is told of."""

    def __init__(self, case: TestCase, message: Any, params: dict[str, Any]) -> None:
        super().__init__()
        self.test_case, self._message, self.failureException = case, message, case.failureException
        self._outer = case._subtest
        inherited = self._outer.params if self._outer else {}
        self.params: dict[str, Any] = params | {name: inherited[name] for name in inherited if name not in params}
        self._testMethodDoc = case.shortDescription()

    def __enter__(self) -> None:
        outcome = self._outcome = self.test_case._outcome
        self.test_case._subtest = self
        if outcome is not None:
            self._was_successful, outcome.success = outcome.success, True

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        outcome, self.test_case._subtest = self._outcome, self._outer
        if outcome is None:
            return False
        is_reported = hasattr(outcome.result, "addSubTest")
        if is_reported and kind is None and outcome.success:
            outcome.result.addSubTest(self.test_case, self, None)
        is_handled = is_reported and (kind is None or outcome.record(self, error, traceback))
        outcome.success = outcome.success and self._was_successful
        if is_handled and (
            getattr(outcome.result, "failfast", False) if not outcome.success else outcome.expectedFailure
        ):
            raise _Stop
        return is_handled

    def _label(self) -> str:
        parts = [] if self._message is _NO_MESSAGE else [f"[{self._message}]"]
        if self.params:
            parts.append(f"({', '.join(f'{name}={value!r}' for name, value in self.params.items())})")
        return " ".join(parts) or "(<subtest>)"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._label()}"

    def __str__(self) -> str:
        return f"{self.test_case} {self._label()}"


class FunctionTestCase(TestCase):
    """A plain function as a test."""

    def __init__(self, testFunc: Any, setUp: Any = None, tearDown: Any = None, description: str | None = None) -> None:
        super().__init__()
        self._parts = testFunc, setUp, tearDown, description

    def runTest(self) -> None:
        self._parts[0]()

    def setUp(self) -> None:
        if self._parts[1] is not None:
            self._parts[1]()

    def tearDown(self) -> None:
        if self._parts[2] is not None:
            self._parts[2]()

    def id(self) -> str:
        return self._parts[0].__name__

    def shortDescription(self) -> str | None:
        return first_line(self._parts[0].__doc__) if self._parts[3] is None else self._parts[3]

    def __eq__(self, other: Any) -> bool:
        return self._parts == other._parts if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts)

    def __str__(self) -> str:
        return f"{strclass(type(self))} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tec={self._parts[0]}>"
