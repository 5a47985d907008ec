import warnings


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def old():
    warnings.warn("old", DeprecationWarning, stacklevel=2)


def seen(action, work):
    with warnings.catch_warnings(record=True, action=action) as log:
        work()
    print(action, [(str(each.message), each.category.__name__, each.lineno) for each in log])


def repeat():
    for _ in range(2):
        old()
    old()


for action in ("always", "default", "module", "once", "ignore"):
    seen(action, repeat)
attempt(lambda: seen("error", repeat))
with warnings.catch_warnings():
    warnings.filterwarnings("error", "BAD", UserWarning)
    warnings.showwarning = lambda message, category, *place: print("shown", message, category)
    warnings.warn("fine")
    attempt(lambda: warnings.warn(UserWarning("bad thing")))
print(warnings.formatwarning("m", UserWarning, "f.py", 3, " code "), warnings.filters[:2])
attempt(lambda: warnings.warn("x", int))
attempt(lambda: warnings.simplefilter("loud"))


@warnings.deprecated("use new")
def function():
    pass


@warnings.deprecated("use New", category=FutureWarning)
class Old:
    pass


seen("always", lambda: (function(), Old(), type("Sub", (Old,), {})()))
print(function.__deprecated__, Old.__deprecated__)
