import sys
import traceback


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def show(pieces):
    print("".join(pieces).replace(__file__, "FILE"), end="")


def divide(a, b):
    return 1 + a / b


def chained():
    try:
        divide(
            1,
            0,
        )
    except ZeroDivisionError as error:
        error.add_note("two\nlines")
        raise KeyError("é") from error


def recurse(depth):
    return recurse(depth - 1) if depth else [].apend


def caught(action):
    try:
        action()
    except Exception as error:
        return error


error = caught(chained)
show(traceback.format_exception(error))
show(traceback.format_exception(type(error), error, error.__traceback__, limit=-1, chain=False))
show(traceback.format_exception(caught(lambda: recurse(6))))
print([(frame.name, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)])
group = ExceptionGroup("outer", [caught(lambda: divide(1, 0)), ExceptionGroup("inner", [ValueError(n) for n in range(3)])])
show(traceback.TracebackException.from_exception(group, max_group_width=2).format())
show(traceback.format_exception_only(group, show_group=True))
show(traceback.format_exception_only(SyntaxError("bad", ("f.py", 2, 5, "  a b c\n", 2, 8))))
show(traceback.format_list([("f.py", 1, "g", "code")]))
show((lambda: traceback.format_stack())())
print(traceback.format_exc(), traceback.TracebackException.from_exception(error).exc_type_str)
try:
    {}[1]
except KeyError:
    traceback.print_exc(limit=0, file=sys.stdout)
attempt(lambda: traceback.format_exception(1))
