"""Writes the two Unicode tables that ICU lacks. Run it with CPython 3.14, whose data is Unicode 16."""

import sys
import unicodedata
from fractions import Fraction
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "src/lang/python/text/unicode"
NOTICE = f"Written by tools/unicode_tables.py from the Unicode Character Database {unicodedata.unidata_version}."
CHARACTERS = [chr(point) for point in range(0x80, sys.maxunicode + 1)]


def numeric_runs():
    """Groups consecutive code points of one type whose values are evenly spaced."""
    runs = []
    for character in filter(str.isnumeric, CHARACTERS):
        kind = "Decimal" if character.isdecimal() else "Digit" if character.isdigit() else "Numeric"
        numerator, denominator = Fraction(unicodedata.numeric(character)).limit_denominator(1000).as_integer_ratio()
        if runs:
            first, count, last_kind, start, step, last_denominator = runs[-1]
            step = numerator - start if count == 1 else step
            expected = (first + count, last_kind, start + count * step, last_denominator)
            if (ord(character), kind, numerator, denominator) == expected:
                runs[-1] = (first, count + 1, kind, start, step, denominator)
                continue
        runs.append((ord(character), 1, kind, numerator, 0, denominator))
    return runs


def numerics():
    rows = (f"Run({first:#x}, {', '.join(map(str, rest))})," for first, *rest in numeric_runs())
    return [f"// {NOTICE}", "[", *rows, "]"]


def decompositions():
    """Hangul syllables are left out, since a formula gives theirs."""
    parts = ((ord(character), unicodedata.decomposition(character)) for character in CHARACTERS)
    return [f"# {NOTICE}", *(f"{point:04X};{text}" for point, text in parts if text and not 0xAC00 <= point <= 0xD7A3)]


for name, lines in [("numerics.in", numerics()), ("decompositions.txt", decompositions())]:
    (FOLDER / name).write_text("\n".join(lines) + "\n")
