"""Writes, finds and runs tests."""

import _lazy

from .case import (
    FunctionTestCase,
    SkipTest,
    TestCase,
    addModuleCleanup,
    doModuleCleanups,
    enterModuleContext,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)
from .loader import TestLoader, defaultTestLoader
from .main import TestProgram, main
from .result import TestResult
from .runner import TextTestResult, TextTestRunner
from .suite import BaseTestSuite, TestSuite

__getattr__, __dir__ = _lazy.members(globals(), async_case="IsolatedAsyncioTestCase")
__all__ = [
    "BaseTestSuite", "FunctionTestCase", "SkipTest", "TestCase", "TestLoader", "TestProgram", "TestResult", "TestSuite",
    "TextTestResult", "TextTestRunner", "addModuleCleanup", "defaultTestLoader", "doModuleCleanups",
    "enterModuleContext", "expectedFailure", "main", "skip", "skipIf", "skipUnless",
]  # fmt: skip
__all__ += ["IsolatedAsyncioTestCase"]
