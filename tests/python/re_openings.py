"""Searches that are filtered by their first few bytes."""

import re

subject = "x" * 30 + "abcab cabé abbc aéc aabbcc bca" + "x" * 70 + "cabc"
for pattern in (
    "abc|cab|bca",
    "[ab]b+c",
    "[ab]{2}c?.",
    "a.c",
    "[abc]{2}b[éc]",
    r"\b[ac][ab][bc]",
    "(?:ab|ca)(?:b|ca)(?=é| |c$)",
    "(?i)[AC]AB",
    "[ab]a*b*c",
):
    print(pattern, [found.span() for found in re.finditer(pattern, subject)])
    print([found.span() for found in re.finditer(pattern.encode(), subject.encode())])
