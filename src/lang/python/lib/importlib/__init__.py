"""Imports modules by name, and runs them again."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]

__import__ = __import__
_reloading: set[str] = set()


def _resolve(name: str, package: str) -> str:
    """Gives the absolute name for one that starts with dots."""
    rest = name.lstrip(".")
    climbed = len(name) - len(rest) - 1
    if package.count(".") < climbed:
        raise ImportError("attempted relative import beyond top-level package")
    base = package.rsplit(".", climbed)[0]
    return f"{base}.{rest}" if rest else base


def _find(name: str, path: Any, target: Any = None) -> Any:
    """Asks each finder for the spec of a module."""
    specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    return next((spec for spec in specs if spec is not None), None)


def _describe(module: Any, spec: Any, overwrite: bool) -> None:
    """Gives a module the attributes that come from its spec."""
    values = {"__name__": spec.name, "__loader__": spec.loader, "__package__": spec.parent}
    if spec.submodule_search_locations is not None:
        values["__path__"] = spec.submodule_search_locations
    if spec.has_location:
        values["__file__"] = spec.origin
    values = {name: value for name, value in values.items() if overwrite or getattr(module, name, None) is None}
    for name, value in [*values.items(), ("__spec__", spec)]:
        try:
            setattr(module, name, value)
        except AttributeError:
            pass


def import_module(name: str, package: str | None = None) -> Any:
    """Imports a module and gives it. A name that starts with a dot is relative to `package`."""
    if name.startswith("."):
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        name = _resolve(name, package)
    __import__(name)
    return sys.modules[name]


def invalidate_caches() -> None:
    """Tells the finders that files may have changed. The built-in one keeps no cache."""
    for finder in sys.meta_path:
        if hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()


def reload(module: Any) -> Any:
    """Finds a module's source again, and runs it in the module's present globals."""
    name = getattr(getattr(module, "__spec__", None), "name", None) or getattr(module, "__name__", None)
    if name is None:
        raise TypeError("reload() argument must be a module")
    if sys.modules.get(name) is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    if name in _reloading:
        return module
    parent = name.rpartition(".")[0]
    if parent and parent not in sys.modules:
        raise ImportError(f"parent {parent!r} not in sys.modules", name=parent)
    spec = _find(name, sys.modules[parent].__path__ if parent else None, module)
    if spec is None:
        raise ModuleNotFoundError(f"spec not found for the module {name!r}", name=name)
    _describe(module, spec, overwrite=True)
    _reloading.add(name)
    try:
        if spec.loader is not None:
            spec.loader.exec_module(module)
    finally:
        _reloading.discard(name)
    return sys.modules[name]
