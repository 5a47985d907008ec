"""
>>> double(2)
4
"""

import contextlib
import doctest
import io
import os
import re
import sys
import unittest

os.environ["NO_COLOR"] = "1"


def double(x):
    """Doubles.

    >>> for word in "a", "", "b":
    ...     print(double(word))
    aa
    <BLANKLINE>
    bb
    >>> double(None)
    Traceback (most recent call last):
      ...
    TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'
    >>> list(range(20))  # doctest: +ELLIPSIS, +NORMALIZE_WHITESPACE
    [0,   1, ..., 19]
    >>> 1 / 0  # doctest: +SKIP
    >>> int("x")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    builtins.ValueError: anything
    >>> # only a comment
    >>> 1 == 1
    1
    """
    return x * 2


class Wrong:
    def bare(self):
        pass

    @property
    def value(self):
        """
        >>> double(2)
        5
        >>> print()
        >>> {}[1]
        """

    @staticmethod
    def lines():
        """
        >>> print(*"abcd", sep="\\n")  # doctest: +REPORT_UDIFF
        a
        x
        c
        d
        >>> print("one two")  # doctest: +REPORT_NDIFF
        one too
        """


__test__ = {"text": ">>> _ = 1\n>>> None\n2\n"}

for options in {"verbose": True}, {"verbose": False, "optionflags": doctest.FAIL_FAST}:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        results = doctest.testmod(**options)
    # The runner's own frame differs between implementations.
    report = re.sub(r'      File "[^\n]*doctest[^<>\n]*, in \w+\n(?:        .*\n)*', "", output.getvalue())
    print(re.sub(r'(?<=File ").*/', "", report), results)
result = doctest.DocTestSuite().run(unittest.TestResult())
print(result, [(str(test), test.id()) for test, _ in result.failures])
print(doctest.testsource(sys.modules[__name__], "__main__.double"))
for text in ">>>x", "  >>> x\n y", ">>> x # doctest: +ODD":
    try:
        doctest.DocTestParser().parse(text)
    except ValueError as error:
        print(error)
try:
    doctest.testmod(raise_on_error=True, verbose=False)
except doctest.DocTestFailure as failure:
    print(failure.test.name, failure.example.lineno, repr(failure.got))
