"""str, repr, ascii, chr and ord, and subclasses of str."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


class Word(str):
    pass


class Described:
    def __init__(self, text):
        self.text = text

    def __repr__(self):
        return self.text

    def __format__(self, specification):
        return self.text


for text in ["", "it's", "'\"", "\\\n\r\t\0\x7f", "é\xa0\xad€\u2028\U0001f600\U000e0001\ud800"]:
    print(repr(text), ascii(text))
print("", str(1.5), str(-7), str(None), str(True), str(2**70), str(object=[1, "é"]), ascii([Described("é")]))
print(str(b"\xc3\xa9", "utf-8"), str(bytearray(b"\xff"), errors="replace"), str(encoding="ascii"))
print(chr(97), ascii(chr(0xDFFF)), ord("\U0010ffff"), ord(b"a"), ord(bytearray(b"\xff")))

word = Word(12)
for result in [word, str(word), word + "", word[:], word.strip(), str.join("", [word]), repr(Described(word))]:
    print(type(result).__name__, result)
print(word * 2, 2 * word, word < "2", word == "12", hash(word) == hash("12"), list(word), len(word), f"{word:>4}")
print("a".__eq__(1), "%s".__rmod__(1), word.__getnewargs__(), f"{Described('x')!r:>3}{Described(word):any}")

for convert in [str, repr, ascii, format]:
    show(convert, Described(1))
for point in [-1, 0x110000, 2**70, "a"]:
    show(chr, point)
for character in ["", "ab", b"ab", 1]:
    show(ord, character)
show(str, "a", "ascii")
show(str, 1, "ascii")
show(format, 1, 2)
