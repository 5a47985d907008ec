"""Finding, counting and replacing, with bounds in code points."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


for text in ["banana", "bäñäñä\U0001f34c", "", "a\ud800b\ud800"]:
    for sub in ["", "a", "ñä", "\ud800", "ana"]:
        for bounds in [(), (2,), (-3, -1), (None, 4), (6,), (7,), (8,), (4, 2), (-(10**30), 10**30)]:
            methods = [text.find, text.rfind, text.count, text.startswith, text.endswith]
            print(*[int(method(sub, *bounds)) for method in methods], end=" | ")
        print(ascii([text.replace(sub, "<>"), text.replace(sub, "-", 2), text.replace(sub, "", count=1)]))

long = "é" * 500 + "needle" + "€" * 500 + "needle"
print(long.index("needle"), long.rindex("needle"), long.find("needle", 501), long.count("€", 600, -100))
print("abc".startswith(("x", "ab")), "abc".endswith(()), "abc".removeprefix("ab"), "abc".removesuffix("x"))
show("abc".index, "x")
show("abc".rindex, "a", 1)
show("abc".find, 1)
show("abc".find, "a", "b")
show("abc".startswith, ["a"])
show("abc".endswith, ("x", 1))
show("abc".replace, "a", 1)
show("abc".__contains__, 1)
