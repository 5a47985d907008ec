"""Formatting with %, for strings and bytes."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


class Index:
    def __index__(self):
        return 65


class Binary:
    def __bytes__(self):
        return b"binary"


for template, arguments in [
    ("%s %r %a %%", ("é", "é", "é")),
    ("%5s|%-5s|%.2s|%05s|%.1s", ("é", 1, "abc", "x", None)),
    ("%d %i %u %+d % d %05d %-05d| %.4d %08.4d", (1.9, True, -3, 4, 5, -6, 7, 8, -9)),
    ("%x %#X %#o %#08x %x %ld", (255, 255, 8, -255, 2**70, Index())),
    ("%f %.2e %g %#g %G %010.2f %05f %+.0f", (1, 12345.678, 1e-5, 1, 1e20, -1.5, float("inf"), 2.5)),
    ("%c%c%3c", ("é", 0x20AC, Index())),
    ("%*d|%*d|%.*f", (4, 1, -4, 2, 1, 2.25)),
    ("%(a)s %(b(c))05d", {"a": (1, 2), "b(c)": 3}),
    ("%s", [1]),
    ("plain", {}),
    ("plain", 1),
    ("%s %s", 1),
    ("%(a)s", (1,)),
    ("%(a", {}),
    ("%(a)s", {}),
    ("%(a)s %s", {"a": 1}),
    ("%", ()),
    ("é%y", 1),
    ("%d", "1"),
    ("%x", 1.5),
    ("%f", "1"),
    ("%c", "ab"),
    ("%c", 1.5),
    ("%c", -1),
    ("%*d", ("a", 1)),
    ("%.9999999999d", 1),
    (b"%s %b %5.2s %a %r", (b"\xff", Binary(), bytearray(b"abc"), "é", 1.5)),
    (b"%c%c %03d %.1f", (b"a", 255, 7, 0.25)),
    (b"%(key)s", {b"key": b"value"}),
    (b"%s", "text"),
    (b"%c", 256),
    (b"%c", b"ab"),
    (b"%f", "1"),
    (b"%i", "1"),
    (b"plain", b"x"),
]:
    show(template.__mod__, arguments)
