"""The module unicodedata."""

import unicodedata


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


properties = [
    getattr(unicodedata, name) for name in ["category", "bidirectional", "combining", "east_asian_width", "mirrored"]
]
optional = [unicodedata.name, unicodedata.decimal, unicodedata.digit, unicodedata.numeric]
for character in "a(\n7٣²½万é\u0301א한\U0001f600\ud800\u0378\ua7ce":
    print([get(character) for get in properties], [get(character, None) for get in optional], end=" ")
    print(unicodedata.decomposition(character))
for form in ["NFC", "NFD", "NFKC", "NFKD"]:
    for text in ["plain", "e\u0301\u0323ﬁ한", "e\ud800\u0301é"]:
        print(ascii(unicodedata.normalize(form, text)), unicodedata.is_normalized(form, text))
for name in ["SNOWMAN", "greek small letter pi", "HANGUL SYLLABLE HAN", "NOTHING", "", "A" * 200]:
    show(unicodedata.lookup, name)
for get in optional:
    show(get, "\n")
show(unicodedata.normalize, "NFX", "é")
show(unicodedata.category, 1)
