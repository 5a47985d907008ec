"""`time.strptime`, in the C locale."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "january february march april may june july august september october november december".split()
_SHORTHANDS = {"c": "%a %b %d %H:%M:%S %Y", "x": "%m/%d/%y", "X": "%H:%M:%S", "T": "%H:%M:%S", "R": "%H:%M"}
_SHORTHANDS["r"] = "%I:%M:%S %p"
_SYNONYMS = {"e": "d", "h": "b", "k": "H", "l": "I", "P": "p"}
# The fewest and the most digits, and the least and the greatest value.
_NUMBERS = {
    "C": (2, 2, 0, 99),
    "d": (1, 2, 1, 31),
    "G": (4, 4, 0, 9999),
    "H": (1, 2, 0, 23),
    "I": (1, 2, 1, 12),
    "j": (1, 3, 1, 366),
    "m": (1, 2, 1, 12),
    "M": (1, 2, 0, 59),
    "S": (1, 2, 0, 61),
    "u": (1, 1, 1, 7),
    "U": (1, 2, 0, 53),
    "V": (1, 2, 1, 53),
    "w": (1, 1, 0, 6),
    "W": (1, 2, 0, 53),
    "y": (2, 2, 0, 99),
    "Y": (4, 4, 0, 9999),
}
# The field, and the words for its values in order.
_WORDS = {
    "a": ("weekday", [name[:3] for name in _WEEKDAYS]),
    "A": ("weekday", _WEEKDAYS),
    "b": ("month", [name[:3] for name in _MONTHS]),
    "B": ("month", _MONTHS),
    "p": ("afternoon", ["am", "pm"]),
}


def _tokens(format: str) -> Iterator[str]:
    """Yields a directive with its `%`, one space for a run of white space, or any other character."""
    characters, previous = iter(format), ""
    for token in characters:
        if token == "%":
            code = next(characters, "")
            while code and code in "-_0^#EO":
                code = next(characters, "")
            code = _SYNONYMS.get(code, code)
            if code in _SHORTHANDS:
                yield from _tokens(_SHORTHANDS[code])
            elif not code.strip():
                raise ValueError(f"stray % in format {format!r}")
            elif code in _NUMBERS or code in _WORDS or code in "fzZ%":
                yield "%" if code == "%" else "%" + code
            else:
                raise ValueError(f"{code!r} is a bad directive in format {format!r}")
        elif not token.isspace():
            yield token
        elif not previous.isspace():
            yield " "
        previous = token


def _digits(text: str, at: int, fewest: int, most: int) -> Iterator[str]:
    """Yields the runs of digits that start at an index, longest first."""
    for length in range(most, fewest - 1, -1):
        digits = text[at : at + length]
        if len(digits) == length and digits.isdecimal():
            yield digits


def _offsets(text: str, at: int) -> Iterator[tuple[int, dict[str, Any]]]:
    if text.startswith("Z", at):
        yield at + 1, {"offset": 0}
    elif text.startswith(("+", "-"), at):
        colon = ":" if text.startswith(":", at + 3) else ""
        end, seconds, readings = at + 1, 0, []
        for unit, separator in ((3600, ""), (60, colon), (1, colon)):
            digits = next(_digits(text, end + len(separator), 2, 2), None)
            if digits is None or not text.startswith(separator, end) or (unit < 3600 and int(digits) > 59):
                break
            end, seconds = end + len(separator) + 2, seconds + unit * int(digits)
            readings.append((end, {"offset": -seconds if text[at] == "-" else seconds}))
        yield from reversed(readings[1:])


def _readings(token: str, text: str, at: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yields each way that a token can match at an index: where it ends, and the fields that it sets."""
    code = token[1:]
    if token == " ":
        end = len(text) - len(text[at:].lstrip())
        yield from ((stop, {}) for stop in range(end, at, -1))
    elif not code:
        if text[at : at + 1].lower() == token.lower():
            yield at + 1, {}
    elif code in _NUMBERS:
        fewest, most, least, greatest = _NUMBERS[code]
        start = at + (code in "dHI" and text.startswith(" ", at))
        for digits in _digits(text, start, fewest, most - (start - at)):
            if least <= int(digits) <= greatest:
                yield start + len(digits), {code: int(digits)}
    elif code == "f":
        yield from ((at + len(digits), {"f": int(digits.ljust(6, "0"))}) for digits in _digits(text, at, 1, 6))
    elif code == "z":
        yield from _offsets(text, at)
    else:
        field, words = _WORDS.get(code) or ("zone", ["utc", "gmt", *(name.lower() for name in time.tzname)])
        for value, word in enumerate(words):
            found = text[at : at + len(word)]
            if found.lower() == word:
                yield at + len(word), {field: found if code == "Z" else value}


