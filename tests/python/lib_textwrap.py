import textwrap


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


TEXT = "Look, goof-ball -- use the -b option!  A well-known co-op--it said so.\tSupercalifragilistic-expialidocious e-mail x-1-2. the end"
for options in [
    {}, {"break_long_words": False}, {"break_on_hyphens": False}, {"drop_whitespace": False}, {"fix_sentence_endings": True},
    {"initial_indent": "* ", "subsequent_indent": "  "}, {"max_lines": 3}, {"max_lines": 1, "placeholder": "..."}, {"expand_tabs": False, "replace_whitespace": False},
]:
    for width in (8, 21, 200):
        print(textwrap.wrap(TEXT, width, **options))
print(textwrap.fill(TEXT, 40), textwrap.shorten(TEXT, 30), textwrap.wrap(""), textwrap.wrap("  "))
print([textwrap.dedent(text) for text in ("  a\n    b\n \n  c", "\ta\n  b", "", "a\n b")])
print(repr(textwrap.indent("a\n\n b\n", "> ")), repr(textwrap.indent("a\n\n", "+", lambda line: True)))
attempt(lambda: textwrap.wrap("a", 0))
attempt(lambda: textwrap.shorten("a b", 2))
attempt(lambda: textwrap.dedent(b""))
