import os


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


folder = "/tmp/heddle-test-" + os.urandom(8).hex()
os.mkdir(folder)
os.chdir(folder)
with open("a", "w", encoding="utf-8") as file:
    print("één", "two", sep="\n", file=file)
    show("file", "file.buffer", "file.buffer.raw", "file.read()", "file.tell()")
show("file.closed", "file.write('')", "file.buffer.raw", "file.buffer.write(b'')", "open('a').read()", "open('a', 'rb').readlines()")
show("open('missing')", "open('.')", "open('a', 'x')", "open('a/b', 'w')", "open(None)", "open('a\\0')", "open(-1)", "open(987)")
show("open('a', 'rw')", "open('a', 'rr')", "open('a', '')", "open('a', 'bt')", "open('a', 'rb', encoding='ascii')", "open('a', buffering=0)")
show("open('a', closefd=False)", "open(b'a', 'ab', 0)", "open('a', 'w+b').mode", "open('a', 'a+').mode")

open("b", "w").write("never closed")
print(open("b").read(), os.stat("b").st_size)
with open("b", "r+b") as file:
    show("file.read(2)", "file.write(b'V')", "file.tell()", "file.read(3)", "file.seek(-2, 1)", "file.truncate()", "file.seek(0), file.read()")
    show("file.seek(-1)", "file.seek(0, 9)", "file.readinto(bytearray(1))")
with open("b", "a+") as file:
    show("file.tell()", "file.write('!')", "file.seek(0)", "file.read()")
with open("b", "wb") as file:
    file.write(bytes(300_000))
print(len(open("b", "rb").read()), len(open("b").readline()), len(open("b", "rb", 0).readall()))
with open("c", "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
    print(oct(os.fstat(file.fileno()).st_mode))
fd = os.open("c", os.O_RDWR)
with os.fdopen(fd, "w", closefd=False) as file:
    file.write("abc")
show("os.lseek(fd, 1, os.SEEK_SET)", "os.read(fd, 9)", "os.write(fd, b'd')", "os.close(fd)", "os.close(fd)")
for _ in range(1500):
    open("c")

for name in os.listdir():
    os.remove(name)
os.rmdir(folder)
