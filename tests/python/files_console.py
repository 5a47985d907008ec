import io
import sys


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


class Noisy:
    def __str__(self):
        print("[converting]", end="")
        return "noisy"


class Recorder:
    def write(self, text):
        sys.__stdout__.write(repr(text) + " ")

    def flush(self):
        sys.__stdout__.write("flushed\n")


print()
print(1, "é", Noisy(), 2.5, None, sep="|", end="!\n")
print("a", 1, file=Recorder(), flush=True)
show("print(1, sep=1)", "print(1, end=b'')", "print(1, file=1)", "print('a', '\\ud800')", "sys.stdout.write(b'')")
show("sys.stdout.name, sys.stdout.mode, sys.stdout.encoding, sys.stderr.errors, sys.stdin.fileno()", "sys.stdout", "sys.stdout.buffer")
show("sys.stdout.read()", "sys.stdin.write('')", "sys.stderr.line_buffering")

sys.stdout = None
print("dropped")
sys.stdout = sys.__stdout__
sys.stdout.write = len
print("swallowed")
del sys.stdout.write
sys.stdout.flush()
sys.stdout.buffer.write(b"bytes\n")

sys.stdin = io.StringIO("first\n\nlast")
show("input('> ')", "input()", "input(3)", "input()")
