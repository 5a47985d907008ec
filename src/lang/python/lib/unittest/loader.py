"""Finds tests in classes, in modules, by name and in folders."""

import functools
import os
import sys
from fnmatch import fnmatch, fnmatchcase

from .case import FunctionTestCase, SkipTest, TestCase, skip
from .suite import TestSuite
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__unittest = True


class _FailedTest(TestCase):
    """Stands for tests that could not be loaded, and raises the reason."""

    def __init__(self, name: str, error: BaseException) -> None:
        def fail() -> None:
            raise error

        setattr(self, name, fail)
        super().__init__(name)


def _is_case_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, TestCase) and value not in (TestCase, FunctionTestCase)


def _import(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


class TestLoader:
    """Makes suites. What fails to load becomes a test that fails, and is listed in `errors`."""

    testMethodPrefix = "test"
    sortTestMethodsUsing: Any = staticmethod(lambda first, second: (first > second) - (first < second))
    testNamePatterns: list[str] | None = None
    suiteClass: Any = TestSuite
    _top_level_dir: str | None = None

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._packages_in_hand: set[str] = set()

    def _failed(self, name: str, heading: str, error: BaseException | None = None) -> Any:
        """Gives the suite that reports the exception in hand."""
        import traceback

        self.errors.append(f"{heading}\n{traceback.format_exc()}")
        return self.suiteClass((_FailedTest(name, error or ImportError(self.errors[-1])),))

    def getTestCaseNames(self, testCaseClass: Any) -> list[str]:
        patterns = ["*"] if self.testNamePatterns is None else self.testNamePatterns
        names = [
            name
            for name in dir(testCaseClass)
            if name.startswith(self.testMethodPrefix) and callable(getattr(testCaseClass, name))
            if any(fnmatchcase(f"{strclass(testCaseClass)}.{name}", pattern) for pattern in patterns)
        ]
        return (
            sorted(names, key=functools.cmp_to_key(self.sortTestMethodsUsing)) if self.sortTestMethodsUsing else names
        )

    def loadTestsFromTestCase(self, testCaseClass: Any) -> Any:
        if issubclass(testCaseClass, TestSuite):
            raise TypeError("Test cases should not be derived from TestSuite. Maybe you meant to derive from TestCase?")
        names = self.getTestCaseNames(testCaseClass)
        if not names and hasattr(testCaseClass, "runTest") and _is_case_class(testCaseClass):
            names = ["runTest"]
        return self.suiteClass(map(testCaseClass, names))

    def loadTestsFromModule(self, module: Any, *, pattern: str | None = None) -> Any:
        """Gives the tests of a module's classes, or what its `load_tests` makes of them."""
        classes = filter(_is_case_class, (getattr(module, name) for name in dir(module)))
        tests = self.suiteClass([self.loadTestsFromTestCase(each) for each in classes])
        if getattr(module, "load_tests", None) is None:
            return tests
        try:
            return module.load_tests(self, tests, pattern)
        except Exception as error:
            return self._failed(module.__name__, "Failed to call load_tests:", error)

    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """Gives the tests of a dotted name: a module, a class, a method, a suite, or a function that makes one."""
        parts, parent, found = name.split("."), module, module
        for count, part in enumerate(parts, 1):
            parent = found
            try:
                is_importable = module is None and (
                    count == 1 or (hasattr(found, "__path__") and not hasattr(found, part))
                )
                found = _import(".".join(parts[:count])) if is_importable else getattr(found, part)
            except ImportError:
                return self._failed(part, f"Failed to import test module: {part}")
            except AttributeError as error:
                if is_importable:
                    raise
                return self._failed(part, "Failed to access attribute:", error)
        if isinstance(found, type(sys)):
            return self.loadTestsFromModule(found)
        if _is_case_class(found):
            return self.loadTestsFromTestCase(found)
        if isinstance(found, type(_import)) and _is_case_class(parent):
            return self.suiteClass([parent(parts[-1])])
        if isinstance(found, TestSuite):
            return found
        if not callable(found):
            raise TypeError(f"don't know how to make test from: {found}")
        made = found()
        if not isinstance(made, (TestSuite, TestCase)):
            raise TypeError(f"calling {found} returned {made}, not a test")
        return made if isinstance(made, TestSuite) else self.suiteClass([made])

    def loadTestsFromNames(self, names: Any, module: Any = None) -> Any:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])

    def discover(self, start_dir: Any, pattern: str = "test*.py", top_level_dir: Any = None) -> Any:
        """Gives the tests of the files that match a pattern, in a folder or a package and the packages below it."""
        outer, top = self._top_level_dir, top_level_dir or self._top_level_dir
        start = os.path.abspath(start_dir)
        if (top or os.path.isdir(start)) and os.path.abspath(top or start) not in sys.path:
            sys.path.insert(0, os.path.abspath(top or start))
        if not os.path.isdir(start):
            try:
                package = _import(start_dir)
            except ImportError:
                raise ImportError(f"Start directory is not importable: {start_dir!r}") from None
            start = os.path.abspath(
                next(iter(getattr(package, "__path__", ())), None) or os.path.dirname(package.__file__)
            )
            top = top or os.path.join(start, *[".."] * (start_dir.count(".") + hasattr(package, "__path__")))
        elif start != os.path.abspath(top or start) and not os.path.isfile(os.path.join(start, "__init__.py")):
            raise ImportError(f"Start directory is not importable: {start!r}")
        self._top_level_dir = os.path.abspath(top or start)
        try:
            return self.suiteClass(list(self._search(start, pattern)))
        finally:
            self._top_level_dir = outer

    def _load_found(self, name: str, pattern: str) -> tuple[Any, bool]:
        """Gives the tests of a module, and whether that is all that it has below it."""
        try:
            module = _import(name)
        except SkipTest as reason:
            skipped = type("ModuleSkipped", (TestCase,), {name: skip(str(reason))(lambda self: None)})
            return self.suiteClass((skipped(name),)), True
        except Exception, SystemExit:
            return self._failed(name, f"Failed to import test module: {name}"), True
        self._packages_in_hand.add(name)
        try:
            return self.loadTestsFromModule(module, pattern=pattern), hasattr(module, "load_tests")
        finally:
            self._packages_in_hand.discard(name)

    def _search(self, folder: str, pattern: str) -> Iterator[Any]:
        relative = os.path.relpath(folder, self._top_level_dir)
        package = "" if relative == "." else relative.replace("/", ".")
        if package and package not in self._packages_in_hand:
            tests, is_complete = self._load_found(package, pattern)
            yield tests
            if is_complete:
                return
        for name in sorted(os.listdir(folder)):
            path, (stem, extension) = os.path.join(folder, name), os.path.splitext(name)
            if os.path.isfile(os.path.join(path, "__init__.py")):
                yield from self._search(path, pattern)
            elif extension == ".py" and stem.isidentifier() and stem != "__init__" and fnmatch(name, pattern):
                yield self._load_found(f"{package}.{stem}" if package else stem, pattern)[0]


defaultTestLoader = TestLoader()
