"""The tokens of XML 1.0, and the faults that a document can have, with Expat's numbers and words for them."""

__name__ = "xml.etree.ElementTree"

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"

_FIRST = "A-Za-z_:\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u1fff\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufffd"
NAME = f"[{_FIRST}][-.0-9\xb7\u0300-\u036f{_FIRST}]*+"
BLANK = "[ \t\n]"
LITERAL = "(?:\"[^\"]*+\"|'[^']*+')"
_VALUE = "(?:\"[^<\"]*+\"|'[^<']*+')"
_EQUALS = f"{BLANK}*+={BLANK}*+"
_ATTRIBUTES = f"(?:{BLANK}++{NAME}{_EQUALS}{_VALUE})*+"
START_TAG = f"<({NAME})({_ATTRIBUTES}){BLANK}*+(/?)>"
ATTRIBUTE = f"([^ \t\n=]++){_EQUALS}({_VALUE})"
END_TAG = f"</({NAME}){BLANK}*+>"
INSTRUCTION = f"<\\?({NAME})(?:{BLANK}++(.*?))?\\?>"
REFERENCE = f"&(?:#([0-9]++);|#x([0-9a-fA-F]++);|({NAME});|#?\\w*+)"
ILLEGAL = "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
# As much of a tag as is right so far. Where this stops is where the tag is wrong, or unfinished.
_HALF_ATTRIBUTE = f"{NAME}(?:{_EQUALS}(?:\"[^<\"]*+|'[^<']*+)?|{BLANK}*+)"
TAG_SO_FAR = (
    f"</(?:{NAME}{BLANK}*+)?|<\\?(?:{NAME}(?:{BLANK}.*|\\?)?)?|<!(?:-|[\\[A-Z]{{0,7}}\\Z)?"
    f"|<(?:{NAME}{_ATTRIBUTES}(?:{BLANK}*+/|{BLANK}++(?:{_HALF_ATTRIBUTE})?)?)?"
)

SYNTAX = 2, "syntax error"
NO_ELEMENT = 3, "no element found"
INVALID_TOKEN = 4, "not well-formed (invalid token)"
UNCLOSED_TOKEN = 5, "unclosed token"
MISMATCH = 7, "mismatched tag"
DUPLICATE = 8, "duplicate attribute"
JUNK = 9, "junk after document element"
UNDEFINED_ENTITY = 11, "undefined entity"
RECURSIVE_ENTITY = 12, "recursive entity reference"
UNBALANCED_ENTITY = 13, "asynchronous entity"
BAD_CHARACTER = 14, "reference to invalid character number"
MISPLACED_DECLARATION = 17, "XML or text declaration not at start of entity"
UNCLOSED_CDATA = 20, "unclosed CDATA section"
UNBOUND_PREFIX = 27, "unbound prefix"
UNDECLARED_PREFIX = 28, "must not undeclare prefix"
FINISHED = 36, "parsing finished"
AMPLIFICATION = 43, "limit on input amplification factor (from DTD and entities) breached"


class ParseError(SyntaxError):
    """A document is not well-formed. `position` is the line and the column."""

    code: int
    position: tuple[int, int]


class Fault(Exception):
    """A problem at an index of the text in hand, which the parser turns into a ParseError."""

    def __init__(self, problem: tuple[int, str], index: int) -> None:
        self.problem, self.index = problem, index
