import sys


def attempt(source):
    try:
        exec(source)
    except BaseException as error:
        print(repr(error), repr(error.__cause__), repr(error.__context__), error.__suppress_context__)


attempt("raise")
attempt("raise 1")
attempt("raise ValueError from KeyError")
attempt("raise ValueError from 1")
attempt("try: 1 / 0\nexcept Exception: raise ValueError from None")
attempt("try: 1 / 0\nexcept Exception: raise")
attempt("assert 0")
attempt("assert 0, (1, 2)")
for argument in "", "None", "3", "'bye'", "(1, 2)":
    attempt(f"sys.exit({argument})")


def inner():
    raise KeyError("deep")


def outer():
    inner()


try:
    outer()
except KeyError as error:
    print(sys.exception() is error, sys.exc_info() == (KeyError, error, error.__traceback__))
    first = entry = error.__traceback__
while entry:
    print(entry.tb_frame.f_code.co_name, entry.tb_lineno, entry.tb_lasti >= 0)
    entry = entry.tb_next
print(sys.exception(), sys.exc_info())
attempt("first.tb_next.tb_next = first")
attempt("first.tb_next = 1")
copy = type(first)(None, first.tb_next.tb_frame, 0, 7)
print(copy.tb_next, copy.tb_lineno, copy.tb_frame.f_code.co_name)
first.tb_next = None
print(first.tb_next)
