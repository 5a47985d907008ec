"""The finders and loaders that imports are made of."""

import os
import sys

from . import _describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ModuleSpec: Any = type(__spec__)
PathFinder: Any = next(finder for finder in sys.meta_path if getattr(finder, "__name__", "") == "PathFinder")

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES: list[str] = []
EXTENSION_SUFFIXES: list[str] = []


def all_suffixes() -> list[str]:
    """Gives the endings of the files that can be imported."""
    return SOURCE_SUFFIXES + BYTECODE_SUFFIXES + EXTENSION_SUFFIXES


class BuiltinImporter:
    """Finds the native modules."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        return PathFinder.find_spec(fullname, ["<library>"]) if fullname in sys.builtin_module_names else None


class _SourceLoading:
    """All that a loader can do once it has `get_filename` and `get_data`."""

    get_filename: Any
    get_data: Any

    def create_module(self, spec: Any) -> None:
        """Asks for a plain module."""

    def exec_module(self, module: Any) -> None:
        """Runs the source in the module's globals."""
        exec(self.get_code(module.__name__), vars(module))

    def load_module(self, fullname: str | None = None) -> Any:
        """Makes a module, puts it in `sys.modules` and runs it."""
        from .util import module_from_spec, spec_from_loader

        spec = spec_from_loader(fullname or getattr(self, "name"), self)
        module = sys.modules[spec.name] = sys.modules.get(spec.name) or module_from_spec(spec)
        _describe(module, spec, overwrite=True)
        self.exec_module(module)
        return module

    def get_code(self, fullname: str) -> Any:
        path = self.get_filename(fullname)
        return self.source_to_code(self.get_data(path), path)

    def get_source(self, fullname: str) -> str:
        from .util import decode_source

        try:
            return decode_source(self.get_data(self.get_filename(fullname)))
        except OSError as error:
            raise ImportError("source not available through get_data()", name=fullname) from error

    def source_to_code(self, data: Any, path: Any = "<string>") -> Any:
        return compile(data, path, "exec", dont_inherit=True)

    def is_package(self, fullname: str) -> bool:
        stem = os.path.splitext(os.path.basename(self.get_filename(fullname)))[0]
        return stem == "__init__" != fullname.rpartition(".")[2]


class _FileLoading:
    """A loader that stands for one file."""

    def __init__(self, fullname: str, path: Any) -> None:
        self.name, self.path = fullname, path

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.path))

    def get_filename(self, fullname: str | None = None) -> Any:
        if fullname not in (None, self.name):
            raise ImportError(f"loader for {self.name} cannot handle {fullname}", name=fullname)
        return self.path

    def get_data(self, path: Any) -> bytes:
        with open(path, "rb") as file:
            return file.read()


class SourceFileLoader(_FileLoading, _SourceLoading):
    """Loads a module from a file of source."""


class FileFinder:
    """Finds modules in one folder. Each of `loader_details` is a class of loader and the endings that it takes."""

    def __init__(self, path: str, *loader_details: tuple[Any, list[str]]) -> None:
        self.path = os.path.abspath(path)
        self._loaders = [(suffix, loader) for loader, suffixes in loader_details for suffix in suffixes]

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    def invalidate_caches(self) -> None:
        """Does nothing, since the folder is read for each search."""

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        from .util import spec_from_file_location

        base = os.path.join(self.path, fullname.rpartition(".")[2])
        for stem, folders in (f"{base}/__init__", [base]), (base, None):
            for suffix, make in self._loaders:
                if os.path.isfile(path := stem + suffix):
                    loader = make(fullname, path)
                    return spec_from_file_location(fullname, path, loader=loader, submodule_search_locations=folders)
        if not os.path.isdir(base):
            return None
        spec = ModuleSpec(fullname, None)
        spec.submodule_search_locations = [base]
        return spec
