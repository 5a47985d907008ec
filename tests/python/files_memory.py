import io


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


b = io.BytesIO(b"one\ntwo\nthree")
show("b.read(2)", "b.readline()", "b.readline(2)", "b.tell()", "list(b)", "b.read()", "b.seek(-5, 2)", "b.write(b'3')", "b.getvalue()")
show("b.seek(15)", "b.write(b'!')", "b.getvalue()", "b.truncate(3)", "b.tell()", "b.read(1)", "b.seek(-1)", "b.seek(0, 3)", "b.seek(-99, 1)")
show("b.readinto(bytearray(9))", "b.readinto(b'')", "b.write('a')", "b.read('a')", "b.truncate(-1)", "b.fileno()", "b.__getstate__()")
with b.getbuffer() as view:
    view[0] = 79
    show("b.write(b'a')", "b.getvalue()")
b.close()
show("b.closed", "b.read()", "b.readable()")

s = io.StringIO("añb\n😀c\r\nd")
show("s.read(2)", "s.readline()", "s.tell()", "s.readline(1)", "s.readlines()", "s.seek(1)", "s.write('n😀')", "s.read(2)", "s.getvalue()")
show("s.seek(12)", "s.write('z')", "s.getvalue()", "s.truncate(3)", "s.write('y')", "s.getvalue()", "s.seek(0, 2)", "s.seek(1, 1)")
show("s.seek(-1)", "s.write(1)", "io.StringIO(1)", "s.encoding, s.newlines, s.isatty()", "s.close(), s.closed", "s.getvalue()")
show("io.StringIO('a\\nb\\nc\\n').readlines(3)", "io.StringIO('ab').__getstate__()")
for newline in None, "", "\n", "\r", "\r\n":
    s = io.StringIO("a\nb\rc\r\nd", newline)
    print(list(s), repr(s.newlines))


class Upper(io.StringIO):
    def readline(self):
        return super().readline().upper()


print(list(Upper("a\nb")))
decoder = io.IncrementalNewlineDecoder(None, True)
show("decoder.decode('a\\r')", "decoder.getstate()", "decoder.decode('\\nb\\r', True)", "decoder.newlines")
