"""The command line of a run of tests."""

import os
import sys

from .loader import _import, defaultTestLoader
from .runner import TextTestRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_NO_TESTS_STATUS = 5


def _module_name(name: str) -> str:
    """Lets a test module be given by its path."""
    if not (name.endswith(".py") and os.path.isfile(name)) or os.path.relpath(name).startswith(".."):
        return name
    return os.path.relpath(name).removesuffix(".py").replace("/", ".")


def _name_pattern(text: str) -> str:
    return text if "*" in text else f"*{text}*"


class TestProgram:
    """Loads the tests that a command line asks for, runs them, and ends the program with their verdict."""

    def __init__(
        self,
        module: Any = "__main__",
        defaultTest: Any = None,
        argv: list[str] | None = None,
        testRunner: Any = None,
        testLoader: Any = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: Any = None,
        catchbreak: Any = None,
        buffer: Any = None,
        warnings: Any = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.module = _import(module) if isinstance(module, str) else module
        self.defaultTest, self.testRunner, self.testLoader, self.exit = defaultTest, testRunner, testLoader, exit
        self.verbosity, self.failfast, self.catchbreak, self.buffer = (
            verbosity,
            bool(failfast),
            catchbreak,
            bool(buffer),
        )
        self.warnings = "default" if warnings is None and not sys.warnoptions else warnings
        self.tb_locals, self.durations = tb_locals, durations
        self.tests: list[str] = []
        self.testNamePatterns = self.top = None
        self.start, self.pattern = ".", "test*.py"
        self.parseArgs(sys.argv if argv is None else argv)
        self.runTests()

    def _parse(self, program: str, words: list[str], discovers: bool) -> None:
        import argparse

        parser = argparse.ArgumentParser(None if self.module is None else os.path.basename(program))
        add = parser.add_argument
        add("-v", "--verbose", dest="verbosity", action="store_const", const=2, help="print a line for each test")
        add("-q", "--quiet", dest="verbosity", action="store_const", const=0, help="print only failures and a summary")
        add("--locals", dest="tb_locals", action="store_true", help="show local variables in tracebacks")
        add("--durations", type=int, metavar="N", help="list the N slowest tests, or all for 0")
        add("-f", "--failfast", action="store_true", help="stop at the first failure or error")
        add("-b", "--buffer", action="store_true", help="show a test's output only if it fails")
        add("-k", dest="testNamePatterns", action="append", type=_name_pattern, help="run only tests whose names match")
        if discovers:
            add("-s", "--start-directory", dest="start", help="the folder to search (default: .)")
            add("-p", "--pattern", help="the files to load (default: test*.py)")
            add("-t", "--top-level-directory", dest="top", help="the folder that imports start from")
            for name in "start", "pattern", "top":
                add(name, nargs="?", default=argparse.SUPPRESS, help=argparse.SUPPRESS)
        else:
            add("tests", nargs="*", help="modules, classes or methods; `discover -h` tells how to search for them")
        parser.parse_args(words, self)

    def parseArgs(self, argv: list[str]) -> None:
        discovers = self.module is None and [word.lower() for word in argv[1:2]] == ["discover"]
        if words := argv[1 + discovers :]:
            self._parse(argv[0], words, discovers)
        default = [self.defaultTest] if isinstance(self.defaultTest, str) else self.defaultTest
        self.testNames = list(map(_module_name, self.tests)) or default
        self.createTests(from_discovery=self.module is None and not self.tests)

    def createTests(self, from_discovery: bool = False) -> None:
        loader = self.testLoader
        if self.testNamePatterns:
            loader.testNamePatterns = self.testNamePatterns
        if from_discovery:
            self.test = loader.discover(self.start, self.pattern, self.top)
        elif self.testNames is None:
            self.test = loader.loadTestsFromModule(self.module)
        else:
            self.test = loader.loadTestsFromNames(self.testNames, self.module)

    def _make_runner(self, kind: Any) -> Any:
        """Makes a runner with as many of the options as its class takes."""
        names = "verbosity", "failfast", "buffer", "warnings", "tb_locals", "durations"
        for count in 6, 4:
            try:
                return kind(**{name: getattr(self, name) for name in names[:count]})
            except TypeError:
                pass
        return kind()

    def runTests(self) -> None:
        runner = self.testRunner or TextTestRunner
        result = self.result = (self._make_runner(runner) if isinstance(runner, type) else runner).run(self.test)
        if self.exit:
            sys.exit(1 if not result.wasSuccessful() else 0 if result.testsRun or result.skipped else _NO_TESTS_STATUS)


main = TestProgram
