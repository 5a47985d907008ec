"""References, and the declarations that give them meaning. Nothing outside the document is ever read."""

import re

from . import _syntax as syntax
from ._syntax import BLANK, LITERAL, NAME, Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
# Entities may add this much text, or this many times the document's size if that is more, and nest this deep.
_FREE_EXPANSION, _MAX_AMPLIFICATION, _MAX_DEPTH = 8 << 20, 100, 64

_SOURCE = f"(?:SYSTEM|PUBLIC{BLANK}++({LITERAL})){BLANK}++({LITERAL})"
_DOCTYPE = f"<!DOCTYPE{BLANK}++({NAME})(?:{BLANK}++{_SOURCE})?{BLANK}*+"
_DECLARATION = (
    f"{BLANK}++|<!--.*?-->|<\\?.*?\\?>|%[^; ]++;|<!(ENTITY|ATTLIST|ELEMENT|NOTATION)((?:[^>'\"]|{LITERAL})*+)>"
)
_DEFAULT = (
    f"([^ \t\n]++){BLANK}++(?:\\w++|(?:NOTATION{BLANK}++)?\\([^)]*+\\)){BLANK}++(?:#FIXED{BLANK}++)?(#\\w++|{LITERAL})"
)


def _character(digits: str, base: int, index: int) -> str:
    code = int(digits.lstrip("0")[:9] or "0", base)
    if code > 0x10FFFF or re.match(syntax.ILLEGAL, chr(code)):
        raise Fault(syntax.BAD_CHARACTER, index)
    return chr(code)


def pieces(text: str, start: int) -> Iterator[tuple[str, int | None]]:
    """Splits text that lies at `start` into plain pieces, with None, and the names of entities, with their indices."""
    done = 0
    for found in re.finditer(syntax.REFERENCE, text):
        decimal, hexadecimal, name = found.groups()
        yield text[done : found.start()], None
        done, index = found.end(), start + found.start()
        if name is not None:
            yield (PREDEFINED[name], None) if name in PREDEFINED else (name, index)
        elif decimal or hexadecimal:
            yield _character(decimal or hexadecimal, 10 if decimal else 16, index), None
        else:
            raise Fault(syntax.INVALID_TOKEN, start + done)
    yield text[done:], None


class Declarations:
    """What a document's type declares: entities, with None for external ones, and defaults of attributes."""

    def __init__(self) -> None:
        self.entities: dict[str, str | None] = {}
        self.defaults: dict[str, dict[str, str]] = {}
        # Whether some declarations are elsewhere, so that an unknown entity may be a valid one.
        self.is_partial = False
        self.document_size = self._expanded = 0
        self._active: list[str] = []

    def read(self, text: str, start: int) -> tuple[int, tuple[Any, ...]] | None:
        """Reads a DOCTYPE. Gives its end, with its name, public id and system id, or None if it does not end."""
        head = re.compile(_DOCTYPE).match(text, start)
        if head is None:
            return None
        position, declarations = head.end(), []
        if text.startswith("[", position):
            position += 1
            while found := re.compile(_DECLARATION, re.DOTALL).match(text, position):
                declarations.append(found)
                position = found.end()
        end = re.compile(f"\\]{BLANK}*+>" if position > head.end() else ">").match(text, position)
        if end is None:
            return None
        self.is_partial = head[3] is not None or any(found[0][0] == "%" for found in declarations)
        for found in declarations:
            if found[1] in ("ENTITY", "ATTLIST"):
                self._declare(found[1], found[2], found.start())
        return end.end(), (head[1], head[2] and head[2][1:-1], head[3] and head[3][1:-1])

    def _declare(self, kind: str, body: str, index: int) -> None:
        if len(words := body.split(None, 1)) < 2:
            return
        name, rest = words
        if kind == "ATTLIST":
            for key, value in re.findall(_DEFAULT, rest):
                if value[0] != "#":
                    self.defaults.setdefault(name, {}).setdefault(key, self.value(value[1:-1], index))
        elif rest[0] not in "'\"":
            self.entities.setdefault(name, None)
        else:
            # Only references to characters are replaced now. The others wait until the entity is used.
            def replace(found: re.Match[str]) -> str:
                return _character(found[2], 16 if found[1] else 10, index)

            self.entities.setdefault(name, re.sub(r"&#(x)?((?(1)[0-9a-fA-F]|[0-9])+);", replace, rest.rstrip()[1:-1]))

    def expand(self, name: str, index: int, use: Callable[[str], Any]) -> Any:
        """Calls `use` on the text of an entity, within the limits."""
        text = self.entities.get(name)
        if text is None:
            raise Fault(syntax.UNDEFINED_ENTITY, index)
        if name in self._active:
            raise Fault(syntax.RECURSIVE_ENTITY, index)
        self._expanded += len(text)
        allowed = max(_FREE_EXPANSION, _MAX_AMPLIFICATION * self.document_size)
        if self._expanded > allowed or len(self._active) >= _MAX_DEPTH:
            raise Fault(syntax.AMPLIFICATION, index)
        self._active.append(name)
        try:
            return use(text)
        except Fault as fault:
            fault.index = index
            raise
        finally:
            self._active.pop()

    def value(self, text: str, start: int = 0) -> str:
        """Gives the value of an attribute from its spelling."""
        if "\n" in text or "\t" in text:
            text = text.replace("\n", " ").replace("\t", " ")
        if "&" not in text:
            return text
        parts = pieces(text, start)
        return "".join([part if index is None else self.expand(part, index, self.value) for part, index in parts])
