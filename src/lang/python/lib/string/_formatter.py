"""`str.format` in steps that a subclass can replace."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "string"


def _find_any(text: str, characters: str, start: int) -> int:
    while start < len(text) and text[start] not in characters:
        start += 1
    return start


def _end_of_name(text: str, at: int) -> int:
    while (at := _find_any(text, "{}[:!", at)) < len(text):
        if text[at] == "{":
            raise ValueError("unexpected '{' in field name")
        if text[at] != "[":
            return at
        at = _find_any(text, "]", at)
    raise ValueError("expected '}' before end of string")


def _parse_field(text: str, start: int) -> tuple[str, str, str | None, int]:
    """The name, specification and conversion of the field after a brace, and the position past its end."""
    at = _end_of_name(text, start)
    name, conversion = text[start:at], None
    if text[at] == "!":
        if at + 1 == len(text):
            raise ValueError("end of string while looking for conversion specifier")
        conversion, at = text[at + 1], at + 2
        if text[at : at + 1] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    if text.startswith("}", at):
        return name, "", conversion, at + 1
    end, depth = at, 1
    while depth:
        end = _find_any(text, "{}", end + 1)
        if end >= len(text):
            raise ValueError("unmatched '{' in format spec")
        depth += 1 if text[end] == "{" else -1
    return name, text[at + 1 : end], conversion, end + 1


def _as_key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _follow(value: Any, path: str) -> Any:
    """Applies the `.name` and `[key]` parts of a field's name."""
    at = 0
    while at < len(path):
        if path[at] not in ".[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        is_attribute = path[at] == "."
        end = _find_any(path, ".[" if is_attribute else "]", at + 1)
        if not is_attribute and end == len(path):
            raise ValueError("Missing ']' in format string")
        if end == at + 1:
            raise ValueError("Empty attribute in format string")
        part = path[at + 1 : end]
        value, at = (getattr(value, part), end) if is_attribute else (value[_as_key(part)], end + 1)
    return value


class _Numbering:
    """Numbers the fields that have no name, unless others are numbered by hand."""

    def __init__(self) -> None:
        self._next = 0
        self._is_manual = False

    def complete(self, name: str) -> str:
        first = name[: _find_any(name, ".[", 0)]
        if first.isdecimal():
            if self._next:
                raise ValueError("cannot switch from automatic field numbering to manual field specification")
            self._is_manual = True
        elif not first:
            if self._is_manual:
                raise ValueError("cannot switch from manual field specification to automatic field numbering")
            self._next += 1
            return f"{self._next - 1}{name}"
        return name


class Formatter:
    """Formats as `str.format` does."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        """Fills in a format string."""
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        """Fills in a format string, from a sequence and a mapping."""
        used: set[int | str] = set()
        numbering = _Numbering()

        def expand(text: str, levels_left: int) -> str:
            if levels_left < 0:
                raise ValueError("Max string recursion exceeded")
            pieces = []
            for literal, name, specification, conversion in self.parse(text):
                pieces.append(literal or "")
                if name is not None:
                    value, key = self.get_field(numbering.complete(name), args, kwargs)
                    used.add(key)
                    value = self.convert_field(value, conversion)
                    pieces.append(self.format_field(value, expand(specification, levels_left - 1)))
            return "".join(pieces)

        result = expand(format_string, 2)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> Iterator[tuple[Any, Any, Any, Any]]:
        """Yields each piece of literal text, with the name, specification and conversion of the field after it."""
        text, start = format_string, 0
        while start < len(text):
            at = _find_any(text, "{}", start)
            if at == len(text) or text[at] == text[at + 1 : at + 2]:
                yield text[start : at + 1], None, None, None
                start = at + 2
            elif text[at] == "}" or at + 1 == len(text):
                raise ValueError(f"Single {text[at]!r} encountered in format string")
            else:
                name, specification, conversion, end = _parse_field(text, at + 1)
                yield text[start:at], name, specification, conversion
                start = end

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, int | str]:
        """Gives the value that a field names, and the key of the argument that it came from."""
        end = _find_any(field_name, ".[", 0)
        key = _as_key(field_name[:end])
        return _follow(self.get_value(key, args, kwargs), field_name[end:]), key

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        """Gives an argument."""
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Any, kwargs: Any) -> None:
        """Lets a subclass refuse arguments that no field named."""

    def format_field(self, value: Any, format_spec: str) -> str:
        """Formats one value."""
        return format(value, format_spec)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        """Applies `!s`, `!r` or `!a`."""
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)
