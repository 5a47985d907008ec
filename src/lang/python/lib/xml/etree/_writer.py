"""Trees as XML, as HTML, or as their text alone."""

from ._element import Comment, ProcessingInstruction, QName
from ._syntax import XML_NAMESPACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "xml.etree.ElementTree"

_VOID_TAGS = "area base basefont br col embed frame hr img input isindex link meta param source track wbr".split()
_RAW_TAGS = "script style xmp iframe noembed noframes plaintext".split()
_namespace_map = {
    XML_NAMESPACE: "xml",
    "http://www.w3.org/1999/xhtml": "html",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
    "http://schemas.xmlsoap.org/wsdl/": "wsdl",
    "http://www.w3.org/2001/XMLSchema": "xs",
    "http://www.w3.org/2001/XMLSchema-instance": "xsi",
    "http://purl.org/dc/elements/1.1/": "dc",
}


def register_namespace(prefix: str, uri: str) -> None:
    """Sets the prefix that a namespace is written with."""
    if prefix.startswith("ns") and prefix[2:].isdecimal():
        raise ValueError("Prefix format reserved for internal use")
    for known in [known for known, its_prefix in _namespace_map.items() if its_prefix == prefix]:
        del _namespace_map[known]
    _namespace_map[uri] = prefix


def _as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"cannot serialize {value!r} (type {type(value).__name__})")
    return value


def escape_text(text: Any) -> str:
    if type(text) is not str:
        _as_text(text)
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def _escape_value(text: Any) -> str:
    text = escape_text(text)
    if '"' in text or not text.isprintable():
        return text.replace('"', "&quot;").replace("\r", "&#13;").replace("\n", "&#10;").replace("\t", "&#09;")
    return text


def _escape_html_value(text: Any) -> str:
    return _as_text(text).replace("&", "&amp;").replace(">", "&gt;").replace('"', "&quot;")


class _Writer:
    """One pass over a tree. Prefixes are chosen as their namespaces turn up, and declared on the root afterwards."""

    def __init__(self, is_html: bool, default_namespace: str | None, shortens: bool) -> None:
        self.is_html, self.default_namespace, self.shortens = is_html, default_namespace, shortens and not is_html
        self.escape_value = _escape_html_value if is_html else _escape_value
        self.prefixes = {default_namespace: ""} if default_namespace else {}
        self.names: dict[Any, str] = {}
        # For each tag: its start without the `>`, its start, its end, and whether its text goes unescaped.
        self.tags: dict[Any, tuple[str, str, str, bool]] = {}
        self.pieces: list[str] = []

    def name(self, name: Any) -> str:
        text = name.text if isinstance(name, QName) else _as_text(name)
        if text.startswith("{"):
            uri, _, local = text[1:].rpartition("}")
            prefix = self.prefixes.get(uri, _namespace_map.get(uri, f"ns{len(self.prefixes)}"))
            if prefix != "xml":
                self.prefixes[uri] = prefix
            text = f"{prefix}:{local}" if prefix else local
        elif self.default_namespace:
            raise ValueError("cannot use non-qualified names with default_namespace option")
        self.names[name] = text
        return text

    def learn(self, tag: Any) -> tuple[str, str, str, bool]:
        name = self.name(tag)
        kind = name.lower() if self.is_html else ""
        self.tags[tag] = f"<{name}", f"<{name}>", "" if kind in _VOID_TAGS else f"</{name}>", kind in _RAW_TAGS
        return self.tags[tag]

    def attributes(self, attrib: dict[Any, Any]) -> str:
        text = ""
        for key, value in attrib.items():
            name = self.names.get(key) or self.name(key)
            if value is None and self.is_html:
                text += f" {name}"
            else:
                text += f' {name}="{self.name(value) if isinstance(value, QName) else self.escape_value(value)}"'
        return text

    def special(self, element: Any) -> None:
        """Writes a comment, a processing instruction, or the contents of an element with no tag."""
        if element.tag is None:
            self.pieces.append(escape_text(element.text or ""))
            self.write(element)
        else:
            self.pieces.append(f"<!--{element.text}-->" if element.tag is Comment else f"<?{element.text}?>")

    def write(self, elements: Any) -> None:
        pieces, tags = self.pieces, self.tags
        for element in elements:
            tag, text, children = element.tag, element.text, element._children
            spelling = tags.get(tag)
            if spelling is None and (tag is None or tag is Comment or tag is ProcessingInstruction):
                self.special(element)
            else:
                opening, start, end, is_raw = spelling or self.learn(tag)
                if element._attrib:
                    opening += self.attributes(element._attrib)
                    start = opening + ">"
                if text:
                    pieces.append(start)
                    pieces.append(text if is_raw else escape_text(text))
                elif children or not self.shortens:
                    pieces.append(start)
                else:
                    end = opening + " />"
                if children:
                    self.write(children)
                pieces.append(end)
            if element.tail:
                pieces.append(escape_text(element.tail))


def serialize(root: Any, method: str | None, default_namespace: str | None, shortens: bool) -> str:
    """Gives an element and its tail as text."""
    if method == "text":
        return "".join(root.itertext()) + (root.tail or "")
    if method and method not in ("xml", "html"):
        raise ValueError(f"unknown method {method!r}")
    writer = _Writer(method == "html", default_namespace, shortens)
    writer.write((root,))
    if writer.prefixes and root.tag in writer.tags:
        by_prefix = sorted((prefix, _escape_value(uri)) for uri, prefix in writer.prefixes.items())
        declarations = "".join(f' xmlns{prefix and ":" + prefix}="{uri}"' for prefix, uri in by_prefix)
        opening = writer.tags[root.tag][0]
        writer.pieces[0] = opening + declarations + writer.pieces[0].removeprefix(opening)
    return "".join(writer.pieces)


def encode(text: str, encoding: str | None, declares: bool | None, method: str | None, text_encoding: str) -> Any:
    """Adds the XML declaration if it is wanted or needed, and gives bytes unless the encoding is "unicode"."""
    encoding = encoding or "us-ascii"
    is_text = encoding.lower() == "unicode"
    if declares is None:
        declares = encoding.lower() not in ("unicode", "utf-8", "us-ascii")
    if declares and (method or "xml") == "xml":
        text = f"<?xml version='1.0' encoding='{text_encoding if is_text else encoding}'?>\n{text}"
    return text if is_text else text.encode(encoding, "xmlcharrefreplace")
