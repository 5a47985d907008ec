"""Sets logging up from a dictionary."""

import importlib
import logging
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DictConfigurator:
    """Builds what a dictionary describes."""

    def __init__(self, config: Any) -> None:
        self.config = config
        self._built: dict[tuple[str, str], Any] = {}

    def resolve(self, name: str) -> Any:
        """Gives the object with a dotted name, importing modules on the way."""
        path, *attributes = name.split(".")
        try:
            found = importlib.import_module(path)
            for attribute in attributes:
                path += "." + attribute
                found = getattr(found, attribute) if hasattr(found, attribute) else importlib.import_module(path)
        except ImportError as error:
            raise ValueError(f"Cannot resolve {name!r}: {error}") from error
        return found

    def convert(self, value: Any) -> Any:
        """Replaces each `ext://` and `cfg://` reference in a value."""
        if isinstance(value, dict):
            return {key: self.convert(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.convert, value))
        if not isinstance(value, str) or not value.startswith(("ext://", "cfg://")):
            return value
        if value.startswith("ext://"):
            return self.resolve(value[6:])
        steps = re.findall(r"[^.\[\]]+", value[6:])
        if len(steps) == 2 and steps[0] == "handlers":
            return self._get("handler", steps[1])
        found = self.config
        for step in steps:
            found = found[int(step) if step.isdigit() and step not in found else step]
        return self.convert(found)

    def _make(self, factory: Any, options: dict[str, Any]) -> Any:
        attributes = options.pop(".", {})
        made = (self.resolve(factory) if isinstance(factory, str) else factory)(**options)
        for name, value in attributes.items():
            setattr(made, name, value)
        return made

    def _get(self, kind: str, name: str) -> Any:
        """Gives a formatter, a filter or a handler, building it on first use."""
        if (kind, name) not in self._built:
            try:
                self._built[kind, name] = getattr(self, "_build_" + kind)(self.convert(self.config[kind + "s"][name]))
            except Exception as error:
                raise ValueError(f"Unable to configure {kind} {name!r}") from error
        return self._built[kind, name]

    def _build_formatter(self, options: dict[str, Any]) -> Any:
        if "()" in options:
            try:
                return self._make(options["()"], {key: options[key] for key in options if key != "()"})
            except TypeError:
                if "format" not in options:
                    raise
                options["fmt"] = options.pop("format")
                return self._make(options.pop("()"), options)
        factory = self.resolve(options.get("class") or "logging.Formatter")
        extras = {key: options[key] for key in ("validate", "defaults") if key in options}
        return factory(options.get("format"), options.get("datefmt"), options.get("style", "%"), **extras)

    def _build_filter(self, options: dict[str, Any]) -> Any:
        return self._make(options.pop("()", logging.Filter), options)

    def _build_handler(self, options: dict[str, Any]) -> Any:
        formatter = options.pop("formatter", None)
        common = {key: options.pop(key, None) for key in ("level", "filters")}
        if isinstance(options.get("target"), str) and "class" in options:
            options["target"] = self._get("handler", options["target"])
        if isinstance(options.get("flushLevel"), str):
            options["flushLevel"] = logging.getLevelNamesMapping()[options["flushLevel"]]
        handler = self._make(options.pop("()", None) or options.pop("class"), options)
        if formatter:
            handler.setFormatter(self._get("formatter", formatter))
        self._set_level_and_filters(handler, common)
        return handler

    def _set_level_and_filters(self, target: Any, options: dict[str, Any]) -> None:
        if options.get("level") is not None:
            target.setLevel(options["level"])
        for each in options.get("filters") or ():
            target.addFilter(self._get("filter", each) if isinstance(each, str) else each)

    def _set_up_logger(self, name: str, options: dict[str, Any], is_incremental: bool) -> None:
        logger = logging.getLogger(name)
        try:
            self._set_level_and_filters(logger, {"level": options.get("level")} if is_incremental else options)
            if not is_incremental:
                logger.handlers = [self._get("handler", handler) for handler in options.get("handlers", ())]
        except Exception as error:
            raise ValueError(f"Unable to configure {f'logger {name!r}' if name else 'root logger'}") from error
        logger.disabled = False
        if options.get("propagate") is not None:
            logger.propagate = options["propagate"]

    def _retire_others(self, named: list[str]) -> None:
        """Resets the loggers below the named ones, and disables the rest if that is asked for."""
        prefixes = tuple(name + "." for name in named)
        for name, logger in list(logging.root.manager.loggerDict.items()):
            if name in named or not isinstance(logger, logging.Logger):
                continue
            if name.startswith(prefixes):
                logger.handlers, logger.propagate = [], True
                logger.setLevel(logging.NOTSET)
            else:
                logger.disabled = self.config.get("disable_existing_loggers", True)

    def configure(self) -> None:
        config = self.config
        if "version" not in config:
            raise ValueError("dictionary doesn't specify a version")
        if config["version"] != 1:
            raise ValueError(f"Unsupported version: {config['version']}")
        is_incremental, loggers = config.get("incremental", False), dict(config.get("loggers", {}))
        if not is_incremental:
            logging.shutdown()
            self._retire_others(list(loggers))
            for kind in "formatter", "filter":
                for name in config.get(kind + "s", ()):
                    self._get(kind, name)
        for name, options in config.get("handlers", {}).items():
            if not is_incremental:
                self._get("handler", name).name = name
            elif (handler := logging.getHandlerByName(name)) is None:
                raise ValueError(f"No handler found with name {name!r}")
            else:
                self._set_level_and_filters(handler, {"level": options.get("level")})
        if config.get("root"):
            loggers[""] = config["root"]
        for name, options in loggers.items():
            self._set_up_logger(name, self.convert(options), is_incremental)


dictConfigClass = DictConfigurator


def dictConfig(config: Any) -> None:
    """Sets up the formatters, filters, handlers and loggers that a dictionary describes."""
    dictConfigClass(config).configure()
