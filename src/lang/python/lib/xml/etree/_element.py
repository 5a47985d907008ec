"""Elements. Most have no children or no attributes, so the list and the dictionary are made only when needed."""

from ._path import select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "xml.etree.ElementTree"

_new = object.__new__


def iselement(element: object) -> bool:
    return hasattr(element, "tag")


def _checked(element: Any, problem: str = "expected an Element, not {}") -> Element:
    if not isinstance(element, Element):
        raise TypeError(problem.format(type(element).__name__))
    return element


class Element:
    """A tag with attributes, text and child elements. `tail` is the text between its end and the next tag."""

    __slots__ = ("tag", "text", "tail", "_attrib", "_children", "__weakref__")
    tag: Any
    text: Any
    tail: Any
    _attrib: Any
    _children: Any

    def __init__(self, tag: Any, attrib: Any = None, **extra: Any) -> None:
        if attrib is not None and not isinstance(attrib, dict):
            raise TypeError(f"Element() argument 2 must be dict, not {type(attrib).__name__}")
        self.tag = tag
        self.text = self.tail = self._children = None
        self._attrib = {**attrib, **extra} if attrib else extra or None

    def __repr__(self) -> str:
        return f"<Element {self.tag!r} at {id(self):#x}>"

    def __getstate__(self) -> dict[str, Any]:
        fields = {"tag": self.tag, "_children": self[:], "attrib": self.attrib, "text": self.text, "tail": self.tail}
        return fields | getattr(self, "__dict__", {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)

    @property
    def attrib(self) -> dict[Any, Any]:
        if self._attrib is None:
            self._attrib = {}
        return self._attrib

    @attrib.setter
    def attrib(self, value: dict[Any, Any]) -> None:
        if not isinstance(value, dict):
            raise TypeError(f"attrib must be dict, not {type(value).__name__}")
        self._attrib = value

    def get(self, key: Any, default: Any = None) -> Any:
        return default if self._attrib is None else self._attrib.get(key, default)

    def set(self, key: Any, value: Any) -> None:
        self.attrib[key] = value

    def keys(self) -> list[Any]:
        return list(self._attrib or ())

    def items(self) -> list[tuple[Any, Any]]:
        return list(self._attrib.items()) if self._attrib else []

    def makeelement(self, tag: Any, attrib: dict[Any, Any]) -> Element:
        return Element(tag, attrib)

    def clear(self) -> None:
        """Drops the children, the attributes, the text and the tail."""
        if self._children:
            self._children.clear()
        self.text = self.tail = self._attrib = None

    def _list(self) -> list[Element]:
        if self._children is None:
            self._children = []
        return self._children

    def __len__(self) -> int:
        return 0 if self._children is None else len(self._children)

    def __iter__(self) -> Iterator[Element]:
        return iter(self._children or ())

    def __getitem__(self, index: Any) -> Any:
        try:
            return (self._children or [])[index]
        except IndexError:
            raise IndexError("child index out of range") from None

    def __setitem__(self, index: Any, value: Any) -> None:
        value = [_checked(each) for each in value] if isinstance(index, slice) else _checked(value)
        try:
            self._list()[index] = value
        except IndexError:
            raise IndexError("child assignment index out of range") from None

    def __delitem__(self, index: Any) -> None:
        try:
            del self._list()[index]
        except IndexError:
            raise IndexError("child assignment index out of range") from None

    def append(self, subelement: Element, /) -> None:
        self._list().append(_checked(subelement, "append() argument 1 must be xml.etree.ElementTree.Element, not {}"))

    def extend(self, elements: Any, /) -> None:
        self._list().extend([_checked(each) for each in elements])

    def insert(self, index: int, subelement: Element, /) -> None:
        problem = "insert() argument 2 must be xml.etree.ElementTree.Element, not {}"
        self._list().insert(index, _checked(subelement, problem))

    def remove(self, subelement: Element, /) -> None:
        try:
            self._list().remove(subelement)
        except ValueError:
            raise ValueError("Element.remove(x): element not found") from None

    def iter(self, tag: Any = None) -> Iterator[Element]:
        """Yields it and all below it in the document's order, or only those with a tag."""
        takes_all = tag is None or tag == "*"
        if takes_all or self.tag == tag:
            yield self
        suspended, siblings = [], iter(self._children or ())
        while True:
            for element in siblings:
                if takes_all or element.tag == tag:
                    yield element
                if element._children is not None:
                    suspended.append(siblings)
                    siblings = iter(element._children)
                    break
            else:
                if not suspended:
                    return
                siblings = suspended.pop()

    def itertext(self) -> Iterator[str]:
        """Yields the pieces of text inside it, in order."""
        pending: list[Any] = [self]
        while pending:
            item = pending.pop()
            if not isinstance(item, Element):
                if item:
                    yield item
            elif item.tag is None or isinstance(item.tag, str):
                for child in reversed(item._children or ()):
                    pending += child.tail, child
                pending.append(item.text)

    def iterfind(self, path: str, namespaces: Any = None) -> Iterator[Element]:
        """Gives the elements that a tag or a simple XPath expression selects."""
        return select(self, path, namespaces)

    def find(self, path: str, namespaces: Any = None) -> Element | None:
        return next(select(self, path, namespaces), None)

    def findall(self, path: str, namespaces: Any = None) -> list[Element]:
        return list(select(self, path, namespaces))

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        found = next(select(self, path, namespaces), None)
        return default if found is None else "" if found.text is None else found.text


def attach(parent: Element, tag: Any, attrib: Any) -> Element:
    """Gives `parent` a new last child, which takes `attrib` as its own."""
    element = _new(Element)
    element.tag = tag
    element.text = element.tail = element._children = None
    element._attrib = attrib
    if parent._children is None:
        parent._children = [element]
    else:
        parent._children.append(element)
    return element


def SubElement(parent: Element, tag: Any, /, attrib: Any = None, **extra: Any) -> Element:
    """Makes an element as the last child of another."""
    if type(parent) is not Element:
        _checked(parent, "SubElement() argument 1 must be xml.etree.ElementTree.Element, not {}")
    return attach(parent, tag, extra or None if attrib is None else {**attrib, **extra})


def Comment(text: str | None = None) -> Element:
    """Makes a comment. Its tag is this function."""
    element = Element(Comment)
    element.text = text
    return element


def ProcessingInstruction(target: str, text: str | None = None) -> Element:
    """Makes a processing instruction. Its tag is this function."""
    element = Element(ProcessingInstruction)
    element.text = f"{target} {text}" if text else target
    return element


PI = ProcessingInstruction


def _text_of(name: Any) -> Any:
    return name.text if isinstance(name, QName) else name


class QName:
    """A name of the form `{uri}local`. As an attribute's value, it is written with the namespace's prefix."""

    def __init__(self, text_or_uri: str, tag: str | None = None) -> None:
        self.text = f"{{{text_or_uri}}}{tag}" if tag else text_or_uri

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return self.text == _text_of(other)

    def __lt__(self, other: Any) -> bool:
        return self.text < _text_of(other)

    def __le__(self, other: Any) -> bool:
        return self.text <= _text_of(other)

    def __gt__(self, other: Any) -> bool:
        return self.text > _text_of(other)

    def __ge__(self, other: Any) -> bool:
        return self.text >= _text_of(other)


def indent(tree: Any, space: str = "  ", level: int = 0) -> None:
    """Replaces the blank text between elements with line breaks and indentation."""
    if level < 0:
        raise ValueError(f"Initial indentation level must be >= 0, got {level}")
    pending = [(tree.getroot() if hasattr(tree, "getroot") else tree, "\n" + space * level)]
    while pending:
        parent, margin = pending.pop()
        inner = margin + space
        if len(parent) and not (parent.text or "").strip():
            parent.text = inner
        for count, child in enumerate(parent, 1):
            if not (child.tail or "").strip():
                child.tail = inner if count < len(parent) else margin
            pending.append((child, inner))
