"""Splitting, stripping, joining, padding and translating."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


for text in ["", "  ", " a  b\tc ", "\xa0é\u2003ü\x1cz\u3000", "a,b,,c,", "aaa"]:
    for limit in [-1, 0, 1]:
        print(ascii([text.split(None, limit), text.rsplit(maxsplit=limit), text.split(",", limit)]), end=" ")
        print(ascii(text.rsplit("aa", limit)))
    print(ascii([text.strip(), text.lstrip(), text.rstrip(), text.strip("a,\xa0é"), text.strip("a " * 200)]))
    print(ascii([text.partition(","), text.rpartition(",")]))

lines = "a\nb\r\nc\rd\x0be\x0cf\x1cg\x85h\u2028i\u2029\n\x1fj"
print(ascii(lines.splitlines()), ascii(lines.splitlines(keepends=True)))
print(", ".join("abc"), "".join([]), str.join("-", ("x",)), "→".join(str(n) for n in range(3)), "-".join([""] * 2))
for width in [-1, 2, 5, 6]:
    print([text.center(width, "·") for text in ["a", "ab"]], "é".ljust(width), "é".rjust(width), "-7".zfill(width))
print(ascii(["a\tbé\tc\n\td".expandtabs(size) for size in [8, 3, 1, 0, -1]]))

print("abcé".translate(str.maketrans("ab", "xy", "c")), "abab".translate({97: "é!", 98: None}))
print("abc".translate(["z"] * 98), str.maketrans({"a": 1, 2: "b"}))
for arguments in [(1,), ("ab", "c"), (1, "c")]:
    show(str.maketrans, *arguments)
for key in ["ab", 1.5]:
    try:
        str.maketrans({key: 1})
    except (TypeError, ValueError) as error:
        print(type(error).__name__)  # CPython's messages here lack a space.
for replacement in [1.5, -1, 0x110000]:
    show("a".translate, {97: replacement})
show("a".split, "")
show("a".split, 1)
show("a".partition, 1)
show("a".lstrip, 1)
show("a".join, 1)
show("a".join, ["b", 2])
show("a".center, 3, "ab")
show("a".center, 3, 1)
show("a".ljust, 2**62)
