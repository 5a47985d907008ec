"""What bases 32 and 85 share."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INVALID = 0xFF


def plain_bytes(data: Any) -> bytes:
    """Takes what an encoder accepts: any buffer."""
    return data if type(data) is bytes else memoryview(data).tobytes()


def tables(alphabet: bytes, digits: bytes | None = None) -> tuple[bytes, bytes]:
    """Gives the translations from values to an alphabet, and from it to `digits` or values, with INVALID elsewhere."""
    backward = bytearray([INVALID]) * 256
    for value, letter in enumerate(alphabet):
        backward[letter] = digits[value] if digits else value
    return alphabet.ljust(256), bytes(backward)
