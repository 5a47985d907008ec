"""The part of XPath that elements are searched with.

A path compiles to steps. Each takes the elements that the one before it selected, and the scope of the search.
"""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_NAME = r"(?:\{[^}]*\})?[^/\[\]()@!=\s'\"]+"
_STEP = rf"\s*(/{{0,2}})(?:\[((?:[^\]'\"]|'[^']*'|\"[^\"]*\")*)\]|({_NAME}))"
_COMPARISON = rf"(@?)({_NAME})(?:\s*(!?=)\s*('[^']*'|\"[^\"]*\"))?"
_CACHE_SIZE = 256
_compiled: dict[Any, list[Any]] = {}


class _Scope:
    """The element that a search starts at. It knows the parents of those below it, once asked."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self._parents: dict[Any, Any] | None = None

    def parent(self, element: Any) -> Any:
        if self._parents is None:
            self._parents = {child: parent for parent in self._root.iter() for child in parent}
        return self._parents.get(element)


def _expand(name: str, namespaces: Any, default: str | None) -> str:
    if name[0] == "{" or name == "*":
        return name
    prefix, colon, local = name.partition(":")
    if not colon:
        return f"{{{default}}}{name}" if default else name
    if prefix not in namespaces:
        raise SyntaxError(f"prefix {prefix!r} not found in prefix map")
    return f"{{{namespaces[prefix]}}}{local}"


def _wildcard(name: str) -> Callable[[Any], bool] | None:
    """Gives the test of tags for a name with a `*` in it."""
    if name == "*":
        return lambda tag: True
    space, _, local = name.rpartition("}")
    if space != "{*" and local != "*":
        return None

    def matches(tag: Any) -> bool:
        if not isinstance(tag, str):
            return False
        its_space, _, its_local = tag.rpartition("}")
        return space in ("{*", its_space or "{") and local in ("*", its_local)

    return matches


def _children(name: str) -> Any:
    if matches := _wildcard(name):
        return lambda elements, scope: (child for each in elements for child in each if matches(child.tag))
    tag = name.removeprefix("{}")
    return lambda elements, scope: (child for each in elements for child in each if child.tag == tag)


def _descendants(name: str) -> Any:
    matches = _wildcard(name)
    tag = None if matches else name.removeprefix("{}")

    def step(elements: Any, scope: _Scope) -> Iterator[Any]:
        for top in elements:
            for element in top.iter(tag):
                if element is not top and (matches is None or matches(element.tag)):
                    yield element

    return step


def _parents(elements: Any, scope: _Scope) -> Iterator[Any]:
    return (parent for parent in dict.fromkeys(map(scope.parent, elements)) if parent is not None)


def _at_position(index: int) -> Any:
    """Selects the elements that have this index among their siblings with the same tag."""

    def step(elements: Any, scope: _Scope) -> Iterator[Any]:
        chosen: dict[Any, Any] = {}
        for element in elements:
            key = parent, tag = scope.parent(element), element.tag
            if key not in chosen:
                alike = [] if parent is None else [each for each in parent if each.tag == tag]
                chosen[key] = alike[index] if -len(alike) <= index < len(alike) else None
            if element is chosen[key]:
                yield element

    return step


def _predicate(text: str, namespaces: Any) -> Any:
    if re.fullmatch(r"-?\d+", text):
        if int(text) < 1:
            raise SyntaxError("XPath position >= 1 expected")
        return _at_position(int(text) - 1)
    if last := re.fullmatch(r"last\(\)\s*(?:-\s*(\d+))?", text):
        return _at_position(-1 - int(last[1] or 0))
    comparison = re.fullmatch(_COMPARISON, text)
    if comparison is None:
        raise SyntaxError("invalid predicate")
    at, name, operator, quoted = comparison.groups()
    name = name if name == "." else _expand(name, namespaces, None if at else namespaces.get(""))
    children = _children(name)

    def holds(element: Any) -> bool:
        if at:
            values = [] if element.get(name) is None else [element.get(name)]
        else:
            values = ["".join(each.itertext()) for each in ([element] if name == "." else children([element], None))]
        return any(not operator or (value == quoted[1:-1]) == (operator == "=") for value in values)

    return lambda elements, scope: filter(holds, elements)


def _compile(path: str, namespaces: Any) -> list[Any]:
    if path.startswith("/"):
        raise SyntaxError("cannot use absolute path on element")
    steps, position, pattern = [], 0, re.compile(_STEP)
    path += "*" if path.endswith("/") else ""
    while position < len(path):
        found = pattern.match(path, position)
        if found is None:
            raise SyntaxError("invalid path")
        (slashes, condition, name), position = found.groups(), found.end()
        if slashes == "//" and name in (None, ".", ".."):
            raise SyntaxError("invalid descendant")
        if name is None:
            steps.append(_predicate(condition.strip(), namespaces))
        elif name == "..":
            steps.append(_parents)
        elif name != ".":
            steps.append(
                (_descendants if slashes == "//" else _children)(_expand(name, namespaces, namespaces.get("")))
            )
    return steps


def select(element: Any, path: Any, namespaces: Any) -> Iterator[Any]:
    """Gives the elements that a path leads to from one."""
    key = (path, *namespaces.items()) if namespaces else path
    steps = _compiled.get(key)
    if steps is None:
        if len(_compiled) >= _CACHE_SIZE:
            _compiled.clear()
        steps = _compiled[key] = _compile(str(path), namespaces or {})
    elements, scope = (element,) if path else (), _Scope(element)
    for step in steps:
        elements = step(elements, scope)
    return iter(elements)
