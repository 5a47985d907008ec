"""Option flags, and the comparison of what an example printed with what it should."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"

OPTIONFLAGS_BY_NAME: dict[str, int] = {}


def register_optionflag(name: str) -> int:
    """Gives the bit of the flag with this name, making one if there is none."""
    return OPTIONFLAGS_BY_NAME.setdefault(name, 1 << len(OPTIONFLAGS_BY_NAME))


DONT_ACCEPT_TRUE_FOR_1 = register_optionflag("DONT_ACCEPT_TRUE_FOR_1")
DONT_ACCEPT_BLANKLINE = register_optionflag("DONT_ACCEPT_BLANKLINE")
NORMALIZE_WHITESPACE = register_optionflag("NORMALIZE_WHITESPACE")
ELLIPSIS = register_optionflag("ELLIPSIS")
SKIP = register_optionflag("SKIP")
IGNORE_EXCEPTION_DETAIL = register_optionflag("IGNORE_EXCEPTION_DETAIL")
COMPARISON_FLAGS = 2 * IGNORE_EXCEPTION_DETAIL - 1
REPORT_UDIFF = register_optionflag("REPORT_UDIFF")
REPORT_CDIFF = register_optionflag("REPORT_CDIFF")
REPORT_NDIFF = register_optionflag("REPORT_NDIFF")
REPORT_ONLY_FIRST_FAILURE = register_optionflag("REPORT_ONLY_FIRST_FAILURE")
FAIL_FAST = register_optionflag("FAIL_FAST")
REPORTING_FLAGS = 2 * FAIL_FAST - 1 - COMPARISON_FLAGS

__all__ = [*OPTIONFLAGS_BY_NAME, "COMPARISON_FLAGS", "REPORTING_FLAGS", "OPTIONFLAGS_BY_NAME", "OutputChecker"]
__all__ += ["register_optionflag"]


def indented(text: str, margin: str = "    ") -> str:
    return "\n".join(line and margin + line for line in text.split("\n"))


def _fits_ellipsis(want: str, got: str) -> bool:
    first, *rest = want.split("...")
    if not rest or not got.startswith(first):
        return False
    position = len(first)
    for piece in rest[:-1]:
        position = got.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return got.endswith(rest[-1], position)


def _difference(want: list[str], got: list[str], flags: int) -> str:
    import difflib

    if flags & (REPORT_UDIFF | REPORT_CDIFF):
        is_unified = flags & REPORT_UDIFF
        kind = "unified diff with -expected +actual" if is_unified else "context diff with expected followed by actual"
        lines = list((difflib.unified_diff if is_unified else difflib.context_diff)(want, got, n=2))[2:]
    else:
        kind, lines = "ndiff with -expected +actual", list(difflib.ndiff(want, got))
    return f"Differences ({kind}):\n{indented(''.join(lines))}"


class OutputChecker:
    """Compares output, as loosely as the flags allow."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        want, got = (text.encode("ascii", "backslashreplace").decode() for text in (want, got))
        if want == got:
            return True
        if not optionflags & DONT_ACCEPT_TRUE_FOR_1 and (want, got) in (("1\n", "True\n"), ("0\n", "False\n")):
            return True
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            want, got = re.sub(r"(?m)^<BLANKLINE>[^\S\n]*$", "", want), re.sub(r"(?m)^[^\S\n]+$", "", got)
        if optionflags & NORMALIZE_WHITESPACE:
            want, got = " ".join(want.split()), " ".join(got.split())
        return want == got or (bool(optionflags & ELLIPSIS) and _fits_ellipsis(want, got))

    def output_difference(self, example: Any, got: str, optionflags: int) -> str:
        """Describes how the output differs from the example's."""
        want = example.want
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            got = re.sub(r"(?m)^ *\n", "<BLANKLINE>\n", got)
        is_long = min(want.count("\n"), got.count("\n")) > 2
        if optionflags & REPORT_NDIFF or (is_long and optionflags & (REPORT_UDIFF | REPORT_CDIFF)):
            return _difference(want.splitlines(keepends=True), got.splitlines(keepends=True), optionflags)
        expected = f"Expected:\n{indented(want)}" if want else "Expected nothing\n"
        return expected + (f"Got:\n{indented(got)}" if got else "Got nothing\n")
