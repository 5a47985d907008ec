"""Case mappings and character classes, beyond ASCII too."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


samples = ["", "hello wORLD it's 1st", "ß ẞ ﬃ ŉ", "ΟΔΟΣ Σ ΑΣ'Α ΑΣ.", "ǆǅǄ", "İı", "ᾀ ᾈ ᾳ ᾷ", "Ꭰꭰ", "ა", "\ud800a"]
for text in samples:
    for method in [str.lower, str.upper, str.casefold, str.title, str.capitalize, str.swapcase]:
        show(method, text)

tests = sorted(name for name in vars(str) if name.startswith("is"))
for text in ["", "a", "A1", "Ab Cd", "AB", "ǅa", "7", "٣", "²", "½", "五", " \x1c", "\x7f", "_é", "\u200b", "\ud800"]:
    print(ascii(text), *[name for name in tests if getattr(text, name)()])
