"""Splits, joins and quotes URLs."""

import _lazy

from ._quoting import *  # noqa: F403
from ._quoting import __all__ as _QUOTING

_URLS = (
    "urlparse urlunparse urljoin urldefrag urlsplit urlunsplit DefragResult ParseResult SplitResult DefragResultBytes"
    " ParseResultBytes SplitResultBytes"
)
_EXTRAS = " scheme_chars unwrap uses_fragment uses_netloc uses_params uses_query uses_relative"
__getattr__, __dir__ = _lazy.members(globals(), _urls=_URLS + _EXTRAS)
__all__ = [*_URLS.split(), *_QUOTING]
