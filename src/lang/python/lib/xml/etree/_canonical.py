"""Canonical XML 2.0."""

import re

from ._parser import XMLParser
from ._syntax import XML_NAMESPACE
from ._writer import escape_text
from .ElementTree import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "xml.etree.ElementTree"

_VALUE_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;", "\t": "&#x9;", "\n": "&#xA;", "\r": "&#xD;"})


def _escape(text: str) -> str:
    return escape_text(text).replace("\r", "&#xD;")


class C14NWriterTarget:
    """A parser's target that passes the canonical form of the document to `write`."""

    def __init__(
        self,
        write: Any,
        *,
        with_comments: bool = False,
        strip_text: bool = False,
        rewrite_prefixes: bool = False,
        qname_aware_tags: Any = None,
        qname_aware_attrs: Any = None,
        exclude_attrs: Any = None,
        exclude_tags: Any = None,
    ) -> None:
        self._write, self._keeps_comments, self._strips, self._rewrites = (
            write,
            with_comments,
            strip_text,
            rewrite_prefixes,
        )
        self._name_tags, self._name_attributes = set(qname_aware_tags or ()), set(qname_aware_attrs or ())
        self._skipped_attributes, self._skipped_tags = set(exclude_attrs or ()), set(exclude_tags or ())
        # For each open element: its name as written, the input's prefixes, the output's, and whether blanks matter.
        self._open: list[Any] = [(None, {"xml": XML_NAMESPACE}, {"xml": XML_NAMESPACE, "": ""}, False)]
        self._incoming: dict[str, str] = {}
        self._renamed = {XML_NAMESPACE: "xml", "": ""}
        self._text: list[str] = []
        # A start tag waits for its text, which may be a name whose prefix it must declare.
        self._waiting: Any = None
        self._skipped_depth, self._is_after_root = 0, False

    def _write_start(self, tag: str, attributes: dict[str, str], text: str) -> str:
        _, read, written, preserves = self._open[-1]
        read, self._incoming, declared = read | self._incoming, {}, {}

        def spell(name: str, is_attribute: bool = False) -> str:
            uri, _, local = name[1:].rpartition("}") if name.startswith("{") else ("", "", name)
            if is_attribute and not uri:
                return local
            if self._rewrites:
                prefix = self._renamed.setdefault(uri, f"n{len(self._renamed) - 2}")
            else:
                fitting = [each for each in read if read[each] == uri and (each or not is_attribute)]
                if uri and not fitting:
                    raise ValueError(f'Namespace "{uri}" is not declared in scope')
                prefix = fitting[-1] if fitting else ""
            if written.get(prefix) != uri:
                declared[prefix] = uri
            return f"{prefix}:{local}" if prefix else local

        def respell(value: str) -> str:
            found = re.fullmatch(r"(\w+):(\w+)", value)
            return spell(f"{{{read[found[1]]}}}{found[2]}") if found and found[1] in read else value

        keys = sorted(attributes.keys() - self._skipped_attributes)
        names = {name: spell(name, name != tag) for name in sorted([tag, *keys], key=lambda name: name.split("}"))}
        values = [respell(attributes[key]) if key in self._name_attributes else attributes[key] for key in keys]
        text = respell(text) if tag in self._name_tags else text
        pairs = [(f"xmlns:{prefix}".rstrip(":"), uri) for prefix, uri in sorted(declared.items())]
        pairs += zip(map(names.__getitem__, keys), values)
        self._write(f"<{names[tag]}{''.join(f' {key}="{value.translate(_VALUE_ESCAPES)}"' for key, value in pairs)}>")
        space = attributes.get(f"{{{XML_NAMESPACE}}}space")
        self._open.append((names[tag], read, written | declared, space == "preserve" if space else preserves))
        return text

    def _flush(self) -> None:
        text, self._text = "".join(self._text), []
        if self._waiting is not None:
            (tag, attributes, self._incoming), later, self._waiting = self._waiting, self._incoming, None
            text = self._write_start(tag, attributes, text)
            self._incoming = later
        if len(self._open) > 1:
            self._write(_escape(text.strip() if self._strips and not self._open[-1][3] else text))

    def start_ns(self, prefix: str, uri: str) -> None:
        if not self._skipped_depth:
            self._incoming[prefix] = uri

    def start(self, tag: str, attrs: dict[str, str]) -> None:
        if self._skipped_depth or tag in self._skipped_tags:
            self._skipped_depth += 1
        else:
            self._flush()
            self._waiting = tag, attrs, self._incoming
        self._incoming = {}

    def data(self, data: str) -> None:
        if not self._skipped_depth:
            self._text.append(data)

    def end(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= 1
        else:
            self._flush()
            self._write(f"</{self._open.pop()[0]}>")
            self._is_after_root = len(self._open) == 1

    def _write_aside(self, markup: str) -> None:
        if not self._skipped_depth:
            self._flush()
            self._write(markup if len(self._open) > 1 else "\n" + markup if self._is_after_root else markup + "\n")

    def comment(self, text: str) -> None:
        if self._keeps_comments:
            self._write_aside(f"<!--{_escape(text)}-->")

    def pi(self, target: str, data: str) -> None:
        self._write_aside(f"<?{target} {_escape(data)}?>" if data else f"<?{target}?>")


def canonicalize(xml_data: Any = None, *, out: Any = None, from_file: Any = None, **options: Any) -> str | None:
    """Gives the canonical form of a document, or writes it to the text file `out`."""
    if xml_data is None and from_file is None:
        raise ValueError("Either 'xml_data' or 'from_file' must be provided as input")
    pieces: list[str] = []
    parser = XMLParser(target=C14NWriterTarget(pieces.append if out is None else out.write, **options))
    if xml_data is None:
        parse(from_file, parser)
    else:
        parser.feed(xml_data)
        parser.close()
    return "".join(pieces) if out is None else None
