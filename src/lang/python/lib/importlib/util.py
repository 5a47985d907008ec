"""Helpers for finding and making modules."""

import os
import sys

from . import _describe, _find, _resolve, import_module
from .machinery import SOURCE_SUFFIXES, ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ASK_THE_LOADER: Any = object()
_Module: Any = type(sys)


def resolve_name(name: str, package: str | None) -> str:
    """Gives the absolute name of a module."""
    if not name.startswith("."):
        return name
    if not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    return _resolve(name, package)


def find_spec(name: str, package: str | None = None) -> Any:
    """Gives the spec of a module, or None. It imports the module's package, but not the module."""
    name = resolve_name(name, package)
    if name in sys.modules:
        module = sys.modules[name]
        if module is not None and getattr(module, "__spec__", None) is None:
            raise ValueError(f"{name}.__spec__ is {'None' if hasattr(module, '__spec__') else 'not set'}")
        return getattr(module, "__spec__", None)
    parent = name.rpartition(".")[0]
    path = getattr(import_module(parent), "__path__", None) if parent else None
    if parent and path is None:
        message = f"__path__ attribute not found on {parent!r} while trying to find {name!r}"
        raise ModuleNotFoundError(message, name=name)
    return _find(name, path)


def module_from_spec(spec: Any) -> Any:
    """Makes a module that has not run yet."""
    module = spec.loader.create_module(spec) if hasattr(spec.loader, "create_module") else None
    if module is None:
        module = _Module(spec.name)
    _describe(module, spec, overwrite=False)
    return module


def _ask(loader: Any, question: str, name: str) -> Any:
    try:
        return getattr(loader, question)(name) if hasattr(loader, question) else None
    except ImportError:
        return None


def spec_from_loader(name: str, loader: Any, *, origin: Any = None, is_package: bool | None = None) -> Any:
    """Makes a spec, asking the loader for what is not given."""
    if is_package is None:
        is_package = bool(_ask(loader, "is_package", name))
    if origin is None and hasattr(loader, "get_filename"):
        return spec_from_file_location(name, loader=loader, submodule_search_locations=[] if is_package else None)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = _ASK_THE_LOADER
) -> Any:
    """Makes the spec of a module in a file, or gives None if no loader takes its ending."""
    origin = (_ask(loader, "get_filename", name) or "<unknown>") if location is None else os.path.abspath(location)
    if loader is None:
        if not origin.endswith(tuple(SOURCE_SUFFIXES)):
            return None
        loader = SourceFileLoader(name, origin)
    folders = submodule_search_locations
    if folders is _ASK_THE_LOADER:
        folders = [] if _ask(loader, "is_package", name) else None
    spec = ModuleSpec(name, loader, origin=origin)
    spec.has_location = True
    spec.submodule_search_locations = [os.path.dirname(origin)] if folders == [] else folders
    return spec


def decode_source(source_bytes: bytes) -> str:
    """Decodes source as its coding comment says, and makes each line end in a line feed."""
    import linecache

    return getattr(linecache, "_decode")(source_bytes).replace("\r\n", "\n").replace("\r", "\n")


def cache_from_source(path: Any, debug_override: Any = None, *, optimization: Any = None) -> str:
    """Raises NotImplementedError, since compiled modules are never written to files."""
    raise NotImplementedError("sys.implementation.cache_tag is None")


def source_from_cache(path: Any) -> str:
    """Raises NotImplementedError, as `cache_from_source` does."""
    return cache_from_source(path)


class _LazyModule(_Module):
    """A module that runs when one of its attributes is first read."""

    def __getattribute__(self, name: str) -> Any:
        namespace = _Module.__getattribute__(self, "__dict__")
        spec = namespace["__spec__"]
        if name == "__spec__":
            return spec
        self.__class__, before = spec.loader_state
        assigned = {key: value for key, value in namespace.items() if key not in before or before[key] is not value}
        spec.loader.exec_module(self)
        namespace.update(assigned)
        return getattr(self, name)


class LazyLoader:
    """Puts off running a module until it is used."""

    def __init__(self, loader: Any) -> None:
        if not hasattr(loader, "exec_module"):
            raise TypeError("loader must define exec_module()")
        self.loader = loader

    @classmethod
    def factory(cls, loader: Any) -> Any:
        """Gives a function that makes lazy instances of a class of loader."""
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: Any) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__spec__.loader = module.__loader__ = self.loader
        module.__spec__.loader_state = type(module), dict(vars(module))
        module.__class__ = _LazyModule
