"""Parsers that are fed a piece at a time. They decode, and keep count of lines, for the scanner."""

import codecs
import re

from . import _syntax as syntax
from ._builder import TreeBuilder
from ._scanner import Scanner
from ._syntax import Fault, ParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "xml.etree.ElementTree"

_CONTROLS = bytes(range(9)) + b"\x0b\x0c" + bytes(range(14, 32))
_EVENTS = "start", "end", "start-ns", "end-ns", "comment", "pi"


def _sniff(head: bytes) -> str:
    """Gives the encoding that the first bytes of a document show or state."""
    if head[:2] in (b"\xff\xfe", b"<\0"):
        return "utf-16-le"
    if head[:2] in (b"\xfe\xff", b"\0<"):
        return "utf-16-be"
    stated = head.startswith(b"<?xml") and re.match(rb"""[^>]*\sencoding\s*=\s*["']([\w.-]+)""", head)
    return stated[1].decode() if stated else "utf-8"


def _first_illegal(text: str) -> int | None:
    if text.isascii() and len(text.encode().translate(None, _CONTROLS)) == len(text):
        return None
    found = re.search(syntax.ILLEGAL, text)
    return None if found is None else found.start()


class XMLParser:
    """Calls the `start`, `end`, `data` and other methods of a target, by default a `TreeBuilder`, as it is fed."""

    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target = TreeBuilder() if target is None else target
        self.entity: dict[str, str] = {}
        self._scanner = Scanner(self.target, self.entity)
        self._encoding, self._undecoded = encoding, b""
        self._unread: list[str] = []
        # A token that stays unfinished is tried again only once it has doubled, so that the time stays linear.
        self._unread_size = self._retry_size = 0
        self._line, self._column = 1, 0
        self._is_fresh, self._follows_return = True, False
        self._failure: ParseError | None = None

    def _decode(self, data: bytes, is_final: bool) -> str:
        data = self._undecoded + data
        if self._encoding is None:
            if not is_final and len(data) < 1024 and b">" not in data:
                self._undecoded = data
                return ""
            self._encoding = _sniff(data)
            codecs.lookup(self._encoding)
        self._undecoded = b""
        try:
            return data.decode(self._encoding)
        except UnicodeDecodeError as error:
            text = data[: error.start].decode(self._encoding)
            if error.end < len(data) or is_final:
                # The illegal character gets reported at the right place.
                return text + "\0"
            self._undecoded = data[error.start :]
            return text

    def _add(self, text: str) -> None:
        if not text:
            return
        if self._is_fresh:
            text = text.removeprefix("\ufeff")
        if self._follows_return:
            text = text.removeprefix("\n")
        self._is_fresh, self._follows_return = False, text.endswith("\r")
        self._unread.append(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
        self._unread_size += len(text)
        self._scanner.declarations.document_size += len(text)

    def _advance(self, text: str, index: int) -> None:
        self._line += text.count("\n", 0, index)
        newline = text.rfind("\n", 0, index)
        self._column = self._column + index if newline < 0 else index - newline - 1

    def _error(self, problem: tuple[int, str]) -> ParseError:
        error = self._failure = ParseError(f"{problem[1]}: line {self._line}, column {self._column}")
        error.code, error.position = problem[0], (self._line, self._column)
        return error

    def _scan(self, is_final: bool) -> None:
        if self._failure is not None:
            raise self._failure
        text = "".join(self._unread)
        illegal = _first_illegal(text)
        try:
            done = self._scanner.scan(text[:illegal], is_final and illegal is None)
            if illegal is not None:
                raise Fault(syntax.INVALID_TOKEN, illegal)
        except Fault as fault:
            self._advance(text, fault.index)
            raise self._error(fault.problem) from None
        self._advance(text, done)
        self._unread, self._unread_size = [text[done:]], len(text) - done
        self._retry_size = 2 * self._unread_size if self._unread_size > 1024 else 0

    def feed(self, data: Any) -> None:
        """Reads more of the document, as text or as bytes."""
        self._add(data if isinstance(data, str) else self._decode(bytes(memoryview(data)), False))
        if self._unread_size >= self._retry_size:
            self._scan(False)

    def flush(self) -> None:
        """Reads whatever has been fed but put off."""
        self._scan(False)

    def close(self) -> Any:
        """Ends the document, and gives what the target's `close` gives."""
        if self._undecoded:
            self._add(self._decode(b"", True))
        self._scan(True)
        if len(self._scanner.open) > 1 or not self._scanner.has_root:
            raise self._error(syntax.NO_ELEMENT)
        self._error(syntax.FINISHED)
        return self.target.close() if hasattr(self.target, "close") else None


class XMLPullParser:
    """Builds a tree as it is fed, and keeps events for the caller to collect."""

    def __init__(self, events: Any = None, *, _parser: Any = None) -> None:
        self._parser = _parser or XMLParser()
        wanted = self._parser._scanner.wanted = ("end",) if events is None else tuple(events)
        for event in wanted:
            if event not in _EVENTS:
                raise ValueError(f"unknown event '{event}'")
        self._events: list[Any] = self._parser._scanner.events
        self._batch: Iterator[Any] = iter(())
        self._failure: SyntaxError | None = None
        self._is_closed = False

    def feed(self, data: Any) -> None:
        """Reads more of the document. A fault in it is raised by `read_events`, after the events before it."""
        if self._is_closed:
            raise ValueError("feed() called after end of stream")
        try:
            self._parser.feed(data)
        except SyntaxError as error:
            self._failure = error

    def flush(self) -> None:
        self._parser.flush()

    def close(self) -> None:
        self._is_closed = True
        self._parser.close()

    def _drain(self) -> Iterator[tuple[str, Any]]:
        """Takes all the events so far."""
        events = self._events[:]
        self._events.clear()
        return iter(events) if self._failure is None else self._fail_after(events)

    def _fail_after(self, events: list[Any]) -> Iterator[tuple[str, Any]]:
        yield from events
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    def read_events(self) -> Iterator[tuple[str, Any]]:
        """Yields each `(event, element)` pair that has not been collected yet."""
        while True:
            if (event := next(self._batch, None)) is not None:
                yield event
            elif self._events or self._failure is not None:
                self._batch = self._drain()
            else:
                return
