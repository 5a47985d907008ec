"""Parses command lines from a description of their arguments, and writes their help."""

import _lazy

from ._actions import *  # noqa: F403
from ._actions import __all__ as _ACTIONS
from ._containers import _ActionsContainer as _ActionsContainer
from ._containers import _ArgumentGroup as _ArgumentGroup
from ._containers import _MutuallyExclusiveGroup as _MutuallyExclusiveGroup
from ._parser import ArgumentParser as ArgumentParser

_FORMATTERS = (
    "HelpFormatter ArgumentDefaultsHelpFormatter RawDescriptionHelpFormatter RawTextHelpFormatter"
    " MetavarTypeHelpFormatter"
)
__getattr__, __dir__ = _lazy.members(globals(), _help=_FORMATTERS)
__all__ = ["ArgumentParser", *_FORMATTERS.split(), *(name for name in _ACTIONS if name[0] != "_")]
__version__ = "1.1"
