import fnmatch
import glob
import io
import os
import shutil
import tempfile


def show(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


names = ["a", "ab", "a.py", "-", "]", "^", "b\n", "[", "!", "\\"]
for pattern in "*", "a*", "*a*b*", "?", "[a-c]", "[!a]", "[]]", "[!]]", "[", "[z-a]", "[^a]", "[a-]", "**.py", "[\\]", "[]":
    print(fnmatch.translate(pattern), fnmatch.filter(names, pattern), len(fnmatch.filterfalse(names, pattern)))
print(fnmatch.fnmatch(b"a.c", b"*.c"), fnmatch.fnmatchcase("A", "a"), glob.escape("a[*]?"), glob.escape(b"*"))
for pattern in "*.py", "**/a?", "a/**", "*/**/**/b":
    print(glob.translate(pattern), glob.translate(pattern, recursive=True))
    print(glob.translate(pattern, recursive=True, include_hidden=True, seps="/\\"))

start, top = os.getcwd(), tempfile.mkdtemp(".d", "pre")
print(os.path.basename(top)[:3], len(os.path.basename(top)), oct(os.stat(top).st_mode))
os.chdir(top)
os.makedirs("src/deep/.hidden")
for name in "src/a.py", "src/b.txt", "src/deep/c.py", "src/deep/.hidden/d.py":
    with open(name, "w") as file:
        file.write(name)
os.symlink("a.py", "src/link")
for pattern in "*", "*/", "src/*.py", "**/*.py", "src/**", "**/", "src/*/.*", "src/a.py", "src/a.py/", "no/*", "./s*//d*", "":
    print(sorted(glob.glob(pattern)), sorted(glob.glob(pattern, recursive=True)))
print(sorted(glob.glob(b"**/*.py", root_dir=b"src", recursive=True, include_hidden=True)))

os.chmod("src/a.py", 0o640)
os.utime("src/a.py", (1000, 2000))
print(shutil.copy2("src/a.py", "."), oct(os.stat("a.py").st_mode), os.stat("a.py").st_mtime, shutil.copy("a.py", "b.py"))
show(shutil.copyfile, "a.py", "a.py")
show(shutil.copyfile, "none", "x")
show(shutil.copytree, "src", "one", symlinks=True, ignore=shutil.ignore_patterns("*.txt", ".*"))
show(shutil.copytree, "src", "one")
print(sorted(glob.glob("one/**", recursive=True, include_hidden=True)), os.path.islink("one/link"))
for source, target in ("b.py", "one"), ("a.py", "one"), ("one", "one/deep"), ("one", "two"), ("none", "x"):
    show(shutil.move, source, target)
show(shutil.rmtree, "none")
show(shutil.rmtree, "none", ignore_errors=True)
show(shutil.rmtree, "two")
show(shutil.make_archive, "x", "unknown")
os.chmod("a.py", 0o755)
print(shutil.which("a.py", path="src:."), shutil.which("none", path="."), sorted(os.listdir()))
copied = io.StringIO()
shutil.copyfileobj(io.StringIO("abcde"), copied, 2)
print(copied.getvalue())

with tempfile.NamedTemporaryFile("w+", dir=".", suffix=".txt") as file:
    file.write("one\ntwo\n")
    file.seek(0)
    print(list(file), os.path.isabs(file.name), oct(os.stat(file.name).st_mode))
print(os.path.exists(file.name), file.closed)
with tempfile.NamedTemporaryFile(dir=".", delete_on_close=False) as file:
    file.close()
    print(os.path.exists(file.name))
with tempfile.TemporaryFile(dir=".") as file:
    print(file.write(b"abc"), file.seek(1), file.read(), type(file.name), sorted(os.listdir()))
for mode, data in ("w+b", b"abc"), ("w+", "abc"):
    with tempfile.SpooledTemporaryFile(4, mode, dir=".") as file:
        print(file.write(data), file.name, file.write(data), type(file.name), file.seek(0), file.read())
    print(file.closed)
show(tempfile.mkstemp, b".x", "y")
show(tempfile.NamedTemporaryFile, "q", dir=".")
os.chdir(start)
shutil.rmtree(top)
print(os.path.exists(top))
