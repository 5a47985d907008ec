"""Summaries of frames, which hold no reference to the frames themselves."""

import linecache
import sys
from itertools import groupby, islice

from _traceback import excerpt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "traceback"

_REPEATS_SHOWN = 3


def safely(show: Any, value: object, role: str) -> str:
    try:
        return show(value)
    except BaseException:
        return f"<{role} {show.__name__}() failed>"


class FrameSummary:
    """Where one frame was. It unpacks as `(filename, lineno, name, line)`."""

    def __init__(
        self,
        filename: str,
        lineno: Any,
        name: str,
        *,
        lookup_line: bool = True,
        locals: Any = None,
        line: str | None = None,
        end_lineno: int | None = None,
        colno: int | None = None,
        end_colno: int | None = None,
    ) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.end_lineno, self.colno, self.end_colno = end_lineno or lineno, colno, end_colno
        self.locals = {key: safely(repr, value, "local") for key, value in locals.items()} if locals else None
        self._lines = line
        if lookup_line:
            self._source()

    def _source(self) -> str | None:
        if self._lines is None and self.lineno is not None:
            numbers = range(self.lineno, self.end_lineno + 1)
            self._lines = "\n".join(linecache.getline(self.filename, number).rstrip() for number in numbers)
        return self._lines

    @property
    def line(self) -> str | None:
        """The first line of source, stripped."""
        source = self._source()
        return source and source.partition("\n")[0].strip()

    def _excerpt(self) -> str:
        source = self._source()
        if not source or source.isspace():
            return ""
        if self.colno is None or self.end_colno is None:
            return f"    {self.line}\n"
        return excerpt(source, self.colno, source.encode().rfind(b"\n") + 1 + self.end_colno)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, position: Any) -> Any:
        return tuple(self)[position]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return self[:3] == other[:3] and self.locals == other.locals
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def walk_stack(f: Any) -> Iterator[tuple[Any, int]]:
    """Yields a frame and its callers, each with its line."""

    def walk(frame: Any) -> Iterator[tuple[Any, int]]:
        while frame is not None:
            yield frame, frame.f_lineno
            frame = frame.f_back

    return walk(f or sys._getframe(1))


def _entries(tb: Any) -> Iterator[Any]:
    while tb is not None:
        yield tb
        tb = tb.tb_next


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    """Yields the frames of a traceback, each with its line."""
    return ((entry.tb_frame, entry.tb_lineno) for entry in _entries(tb))


def _limited(items: Any, limit: int | None) -> list[Any]:
    if limit is None and (limit := getattr(sys, "tracebacklimit", None)) is not None:
        limit = max(limit, 0)
    return list(items)[limit:] if limit is not None and limit < 0 else list(islice(items, limit))


def _summary(frame: Any, lineno: int, lookup: bool, capture_locals: bool, **extent: Any) -> FrameSummary:
    code, names = frame.f_code, frame.f_locals if capture_locals else None
    linecache.lazycache(code.co_filename, frame.f_globals)
    return FrameSummary(code.co_filename, lineno, code.co_name, lookup_line=lookup, locals=names, **extent)


def _extent(entry: Any) -> dict[str, Any]:
    positions = islice(entry.tb_frame.f_code.co_positions(), max(entry.tb_lasti, 0) // 2, None)
    line, *rest = next(positions, (None,))
    return dict(zip(("end_lineno", "colno", "end_colno"), rest)) if line == entry.tb_lineno else {}


def summarize_traceback(tb: Any, limit: int | None, lookup: bool = True, capture_locals: bool = False) -> StackSummary:
    return StackSummary(
        _summary(entry.tb_frame, entry.tb_lineno, lookup, capture_locals, **_extent(entry))
        for entry in _limited(_entries(tb), limit)
    )


class StackSummary(list):
    """A list of `FrameSummary` objects."""

    @classmethod
    def extract(
        cls, frame_gen: Any, *, limit: int | None = None, lookup_lines: bool = True, capture_locals: bool = False
    ) -> StackSummary:
        """Summarises what `walk_stack` or `walk_tb` yields."""
        return cls(_summary(frame, line, lookup_lines, capture_locals) for frame, line in _limited(frame_gen, limit))

    @classmethod
    def from_list(cls, a_list: Any) -> StackSummary:
        """Takes summaries, or tuples of `(filename, lineno, name, line)`."""
        return cls(
            it if isinstance(it, FrameSummary) else FrameSummary(it[0], it[1], it[2], line=it[3]) for it in a_list
        )

    def format_frame_summary(self, frame_summary: FrameSummary, **_: Any) -> str | None:
        """Gives the text of one frame. An override may give None to leave it out."""
        frame = frame_summary
        variables = "".join(f"    {name} = {value}\n" for name, value in sorted((frame.locals or {}).items()))
        return f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n{frame._excerpt()}{variables}'

    def format(self, **_: Any) -> list[str]:
        """Gives the text of each frame, with long repeats cut short."""
        shown = [(frame[:3], text) for frame in self if (text := self.format_frame_summary(frame)) is not None]
        pieces = []
        for _place, run in groupby(shown, lambda pair: pair[0]):
            texts = [text for _, text in run]
            pieces += texts[:_REPEATS_SHOWN]
            if (more := len(texts) - _REPEATS_SHOWN) > 0:
                pieces.append(f"  [Previous line repeated {more} more time{'s' * (more > 1)}]\n")
        return pieces