def read_fields(text: str, format: str) -> dict[str, Any]:
    """Matches all of a text against a format. Numbers come under their directives' letters."""
    for index, argument in enumerate((text, format)):
        if not isinstance(argument, str):
            raise TypeError(f"strptime() argument {index} must be str, not {type(argument)}")
    tokens = list(_tokens(format))
    pending: list[tuple[int, int, dict[str, Any]]] = [(0, 0, {})]
    tried = set()
    while pending:
        index, at, fields = pending.pop()
        if index == len(tokens):
            if at < len(text):
                raise ValueError(f"unconverted data remains: {text[at:]}")
            return fields
        if (index, at) not in tried:
            tried.add((index, at))
            pending += [(index + 1, end, fields | more) for end, more in _readings(tokens[index], text, at)][::-1]
    raise ValueError(f"time data {text!r} does not match format {format!r}")


def _days_before(year: int, month: int = 1) -> int:
    """Counts from the first of January 1970. Years here start in March, so that a leap day comes last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 719468


def _weekday(days: int) -> int:
    return (days + 3) % 7


def _iso_date(fields: dict[str, Any], weekday: int | None) -> int:
    if "j" in fields:
        raise ValueError(
            "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
        )
    if "G" not in fields or "V" not in fields or weekday is None:
        raise ValueError("ISO year '%G' and ISO week '%V' must be used together, and with a weekday directive.")
    fourth = _days_before(fields["G"]) + 3
    monday = fourth - _weekday(fourth) + 7 * (fields["V"] - 1)
    if monday + 3 >= _days_before(fields["G"] + 1):
        raise ValueError(f"Invalid week: {fields['V']}")
    return monday + weekday


def _date(fields: dict[str, Any], year: int, weekday: int | None) -> int:
    """The days since 1970."""
    if "G" in fields or "V" in fields:
        return _iso_date(fields, weekday)
    if not 1 <= year <= 9999:
        raise ValueError(f"year must be in 1..9999, not {year}")
    first = _days_before(year)
    if "j" in fields:
        return first + fields["j"] - 1
    if weekday is not None and ("U" in fields or "W" in fields):
        week, opening = (fields["U"], 6) if "U" in fields else (fields["W"], 0)
        first_week = first + (opening - _weekday(first)) % 7
        return first_week + 7 * (week - 1 if week or first_week > first else 0) + (weekday - opening) % 7
    month, day = fields.get("m", fields.get("month", 0) + 1), fields.get("d", 1)
    length = _days_before(year, month + 1) - _days_before(year, month)
    if day > length:
        raise ValueError(f"day {day} must be in range 1..{length} for month {month} in year {year}")
    return _days_before(year, month) + day - 1


def to_struct(fields: dict[str, Any]) -> time.struct_time:
    """The calendar time that the result of `read_fields` stands for."""
    year = fields.get("Y")
    if "y" in fields:
        year = fields["y"] + 100 * fields.get("C", 20 if fields["y"] < 69 else 19)
    weekday = fields["u"] - 1 if "u" in fields else (fields["w"] - 1) % 7 if "w" in fields else fields.get("weekday")
    # With no year given, the 29th of February is let through although 1900 had none.
    is_leap_day = year is None and fields.get("d") == 29 and (fields.get("m") == 2 or fields.get("month") == 1)
    date = time.gmtime(86400 * _date(fields, 1904 if is_leap_day else 1900 if year is None else year, weekday))
    hour = fields["I"] % 12 + 12 * fields.get("afternoon", 0) if "I" in fields else fields.get("H", 0)
    zone = fields.get("zone")
    is_summer = -1 if zone is None else int(bool(time.daylight) and zone.lower() == time.tzname[1].lower())
    day = (1900 if is_leap_day else date.tm_year, date.tm_mon, date.tm_mday)
    rest = (date.tm_wday if weekday is None else weekday, date.tm_yday, is_summer, zone, fields.get("offset"))
    return time.struct_time((*day, hour, fields.get("M", 0), fields.get("S", 0), *rest))


def parse_time(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> time.struct_time:
    return to_struct(read_fields(string, format))
