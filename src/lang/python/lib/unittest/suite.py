"""Collections of tests, and the fixtures of their classes and modules."""

import sys

from .case import SkipTest, TestCase, doModuleCleanups
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__unittest = True


class BaseTestSuite:
    """Tests that run in order. It lets go of each one that has run."""

    _cleanup = True

    def __init__(self, tests: Any = ()) -> None:
        self._tests: list[Any] = []
        self._removed_tests = 0
        self.addTests(tests)

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tests={list(self)}>"

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, type(self)) else NotImplemented

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def countTestCases(self) -> int:
        return self._removed_tests + sum(test.countTestCases() for test in self if test)

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, (TestCase, TestSuite)):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Any) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)

    def _removeTestAtIndex(self, index: int) -> None:
        if index < len(self._tests):
            self._removed_tests += getattr(self._tests[index], "countTestCases", int)()
            self._tests[index] = None

    def _run_each(self, result: Any, run: Any) -> Any:
        for index, test in enumerate(self):
            if result.shouldStop:
                break
            run(test)
            if self._cleanup:
                self._removeTestAtIndex(index)
        return result

    def run(self, result: Any) -> Any:
        return self._run_each(result, lambda test: test(result))

    def debug(self) -> None:
        """Runs the tests with no result, so that their exceptions reach the caller."""
        for test in self:
            test.debug()


class _ErrorHolder:
    """Stands for a fixture in a result."""

    failureException = None

    def __init__(self, description: str) -> None:
        self.description = description

    def __repr__(self) -> str:
        return f"<ErrorHolder description={self.description!r}>"

    def id(self) -> str:
        return self.description

    __str__ = id

    def shortDescription(self) -> None:
        return None

    def countTestCases(self) -> int:
        return 0


class _DebugResult:
    shouldStop = False


class _Fixtures:
    """The class and the module that are set up during a run. Nested suites share them."""

    def __init__(self, result: Any) -> None:
        self.result = result
        self.module: str | None = None
        self.cls: Any = None
        self.is_module_ready = self.is_class_ready = self.owes_class_teardown = False

    def report(self, label: str, details: Any) -> None:
        if isinstance(details[1], SkipTest):
            self.result.addSkip(_ErrorHolder(label), str(details[1]))
        else:
            self.result.addError(_ErrorHolder(label), details)

    def attempt(self, function: Any, label: str) -> bool:
        if function is None:
            return True
        getattr(self.result, "_setupStdout", int)()
        try:
            function()
            return True
        except Exception:
            if isinstance(self.result, _DebugResult):
                raise
            self.report(label, sys.exc_info())
            return False
        finally:
            getattr(self.result, "_restoreStdout", int)()

    def call_class(self, name: str) -> bool:
        label = f"{name} ({strclass(self.cls)})"
        is_ready = self.attempt(getattr(self.cls, name, None), label) and name == "setUpClass"
        if not is_ready and self.attempt(getattr(self.cls, "doClassCleanups", None), label):
            for details in getattr(self.cls, "tearDown_exceptions", ()):
                self.report(label, details)
        return is_ready

    def call_module(self, name: str) -> bool:
        label = f"{name} ({self.module})"
        is_ready = (
            self.attempt(getattr(sys.modules.get(self.module or ""), name, None), label) and name == "setUpModule"
        )
        if not is_ready:
            self.attempt(doModuleCleanups, label)
        return is_ready

    def switch(self, cls: Any) -> bool:
        """Tears down what the next test, or None, does not share, sets up what it needs, and tells if it can run."""
        if cls is self.cls:
            return self.is_class_ready
        if self.owes_class_teardown:
            self.call_class("tearDownClass")
        self.cls, module = cls, None if cls is None else cls.__module__
        if module != self.module:
            if self.is_module_ready:
                self.call_module("tearDownModule")
            self.module = module
            self.is_module_ready = module is not None and self.call_module("setUpModule")
        is_skipped = getattr(cls, "__unittest_skip__", False)
        self.owes_class_teardown = self.is_module_ready and not is_skipped and self.call_class("setUpClass")
        self.is_class_ready = self.owes_class_teardown or (self.is_module_ready and is_skipped)
        return self.is_class_ready


class TestSuite(BaseTestSuite):
    """A suite that also runs `setUpClass`, `setUpModule` and their opposites."""

    def run(self, result: Any, debug: bool = False) -> Any:
        is_outermost = getattr(result, "_fixtures", None) is None
        if is_outermost:
            result._fixtures = _Fixtures(result)

        def run_one(test: Any) -> None:
            if hasattr(test, "__iter__") or result._fixtures.switch(type(test)):
                test.debug() if debug else test(result)

        try:
            self._run_each(result, run_one)
            if is_outermost:
                result._fixtures.switch(None)
        finally:
            if is_outermost:
                result._fixtures = None
        return result

    def debug(self) -> None:
        self.run(_DebugResult(), True)
