"""The data files that lie beside a package's modules."""

import sys
from contextlib import nullcontext
from pathlib import Path

from . import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def files(anchor: Any = None) -> Path:
    """Gives the folder of a package or a module, by default the caller's."""
    if anchor is None:
        anchor = sys._getframe(1).f_globals["__name__"]
    module = import_module(anchor) if isinstance(anchor, str) else anchor
    return Path(next(iter(module.__path__))) if hasattr(module, "__path__") else Path(module.__file__).parent


def as_file(path: Path) -> nullcontext[Path]:
    """Gives a context in which a resource is a real file, as it always is."""
    return nullcontext(path)


def path(anchor: Any, *path_names: str) -> nullcontext[Path]:
    return as_file(files(anchor).joinpath(*path_names))


def open_binary(anchor: Any, *path_names: str) -> Any:
    return files(anchor).joinpath(*path_names).open("rb")


def open_text(anchor: Any, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return files(anchor).joinpath(*path_names).open(encoding=encoding, errors=errors)


def read_binary(anchor: Any, *path_names: str) -> bytes:
    return files(anchor).joinpath(*path_names).read_bytes()


def read_text(anchor: Any, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return files(anchor).joinpath(*path_names).read_text(encoding, errors)


def is_resource(anchor: Any, *path_names: str) -> bool:
    return files(anchor).joinpath(*path_names).is_file()


def contents(anchor: Any, *path_names: str) -> list[str]:
    return [child.name for child in files(anchor).joinpath(*path_names).iterdir()]
