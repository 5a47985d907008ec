"""Lines of source files, read once and kept."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

# For each name, `(size, time of change or None, lines, path)`, or `(function that gives the source,)`.
cache: dict[str, Any] = {}


def clearcache() -> None:
    """Forgets all files."""
    cache.clear()


def getline(filename: str, lineno: int, module_globals: Any = None) -> str:
    """Gives a line of a file, counting from one, or an empty string if there is none."""
    lines = getlines(filename, module_globals)
    return lines[lineno - 1] if 1 <= lineno <= len(lines) else ""


def getlines(filename: str, module_globals: Any = None) -> list[str]:
    """Gives the lines of a file, or none if it cannot be read."""
    entry = cache.get(filename, ())
    return entry[2] if len(entry) > 1 else updatecache(filename, module_globals)


def _is_made_up(filename: str) -> bool:
    return not filename or (filename.startswith("<") and filename.endswith(">"))


def _decode(data: bytes) -> str:
    for line in data.split(b"\n", 2)[:2]:
        declared = line.replace(b"coding=", b"coding:").partition(b"coding:")[2].split()
        if declared and line.lstrip().startswith(b"#"):
            return data.decode(declared[0].decode())
    return data.decode().removeprefix("\ufeff")


def _read(filename: str, module_globals: Any) -> tuple[str | None, float | None]:
    import os

    try:
        with open(filename, "rb") as file:
            return _decode(file.read()), os.stat(filename).st_mtime
    except OSError:
        return cache[filename][0]() if lazycache(filename, module_globals) else None, None


def updatecache(filename: str, module_globals: Any = None) -> list[str]:
    """Reads a file again, or else asks the loader of the module with these globals."""
    if len(cache.get(filename, ())) > 1:
        del cache[filename]
    try:
        text, changed = (None, None) if _is_made_up(filename) else _read(filename, module_globals)
    except ImportError, LookupError, OSError, ValueError:
        return []
    if text is None:
        return []
    lines = [line + "\n" for line in text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")]
    cache[filename] = len(text), changed, lines, filename
    return lines


def checkcache(filename: str | None = None) -> None:
    """Forgets a file, or any file, that has changed since it was read."""
    import os

    for name in list(cache) if filename is None else [filename]:
        entry = cache.get(name, ())
        try:
            if len(entry) > 1 and entry[1] is not None and os.stat(entry[3]).st_mtime != entry[1]:
                del cache[name]
        except OSError, ValueError:
            del cache[name]


def lazycache(filename: str, module_globals: Any) -> bool:
    """Notes that a module's loader can give the source of a file, and tells whether it can."""
    if filename in cache:
        return len(cache[filename]) == 1
    if _is_made_up(filename) or not module_globals or "__name__" not in module_globals:
        return False
    spec = module_globals.get("__spec__")
    loader: Any = getattr(spec, "loader", None) or module_globals.get("__loader__")
    name = getattr(spec, "name", None) or module_globals["__name__"]
    if hasattr(loader, "get_source"):
        cache[filename] = (lambda: loader.get_source(name),)
    return filename in cache
