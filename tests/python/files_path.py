import os
from os import path


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


class Place:
    def __fspath__(self):
        return "some/place.txt"


for name in "", "/", "//", "///a", "a/", "/a//b.c", "a/./../../b", "/../a", ".rc", "a/..b.c.", b"x/../y.z", Place():
    print(path.split(name), path.splitext(name), path.splitroot(name), repr(path.normpath(name)), path.isabs(name))
show("path.join('a', 'b/', '', 'c')", "path.join('a', '/b', Place())", "path.join('a', 1)", "path.join('a', b'b')")
show("path.commonpath(['/a/b/c', '/a/./bb'])", "path.commonpath([])", "path.commonpath(['/a', 'b'])", "path.commonprefix(['abc', 'abd'])")
show("path.relpath('/a/b', '/a/c/d')", "path.relpath(b'/a', b'/a')", "path.relpath('')", "path.abspath('/a/../b')")
show("isinstance(Place(), os.PathLike)", "os.fsencode('é\\udcff')", "os.fsdecode(b'\\xff')")
os.environ.update(HOME="/home/me/", HEDDLE_TEST="value")
show("path.expanduser('~/a'), path.expanduser(b'~'), path.expanduser('~no-such-user/a')")
show("path.expandvars('$HEDDLE_TEST/${HEDDLE_TEST}x $HEDDLE_TESTx $ ${')", "os.getenv('HEDDLE_TEST')", "os.environb[b'HEDDLE_TEST']")
show("os.environ.pop('HEDDLE_TEST')", "os.environ['HEDDLE_TEST']", "os.environ.__setitem__('a', 1)", "os.putenv('a=', 'b')")
