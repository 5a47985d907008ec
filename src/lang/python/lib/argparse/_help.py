"""Laying out usage and help. Programs override the private methods, so those have CPython's names."""

import re
import shutil
import textwrap

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__name__ = "argparse"

_BLANKS = re.compile(r"\s+", re.ASCII)
_SHAPES = {None: "%s", OPTIONAL: "[%s]", ONE_OR_MORE: "%s [%s ...]", PARSER: "%s ...", REMAINDER: "...", SUPPRESS: ""}


def _pack(parts: list[str], room: int) -> list[str]:
    """Joins parts into lines of at most `room` characters, without splitting one."""
    lines: list[str] = []
    for part in parts:
        if lines and len(lines[-1]) + 1 + len(part) <= room:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines


class HelpFormatter:
    """Collects the pieces of a help text, and lays them out once the widest argument is known."""

    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: Any = None, color: bool = True
    ) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._width = shutil.get_terminal_size().columns - 2 if width is None else width
        self._max_help_position = min(max_help_position, max(self._width - 20, 2 * indent_increment))
        self._current_indent = self._action_max_length = 0
        # The heading and the pieces of each section that is open. A piece is its indent, a function and its arguments.
        self._sections: list[tuple[Any, list[Any]]] = [(None, [])]

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _add_item(self, function: Callable[..., str], args: Any) -> None:
        self._sections[-1][1].append((self._current_indent, function, args))

    def _render(self, pieces: list[Any]) -> str:
        outer, text = self._current_indent, ""
        for self._current_indent, function, args in pieces:
            text += function(*args) or ""
        self._current_indent = outer
        return text

    def _format_section(self, heading: Any, pieces: list[Any]) -> str:
        body = self._render(pieces)
        title = "" if heading in (None, SUPPRESS) else f"{' ' * self._current_indent}{heading}:\n"
        return body and f"\n{title}{body}\n"

    def start_section(self, heading: Any) -> None:
        section: Any = (heading, [])
        self._add_item(self._format_section, section)
        self._sections.append(section)
        self._indent()

    def end_section(self) -> None:
        self._sections.pop()
        self._dedent()

    def add_text(self, text: Any) -> None:
        if text not in (None, SUPPRESS):
            self._add_item(self._format_text, (text,))

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        if usage != SUPPRESS:
            self._add_item(self._format_usage, (usage, actions, groups, prefix))

    def add_argument(self, action: Action) -> None:
        if action.help != SUPPRESS:
            self._measure(action)
            for inner in self._iter_indented_subactions(action):
                self._measure(inner)
            self._add_item(self._format_action, (action,))

    def add_arguments(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.add_argument(action)

    def _measure(self, action: Action) -> None:
        length = self._current_indent + len(self._format_action_invocation(action))
        self._action_max_length = max(self._action_max_length, length)

    def _iter_indented_subactions(self, action: Action) -> Iterator[Action]:
        self._indent()
        yield from getattr(action, "_get_subactions", tuple)()
        self._dedent()

    def format_help(self) -> str:
        text = re.sub(r"\n{3,}", "\n\n", self._render(self._sections[0][1]))
        return text and text.strip("\n") + "\n"

    def _usage_of(self, action: Action) -> str:
        if not action.option_strings:
            return self._format_args(action, self._get_default_metavar_for_positional(action))
        if action.nargs == 0:
            return action.format_usage()
        return f"{action.option_strings[0]} {self._format_args(action, self._get_default_metavar_for_optional(action))}"

    def _usage_parts(self, actions: Any, groups: Any) -> tuple[list[str], list[str]]:
        """Gives the parts for options, and those for positionals. A group goes with its positional, if it has one."""
        shown = [action for action in actions if action.help != SUPPRESS]
        clusters = {action: ([action], action.required) for action in shown}
        for group in groups:
            members = [action for action in group._group_actions if action in clusters]
            members.sort(key=lambda action: not action.option_strings)
            for member in members:
                del clusters[member]
            if members:
                clusters[members[0] if members[-1].option_strings else members[-1]] = members, group.required
        options: list[str] = []
        positionals: list[str] = []
        for action in filter(clusters.__contains__, shown):
            members, is_required = clusters[action]
            parts = [self._usage_of(member) for member in members]
            is_grouped = any(action in group._group_actions for group in groups)
            if is_grouped and not action.option_strings and parts[-1].startswith("["):
                parts[-1] = parts[-1][1:-1]
            parts[:-1] = [part + " |" for part in parts[:-1]]
            if (is_grouped or action.option_strings) and (len(parts) > 1 or not is_required):
                parts[0] = ("(" if is_required else "[") + parts[0]
                parts[-1] += ")" if is_required else "]"
            (options if action.option_strings else positionals).extend(filter(None, parts))
        return options, positionals

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        prefix, prog = "usage: " if prefix is None else prefix, str(self._prog)
        if usage is not None:
            return f"{prefix}{usage % {'prog': prog}}\n\n"
        options, positionals = self._usage_parts(actions, groups)
        line, width = " ".join(filter(None, [prog, *options, *positionals])), self._width - self._current_indent
        if len(prefix) + len(line) <= width or not options + positionals:
            return f"{prefix}{line}\n\n"
        is_beside = len(prefix) + len(prog) <= 0.75 * width
        indent = len(prefix) + (len(prog) + 1 if is_beside else 0)
        lines = _pack(options, width - indent) + _pack(positionals, width - indent)
        if not is_beside and len(_pack(options + positionals, width - indent)) == 1:
            lines = [" ".join(lines)]
        margin = "\n" + " " * indent
        return f"{prefix}{prog}{' ' if is_beside else margin}{margin.join(lines)}\n\n"

    def _format_text(self, text: str) -> str:
        if "%(prog)" in text:
            text %= {"prog": self._prog}
        return self._fill_text(text, max(self._width - self._current_indent, 11), " " * self._current_indent) + "\n\n"

    def _format_action(self, action: Action) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        lines = [" " * self._current_indent + self._format_action_invocation(action)]
        help = self._expand_help(action) if action.help and action.help.strip() else ""
        described = self._split_lines(help, max(self._width - column, 11)) if help else []
        if action.help and len(lines[0]) + 2 <= column:
            lines[0] = lines[0].ljust(column) + "".join(described[:1])
            described = described[1:]
        lines += [" " * column + line for line in described]
        return "\n".join(lines) + "\n" + "".join(map(self._format_action, self._iter_indented_subactions(action)))

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return " ".join(self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1))
        spellings = ", ".join(action.option_strings)
        if action.nargs == 0:
            return spellings
        return f"{spellings} {self._format_args(action, self._get_default_metavar_for_optional(action))}"

    def _metavar_formatter(self, action: Action, default_metavar: Any) -> Callable[[int], tuple[Any, ...]]:
        name = action.metavar
        if name is None:
            name = default_metavar if action.choices is None else f"{{{','.join(map(str, action.choices))}}}"
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Action, default_metavar: Any) -> str:
        names = self._metavar_formatter(action, default_metavar)
        if action.nargs == ZERO_OR_MORE:
            return ("[%s [%s ...]]" if len(names(1)) == 2 else "[%s ...]") % names(1)
        shape = _SHAPES[action.nargs] if action.nargs in _SHAPES else " ".join(["%s"] * action.nargs)
        return shape % names(shape.count("%")) if action.nargs not in (REMAINDER, SUPPRESS) else shape

    def _expand_help(self, action: Action) -> str:
        help = self._get_help_string(action)
        if "%" not in help:
            return help
        fields = {
            key: getattr(value, "__name__", value) for key, value in vars(action).items() if value is not SUPPRESS
        }
        if action.choices is not None:
            fields["choices"] = ", ".join(map(str, action.choices))
        return help % (fields | {"prog": self._prog})

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(_BLANKS.sub(" ", text).strip(), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return textwrap.fill(_BLANKS.sub(" ", text).strip(), width, initial_indent=indent, subsequent_indent=indent)

    def _get_help_string(self, action: Action) -> str:
        return action.help

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    """Keeps the lines of descriptions as they were written."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join(indent + line for line in text.splitlines(keepends=True))


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Keeps the lines of all help as they were written."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds its default to the help of each argument that may be left out."""

    def _get_help_string(self, action: Action) -> str:
        help = action.help or ""
        has_default = action.default is not SUPPRESS and not action.required and "%(default)" not in help
        is_optional = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        return help + " (default: %(default)s)" if has_default and is_optional else help


class MetavarTypeHelpFormatter(HelpFormatter):
    """Shows each value by the name of its `type`."""

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
