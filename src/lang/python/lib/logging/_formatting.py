"""Records as text."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


class PercentStyle:
    """A format with fields such as `%(name)s`."""

    default_format, asctime_search, _basic_format = "%(message)s", "%(asctime)", BASIC_FORMAT

    def __init__(self, fmt: str | None, *, defaults: Any = None) -> None:
        self._fmt, self._defaults = fmt or self.default_format, defaults

    def usesTime(self) -> bool:
        return self.asctime_search in self._fmt

    def validate(self) -> None:
        import re

        if not re.search(r"%\(\w+\)[#0+ -]*(\*|\d+)?(\.(\*|\d+))?[diouxefgcrsa%]", self._fmt, re.IGNORECASE):
            raise ValueError(f"Invalid format '{self._fmt}' for '%' style")

    def _fill(self, fields: dict[str, Any]) -> str:
        return self._fmt % fields

    def format(self, record: Any) -> str:
        # The commonest format needs no dictionary of the record's attributes.
        if self._fmt is self.default_format and type(message := getattr(record, "message", None)) is str:
            return message
        try:
            return self._fill(self._defaults | record.__dict__ if self._defaults else record.__dict__)
        except KeyError as error:
            raise ValueError(f"Formatting field not found in record: {error}")


class StrFormatStyle(PercentStyle):
    """A format with fields such as `{name}`."""

    default_format, asctime_search, _basic_format = "{message}", "{asctime", "{levelname}:{name}:{message}"

    def validate(self) -> None:
        from string import Formatter

        try:
            fields = [(name, conversion) for _, name, _, conversion in Formatter().parse(self._fmt) if name]
        except ValueError as error:
            raise ValueError(f"invalid format: {error}")
        if not fields:
            raise ValueError("invalid format: no fields")
        for _, conversion in fields:
            if conversion and conversion not in "rsa":
                raise ValueError(f"invalid format: invalid conversion: {conversion!r}")

    def _fill(self, fields: dict[str, Any]) -> str:
        return self._fmt.format_map(fields)


class StringTemplateStyle(PercentStyle):
    """A format with fields such as `$name`."""

    default_format, asctime_search, _basic_format = "${message}", "${asctime}", "${levelname}:${name}:${message}"

    def __init__(self, fmt: str | None, *, defaults: Any = None) -> None:
        from string import Template

        super().__init__(fmt, defaults=defaults)
        self._template = Template(self._fmt)

    def usesTime(self) -> bool:
        return "$asctime" in self._fmt or super().usesTime()

    def validate(self) -> None:
        if not self._template.is_valid():
            raise ValueError("invalid format: bare '$' not allowed")
        if not self._template.get_identifiers():
            raise ValueError("invalid format: no fields")

    def _fill(self, fields: dict[str, Any]) -> str:
        return self._template.substitute(fields)


def style_class(style: str) -> type[PercentStyle]:
    found = {"%": PercentStyle, "{": StrFormatStyle, "$": StringTemplateStyle}.get(style)
    if found is None:
        raise ValueError("Style must be one of: %,{,$")
    return found


class Formatter:
    """Fills a format from the attributes of a record, and appends any traceback or stack."""

    converter: Any = time.localtime
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format = "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: Any = None,
    ) -> None:
        self._style = style_class(style)(fmt, defaults=defaults)
        if validate and fmt:
            self._style.validate()
        self._fmt, self.datefmt = self._style._fmt, datefmt

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        import traceback

        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def usesTime(self) -> bool:
        return self._style.usesTime()

    def formatMessage(self, record: Any) -> str:
        return self._style.format(record)

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        if record.exc_text:
            text = text.removesuffix("\n") + "\n" + record.exc_text
        if record.stack_info:
            text = text.removesuffix("\n") + "\n" + self.formatStack(record.stack_info)
        return text


PLAIN = Formatter()


class BufferingFormatter:
    """Formats several records, between a header and a footer."""

    def __init__(self, linefmt: Formatter | None = None) -> None:
        self.linefmt = linefmt or PLAIN

    def formatHeader(self, records: Any) -> str:
        return ""

    def formatFooter(self, records: Any) -> str:
        return ""

    def format(self, records: Any) -> str:
        if not records:
            return ""
        return self.formatHeader(records) + "".join(map(self.linefmt.format, records)) + self.formatFooter(records)
