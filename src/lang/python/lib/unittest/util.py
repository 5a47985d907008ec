"""How values and classes are shown in reports."""

from os.path import commonprefix

_MAX_LENGTH = 80
# What a gap such as `[123 chars]` is reckoned to take, and the least that is kept beside one.
_GAP, _EDGE = 12, 5


def strclass(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def safe_repr(obj: object, short: bool = False) -> str:
    """Gives the `repr` of an object, even if its own fails."""
    try:
        text = repr(obj)
    except Exception:
        text = object.__repr__(obj)
    return text[:_MAX_LENGTH] + " [truncated]..." if short and len(text) >= _MAX_LENGTH else text


def _elide(text: str, head: int, tail: int) -> str:
    dropped = len(text) - head - tail
    return f"{text[:head]}[{dropped} chars]{text[head + dropped :]}" if dropped > _GAP else text


def unequal(first: object, second: object, joint: str = " != ") -> str:
    """Gives `first != second`, shortened so that the place where they start to differ stays in view."""
    texts = [safe_repr(first), safe_repr(second)]
    longest = max(map(len, texts))
    if longest <= _MAX_LENGTH:
        return joint.join(texts)
    shared = commonprefix(texts)
    room = _MAX_LENGTH - (longest - len(shared)) - _EDGE - _GAP
    rests = [text[len(shared) :] for text in texts]
    if room <= _EDGE:
        rests = [_elide(rest, _MAX_LENGTH - 3 * _EDGE - 2 * _GAP, _EDGE) for rest in rests]
    return joint.join(_elide(shared, _EDGE, max(room, _EDGE)) + rest for rest in rests)
