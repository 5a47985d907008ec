"""Fractions to and from text."""

import re

from . import Fraction

_DIGITS = r"\d+(?:_\d+)*"
_LITERAL = rf"\s*([-+]?)(?=\.?\d)({_DIGITS})?(?:\s*/\s*({_DIGITS})|(?:\.({_DIGITS})?)?(?:[eE]([-+]?{_DIGITS}))?)\s*"
_SPECIFICATION = (
    r"(?s)(?:(?P<fill>.)?(?P<align>[<>=^]))?(?P<sign>[-+ ]?)(?P<z>z?)(?P<alternate>#?)(?P<zeros>0(?=[0-9]))?"
    r"(?P<width>[0-9]*)(?P<separator>[,_]?)(?:\.(?=[,_0-9])(?P<precision>[0-9]*)(?P<fraction_separator>[,_]?))?"
    r"(?P<kind>[eEfFgG%]?)"
)


def parse(text: str) -> tuple[int, int]:
    match = re.fullmatch(_LITERAL, text)
    if match is None:
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    sign, whole, denominator, decimals, exponent = (part.replace("_", "") for part in match.groups(""))
    numerator, shift = int(sign + whole + decimals), int(exponent or 0) - len(decimals)
    return numerator * 10 ** max(shift, 0), int(denominator or 1) * 10 ** max(-shift, 0)


def _significant(size: Fraction, count: int) -> tuple[int, int]:
    """A size rounded to a number of digits, as those digits and the exponent of the first."""
    if not size:
        return 0, 0
    exponent = len(str(size.numerator)) - len(str(size.denominator))
    exponent -= size < Fraction(10) ** exponent
    digits = round(size * Fraction(10) ** (count - 1 - exponent))
    return (digits // 10, exponent + 1) if digits == 10**count else (digits, exponent)


def _decimal(size: Fraction, kind: str, precision: int) -> tuple[int, int, str]:
    """The digits, how many of them follow the point, and the suffix."""
    if kind in "fF%":
        return round(size * 10 ** (precision + 2 * (kind == "%"))), precision, "%" * (kind == "%")
    count = max(precision, 1) if kind in "gG" else precision + 1
    digits, exponent = _significant(size, count)
    if kind in "gG" and -4 <= exponent < count:
        return digits, count - 1 - exponent, ""
    return digits, count - 1, f"{'E' if kind.isupper() else 'e'}{exponent:+03}"


def _as_float(value: Fraction, options: dict[str, str]) -> tuple[bool, int, str]:
    """Whether a minus sign is shown, the whole part, and all that follows it."""
    digits, places, suffix = _decimal(abs(value), options["kind"], int(options["precision"] or 6))
    whole, rest = divmod(digits, 10**places)
    decimals = str(rest).zfill(places) if places else ""
    if options["kind"] in "gG" and not options["alternate"]:
        decimals = decimals.rstrip("0")
    decimals = options["fraction_separator"].join(decimals[at : at + 3] for at in range(0, len(decimals), 3))
    point = "." if decimals or options["alternate"] else ""
    return value < 0 and bool(digits or not options["z"]), whole, point + decimals + suffix


def format_fraction(value: Fraction, specification: str) -> str:
    match = re.fullmatch(_SPECIFICATION, specification)
    options = match.groupdict("") if match else {}
    needs_kind = match and (options["z"] or options["zeros"] or match["precision"] is not None)
    if not match or (needs_kind and not options["kind"]) or (options["align"] and options["zeros"]):
        raise ValueError(f"Invalid format specifier {specification!r} for object of type {type(value).__name__!r}")
    separator, width = options["separator"], int(options["width"] or 0)
    if options["kind"]:
        is_negative, whole, rest = _as_float(value, options)
    else:
        is_negative, whole = value < 0, abs(value.numerator)
        rest = f"/{value.denominator:{separator}}" if value.denominator > 1 or options["alternate"] else ""
    sign = "-" if is_negative else options["sign"].strip("-")
    fill = options["fill"] or ("0" if options["zeros"] else " ")
    align = options["align"] or ("=" if options["zeros"] else ">")
    if align == "=":
        return f"{sign}{whole:{fill}={max(width - len(sign) - len(rest), 1)}{separator}}{rest}"
    return format(f"{sign}{whole:{separator}}{rest}", f"{fill}{align}{width or ''}")
