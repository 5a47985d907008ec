"""The replacement fields of str.format and str.format_map."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


class Fallback(dict):
    def __missing__(self, key):
        return key.upper()


good = (
    "{} {};{1}{0}{1};{{{0}}};{name!r:>8};{name!a};{0.real};{2[1]};{3[a:b]};{3[7][0]};{:{}};{0:{1}.{1}f};{name:{fill}^7}"
)
bad = (
    "{;};{0;{0!;{0!x};{0!rr};{0:{;{a{b}};{}{0};{0}{};{9};{absent};{0.};{2[};{2[]};{2[0]x};{2[-1]};{:{:{}}};{0.nothing}"
)
for template in f"{good};{bad}".split(";"):
    show(template.format, 42, 3, [5, 6], {"a:b": 1.5, 7: "xy"}, name="é", fill="*")
show("{a} {b}".format_map, Fallback(a=1))
show("{}".format_map, {})
show("{k0}{k99}{k100}".format, **{f"k{n}": n for n in range(101)})
