"""What arguments do when they are met. Programs use the private classes by name, so those have CPython's names."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = "Action ArgumentError ArgumentTypeError BooleanOptionalAction FileType Namespace ONE_OR_MORE".split()
__all__ += "OPTIONAL PARSER REMAINDER SUPPRESS ZERO_OR_MORE _AppendAction _AppendConstAction _CountAction".split()
__all__ += "_ExtendAction _HelpAction _StoreAction _StoreConstAction _StoreFalseAction _StoreTrueAction".split()
__all__ += ["_SubParsersAction", "_VersionAction"]
__name__ = "argparse"

SUPPRESS, OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "==SUPPRESS==", "?", "*", "+", "A...", "..."
# Where a subcommand leaves the words that it did not know.
LEFT_OVER = "_unrecognized_args"


def spell(holder: object, fields: Any) -> str:
    """Gives the `repr` of an object from its names and values."""
    shown = [f"{name}={value!r}" for name, value in fields if name.isidentifier()]
    odd = {name: value for name, value in fields if not name.isidentifier()}
    return f"{type(holder).__name__}({', '.join(shown + ([f'**{odd!r}'] if odd else []))})"


def name_of(action: Any) -> str | None:
    """Gives what messages call an argument."""
    if action is None:
        return None
    if action.option_strings:
        return "/".join(action.option_strings)
    if isinstance(action.metavar, tuple):
        is_repeated = len(action.metavar) == 2 and action.nargs in (ZERO_OR_MORE, ONE_OR_MORE)
        return "{}[, {}]".format(*action.metavar) if is_repeated else ", ".join(action.metavar)
    for name in action.metavar, action.dest:
        if name not in (None, SUPPRESS):
            return name
    return f"{{{','.join(map(str, action.choices))}}}" if action.choices else None


class Namespace:
    """The values of the arguments, as attributes."""

    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return spell(self, vars(self).items())

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)


class ArgumentError(Exception):
    """An argument was declared or given wrongly."""

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = name_of(argument), message

    def __str__(self) -> str:
        return str(self.message) if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    """What a `type` function raises to have its own message shown."""


class Action:
    """A declared argument. It is called with the values that are given for it."""

    container: Any

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const = option_strings, dest, nargs, const
        self.default, self.type, self.choices, self.required = default, type, choices, required
        self.help, self.metavar, self.deprecated = help, metavar, deprecated

    def __repr__(self) -> str:
        names = "option_strings dest nargs const default type choices required help metavar deprecated"
        return spell(self, [(name, getattr(self, name)) for name in names.split()])

    def format_usage(self) -> str:
        """Gives how the usage line shows an option that takes no value."""
        return self.option_strings[0]

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        raise NotImplementedError(".__call__() not defined")

    def _check_takes_values(self, problem: str) -> None:
        if self.nargs == 0:
            raise ValueError(problem)
        if self.const is not None and self.nargs != OPTIONAL:
            raise ValueError("nargs must be '?' to supply const")

    def _extend(self, namespace: Any, values: Any) -> None:
        """Adds to a copy of the stored list, which may be the default."""
        items = getattr(namespace, self.dest, None)
        if items is None or type(items) is list:
            items = [*(items or ()), *values]
        else:
            from copy import copy

            items = copy(items)
            for value in values:
                items.append(value)
        setattr(namespace, self.dest, items)


class _StoreAction(Action):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._check_takes_values(
            "nargs for store actions must be != 0; if you have nothing to store, "
            "actions such as store true or store const may be more appropriate"
        )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, values)


class _AppendAction(Action):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._check_takes_values(
            "nargs for append actions must be != 0; if arg strings are not supplying the value to append, "
            "the append const action may be more appropriate"
        )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        self._extend(namespace, (values,))


class _ExtendAction(_AppendAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        self._extend(namespace, values)


class _Flag(Action):
    """An option that takes no value."""

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        const: Any = None,
        default: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        Action.__init__(self, option_strings, dest, 0, const, default, None, None, required, help, metavar, deprecated)


class _StoreConstAction(_Flag):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, self.const)


class _StoreTrueAction(_StoreConstAction):
    def __init__(self, option_strings: list[str], dest: str, default: Any = False, **options: Any) -> None:
        super().__init__(option_strings, dest, True, default, **options)


class _StoreFalseAction(_StoreConstAction):
    def __init__(self, option_strings: list[str], dest: str, default: Any = True, **options: Any) -> None:
        super().__init__(option_strings, dest, False, default, **options)


class _AppendConstAction(_Flag):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        self._extend(namespace, (self.const,))


class _CountAction(_Flag):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class BooleanOptionalAction(_Flag):
    """A pair of options, `--name` and `--no-name`."""

    def __init__(self, option_strings: list[str], dest: str, default: Any = None, **options: Any) -> None:
        spellings = []
        for option in option_strings:
            if option.startswith("--no-"):
                raise ValueError(f"invalid option name {option!r} for BooleanOptionalAction")
            spellings += [option, "--no-" + option[2:]] if option.startswith("--") else [option]
        super().__init__(spellings, dest, None, default, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, not option_string.startswith("--no-"))

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _HelpAction(_Flag):
    def __init__(self, option_strings: list[str], dest: str = SUPPRESS, default: Any = SUPPRESS, **rest: Any) -> None:
        super().__init__(option_strings, dest, None, default, **rest)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(_Flag):
    def __init__(
        self,
        option_strings: list[str],
        version: Any = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        help = "show program's version number and exit" if help is None else help
        super().__init__(option_strings, dest, None, default, False, help, None, deprecated)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        formatter = parser._get_formatter()
        formatter.add_text(parser.version if self.version is None else self.version)
        parser._print_message(formatter.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    """Hands the rest of the command line to the parser of a subcommand."""

    def __init__(
        self,
        option_strings: list[str],
        prog: str,
        parser_class: Any,
        dest: str = SUPPRESS,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
    ) -> None:
        self._prog_prefix, self._parser_class = prog, parser_class
        self._name_parser_map: dict[str, Any] = {}
        self._choices_actions: list[Action] = []
        self._deprecated: set[str] = set()
        super().__init__(option_strings, dest, PARSER, None, None, None, self._name_parser_map, required, help, metavar)

    def _get_subactions(self) -> list[Action]:
        return self._choices_actions

    def add_parser(self, name: str, *, deprecated: bool = False, aliases: Any = (), **kwargs: Any) -> Any:
        """Declares a subcommand, and gives its parser."""
        names = [name, *aliases]
        for each in names:
            if each in self.choices:
                raise ValueError(f"conflicting subparser{'' if each is name else ' alias'}: {each}")
        if kwargs.get("prog") is None:
            kwargs["prog"] = f"{self._prog_prefix} {name}"
        if "help" in kwargs:
            label = f"{name} ({', '.join(names[1:])})" if names[1:] else name
            self._choices_actions.append(Action([], name, help=kwargs.pop("help"), metavar=label))
        parser = self._parser_class(**kwargs)
        for each in names:
            self._name_parser_map[each] = parser
        if deprecated:
            self._deprecated.update(names)
        return parser

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        name = values[0]
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, name)
        if name in self._deprecated:
            parser._warning(f"command '{name}' is deprecated")
        found, unknown = self._name_parser_map[name].parse_known_args(values[1:], None)
        for key, value in vars(found).items():
            setattr(namespace, key, value)
        if unknown:
            setattr(namespace, LEFT_OVER, getattr(namespace, LEFT_OVER, []) + unknown)


class FileType:
    """A `type` that opens a file, or gives a standard stream for `-`."""

    def __init__(self, mode: str = "r", bufsize: int = -1, encoding: Any = None, errors: Any = None) -> None:
        self._mode, self._bufsize, self._encoding, self._errors = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> Any:
        if string == "-":
            stream = sys.stdin if "r" in self._mode else sys.stdout
            return stream.buffer if "b" in self._mode else stream
        try:
            return open(string, self._mode, self._bufsize, self._encoding, self._errors)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{string}': {error}")

    def __repr__(self) -> str:
        shown = [repr(value) for value in (self._mode, self._bufsize) if value != -1]
        named = ("encoding", self._encoding), ("errors", self._errors)
        shown += [f"{name}={value!r}" for name, value in named if value is not None]
        return f"{type(self).__name__}({', '.join(shown)})"


STANDARD_ACTIONS = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
    "parsers": _SubParsersAction,
    "extend": _ExtendAction,
}
