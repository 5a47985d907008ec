"""One pass over a command line: which words belong to which argument."""

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ANY = 1 << 40
# The least and the most words that each `nargs` takes.
ARITIES = {
    None: (1, 1),
    OPTIONAL: (0, 1),
    ZERO_OR_MORE: (0, _ANY),
    ONE_OR_MORE: (1, _ANY),
    PARSER: (1, _ANY),
    REMAINDER: (0, _ANY),
    SUPPRESS: (0, 0),
}
_SHORTAGES = {None: "one argument", ONE_OR_MORE: "at least one argument", PARSER: "A... arguments"}


def _arity(action: Action) -> tuple[int, int]:
    return ARITIES.get(action.nargs) or (action.nargs, action.nargs)


def is_negative_number(word: str) -> bool:
    return word[0] == "-" and word[1:3].removeprefix(".")[:1].isdecimal()


class Reading:
    """The state of a pass. `meanings` has None for a plain word, and else the options that the word may stand for.

    A candidate is `(action, spelling, what joins it to an attached value, that value)`.
    """

    def __init__(self, parser: Any, words: list[str], namespace: Any) -> None:
        self.parser, self.words, self.namespace = parser, words, namespace
        self.options: dict[str, Action] = parser._option_string_actions
        self.positionals: list[Action] = [action for action in parser._actions if not action.option_strings]
        self.dashes = words.index("--") if "--" in words else len(words)
        self.meanings = [self.interpret(word) if index < self.dashes else None for index, word in enumerate(words)]
        self.unknown: list[int] = []
        self.taken: set[Action] = set()
        self.given: set[Action] = set()
        self.warned: set[str] = set()

    def interpret(self, word: str) -> Any:
        parser, options = self.parser, self.options
        if not word or word[0] not in parser.prefix_chars:
            return None
        if word in options:
            return [(options[word], word, None, None)]
        if len(word) == 1:
            return None
        start, equals, rest = word.partition("=")
        joint, value = ("=", rest) if equals else (None, None)
        if equals and start in options:
            return [(options[start], start, joint, value)]
        short = None if word[1] in parser.prefix_chars else word[:2]
        candidates = [
            (action, option, "", word[2:]) if option == short else (action, option, joint, value)
            for option, action in options.items()
            if option == short or (parser.allow_abbrev and option.startswith(start))
        ]
        if not candidates and (" " in word or (is_negative_number(word) and not parser._has_numeric_options)):
            return None
        return candidates

    def take(self, action: Action, words: list[str], option: str | None = None) -> None:
        values = self.parser._get_values(action, words)
        self.taken.add(action)
        if option is not None or words:
            self.given.add(action)
            if action.deprecated and (option or action.dest) not in self.warned:
                self.warned.add(option or action.dest)
                self.parser._warning(f"{'option' if option else 'argument'} '{option or action.dest}' is deprecated")
            for group in self.parser._mutually_exclusive_groups:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {name_of(rival)}")
        if values is not SUPPRESS:
            action(self.parser, self.namespace, values, option)

    def option_values(self, action: Action, start: int) -> list[str]:
        least, most = _arity(action)
        end, limit = start, min(start + most, self.dashes)
        # A fixed number of words is taken whatever they look like.
        while end < limit and (self.meanings[end] is None or isinstance(action.nargs, int)):
            end += 1
        if end - start < least:
            raise ArgumentError(
                action, f"expected {_SHORTAGES.get(action.nargs, f'{least} argument' + 's' * (least > 1))}"
            )
        return self.words[start : limit if action.nargs in (PARSER, REMAINDER) else end]

    def read_option(self, index: int) -> int:
        """Takes an option, or a cluster such as `-xvf`, with its values, and gives the index of the next word."""
        candidates, prefixes = self.meanings[index], self.parser.prefix_chars
        if not candidates:
            self.unknown.append(index)
            return index + 1
        if len(candidates) > 1:
            spellings = ", ".join(candidate[1] for candidate in candidates)
            raise ArgumentError(None, f"ambiguous option: {self.words[index]} could match {spellings}")
        action, option, joint, value = candidates[0]
        found: list[Any] = []
        while value is not None and _arity(action)[1] == 0:
            if joint or not value or option[1] in prefixes or value[0] in prefixes:
                raise ArgumentError(action, f"ignored explicit argument {value!r}")
            found.append((action, [], option))
            option = option[0] + value[0]
            if option not in self.options:
                self.words[index] = option + value[1:]
                self.unknown.append(index)
                break
            action, joint = self.options[option], "=" if value[1:2] == "=" else ""
            value = value[2:] if joint else value[1:] or None
        else:
            if value is not None and _arity(action)[0] > 1:
                raise ArgumentError(action, f"expected {action.nargs} arguments")
            values = self.option_values(action, index + 1) if value is None else [value]
            found.append((action, values, option))
            index += len(values) if value is None else 0
        for action, values, option in found:
            self.take(action, values, option)
        return index + 1

    def next_option(self, index: int) -> int:
        while index < len(self.words) and self.meanings[index] is None:
            index += 1
        return index

    def read_positionals(self, index: int) -> int:
        """Shares the words up to the next option among as many positionals as they satisfy, the first ones greedily."""
        words, end = self.words, self.next_option(index)
        spare = end - index - (index <= self.dashes < end)
        served = []
        for action in self.positionals:
            if _arity(action)[0] > spare:
                break
            spare -= _arity(action)[0]
            served.append(action)
        for position, action in enumerate(served):
            least, most = _arity(action)
            count = min(most, least + spare)
            spare -= count - least
            owed = sum(_arity(later)[0] for later in served[position + 1 :])
            if action.nargs in (PARSER, REMAINDER) and not owed:
                stop = end = len(words)
            elif index == end < len(words) and not any(later.nargs == REMAINDER for later in served[position:]):
                # An argument that may be empty waits for the words after the option.
                break
            else:
                stop = index + count + (index <= self.dashes <= index + count and self.dashes < end)
            values = words[index:stop]
            if index <= self.dashes < stop and action.nargs != REMAINDER:
                if action.nargs != PARSER or self.dashes == index:
                    del values[self.dashes - index]
            del self.positionals[0]
            self.take(action, values)
            index = stop
        return index

    def run(self, intermixed: bool) -> list[str]:
        """Calls the action of each argument, and gives the words that belong to none."""
        index, words = 0, self.words
        postponed: list[int] = []
        while index < len(words):
            if self.meanings[index] is not None:
                index = self.read_option(index)
                continue
            if not intermixed:
                index = self.read_positionals(index)
            end = self.next_option(index)
            self.unknown += range(index, end)
            postponed += range(index, end)
            index = end
        if intermixed:
            self.words, self.meanings = [words[each] for each in postponed], [None] * len(postponed)
            self.dashes = postponed.index(self.dashes) if self.dashes in postponed else len(postponed)
            used = set(postponed[: self.read_positionals(0)])
            self.unknown = [each for each in self.unknown if each not in used]
        else:
            self.read_positionals(index)
        self.finish()
        return [words[each] for each in self.unknown]

    def finish(self) -> None:
        """Checks that nothing is missing, and converts the defaults that were given as text."""
        missing = []
        for action in self.parser._actions:
            if action in self.taken:
                continue
            if action.required:
                missing.append(str(name_of(action)))
            elif isinstance(action.default, str) and getattr(self.namespace, action.dest, None) is action.default:
                setattr(self.namespace, action.dest, self.parser._get_value(action, action.default))
        if missing:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for group in self.parser._mutually_exclusive_groups:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = " ".join(str(name_of(each)) for each in group._group_actions if each.help != SUPPRESS)
                raise ArgumentError(None, f"one of the arguments {names} is required")
