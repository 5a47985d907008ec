"""Builds a tree from the events of a parser."""

from ._element import Comment, Element, ProcessingInstruction
from ._syntax import ParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "xml.etree.ElementTree"


def _extended(earlier: str | None, text: str) -> str:
    return earlier + text if earlier else text


class TreeBuilder:
    """The default target of a parser. Comments and processing instructions join the tree only if asked for."""

    def __init__(
        self,
        element_factory: Any = None,
        *,
        comment_factory: Any = None,
        pi_factory: Any = None,
        insert_comments: bool = False,
        insert_pis: bool = False,
    ) -> None:
        self._factory = element_factory or Element
        self._comment_factory, self._pi_factory = comment_factory or Comment, pi_factory or ProcessingInstruction
        self.insert_comments, self.insert_pis = insert_comments, insert_pis
        self._root: Any = None
        self._open: list[Any] = []
        # Text waits in `_pieces`. It is for the tail of `_closed`, or else the text of the innermost open element.
        self._pieces: list[str] = []
        self._closed: Any = None

    def _flush(self) -> None:
        if self._pieces:
            text = self._pieces[0][:0].join(self._pieces)
            self._pieces.clear()
            if self._closed is not None:
                self._closed.tail = _extended(self._closed.tail, text)
            elif self._open:
                self._open[-1].text = _extended(self._open[-1].text, text)

    def data(self, data: str) -> None:
        self._pieces.append(data)

    def start(self, tag: Any, attrs: dict[Any, Any]) -> Any:
        self._flush()
        element = self._factory(tag, attrs)
        if self._open:
            self._open[-1].append(element)
        elif self._root is None:
            self._root = element
        else:
            raise ParseError("multiple elements on top level")
        self._open.append(element)
        self._closed = None
        return element

    def end(self, tag: Any) -> Any:
        self._flush()
        if not self._open:
            raise IndexError("pop from empty stack")
        self._closed = self._open.pop()
        return self._closed

    def _place(self, element: Any, is_inserted: bool) -> Any:
        if is_inserted and self._open:
            self._flush()
            self._open[-1].append(element)
            self._closed = element
        return element

    def comment(self, text: str) -> Any:
        return self._place(self._comment_factory(text), self.insert_comments)

    def pi(self, target: str, text: str | None = None) -> Any:
        return self._place(self._pi_factory(target, text), self.insert_pis)

    def close(self) -> Any:
        """Gives the root."""
        return self._root
