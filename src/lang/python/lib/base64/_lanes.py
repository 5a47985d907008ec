"""Works on all the groups of a message at once, as the 8-byte lanes of one big integer.

So a conversion is a fixed number of native passes, however long the message is.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INVALID = 0xFF


def plain_bytes(data: Any) -> bytes:
    """Takes what an encoder accepts: any buffer."""
    return data if type(data) is bytes else memoryview(data).tobytes()


def spread(data: bytes, width: int) -> tuple[int, int, int]:
    """Puts each group of `width` bytes at the low end of a lane. Gives the lanes, a 1 in each lane, and their size."""
    count = len(data) // width
    lanes = bytearray(8 * count)
    for column in range(width):
        lanes[8 - width + column :: 8] = data[column::width]
    return int.from_bytes(lanes), int.from_bytes(b"\0\0\0\0\0\0\0\1" * count), 8 * count


def tables(alphabet: bytes, digits: bytes | None = None) -> tuple[bytes, bytes]:
    """Gives the translations from values to an alphabet, and from it to `digits` or values, with INVALID elsewhere."""
    backward = bytearray([INVALID]) * 256
    for value, letter in enumerate(alphabet):
        backward[letter] = digits[value] if digits else value
    return alphabet.ljust(256), bytes(backward)
