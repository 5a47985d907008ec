"""`ArgumentParser`."""

import os
import sys

from ._actions import (
    LEFT_OVER,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    Namespace,
    spell,
)
from ._containers import _ActionsContainer
from ._reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__name__ = "argparse"


def _program_name() -> str:
    spec = getattr(sys.modules.get("__main__"), "__spec__", None)
    if spec is None:
        return os.path.basename(sys.argv[0])
    return f"{os.path.basename(sys.executable)} -m {spec.name.removesuffix('.__main__')}"


class ArgumentParser(_ActionsContainer):
    """The description of a command line."""

    _has_numeric_options = False

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Any = (),
        formatter_class: Any = None,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
        *,
        suggest_on_error: bool = False,
        color: bool = True,
    ) -> None:
        super().__init__(description, prefix_chars, argument_default, conflict_handler)
        self.prog = _program_name() if prog is None else prog
        self.usage, self.epilog, self._formatter_class = usage, epilog, formatter_class
        self.fromfile_prefix_chars, self.add_help, self.allow_abbrev = fromfile_prefix_chars, add_help, allow_abbrev
        self.exit_on_error, self.suggest_on_error, self.color = exit_on_error, suggest_on_error, color
        self._parser, self._registries, self._defaults = self, {"action": {}, "type": {}}, {}
        self._actions, self._option_string_actions, self._mutually_exclusive_groups = [], {}, []
        self._positionals = self.add_argument_group("positional arguments")
        self._optionals = self.add_argument_group("options")
        self._subparsers: Any = None
        if add_help:
            prefix = "-" if "-" in prefix_chars else prefix_chars[0]
            help = "show this help message and exit"
            self.add_argument(prefix + "h", prefix * 2 + "help", action="help", default=SUPPRESS, help=help)
        for parent in parents:
            self._inherit(parent)

    @property
    def formatter_class(self) -> Any:
        """What lays out the help. The standard one is loaded only when help is wanted."""
        if self._formatter_class is None:
            from ._help import HelpFormatter

            return HelpFormatter
        return self._formatter_class

    @formatter_class.setter
    def formatter_class(self, value: Any) -> None:
        self._formatter_class = value

    def __repr__(self) -> str:
        names = "prog usage description formatter_class conflict_handler add_help"
        return spell(self, [(name, getattr(self, name)) for name in names.split()])

    def _inherit(self, parent: ArgumentParser) -> None:
        if not isinstance(parent, ArgumentParser):
            raise TypeError("parents must be a list of ArgumentParser")
        sections = {group.title: group for group in self._action_groups}
        homes = {}
        for group in parent._action_groups:
            if group.title not in sections:
                options = {"conflict_handler": group.conflict_handler}
                sections[group.title] = self.add_argument_group(group.title, group.description, **options)
            homes.update(dict.fromkeys(group._group_actions, sections[group.title]))
        for group in parent._mutually_exclusive_groups:
            holder = self if group._container is parent else sections[group._container.title]
            twin = holder.add_mutually_exclusive_group(required=group.required)
            homes.update(dict.fromkeys(group._group_actions, twin))
        for action in parent._actions:
            homes.get(action, self)._add_action(action)
        self._defaults.update(parent._defaults)

    def _add_action(self, action: Action) -> Action:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _get_optional_actions(self) -> list[Action]:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list[Action]:
        return [action for action in self._actions if not action.option_strings]

    def add_subparsers(self, **kwargs: Any) -> Any:
        """Declares that a subcommand comes next. The result's `add_parser` declares each."""
        if self._subparsers is not None:
            raise ValueError("cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if "title" in kwargs or "description" in kwargs:
            title, description = kwargs.pop("title", "subcommands"), kwargs.pop("description", None)
            self._subparsers = self.add_argument_group(title, description)
        if kwargs.get("prog") is None:
            kwargs["prog"] = self.prog
            if positionals := self._get_positional_actions():
                formatter = self._get_formatter()
                formatter.add_usage(None, positionals, self._mutually_exclusive_groups, "")
                kwargs["prog"] = formatter.format_help().strip()
        kwargs.setdefault("parser_class", type(self))
        action = self._action_class(kwargs.pop("action", "parsers"))(option_strings=[], **kwargs)
        self._check(action)
        return self._subparsers._add_action(action)

    def _refuse_unknown(self, namespace: Any, unknown: list[str]) -> Any:
        if unknown:
            message = f"unrecognized arguments: {' '.join(unknown)}"
            if not self.exit_on_error:
                raise ArgumentError(None, message)
            self.error(message)
        return namespace

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Gives the values of a command line, by default the program's."""
        return self._refuse_unknown(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Gives the values of a command line, and the words that belong to no argument."""
        return self._parse(args, namespace, False)

    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Does what `parse_args` does, but lets options come between the words of a positional argument."""
        return self._refuse_unknown(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        for action in self._get_positional_actions():
            if action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        return self._parse(args, namespace, True)

    def _parse(self, args: Any, namespace: Any, intermixed: bool) -> tuple[Any, list[str]]:
        words = sys.argv[1:] if args is None else list(args)
        if namespace is None:
            namespace = Namespace()
        for action in self._actions:
            if action.default is not SUPPRESS and action.dest is not SUPPRESS and not hasattr(namespace, action.dest):
                setattr(namespace, action.dest, action.default)
        for name, value in self._defaults.items():
            if not hasattr(namespace, name):
                setattr(namespace, name, value)
        try:
            if self.fromfile_prefix_chars is not None:
                words = self._expand_files(words, self.fromfile_prefix_chars)
            unknown = Reading(self, words, namespace).run(intermixed)
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            self.error(str(error))
        if hasattr(namespace, LEFT_OVER):
            unknown += getattr(namespace, LEFT_OVER)
            delattr(namespace, LEFT_OVER)
        return namespace, unknown

    def _expand_files(self, words: list[str], marks: str) -> list[str]:
        expanded = []
        for word in words:
            if not word or word[0] not in marks:
                expanded.append(word)
                continue
            try:
                with open(word[1:], encoding="utf-8", errors="surrogateescape") as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error))
            inner = [each for line in lines for each in self.convert_arg_line_to_args(line)]
            expanded += self._expand_files(inner, marks)
        return expanded

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        """Splits a line of a file of arguments. By default each line is one word."""
        return [arg_line]

    def _get_values(self, action: Action, words: list[str]) -> Any:
        """Converts and checks the words of an argument, and gives them in the shape that its `nargs` promises."""
        nargs = action.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
        if not words and nargs == OPTIONAL:
            value = action.const if action.option_strings else action.default
            return self._get_value(action, value) if isinstance(value, str) and value is not SUPPRESS else value
        if not words and nargs == ZERO_OR_MORE and not action.option_strings and action.default is not None:
            return action.default
        values = [self._get_value(action, word) for word in words]
        if action.choices is not None and nargs != REMAINDER:
            for value in values[:1] if nargs == PARSER else values:
                self._check_value(action, value)
        return values[0] if nargs is None or nargs == OPTIONAL else values

    def _get_value(self, action: Action, word: str) -> Any:
        if action.type is None:
            return word
        try:
            return self._registry_get("type", action.type, action.type)(word)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error))
        except TypeError, ValueError:
            kind = getattr(action.type, "__name__", repr(action.type))
            raise ArgumentError(action, f"invalid {kind} value: {word!r}")

    def _check_value(self, action: Action, value: Any) -> None:
        choices = action.choices
        if choices is None or value in (list(choices) if isinstance(choices, str) else choices):
            return
        hint = ""
        if self.suggest_on_error and all(isinstance(each, str) for each in (value, *choices)):
            from difflib import get_close_matches

            hint = "".join(f", maybe you meant {near!r}?" for near in get_close_matches(value, choices, 1))
        listed = ", ".join(repr(str(choice)) for choice in choices)
        raise ArgumentError(action, f"invalid choice: {str(value)!r}{hint} (choose from {listed})")

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def format_usage(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter.format_help()

    def format_help(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        formatter.add_text(self.description)
        for group in self._action_groups:
            formatter.start_section(group.title)
            formatter.add_text(group.description)
            formatter.add_arguments(group._group_actions)
            formatter.end_section()
        formatter.add_text(self.epilog)
        return formatter.format_help()

    def print_usage(self, file: Any = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help(self, file: Any = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def _print_message(self, message: str | None, file: Any = None) -> None:
        try:
            if message:
                (file or sys.stderr).write(message)
        except AttributeError, OSError:
            pass

    def _warning(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        """Ends the program, after printing a message on standard error."""
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        """Prints the usage and a message on standard error, and ends the program with status 2."""
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
