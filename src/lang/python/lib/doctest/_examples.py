"""Examples, and how they are read from text."""

import re

from ._checker import OPTIONFLAGS_BY_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"

_DIRECTIVE = re.compile(r"#\s*doctest:\s*([^\n'\"]*)$", re.MULTILINE)
_HEADERS = "Traceback (most recent call last):", "Traceback (innermost last):"


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class Example:
    """A statement, and what it should print or raise. `lineno` counts from zero within its text."""

    def __init__(
        self, source: str, want: str, exc_msg: str | None = None, lineno: int = 0, indent: int = 0, options: Any = None
    ) -> None:
        self.source, self.want = _ended(source), want and _ended(want)
        self.exc_msg = None if exc_msg is None else _ended(exc_msg)
        self.lineno, self.indent, self.options = lineno, indent, {} if options is None else options

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.source, self.want, self.lineno))


class DocTest:
    """The examples of one docstring or file, and the globals that they share."""

    def __init__(
        self, examples: list[Example], globs: Any, name: str, filename: Any, lineno: Any, docstring: Any
    ) -> None:
        self.examples, self.globs, self.name = examples, globs.copy(), name
        self.filename, self.lineno, self.docstring = filename, lineno, docstring

    def __repr__(self) -> str:
        count = len(self.examples)
        examples = f"{count or 'no'} example{'s' * (count != 1)}"
        return f"<{type(self).__name__} {self.name} from {self.filename}:{self.lineno} ({examples})>"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.filename, self.lineno))

    def _rank(self) -> tuple[Any, ...]:
        return self.name, self.filename or "", -1 if self.lineno is None else self.lineno

    def __lt__(self, other: object) -> bool:
        return self._rank() < other._rank() if isinstance(other, DocTest) else NotImplemented


def _expected_exception(want: list[str]) -> str | None:
    """Gives what follows the stack of a traceback, whose own lines do not start with a letter."""
    if want and want[0].rstrip() in _HEADERS:
        for index, line in enumerate(want[1:], 1):
            if line[0].isalnum() or line[0] == "_":
                return "\n".join(want[index:])
    return None


def _read_example(lines: list[str], start: int, name: str, outer_indent: int) -> tuple[Example | None, int]:
    """Reads the example at a line. Gives it, or None if it is only a comment, and the index of the line after it."""

    def refuse(index: int, problem: str, text: str, place: str = "docstring") -> ValueError:
        return ValueError(f"line {index + 1} of the {place} for {name} has {problem}: {text!r}")

    indent, middle = _margin(lines[start]), start + 1
    while middle < len(lines) and lines[middle].lstrip(" ").startswith("..."):
        middle += 1
    end = middle
    while end < len(lines) and lines[end].strip(" ") and not lines[end].lstrip(" ").startswith(">>>"):
        end += 1
    for index in range(start, end):
        line = lines[index]
        if index < middle and line[indent + 3 : indent + 4].strip(" "):
            raise ValueError(
                f"line {index + 1} of the docstring for {name} lacks blank after {line[indent:][:3]}: {line!r}"
            )
        if _margin(line) < indent or (index < middle and _margin(line) > indent):
            raise refuse(index, "inconsistent leading whitespace", line)
    source = "\n".join(line[indent + 4 :] for line in lines[start:middle])
    want, options = [line[indent:] for line in lines[middle:end]], {}
    for word in " ".join(_DIRECTIVE.findall(source)).replace(",", " ").split():
        if word[0] not in "+-" or word[1:] not in OPTIONFLAGS_BY_NAME:
            raise refuse(start, "an invalid option", word, "doctest")
        options[OPTIONFLAGS_BY_NAME[word[1:]]] = word[0] == "+"
    if re.match(r" *(#.*)?$", source):
        if options:
            raise refuse(start - 1, "an option directive on a line with no example", source, "doctest")
        return None, end
    return Example(source, "\n".join(want), _expected_exception(want), start, outer_indent + indent, options), end


class DocTestParser:
    """Finds the examples in text."""

    def parse(self, string: str, name: str = "<string>") -> list[Any]:
        """Gives the text between the examples and the examples, by turns."""
        lines = string.expandtabs().split("\n")
        indent = min((_margin(line) for line in lines if line.strip()), default=0)
        lines = [line[indent:] for line in lines]
        pieces: list[Any] = []
        index = done = 0
        while index < len(lines):
            if not lines[index].lstrip(" ").startswith(">>>"):
                index += 1
                continue
            pieces.append("".join(line + "\n" for line in lines[done:index]))
            example, done = _read_example(lines, index, name, indent)
            pieces += [] if example is None else [example]
            index = done
        return [*pieces, "\n".join(lines[done:])]

    def get_examples(self, string: str, name: str = "<string>") -> list[Example]:
        return [piece for piece in self.parse(string, name) if isinstance(piece, Example)]

    def get_doctest(self, string: str, globs: Any, name: str, filename: Any, lineno: Any) -> DocTest:
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)
