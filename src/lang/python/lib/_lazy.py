"""Lets a package put off compiling its rarely used parts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def members(namespace: dict[str, Any], /, **parts: str) -> tuple[Any, Any]:
    """Gives a package's `__getattr__` and `__dir__`. Each keyword is a submodule, with the names that it supplies."""

    def __getattr__(name: str) -> object:
        for part, names in parts.items():
            if name in names.split():
                value = namespace[name] = getattr(__import__(part, namespace, None, (name,), 1), name)
                return value
        raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list({*namespace, *" ".join(parts.values()).split()})

    return __getattr__, __dir__
