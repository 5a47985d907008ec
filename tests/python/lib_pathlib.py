import os
import pickle
import tempfile
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath


def show(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


def describe(path):
    print(repr(path), path, path.parts, [path.drive, path.root, path.name, path.stem, path.suffix], path.suffixes)
    print(" ", repr(path.parent), [str(each) for each in path.parents], path.is_absolute())


for parts in (), ("/",), ("//a",), ("///a/./b/",), ("a.tar.gz",), ("a", "/b", "", "c."), ("..", ".x"), ("/", "a"), ("a./..b.c",):
    describe(PurePath(*parts))
for parts in ("c:",), ("c:/a/b.txt",), ("c:a", "C:b"), ("c:/a", "/b"), ("c:/a", "d:b"), ("//host/share", "x"), ("/a",), ("//?/c:/a",):
    describe(PureWindowsPath(*parts))
path = PurePosixPath("/usr/lib/a.tar.gz")
print(path.parents[-1], path.parents[1:], path.parents, "x" / PurePath("y") / PurePath("z"), bytes(path))
for name in "b", "", ".", "a/b", ".txt":
    for method in path.with_name, path.with_stem, path.with_suffix, PurePath("/").with_name:
        show(method, name)
for other in "/usr", "/usr/bin", "usr", "/usr/../x", path:
    show(path.relative_to, other)
    show(path.relative_to, other, walk_up=True)
    show(path.is_relative_to, other)
for pattern in "*.gz", "lib/*", "/*/*", "/usr/**", "**/*.GZ", "**/a.*", "":
    show(path.match, pattern)
    show(path.full_match, pattern, case_sensitive=False)
show(PurePath, 3)
show(PurePath, b"a")
show(lambda: path / 3)
show(lambda: path < PureWindowsPath("a"))
print(PureWindowsPath("A") == PureWindowsPath("a"), len({PurePath("a"), Path("a/"), PurePath("A")}))
print(sorted(map(PurePath, ["a-b", "a/b", "a", "/z"])), pickle.loads(pickle.dumps(path)), isinstance(path, os.PathLike))


class Tagged(PurePosixPath):
    def __init__(self, *parts, tag):
        super().__init__(*parts)
        self.tag = tag

    def with_segments(self, *parts):
        return type(self)(*parts, tag=self.tag)


print((Tagged("a", tag=7) / "b").parent.with_suffix(".c").tag)

with tempfile.TemporaryDirectory() as folder:
    start = Path.cwd()
    os.chdir(folder)
    Path("a/b/c").mkdir(parents=True)
    Path("a").mkdir(exist_ok=True)
    show(Path("a").mkdir)
    show(Path("x/y").mkdir)
    for name in "one.py", "a/two.py", "a/b/.three.py", "a/b/c/four.txt":
        Path(name).write_text(name)
    Path("link").symlink_to("a")
    Path("empty").touch()
    show(Path("empty").touch, exist_ok=False)
    show(Path("empty").write_text, b"")
    for pattern in "*", "*/", "*.py", "**", "**/", "**/*.py", "*/*.py", "a/**/c", "a/../o*", "**/**/*.txt", "a/**", "no/**", "", "/a":
        show(lambda: sorted(map(str, Path().glob(pattern))))
    print(sorted(Path("a").rglob("*.PY", case_sensitive=False)), sorted(Path("a").iterdir()))
    print(sorted((str(top), sorted(folders), sorted(files)) for top, folders, files in Path().walk()))
    link = Path("link")
    print(link.is_dir(), link.is_symlink(), link.readlink(), link.resolve().name, link.samefile("a"), link.info.is_dir())
    print(Path("a").copy("d"), Path("one.py").copy_into("d"), Path("d").move("e"), Path("e/one.py").read_bytes())
    show(Path("a").copy, "a/b/z")
    print(Path("empty").rename("full"), Path("full").stat().st_size, Path("empty").exists(), Path("\0").is_file())
    show(Path("empty").unlink)
    show(Path("empty").unlink, missing_ok=True)
    show(Path("empty").read_text)
    show(Path("empty").iterdir)
    os.chdir(start)
