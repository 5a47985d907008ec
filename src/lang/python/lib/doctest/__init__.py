"""Runs the interactive examples in docstrings and text files, and checks what they print."""

import _lazy

from ._checker import *  # noqa: F403
from ._checker import __all__ as _CHECKER
from ._examples import DocTest, DocTestParser, Example  # noqa: F401
from ._finder import DocTestFinder as DocTestFinder
from ._running import DebugRunner, DocTestFailure, DocTestRunner, TestResults, UnexpectedException  # noqa: F401
from ._shortcuts import run_docstring_examples, script_from_examples, testfile, testmod, testsource  # noqa: F401

_SUITES = "DocFileCase DocFileSuite DocTestCase DocTestSuite set_unittest_reportflags"
__getattr__, __dir__ = _lazy.members(globals(), _suites=_SUITES)
__all__ = "DocTest DocTestParser Example DocTestFinder DebugRunner DocTestFailure DocTestRunner".split()
__all__ += "UnexpectedException run_docstring_examples script_from_examples testfile testmod testsource".split()
__all__ += [*_CHECKER, *_SUITES.split()]
