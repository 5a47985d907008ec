import io


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


class Trickle(io.RawIOBase):
    """Moves at most three bytes at a time."""

    def __init__(self, data=b""):
        self.data = bytearray(data)

    def readable(self):
        return True

    def writable(self):
        return True

    def readinto(self, buffer):
        piece = self.data[: min(3, len(buffer))]
        buffer[: len(piece)] = piece
        del self.data[: len(piece)]
        return len(piece)

    def write(self, data):
        self.data += bytes(data)[:3]
        return min(3, len(data))


def text(data, **settings):
    return io.TextIOWrapper(io.BufferedReader(Trickle(data), 1), **settings)


raw = Trickle(b"line one\nline two\nrest")
show("raw.read(9)", "raw.readline()", "raw.read()", "raw.seek(0)", "raw.tell()", "raw.seekable()", "raw.close(), raw.closed", "raw.flush()")
reader = io.BufferedReader(Trickle(b"line one\nline two\nrest"))
show("reader.peek()", "reader.read1()", "reader.read(4)", "next(reader)", "reader.readline(4)", "reader.read()", "reader.write(b'')")
show("reader.read(-2)", "reader.seek(0)", "type(reader.detach())", "reader.read()", "io.BufferedRandom(Trickle())", "io.BufferedReader(raw, 0)")
raw = Trickle()
with io.BufferedWriter(raw, 8) as writer:
    show("writer.write(b'abcde')", "raw.data", "writer.flush()", "raw.data", "writer.write(b'fg')", "writer.read()")
show("raw.data, raw.closed", "writer.write(b'')")
pair = io.BufferedRWPair(Trickle(b"in"), Trickle())
show("pair.read(2)", "pair.write(b'out')", "pair.close(), pair.closed")

sample = "aé\r\n😀\rb\n\r\nc"
for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32":
    for newline in None, "", "\n", "\r", "\r\n":
        stream = text(sample.encode(encoding), encoding=encoding, newline=newline)
        lines, seen = list(stream), stream.newlines
        stream = text(sample.encode(encoding), encoding=encoding, newline=newline)
        pieces = list(iter(lambda: stream.read(3), ""))
        print(lines, pieces, repr(seen))
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="\r\n")
    stream.writelines(["é\n", "b\n"])
    stream.seek(0)
    stream.readline()
    position = stream.tell()
    print(stream.read(), stream.seek(position) == position, stream.read(1), stream.buffer.getvalue())
for errors in "strict", "ignore", "replace", "backslashreplace", "surrogateescape":
    stream = text(b"\xffab\xe2\x82", encoding="utf-8", errors=errors)
    show("stream.read(2), stream.read()")

stream = io.TextIOWrapper(io.BytesIO(b"abc"), "latin-1")
show("stream", "stream.seek(1, 1)", "stream.seek(-1)", "stream.seek(0, 2)", "stream.reconfigure(line_buffering=True), stream.line_buffering")
show("stream.write('€')", "stream.detach().getvalue()", "stream.read()", "io.TextIOWrapper(io.BytesIO(), 'nope')", "text(b'', newline='x')")
show("io.TextIOBase().read()", "io.BufferedIOBase().detach()", "io.UnsupportedOperation.__mro__[:3]", "isinstance(stream, io.IOBase)")
show("isinstance(stream, io.Reader), isinstance(1, io.Writer)")
