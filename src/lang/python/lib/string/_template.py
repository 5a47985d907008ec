"""Templates with `$name` placeholders."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "string"

_NO_MAPPING: Any = {}


class _Pattern:
    """Compiles a template class's pattern when it is first read."""

    def __init__(self, source: str | None = None) -> None:
        self._source = source

    def __get__(self, instance: object, cls: Any) -> Any:
        delimiter, braced = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
        usual = rf"{delimiter}(?:(?P<escaped>{delimiter})|(?P<named>{cls.idpattern})|{{(?P<braced>{braced})}}"
        flags = re.IGNORECASE if cls.flags is None else cls.flags
        cls.pattern = re.compile(self._source or usual + "|(?P<invalid>))", flags | re.VERBOSE)
        return cls.pattern


def _name(match: Any) -> str | None:
    name = match["named"] or match["braced"]
    if name is None and match["escaped"] is None and match["invalid"] is None:
        raise ValueError("Unrecognized named group in pattern", match.re)
    return name


class Template:
    """Text in which `$name` and `${name}` stand for values, and `$$` for a dollar sign."""

    delimiter = "$"
    idpattern = r"(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int | None = None
    pattern: Any = _Pattern()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = vars(cls).get("pattern")
        if not isinstance(own, re.Pattern):
            cls.pattern = _Pattern(own)

    def __init__(self, template: str) -> None:
        self.template = template

    def _fill(self, mapping: Any, named: dict[str, Any], is_strict: bool) -> str:
        def replacement(match: Any) -> str:
            name = _name(match)
            if name is not None:
                try:
                    return str(named[name] if name in named else mapping[name])
                except KeyError:
                    if is_strict:
                        raise
            elif match["escaped"] is not None:
                return self.delimiter
            elif is_strict:
                lines = self.template[: match.start("invalid")].splitlines(keepends=True) or [" "]
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return match[0]

        return self.pattern.sub(replacement, self.template)

    def substitute(self, mapping: Any = _NO_MAPPING, /, **kws: Any) -> str:
        """Fills in the placeholders."""
        return self._fill(mapping, kws, True)

    def safe_substitute(self, mapping: Any = _NO_MAPPING, /, **kws: Any) -> str:
        """Fills in the placeholders, and leaves those that are unknown or malformed."""
        return self._fill(mapping, kws, False)

    def is_valid(self) -> bool:
        """Tells whether every placeholder is well formed."""
        return all(_name(match) or match["invalid"] is None for match in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        """Lists the names in the template, each once."""
        return list(dict.fromkeys(filter(None, map(_name, self.pattern.finditer(self.template)))))
