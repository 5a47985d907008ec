"""The summary of an exception, with those of its causes and its members."""

import sys
from collections.abc import Sequence

from _traceback import suggestion

from ._stack import safely, summarize_traceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "traceback"

_CAUSED = "\nThe above exception was the direct cause of the following exception:\n\n"
_INTERRUPTED = "\nDuring handling of the above exception, another exception occurred:\n\n"


def _boxed(text: str, depth: int, margin: str = "|") -> str:
    return "".join(f"{'  ' * depth}{margin} {line}" for line in text.splitlines(keepends=True)) if depth else text


class TracebackException:
    """What is needed to report an exception later, without keeping its frames."""

    __cause__: TracebackException | None
    __context__: TracebackException | None
    exceptions: list[TracebackException] | None

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
        save_exc_type: bool = True,
    ) -> None:
        seen = set()
        pending: list[tuple[TracebackException, Any]] = []

        def capture(summary: TracebackException, kind: Any, value: Any, tb: Any) -> TracebackException:
            summary.stack = summarize_traceback(tb, limit, lookup_lines, capture_locals)
            summary.max_group_width, summary.max_group_depth = max_group_width, max_group_depth
            summary.exc_type = kind if save_exc_type else None
            summary._describe(kind, value)
            seen.add(id(value))
            pending.append((summary, value))
            return summary

        def related(value: Any) -> TracebackException:
            return capture(object.__new__(TracebackException), type(value), value, value.__traceback__)

        def unseen(value: Any) -> TracebackException | None:
            return None if value is None or id(value) in seen else related(value)

        capture(self, exc_type, exc_value, exc_traceback)
        while pending:
            summary, value = pending.pop()
            summary.__cause__ = unseen(getattr(value, "__cause__", None))
            is_hidden = compact and (summary.__cause__ is not None or summary.__suppress_context__)
            summary.__context__ = None if is_hidden else unseen(getattr(value, "__context__", None))
            summary.exceptions = list(map(related, value.exceptions)) if isinstance(value, BaseExceptionGroup) else None

    stack: Any
    exc_type: Any
    max_group_width: int
    max_group_depth: int

    def _describe(self, kind: Any, value: Any) -> None:
        module = getattr(kind, "__module__", "builtins")
        prefix = "" if module in ("builtins", "__main__") else f"{module if isinstance(module, str) else '<unknown>'}."
        self.exc_type_str = None if kind is None else prefix + kind.__qualname__
        self._str = safely(str, value, "exception")
        if isinstance(value, (AttributeError, ImportError, NameError)):
            self._str += suggestion(value)
        self.__suppress_context__ = getattr(value, "__suppress_context__", False)
        try:
            self.__notes__ = getattr(value, "__notes__", None)
        except Exception as error:
            self.__notes__ = [f"Ignored error getting __notes__: {safely(repr, error, '__notes__')}"]
        self._is_syntax_error = isinstance(value, SyntaxError)
        if self._is_syntax_error:
            self.filename, self.text, self.msg = value.filename, value.text, value.msg
            self.offset, self.end_offset = value.offset, value.end_offset
            self.lineno, self.end_lineno = (None if n is None else str(n) for n in (value.lineno, value.end_lineno))

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> TracebackException:
        """Summarises an exception with its own traceback."""
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def _marked_source(self) -> Iterator[str]:
        whole = self.text.rstrip("\n")
        line = whole.lstrip(" \n\f")
        yield f"    {line}\n"
        if not isinstance(self.offset, int):
            return
        end = (self.end_offset or self.offset) if self.lineno == self.end_lineno else len(whole) + 1
        start, end = (len(whole) + 1 if offset > len(self.text) else offset for offset in (self.offset, end))
        column = start - 1 - (len(whole) - len(line))
        if column >= 0:
            blank = "".join(character if character.isspace() else " " for character in line[:column])
            yield f"    {blank}{'^' * max(end - start, 1)}\n"

    def _syntax_error(self) -> Iterator[str]:
        if self.lineno is not None:
            yield f'  File "{self.filename or "<string>"}", line {self.lineno}\n'
        if isinstance(self.text, str):
            yield from self._marked_source()
        place = f" ({self.filename})" if self.lineno is None and self.filename is not None else ""
        yield f"{self.exc_type_str}: {self.msg or '<no detail available>'}{place}\n"

    def _notes(self) -> Iterator[str]:
        if isinstance(self.__notes__, Sequence) and not isinstance(self.__notes__, (str, bytes)):
            for note in self.__notes__:
                yield from (line + "\n" for line in safely(str, note, "note").split("\n"))
        elif self.__notes__ is not None:
            yield safely(repr, self.__notes__, "__notes__") + "\n"

    def format_exception_only(self, *, show_group: bool = False, **_: Any) -> Iterator[str]:
        """Yields the class, the message and the notes. With `show_group`, those of the members follow, indented."""
        if self._is_syntax_error:
            yield from self._syntax_error()
        else:
            yield f"{self.exc_type_str}: {self._str}\n" if self._str else f"{self.exc_type_str}\n"
        yield from self._notes()
        for member in self.exceptions if show_group and self.exceptions else ():
            for text in member.format_exception_only(show_group=True):
                yield from (f"   {line}\n" for line in text.removesuffix("\n").split("\n"))

    def format(self, *, chain: bool = True, **_: Any) -> Iterator[str]:
        """Yields the whole report, in pieces that end in newlines."""
        return self._chain(chain, 0)

    def _chain(self, chain: bool, depth: int) -> Iterator[str]:
        links = [(self, "")]
        while chain:
            last = links[-1][0]
            if last.__cause__ is not None:
                links.append((last.__cause__, _CAUSED))
            elif last.__context__ is not None and not last.__suppress_context__:
                links.append((last.__context__, _INTERRUPTED))
            else:
                break
        for link, sequel in reversed(links):
            yield from link._single("Traceback", depth, "|") if link.exceptions is None else link._group(chain, depth)
            if sequel:
                yield _boxed(sequel, depth)

    def _single(self, title: str, depth: int, margin: str) -> Iterator[str]:
        if self.stack:
            yield _boxed(f"{title} (most recent call last):\n", depth, margin)
        for text in (*self.stack.format(), *self.format_exception_only()):
            yield _boxed(text, depth)

    def _group(self, chain: bool, outer_depth: int) -> Iterator[str]:
        if outer_depth > self.max_group_depth:
            yield _boxed(f"... (max_group_depth is {self.max_group_depth})\n", outer_depth)
            return
        depth, members, last = max(outer_depth, 1), self.exceptions or [], ""
        yield from self._single("Exception Group Traceback", depth, "|" if outer_depth else "+")
        for index, member in enumerate(members[: self.max_group_width + 1]):
            is_shown, left = index < self.max_group_width, len(members) - index
            corner, title = "  " if index else "+-", index + 1 if is_shown else "..."
            yield f"{'  ' * depth}{corner}+{'-' * 16} {title} {'-' * 16}\n"
            rest = [_boxed(f"and {left} more exception{'s' * (left > 1)}\n", depth + 1)]
            for last in member._chain(chain, depth + 1) if is_shown else rest:
                yield last
        # A box that ends with another box shares its bottom edge.
        edge = f"+{'-' * 36}\n"
        if last.lstrip() != edge:
            yield "  " * (depth + 1) + edge

    def print(self, *, file: Any = None, chain: bool = True, **_: Any) -> None:
        """Prints the report, by default on standard error."""
        print(*self.format(chain=chain), sep="", end="", file=sys.stderr if file is None else file)
