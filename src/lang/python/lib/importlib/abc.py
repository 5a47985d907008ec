"""The base classes of finders and loaders."""

from abc import ABC, abstractmethod

from .machinery import PathFinder, SourceFileLoader, _FileLoading, _SourceLoading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class MetaPathFinder(ABC):  # noqa: B024
    """The base of the items of `sys.meta_path`, which have `find_spec(fullname, path, target)`."""

    def invalidate_caches(self) -> None:  # noqa: B027
        """Forgets what is known of files."""


class PathEntryFinder(ABC):  # noqa: B024
    """The base of finders for one place, which have `find_spec(fullname, target)`."""

    def invalidate_caches(self) -> None:  # noqa: B027
        """Forgets what is known of files."""


class Loader(ABC):  # noqa: B024
    """The base of loaders, which have `exec_module(module)`."""

    def create_module(self, spec: Any) -> Any:  # noqa: B027
        """Gives the module's object, or None for a plain one."""


class ResourceLoader(Loader):
    """A loader that can read any file."""

    @abstractmethod
    def get_data(self, path: Any) -> bytes:
        raise OSError


class InspectLoader(Loader):
    """A loader that can show a module's source."""

    exec_module: Any = _SourceLoading.exec_module
    source_to_code: Any = staticmethod(lambda data, path="<string>": compile(data, path, "exec", dont_inherit=True))

    def is_package(self, fullname: str) -> bool:
        raise ImportError

    @abstractmethod
    def get_source(self, fullname: str) -> str | None:
        raise ImportError

    def get_code(self, fullname: str) -> Any:
        source = self.get_source(fullname)
        return None if source is None else self.source_to_code(source)


class ExecutionLoader(InspectLoader):
    """A loader that knows a module's file."""

    @abstractmethod
    def get_filename(self, fullname: str) -> Any:
        raise ImportError

    def get_code(self, fullname: str) -> Any:
        source = self.get_source(fullname)
        return None if source is None else self.source_to_code(source, self.get_filename(fullname))


class FileLoader(_FileLoading, ResourceLoader, ExecutionLoader):
    """A loader that is made with the name and the path of one module."""


class SourceLoader(_SourceLoading, ResourceLoader, ExecutionLoader):
    """A loader that needs only `get_filename` and `get_data`."""


MetaPathFinder.register(PathFinder)
Loader.register(type(globals()["__loader__"]))
FileLoader.register(SourceFileLoader)
SourceLoader.register(SourceFileLoader)
