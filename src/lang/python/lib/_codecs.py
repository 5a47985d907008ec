"""The name under which pickles of protocols 0 to 2 find the function that makes their bytes."""

from codecs import decode, encode

__all__ = ["decode", "encode"]
