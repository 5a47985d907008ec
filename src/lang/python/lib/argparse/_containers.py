"""Declaring arguments, in a parser or in one of its groups."""

from ._actions import OPTIONAL, REMAINDER, STANDARD_ACTIONS, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError, FileType
from ._reading import ARITIES, is_negative_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "argparse"


class _ActionsContainer:
    """What parsers and groups share. A group uses the very tables of its parser."""

    _parser: Any
    _actions: list[Action]
    _option_string_actions: dict[str, Action]
    _registries: dict[str, dict[Any, Any]]
    _defaults: dict[str, Any]
    _action_groups: list[Any]
    _mutually_exclusive_groups: list[_MutuallyExclusiveGroup]

    def __init__(self, description: Any, prefix_chars: str, argument_default: Any, conflict_handler: str) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.description, self.prefix_chars = description, prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self._action_groups = []

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        """Gives a name to an `action` or a `type`."""
        self._registries.setdefault(registry_name, {})[value] = object

    def _registry_get(self, registry_name: str, value: Any, default: Any = None) -> Any:
        return self._registries[registry_name].get(value, default)

    def _action_class(self, name: Any) -> Any:
        found = self._registries["action"].get(name) or STANDARD_ACTIONS.get(name, name)
        if not callable(found):
            raise ValueError(f"unknown action {found!r}")
        return found

    def set_defaults(self, **kwargs: Any) -> None:
        """Sets the defaults of arguments, or values that no argument gives."""
        self._defaults.update(kwargs)
        for action in self._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        declared = (action.default for action in self._actions if action.dest == dest and action.default is not None)
        return next(declared, self._defaults.get(dest))

    def _describe_positional(self, names: tuple[str, ...], options: dict[str, Any]) -> None:
        if names and "dest" in options:
            raise TypeError("dest supplied twice for positional argument, did you mean metavar?")
        if not names and "dest" not in options:
            raise TypeError("add_argument() missing 1 required positional argument: 'dest'")
        if "required" in options:
            raise TypeError("'required' is an invalid argument for positionals")
        if options.get("nargs") == 0:
            raise ValueError("nargs for positionals must be != 0")
        if options.get("nargs") not in (OPTIONAL, ZERO_OR_MORE, REMAINDER, SUPPRESS):
            options["required"] = True
        if names:
            options["dest"] = names[0]
        options["option_strings"] = []

    def _describe_option(self, names: tuple[str, ...], options: dict[str, Any]) -> None:
        prefixes, long = self.prefix_chars, None
        for name in names:
            if name[0] not in prefixes:
                raise ValueError(f"invalid option string {name!r}: must start with a character {prefixes!r}")
            if long is None and len(name) > 1 and name[1] in prefixes:
                long = name
        if options.get("dest") is None:
            options["dest"] = (long or names[0]).lstrip(prefixes).replace("-", "_")
            if not options["dest"]:
                raise TypeError(f"dest= is required for options like {names[-1]!r}")
        options["option_strings"] = list(names)

    def add_argument(self, *args: str, **kwargs: Any) -> Action:
        """Declares a positional argument by its name, or an option by its spellings."""
        if not args or (len(args) == 1 and args[0][0] not in self.prefix_chars):
            self._describe_positional(args, kwargs)
        else:
            self._describe_option(args, kwargs)
        if "default" not in kwargs:
            if kwargs["dest"] in self._defaults:
                kwargs["default"] = self._defaults[kwargs["dest"]]
            elif self.argument_default is not None:
                kwargs["default"] = self.argument_default
        kind = kwargs.pop("action", None)
        action = self._action_class(kind)(**kwargs)
        if action.nargs == 0 and not action.option_strings:
            raise ValueError(f"action {kind!r} is not valid for positional arguments")
        self._check(action)
        return self._add_action(action)

    def _check(self, action: Action) -> None:
        if action.type is not None and not callable(convert := self._registry_get("type", action.type, action.type)):
            raise TypeError(f"{convert!r} is not callable")
        if action.type is FileType:
            raise TypeError(f"{FileType!r} is a FileType class object, instance of it must be passed")
        if not isinstance(action.nargs, int) and action.nargs not in ARITIES:
            raise ValueError("invalid nargs value")
        if isinstance(action.metavar, tuple):
            try:
                self._parser._get_formatter()._format_args(action, None)
            except TypeError:
                raise ValueError("length of metavar tuple does not match nargs")
        if isinstance(action.help, str) and "%" in action.help:
            try:
                self._parser._get_formatter()._expand_help(action)
            except (KeyError, TypeError, ValueError) as error:
                raise ValueError("badly formed help string") from error

    def _settle_conflicts(self, action: Action, taken: list[str]) -> None:
        if self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        for option in taken:
            loser = self._option_string_actions.pop(option)
            loser.option_strings.remove(option)
            if not loser.option_strings:
                loser.container._remove_action(loser)

    def _add_action(self, action: Action) -> Action:
        options = self._option_string_actions
        if taken := [option for option in action.option_strings if option in options]:
            self._settle_conflicts(action, taken)
        for option in action.option_strings:
            options[option] = action
            if is_negative_number(option):
                self._parser._has_numeric_options = True
        self._actions.append(action)
        action.container = self
        return action

    def _remove_action(self, action: Action) -> None:
        self._actions.remove(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        """Starts a section of the help."""
        self._action_groups.append(_ArgumentGroup(self, *args, **kwargs))
        return self._action_groups[-1]

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        """Starts a set of arguments of which at most one may be given."""
        self._mutually_exclusive_groups.append(_MutuallyExclusiveGroup(self, **kwargs))
        return self._mutually_exclusive_groups[-1]


class _ArgumentGroup(_ActionsContainer):
    def __init__(self, container: Any, title: Any = None, description: Any = None, **kwargs: Any) -> None:
        super().__init__(
            description,
            kwargs.get("prefix_chars", container.prefix_chars),
            kwargs.get("argument_default", container.argument_default),
            kwargs.get("conflict_handler", container.conflict_handler),
        )
        self.title = title
        self._group_actions: list[Action] = []
        self._parser, self._registries, self._defaults = container._parser, container._registries, container._defaults
        self._actions, self._option_string_actions = container._actions, container._option_string_actions
        self._mutually_exclusive_groups = container._mutually_exclusive_groups

    def _add_action(self, action: Action) -> Action:
        self._group_actions.append(super()._add_action(action))
        return action

    def _remove_action(self, action: Action) -> None:
        for holder in self, *self._mutually_exclusive_groups:
            if action in holder._group_actions:
                holder._group_actions.remove(action)
        super()._remove_action(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        raise ValueError("argument groups cannot be nested")


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: Any, required: bool = False) -> None:
        super().__init__(container)
        self.required, self._container = required, container

    def _add_action(self, action: Action) -> Action:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        raise ValueError("mutually exclusive groups cannot be nested")
