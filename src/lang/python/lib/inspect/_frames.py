"""Describes the frames of a stack or a traceback."""

import linecache
import sys
from collections import namedtuple

from . import CO_VARARGS, CO_VARKEYWORDS, isframe, istraceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"

Traceback = namedtuple("Traceback", "filename lineno function code_context index")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index")
ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals")


def getlineno(frame: Any) -> int:
    """Gives the line that a frame is at."""
    return frame.f_lineno


def getframeinfo(frame: Any, context: int = 1) -> Traceback:
    """Describes a frame or a traceback entry, with `context` lines of source around it."""
    if not istraceback(frame) and not isframe(frame):
        raise TypeError(f"{frame!r} is not a frame or traceback object")
    frame, lineno = (frame.tb_frame, frame.tb_lineno) if istraceback(frame) else (frame, frame.f_lineno)
    code = frame.f_code
    lines = linecache.getlines(code.co_filename, frame.f_globals) if context > 0 else []
    start = max(0, min(lineno - 1 - context // 2, len(lines) - context))
    around = (lines[start : start + context], lineno - 1 - start) if lines else (None, None)
    return Traceback(code.co_filename, lineno, code.co_name, *around)


def getouterframes(frame: Any, context: int = 1) -> list[FrameInfo]:
    """Describes a frame and its callers."""
    found = []
    while frame is not None:
        found.append(FrameInfo(frame, *getframeinfo(frame, context)))
        frame = frame.f_back
    return found


def getinnerframes(tb: Any, context: int = 1) -> list[FrameInfo]:
    """Describes the frames of a traceback."""
    found = []
    while tb is not None:
        found.append(FrameInfo(tb.tb_frame, *getframeinfo(tb, context)))
        tb = tb.tb_next
    return found


def stack(context: int = 1) -> list[FrameInfo]:
    """Describes the caller's frame and its callers."""
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    """Describes the frames of the exception that is being handled."""
    return getinnerframes(sys.exc_info()[2], context)


def getargvalues(frame: Any) -> ArgInfo:
    """Gives the names of a frame's parameters, and its variables."""
    code = frame.f_code
    count = code.co_argcount + code.co_kwonlyargcount
    rest = iter(code.co_varnames[count:])
    varargs, keywords = (next(rest) if code.co_flags & flag else None for flag in (CO_VARARGS, CO_VARKEYWORDS))
    return ArgInfo(list(code.co_varnames[:count]), varargs, keywords, frame.f_locals)


def formatargvalues(
    args: list[str],
    varargs: str | None,
    varkw: str | None,
    locals: Any,
    formatarg: Any = str,
    formatvarargs: Any = "*{}".format,
    formatvarkw: Any = "**{}".format,
    formatvalue: Any = "={!r}".format,
) -> str:
    """Spells what `getargvalues` gives as a list of arguments."""
    named = [*((formatarg, name) for name in args), (formatvarargs, varargs), (formatvarkw, varkw)]
    return f"({', '.join(spell(name) + formatvalue(locals[name]) for spell, name in named if name)})"
