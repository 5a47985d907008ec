# ruff: noqa: F821
import sys


class Shown:
    text = ""

    def write(self, text):
        self.text += text

    def flush(self):
        pass


def report(action, *arguments):
    try:
        action(*arguments)
    except BaseException as error:
        sys.stderr = shown = Shown()
        sys.excepthook(type(error), error, error.__traceback__.tb_next)
        sys.stderr = sys.__stderr__
        print(shown.text.replace(__file__, "FILE"))


def throw(error):
    raise error


def operators(values):
    return 1 + (values["漢字"][0]  //  0) * 2


def spread():
    total = max(
        1,
        2,
        3,
        4,
        "five",
    ) + 1
    return total


def descend(depth):
    if depth:
        return descend(depth - 1)
    assert depth, "bottom"


def chained():
    try:
        try:
            [][0]
        except IndexError as error:
            raise KeyError("key") from error
    finally:
        None.missing


def grouped():
    try:
        operators({})
    except KeyError as error:
        error.add_note("a note\nof two lines")
        wide = ExceptionGroup("wide", [ValueError(n) for n in range(17)])
        raise ExceptionGroup("outer", [error, wide]) from None


class Account:
    def __init__(self):
        self.balance = self._secret = 0

    def forgets_self(self):
        return balance


class Unprintable(Exception):
    def __str__(self):
        raise ValueError


report(operators, {"漢字": [1]})
report(spread)
report(descend, 10)
report(chained)
report(grouped)
report(lambda: prnt)
report(lambda counter: countre, 1)
report(lambda: math)
report(lambda: Account().balence)
report(lambda: Account().secret)
report(Account().forgets_self)
report(throw, Unprintable())
report(throw, SyntaxError("odd", ("file.py", 2, 7, "  x = oops + 1\n", 2, 11)))
report(compile, "x = (1,\n", "file.py", "exec")
report(compile, "if x:\ny\n", "file.py", "exec")

first, second = ValueError(1), ValueError(2)
first.__context__, second.__context__ = second, first
report(throw, first)
sys.tracebacklimit = 1
report(descend, 10)
