"""Wrapping, indenting and shortening text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_WHITESPACE = "\t\n\v\f\r "
_TO_SPACES = str.maketrans(_WHITESPACE, " " * len(_WHITESPACE))


def _runs(text: str) -> list[str]:
    """Splits text into words and the runs of whitespace between them."""
    runs, start = [], 0
    for word in text.translate(_TO_SPACES).split(" "):
        if word:
            at = text.index(word, start)
            if at > start:
                runs.append(text[start:at])
            runs.append(word)
            start = at + len(word)
    return [*runs, text[start:]] if start < len(text) else runs


def _kind(character: str) -> str:
    """A letter is `a`, a digit `0`, and punctuation that may end a word `!`."""
    if character.isalnum() or character == "_":
        return "0" if character.isdecimal() else "a"
    return "!" if character in "!\"'&.,?" else "-" if character == "-" else " "


def _split_at_hyphens(word: str) -> list[str]:
    """Splits after the hyphens of a compound, and around a dash of two or more hyphens."""
    kinds, cuts, at = "".join(map(_kind, word)), [0], 1
    while (at := kinds.find("-", at)) >= 0:
        end = at + 1
        while kinds.startswith("-", end):
            end += 1
        if end > at + 1:
            if kinds[at - 1] in "a0!" and kinds.startswith(("a", "0"), end):
                cuts += at, end
        elif kinds.endswith(("aa", "a-a"), 0, at) and kinds.startswith(("aa", "a-a"), end):
            cuts.append(end)
        at = end
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], len(word)])]


def _ends_sentence(word: str) -> bool:
    bare = word[:-1] if word[-1] in "\"'" else word
    return len(bare) > 1 and bare[-1] in ".!?" and "a" <= bare[-2] <= "z"


class TextWrapper:
    """Breaks a paragraph into lines. The options are attributes, and may be changed between calls."""

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width = width
        self.initial_indent, self.subsequent_indent = initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize = expand_tabs, tabsize
        self.replace_whitespace, self.drop_whitespace = replace_whitespace, drop_whitespace
        self.fix_sentence_endings = fix_sentence_endings
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def wrap(self, text: str) -> list[str]:
        """Gives the lines, without newlines."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        chunks = self._split(text.translate(_TO_SPACES) if self.replace_whitespace else text)
        if self.fix_sentence_endings:
            for index in range(1, len(chunks)):
                if chunks[index] == " " and _ends_sentence(chunks[index - 1]):
                    chunks[index] = "  "
        return self._wrap_chunks(chunks)

    def fill(self, text: str) -> str:
        """Gives the lines as one string."""
        return "\n".join(self.wrap(text))

    def _split(self, text: str) -> list[str]:
        if not self.break_on_hyphens:
            return _runs(text)
        return [chunk for run in _runs(text) for chunk in (_split_at_hyphens(run) if "-" in run else (run,))]

    def _check_width(self) -> None:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            indent = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(indent) + len(self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")

    def _wrap_chunks(self, chunks: list[str]) -> list[str]:
        self._check_width()
        pending = chunks[::-1]
        lines: list[str] = []
        while pending:
            indent = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(indent)
            if lines and self.drop_whitespace and not pending[-1].strip():
                pending.pop()
            line = self._take_line(pending, room)
            if not line:
                continue
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                is_last = not pending or (self.drop_whitespace and len(pending) == 1 and not pending[0].strip())
                if not is_last or sum(map(len, line)) > room:
                    return self._truncated(lines, indent, line)
            lines.append(indent + "".join(line))
        return lines

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        line, used = [], 0
        while pending and used + len(pending[-1]) <= room:
            used += len(pending[-1])
            line.append(pending.pop())
        if pending and len(pending[-1]) > room:
            self._handle_long_word(pending, line, used, room)
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _handle_long_word(self, pending: list[str], line: list[str], used: int, room: int) -> None:
        end = room - used if room >= 1 else 1
        if self.break_long_words and end > 0:
            word = pending.pop()
            hyphen = word.rfind("-", 0, end) if self.break_on_hyphens and len(word) > end else 0
            if hyphen > 0 and word[:hyphen].strip("-"):
                end = hyphen + 1
            line.append(word[:end])
            if word[end:]:
                pending.append(word[end:])
        elif not line:
            line.append(pending.pop())

    def _truncated(self, lines: list[str], indent: str, line: list[str]) -> list[str]:
        """The lines with the placeholder after as much of the last as fits."""
        room = self.width - len(self.placeholder)
        while line:
            if line[-1].strip() and len(indent) + sum(map(len, line)) <= room:
                return [*lines, indent + "".join(line) + self.placeholder]
            line.pop()
        if lines and len(lines[-1].rstrip()) <= room:
            return [*lines[:-1], lines[-1].rstrip() + self.placeholder]
        return [*lines, indent + self.placeholder.lstrip()]


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    """Breaks a paragraph into a list of lines."""
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    """Breaks a paragraph into lines, in one string."""
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    """Collapses whitespace, and drops words from the end until the text fits."""
    return TextWrapper(width, max_lines=1, **kwargs).fill(" ".join(text.split()))


def dedent(text: str) -> str:
    """Removes the indentation that all lines share, and empties the blank ones."""
    if not isinstance(text, str):
        raise TypeError(f"expected str object, not {type(text).__qualname__!r}")
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    # What the first and last in sorted order share, all share.
    first, last, margin = min(filled, default=""), max(filled, default=""), 0
    while margin < len(first) and first[margin] in " \t" and first[margin] == last[margin]:
        margin += 1
    return "\n".join([line[margin:] if line.strip() else "" for line in lines])


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    """Puts a prefix before the lines that `predicate` accepts, or else before those that are not blank."""
    accepts = str.strip if predicate is None else predicate
    return "".join([prefix + line if accepts(line) else line for line in text.splitlines(keepends=True)])
