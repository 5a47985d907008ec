"""Reads XML text, and tells a target what is in it.

The text is split at each `<`. Documents repeat their tags, so what a start tag means is kept under its spelling. When
the target is a plain `TreeBuilder`, such a tag or the awaited end tag goes straight into the tree. Anything else takes
the general path, `markup`.
"""

import re

from . import _syntax as syntax
from ._builder import TreeBuilder
from ._element import Element, attach
from ._entities import Declarations, pieces
from ._syntax import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_match_start, _match_end = re.compile(syntax.START_TAG).match, re.compile(syntax.END_TAG).match
_find_attributes = re.compile(syntax.ATTRIBUTE).findall
_CACHE_SIZE = 4096
# An open element is `(end tag for the short path or None, tag, attributes, is empty, name as spelled, outer prefixes)`.
_DOCUMENT = (None, None, None, False, None, None)


class Scanner:
    """The state of a document between two pieces of its text."""

    def __init__(self, target: Any, extra_entities: dict[str, str]) -> None:
        self.target, self.extra_entities = target, extra_entities
        self.is_direct = type(target) is TreeBuilder and target._factory is Element
        self.declarations = Declarations()
        self.open: list[Any] = [_DOCUMENT]
        self.prefixes = {"xml": syntax.XML_NAMESPACE}
        # Start tags by their spelling. It holds only inside the root, and while the prefixes stay as they are.
        self.known: dict[str, Any] = {}
        self.is_at_start, self.has_root = True, False
        # An entity may not close an element that was open before it.
        self.floor = 1
        self.wanted: Any = ()
        self.events: list[Any] = []

    def tell(self, method: str, event: str, *args: Any) -> None:
        handler = getattr(self.target, method, None)
        result = None if handler is None else handler(*args)
        if event in self.wanted:
            self.events.append((event, args if handler is None and event == "start-ns" else result))

    def scan(self, text: str, is_final: bool) -> int:
        """Reads as much as is complete, and gives the index of the rest."""
        stretches = iter(text.split("<"))
        position = len(next(stretches))
        if position == len(text) and not is_final:
            return 0
        self.characters(text, 0, position)
        open, known, events, builder, size = self.open, self.known, self.events, self.target, len(text)
        wants_start, wants_end = "start" in self.wanted, "end" in self.wanted
        is_direct, has_brackets, has_references = self.is_direct, "]]>" in text, "&" in text
        elements, waiting = (builder._open, builder._pieces) if is_direct else ([], [])
        if has_brackets or self.floor > 1:
            is_direct = False
        done = position
        for stretch in stretches:
            start = position
            position += len(stretch) + 1
            if start < done:
                continue
            head, bracket, data = stretch.partition(">")
            entry = open[-1]
            is_end = head == entry[0]
            if not is_end:
                entry = known.get(head)
            if entry is None or not is_direct or not bracket or position == size or (has_references and "&" in data):
                end = self.markup(text, start, is_final)
                if end == start:
                    return start
                done = text.find("<", end)
                if done < 0 and not is_final:
                    return end
                done = size if done < 0 else done
                self.characters(text, end, done)
                continue
            if waiting:
                builder._flush()
            if is_end:
                open.pop()
                element = elements.pop()
            else:
                element = attach(elements[-1], entry[1], entry[2] and entry[2].copy())
                if wants_start:
                    events.append(("start", element))
                if not entry[3]:
                    open.append(entry)
                    elements.append(element)
                    builder._closed = None
                    element.text = data or None
                    continue
            builder._closed = element
            element.tail = data or None
            if wants_end:
                events.append(("end", element))
        return size

    def characters(self, text: str, start: int, end: int) -> None:
        data = text[start:end]
        if not data:
            return
        self.is_at_start = False
        if len(self.open) == 1:
            if rest := data.lstrip(" \t\n"):
                raise Fault(syntax.JUNK if self.has_root else syntax.SYNTAX, end - len(rest))
        elif "]]>" in data:
            raise Fault(syntax.INVALID_TOKEN, start + data.index("]]>") + 2)
        elif "&" not in data:
            self.tell("data", "", data)
        else:
            for piece, index in pieces(data, start):
                if index is not None:
                    self.entity(piece, index)
                elif piece:
                    self.tell("data", "", piece)

    def entity(self, name: str, index: int) -> None:
        entities = self.declarations.entities
        if entities.get(name) is not None or not (name in entities or self.declarations.is_partial):
            self.declarations.expand(name, index, self.scan_entity)
        elif name in self.extra_entities:
            self.tell("data", "", self.extra_entities[name])
        else:
            raise Fault((syntax.UNDEFINED_ENTITY[0], f"undefined entity &{name};"), index)

    def scan_entity(self, text: str) -> None:
        if "<" not in text:
            return self.characters(text, 0, len(text))
        outer, self.floor = self.floor, len(self.open)
        self.scan(text, True)
        if len(self.open) != self.floor:
            raise Fault(syntax.UNBALANCED_ENTITY, 0)
        self.floor = outer

    def markup(self, text: str, start: int, is_final: bool) -> int:
        """Reads what starts with the `<` at `start`. Gives its end, or `start` if it is unfinished."""
        end = start
        if found := _match_start(text, start):
            self.start_tag(found)
            end = found.end()
        elif found := _match_end(text, start):
            if len(self.open) == self.floor:
                raise Fault(*((syntax.INVALID_TOKEN, start + 1) if self.floor == 1 else (syntax.UNBALANCED_ENTITY, 0)))
            if found[1] != self.open[-1][4]:
                raise Fault(syntax.MISMATCH, start + 2)
            self.end_tag()
            end = found.end()
        elif text.startswith("<!--", start):
            end = self.comment(text, start)
        elif text.startswith("<![CDATA[", start):
            end = self.section(text, start, is_final)
        elif text.startswith("<!DOCTYPE", start):
            end = self.doctype(text, start, is_final)
        elif found := re.compile(syntax.INSTRUCTION, re.DOTALL).match(text, start):
            if found[1].lower() != "xml":
                self.tell("pi", "pi", found[1], found[2] or "")
            elif not self.is_at_start:
                raise Fault(
                    syntax.JUNK if self.has_root and len(self.open) == 1 else syntax.MISPLACED_DECLARATION, start
                )
            end = found.end()
        elif (found := re.compile(syntax.TAG_SO_FAR, re.DOTALL).match(text, start)) and found.end() < len(text):
            raise Fault(syntax.INVALID_TOKEN, found.end())
        if end > start:
            self.is_at_start = False
        elif is_final:
            raise Fault(syntax.UNCLOSED_TOKEN, start)
        return end

    def comment(self, text: str, start: int) -> int:
        dashes = text.find("--", start + 4)
        if dashes < 0 or dashes + 2 == len(text):
            return start
        if text[dashes + 2] != ">":
            raise Fault(syntax.INVALID_TOKEN, dashes + 2)
        self.tell("comment", "comment", text[start + 4 : dashes])
        return dashes + 3

    def section(self, text: str, start: int, is_final: bool) -> int:
        if len(self.open) == 1:
            raise Fault(syntax.JUNK if self.has_root else syntax.SYNTAX, start)
        close = text.find("]]>", start + 9)
        if close < 0 and is_final:
            raise Fault(syntax.UNCLOSED_CDATA, len(text))
        if close > start + 9:
            self.tell("data", "", text[start + 9 : close])
        return start if close < 0 else close + 3

    def doctype(self, text: str, start: int, is_final: bool) -> int:
        if self.has_root:
            raise Fault(*((syntax.JUNK, start) if len(self.open) == 1 else (syntax.INVALID_TOKEN, start + 2)))
        if outcome := self.declarations.read(text, start):
            self.tell("doctype", "", *outcome[1])
            return outcome[0]
        if is_final:
            raise Fault(syntax.SYNTAX, start)
        return start

    def qualify(self, name: str, default: str | None, index: int) -> str:
        prefix, colon, local = name.rpartition(":")
        uri = self.prefixes.get(prefix) if colon else default
        if colon and not (prefix and uri and local):
            raise Fault(syntax.UNBOUND_PREFIX, index)
        return f"{{{uri}}}{local}" if uri else local

    def attributes(self, found: re.Match[str]) -> dict[str, str]:
        attributes: dict[str, str] = {}
        pairs = _find_attributes(found[2])
        for count, (name, value) in enumerate(pairs):
            try:
                if name in attributes:
                    raise Fault(syntax.DUPLICATE, 0)
                attributes[name] = self.declarations.value(value[1:-1])
            except Fault as fault:
                place = list(re.finditer(syntax.ATTRIBUTE, found[2]))[count]
                inner = {syntax.DUPLICATE: place.start(), syntax.INVALID_TOKEN: place.start(2) + 1 + fault.index}
                fault.index = found.start(2) + inner[fault.problem] if fault.problem in inner else found.start()
                raise
        for name, value in self.declarations.defaults.get(found[1], {}).items():
            attributes.setdefault(name, value)
        return attributes

    def declare_prefixes(self, attributes: dict[str, str], index: int) -> Any:
        """Takes the `xmlns` attributes out. Gives the prefixes that held before, and the new ones, or None."""
        names = [name for name in attributes if name == "xmlns" or name.startswith("xmlns:")]
        if not names:
            return None
        outer, self.prefixes = self.prefixes, dict(self.prefixes)
        self.known.clear()
        for name in names:
            uri = self.prefixes[name[6:]] = attributes.pop(name)
            if name[6:] and not uri:
                raise Fault(syntax.UNDECLARED_PREFIX, index)
            self.tell("start_ns", "start-ns", name[6:], uri)
        return outer, [name[6:] for name in names]

    def start_tag(self, found: re.Match[str]) -> None:
        index, name, is_root = found.start(), found[1], len(self.open) == 1
        if is_root and self.has_root:
            raise Fault(syntax.JUNK, index)
        self.has_root = True
        attributes = self.attributes(found) if found[2] or self.declarations.defaults else {}
        scope = self.declare_prefixes(attributes, index) if attributes else None
        tag = self.qualify(name, self.prefixes.get(""), index)
        if ":" in "".join(attributes):
            count = len(attributes)
            attributes = {self.qualify(key, None, index): value for key, value in attributes.items()}
            if len(attributes) < count:
                raise Fault(syntax.DUPLICATE, index)
        is_ordinary = scope is None and not is_root
        entry = ("/" + name if is_ordinary else None, tag, dict(attributes) or None, bool(found[3]), name, scope)
        # Each use of an entity must count against the limit, so a tag with one is not kept.
        if is_ordinary and "&" not in found[2]:
            if len(self.known) >= _CACHE_SIZE:
                self.known.clear()
            self.known[found[0][1:-1]] = entry
        self.open.append(entry)
        self.tell("start", "start", tag, attributes)
        if found[3]:
            self.end_tag()

    def end_tag(self) -> None:
        _, tag, _, _, _, scope = self.open.pop()
        self.tell("end", "end", tag)
        if scope is not None or len(self.open) == 1:
            self.known.clear()
        if scope is not None:
            self.prefixes, declared = scope
            for prefix in reversed(declared):
                self.tell("end_ns", "end-ns", prefix)
