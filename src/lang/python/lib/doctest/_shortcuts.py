"""Testing a module, a file or a docstring in one call."""

import os
import sys

from ._examples import DocTest, DocTestParser, Example
from ._finder import DocTestFinder
from ._running import DebugRunner, DocTestRunner, TestResults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"


def module_of(module: Any, caller_depth: int = 2) -> Any:
    """Takes a module, its name, or None for the module that called the caller."""
    if module is None:
        return sys.modules[sys._getframe(caller_depth).f_globals["__name__"]]
    if not isinstance(module, (str, type(sys))):
        raise TypeError("Expected a module, string, or None")
    return __import__(module, fromlist=["__name__"]) if isinstance(module, str) else module


def read_test(path: str, is_relative: bool, package: Any, encoding: Any, parser: Any, globs: Any, name: Any) -> DocTest:
    """Makes the test of a file. A relative path starts at a package, by default that of the caller's caller."""
    if package and not is_relative:
        raise ValueError("Package may only be specified for module-relative paths.")
    if is_relative:
        if path.startswith("/"):
            raise ValueError("Module-relative files may not have absolute paths")
        path = os.path.join(os.path.dirname(getattr(module_of(package, 3), "__file__", "")), path)
    with open(path, encoding=encoding) as file:
        return (parser or DocTestParser()).get_doctest(file.read(), globs, name or os.path.basename(path), path, 0)


def _run(tests: list[DocTest], verbose: Any, report: bool, optionflags: int, raise_on_error: bool) -> TestResults:
    runner = (DebugRunner if raise_on_error else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    return runner.summarize() if report else TestResults(runner.failures, runner.tries, skipped=runner.skips)


def testmod(
    m: Any = None,
    name: str | None = None,
    globs: Any = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    exclude_empty: bool = False,
) -> TestResults:
    """Runs the examples in the docstrings of a module, by default the main one."""
    module = sys.modules["__main__"] if m is None else m
    if not isinstance(module, type(sys)):
        raise TypeError(f"testmod: module required; {module!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(module, name, globs=globs, extraglobs=extraglobs)
    return _run(tests, verbose, report, optionflags, raise_on_error)


def testfile(
    filename: str,
    module_relative: bool = True,
    name: str | None = None,
    package: Any = None,
    globs: Any = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: Any = None,
    raise_on_error: bool = False,
    parser: Any = None,
    encoding: str | None = None,
) -> TestResults:
    """Runs the examples in a text file."""
    shared = {"__name__": "__main__", **(globs or {}), **(extraglobs or {})}
    test = read_test(filename, module_relative, package, encoding, parser, shared, name)
    return _run([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: Any, globs: Any, verbose: bool = False, name: str = "NoName", compileflags: Any = None, optionflags: int = 0
) -> None:
    """Runs the examples of one object's own docstring."""
    for test in DocTestFinder(verbose=verbose, recurse=False).find(f, name, globs=globs):
        DocTestRunner(verbose=verbose, optionflags=optionflags).run(test, compileflags)


def script_from_examples(s: str) -> str:
    """Gives a script with the statements of a text, and all the rest as comments."""
    lines = []
    for piece in DocTestParser().parse(s):
        if isinstance(piece, Example):
            lines.append(piece.source[:-1])
            lines += ["# Expected:", *("## " + line for line in piece.want.split("\n")[:-1])] if piece.want else []
        else:
            lines += [f"# {line}".rstrip() for line in piece.split("\n")[:-1]]
    kept = [index for index, line in enumerate(lines) if line != "#"]
    return "\n".join(lines[kept[0] : kept[-1] + 1] if kept else []) + "\n"


def testsource(module: Any, name: str) -> str:
    """Gives the script of the docstring with a full name in a module."""
    for test in DocTestFinder().find(module_of(module)):
        if test.name == name:
            return script_from_examples(test.docstring)
    raise ValueError(name, "not found in tests")
