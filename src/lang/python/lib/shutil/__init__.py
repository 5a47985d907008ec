"""Copies, moves and removes files and trees."""

import _lazy

_PARTS = {
    "_copying": "Error SameFileError SpecialFileError copy copy2 copyfile copyfileobj copymode copystat copytree"
    " ignore_patterns move",
    "_removal": "rmtree",
    "_system": "chown disk_usage get_archive_formats get_terminal_size get_unpack_formats make_archive ReadError"
    " register_archive_format register_unpack_format unpack_archive unregister_archive_format"
    " unregister_unpack_format which",
}
__getattr__, __dir__ = _lazy.members(globals(), **_PARTS)
__all__ = " ".join(_PARTS.values()).split()

COPY_BUFSIZE = 256 * 1024
