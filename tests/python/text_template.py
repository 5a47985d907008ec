"""Template strings."""

from string.templatelib import Interpolation, Template, convert


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


name, width = "é", 5
template = t"Hello {name!r:>{width}}{1 + 1}!"
print(template, template.strings, template.values, list(template), sep="\n")
print(template + t" and {width=}", Template("a", "b", Interpolation(1), Interpolation(2, "two", "s", "x")), sep="\n")
for part in template:
    match part:
        case Interpolation(value, expression, conversion, specification):
            print(expression, format(convert(value, conversion), specification))
show(lambda: Template(1))
show(Interpolation, 1, "one", "x")
show(convert, 1, "x")
show(lambda: template + "text")
show(lambda: template + 1)
