"""`heddle -m doctest`."""

import argparse
import os
import sys

from ._checker import FAIL_FAST, OPTIONFLAGS_BY_NAME
from ._shortcuts import testfile, testmod


def main() -> int:
    parser = argparse.ArgumentParser(description="Runs the examples in modules and text files.")
    parser.add_argument("-v", "--verbose", action="store_true", help="report each example, not only failures")
    parser.add_argument("-o", "--option", action="append", choices=OPTIONFLAGS_BY_NAME, help="turn on an option flag")
    parser.add_argument("-f", "--fail-fast", action="store_true", help="stop at the first failure of each docstring")
    parser.add_argument("file", nargs="+", help="a module if it ends in .py, and otherwise text")
    options = parser.parse_args()
    flags = FAIL_FAST if options.fail_fast else 0
    for name in options.option or ():
        flags |= OPTIONFLAGS_BY_NAME[name]
    for path in options.file:
        if path.endswith(".py"):
            sys.path.insert(0, os.path.dirname(path))
            module = __import__(os.path.basename(path).removesuffix(".py"))
            del sys.path[0]
            results = testmod(module, verbose=options.verbose, optionflags=flags)
        else:
            results = testfile(path, module_relative=False, verbose=options.verbose, optionflags=flags)
        if results.failed:
            return 1
    return 0


sys.exit(main())
