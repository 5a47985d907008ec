"""Reads, searches, builds and writes XML as a tree of elements."""

import _lazy

from ._builder import TreeBuilder
from ._element import PI, Comment, Element, ProcessingInstruction, QName, SubElement, indent, iselement  # noqa: F401
from ._parser import XMLParser, XMLPullParser
from ._syntax import ParseError as ParseError
from ._writer import _namespace_map, encode, register_namespace, serialize  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__getattr__, __dir__ = _lazy.members(globals(), _canonical="C14NWriterTarget canonicalize")
__all__ = "Comment dump Element ElementTree fromstring fromstringlist indent iselement iterparse parse".split()
__all__ += "ParseError PI ProcessingInstruction QName SubElement tostring tostringlist TreeBuilder VERSION".split()
__all__ += "XML XMLID XMLParser XMLPullParser register_namespace canonicalize C14NWriterTarget".split()

VERSION = "1.3.0"
_BLOCK = 64 * 1024


class ElementTree:
    """A whole document."""

    def __init__(self, element: Any = None, file: Any = None) -> None:
        self._root: Any = None
        if element is not None:
            self._setroot(element)
        if file:
            self.parse(file)

    def getroot(self) -> Any:
        return self._root

    def _setroot(self, element: Any) -> None:
        if not iselement(element):
            raise TypeError(f"expected an Element, not {type(element).__name__}")
        self._root = element

    def parse(self, source: Any, parser: Any = None) -> Any:
        """Reads the document from a path or an open file, and gives its root."""
        if not hasattr(source, "read"):
            with open(source, "rb") as file:
                return self.parse(file, parser)
        self._root = fromstringlist(iter(lambda: source.read(_BLOCK) or None, None), parser)
        return self._root

    def iter(self, tag: Any = None) -> Iterator[Element]:
        return self._root.iter(tag)

    def find(self, path: str, namespaces: Any = None) -> Element | None:
        return self._root.find(_relative(path), namespaces)

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        return self._root.findtext(_relative(path), default, namespaces)

    def findall(self, path: str, namespaces: Any = None) -> list[Element]:
        return self._root.findall(_relative(path), namespaces)

    def iterfind(self, path: str, namespaces: Any = None) -> Iterator[Element]:
        return self._root.iterfind(_relative(path), namespaces)

    def write(
        self,
        file_or_filename: Any,
        encoding: str | None = None,
        xml_declaration: bool | None = None,
        default_namespace: str | None = None,
        method: str | None = None,
        *,
        short_empty_elements: bool = True,
    ) -> None:
        """Writes the document to a path or an open file: as bytes, or as text if the encoding is "unicode"."""
        if self._root is None:
            raise TypeError("ElementTree not initialized")
        file = file_or_filename
        text = serialize(self._root, method, default_namespace, short_empty_elements)
        data = encode(text, encoding, xml_declaration, method, getattr(file, "encoding", None) or "utf-8")
        if hasattr(file, "write"):
            file.write(data)
        else:
            with open(file, "wb") as opened:
                opened.write(data.encode("utf-8", "xmlcharrefreplace") if isinstance(data, str) else data)


def _relative(path: str) -> str:
    return "." + path if path[:1] == "/" else path


def parse(source: Any, parser: Any = None) -> ElementTree:
    """Reads a document from a path or an open file."""
    tree = ElementTree()
    tree.parse(source, parser)
    return tree


def fromstringlist(sequence: Any, parser: Any = None) -> Any:
    """Gives the root of a document that comes in pieces of text or bytes."""
    parser = parser or XMLParser(target=TreeBuilder())
    for piece in sequence:
        parser.feed(piece)
    return parser.close()


def XML(text: Any, parser: Any = None) -> Any:
    """Gives the root of a document in text or bytes."""
    return fromstringlist((text,), parser)


fromstring = XML


def XMLID(text: Any, parser: Any = None) -> tuple[Element, dict[str, Element]]:
    """Gives the root of a document, and its elements by their `id` attributes."""
    root = XML(text, parser)
    return root, {element.get("id"): element for element in root.iter() if element.get("id")}


class _IterParseIterator:
    """The events of a file, which is read as they are asked for."""

    def __init__(self, source: Any, parser: XMLPullParser) -> None:
        self.root = None
        self._owned = None if hasattr(source, "read") else open(source, "rb")
        self._events = self._read(self._owned or source, parser)

    def _read(self, file: Any, parser: XMLPullParser) -> Any:
        try:
            while block := file.read(_BLOCK // 4):
                parser.feed(block)
                yield from parser._drain()
            root = parser._parser.close()
            yield from parser._drain()
            self.root = root
        finally:
            self._release()

    def _release(self) -> None:
        if self._owned is not None:
            self._owned.close()

    def __iter__(self) -> Any:
        return self._events

    def __next__(self) -> tuple[str, Any]:
        return next(self._events)

    def close(self) -> None:
        """Stops reading, and closes the file if it was given by path."""
        self._events.close()
        self._release()


def iterparse(source: Any, events: Any = None, parser: Any = None) -> _IterParseIterator:
    """Gives `(event, element)` pairs while it builds the tree of a file. Its `root` is set at the end."""
    return _IterParseIterator(source, XMLPullParser(events, _parser=parser))


def tostring(
    element: Element,
    encoding: str | None = None,
    method: str | None = None,
    *,
    xml_declaration: bool | None = None,
    default_namespace: str | None = None,
    short_empty_elements: bool = True,
) -> Any:
    """Gives an element as bytes, or as text if the encoding is "unicode"."""
    text = serialize(ElementTree(element).getroot(), method, default_namespace, short_empty_elements)
    return encode(text, encoding, xml_declaration, method, "utf-8")


def tostringlist(element: Element, encoding: str | None = None, method: str | None = None, **options: Any) -> list[Any]:
    """Gives pieces that join to what `tostring` gives."""
    return [tostring(element, encoding, method, **options)]


def dump(elem: Any) -> None:
    """Prints an element or a document."""
    root = elem.getroot() if isinstance(elem, ElementTree) else elem
    print(tostring(root, "unicode"), end="" if (root.tail or "").endswith("\n") else "\n")
