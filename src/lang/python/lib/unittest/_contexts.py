"""The `with` blocks that expect an exception, a warning or a log record."""

import re
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, Self

__unittest = True


class _Expectation:
    """An assertion about a block, or about a call if it is given something to call."""

    _base: type
    _wanted: str

    def __init__(self, case: Any, expected: Any, pattern: Any = None) -> None:
        self.test_case, self.expected = case, expected
        self.expected_regex = None if pattern is None else re.compile(pattern)
        self.msg = self.obj_name = None

    def _is_valid(self, kinds: Any) -> bool:
        if isinstance(kinds, tuple):
            return all(map(self._is_valid, kinds))
        return isinstance(kinds, type) and issubclass(kinds, self._base)

    def use(self: Any, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not self._is_valid(self.expected):
            raise TypeError(f"{method}() arg 1 must be {self._wanted}")
        if not args:
            self.msg = kwargs.pop("msg", None)
            if kwargs:
                raise TypeError(f"{next(iter(kwargs))!r} is an invalid keyword argument for this function")
            return self
        self.obj_name = getattr(args[0], "__name__", None) or str(args[0])
        with self:
            args[0](*args[1:], **kwargs)

    def _fail_as_absent(self, verb: str) -> NoReturn:
        culprit = f" by {self.obj_name}" if self.obj_name else ""
        name = getattr(self.expected, "__name__", self.expected)
        raise self.test_case._failure(self.msg, f"{name} not {verb}{culprit}")

    def _matches(self, value: object) -> bool:
        return self.expected_regex is None or self.expected_regex.search(str(value)) is not None

    def _fail_as_different(self: Any, value: object) -> NoReturn:
        raise self.test_case._failure(self.msg, f'"{self.expected_regex.pattern}" does not match "{value}"')


class Raises(_Expectation):
    _base, _wanted = BaseException, "an exception type or tuple of exception types"
    __class_getitem__: Any = classmethod(type(list[int]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            self._fail_as_absent("raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if not self._matches(error):
            self._fail_as_different(error)
        return True


class Warns(_Expectation):
    _base, _wanted = Warning, "a warning type or tuple of warning types"

    def __enter__(self) -> Self:
        self._catcher = warnings.catch_warnings(record=True)
        self.warnings = self._catcher.__enter__()
        for category in self.expected if isinstance(self.expected, tuple) else (self.expected,):
            warnings.simplefilter("always", category)
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._catcher.__exit__(kind, error, traceback)
        if kind is not None:
            return
        candidates = [each for each in self.warnings if isinstance(each.message, self.expected)]
        for each in candidates:
            if self._matches(each.message):
                self.warning, self.filename, self.lineno = each.message, each.filename, each.lineno
                return
        if candidates:
            self._fail_as_different(candidates[0].message)
        self._fail_as_absent("triggered")


class Logs:
    """Takes over a logger. What it gives to `as` has the `records` and their `output`."""

    def __init__(self, case: Any, logger: Any, level: Any, expects_any: bool) -> None:
        import logging

        self._case, self._expects_any = case, expects_any
        self._logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self._handler: Any = logging.Handler(level or logging.INFO)
        self._handler.setFormatter(logging.Formatter(logging.BASIC_FORMAT))
        setattr(self._handler, "emit", self._keep)
        self._level_name = logging.getLevelName(self._handler.level)
        self.records: list[Any] = []
        self.output: list[str] = []

    def _keep(self, record: Any) -> None:
        self.records.append(record)
        self.output.append(self._handler.format(record))

    def __enter__(self) -> Self | None:
        logger = self._logger
        self._saved = logger.handlers, logger.propagate, logger.level
        logger.handlers, logger.propagate = [self._handler], False
        logger.setLevel(self._handler.level)
        return self if self._expects_any else None

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        logger = self._logger
        logger.handlers, logger.propagate, level = self._saved
        logger.setLevel(level)
        if kind is None and self._expects_any and not self.records:
            raise self._case._failure(None, f"no logs of level {self._level_name} or higher triggered on {logger.name}")
        if kind is None and not self._expects_any and self.records:
            raise self._case._failure(None, f"Unexpected logs found: {self.output!r}")
