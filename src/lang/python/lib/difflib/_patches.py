"""Differences in the formats of `diff -u` and `diff -c`."""

from ._matcher import SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "difflib"

_CONTEXT_SIGNS = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}


def _compare(a: Any, b: Any, n: int, signs: tuple[str, str], *labels: str) -> tuple[list[str], list[Any]]:
    """Gives the two lines that name the files, and the clusters of changes."""
    for lines in a, b:
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
        if isinstance(lines, str):
            raise TypeError("input must be a sequence of strings, not str")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    groups = list(SequenceMatcher(None, a, b).get_grouped_opcodes(n))
    files = zip(signs, labels[:2], labels[2:4]) if groups else ()
    return [f"{sign} {name}{date and '\t' + date}{labels[4]}" for sign, name, date in files], groups


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"


def unified_diff(
    a: Any,
    b: Any,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yields the lines of a unified diff, with `n` lines of context."""
    header, groups = _compare(a, b, n, ("---", "+++"), fromfile, tofile, fromfiledate, tofiledate, lineterm)
    yield from header
    for group in groups:
        yield f"@@ -{_span(group[0][1], group[-1][2])} +{_span(group[0][3], group[-1][4])} @@{lineterm}"
        for tag, i1, i2, j1, j2 in group:
            yield from ((" " if tag == "equal" else "-") + line for line in a[i1:i2])
            yield from ("+" + line for line in b[j1:j2] if tag != "equal")


def context_diff(
    a: Any,
    b: Any,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yields the lines of a context diff, with `n` lines of context."""
    header, groups = _compare(a, b, n, ("***", "---"), fromfile, tofile, fromfiledate, tofiledate, lineterm)
    yield from header
    for group in groups:
        yield "*" * 15 + lineterm
        for lines, sign, field, change in (a, "*", 1, "delete"), (b, "-", 3, "insert"):
            start, end = group[0][field], group[-1][field + 1]
            yield f"{sign * 3} {end if end - start <= 1 else f'{start + 1},{end}'} {sign * 4}{lineterm}"
            if any(step[0] in ("replace", change) for step in group):
                for step in group:
                    yield from (_CONTEXT_SIGNS[step[0]] + line for line in lines[step[field] : step[field + 1]])


def _decode(data: Any) -> str:
    if not hasattr(data, "decode"):
        raise TypeError(f"all arguments must be bytes, not {type(data).__name__} ({data!r})")
    return data.decode("latin-1")


def diff_bytes(
    dfunc: Any,
    a: Any,
    b: Any,
    fromfile: bytes = b"",
    tofile: bytes = b"",
    fromfiledate: bytes = b"",
    tofiledate: bytes = b"",
    n: int = 3,
    lineterm: bytes = b"\n",
) -> Iterator[bytes]:
    """Runs `unified_diff` or `context_diff` on lines of bytes."""
    labels = map(_decode, (fromfile, tofile, fromfiledate, tofiledate))
    for line in dfunc(list(map(_decode, a)), list(map(_decode, b)), *labels, n, _decode(lineterm)):
        yield line.encode("latin-1")
