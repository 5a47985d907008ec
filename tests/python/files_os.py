import errno
import os
import stat


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


folder = "/tmp/heddle-test-" + os.urandom(8).hex()
os.mkdir(folder)
os.chdir(folder)
os.makedirs("a/b/c")
os.makedirs("a/b/", exist_ok=True)
for name in "a/one", "a/b/two":
    with open(name, "w") as file:
        file.write(name)
os.symlink("a/b", "link")
os.symlink("loop", "loop")
os.chmod("a/one", 0o640)
os.utime("a/one", (1, 2.5))
status = os.stat("a/one")
show("status.st_size, status.st_mtime, status[8], status.st_mtime_ns, len(status)", "stat.filemode(status.st_mode)")
print(stat.S_ISLNK(os.lstat("link").st_mode), stat.filemode(0o47654), errno.errorcode[errno.ENOENT], os.strerror(errno.EEXIST))
show("os.makedirs('a')", "os.rmdir('a')", "os.remove('x')", "os.rename('x', 'y')", "os.listdir('a/one')", "os.stat('loop')")
show("sorted(os.listdir(b'a'))", "os.readlink('link')", "os.access('a', os.R_OK), os.access('x', os.F_OK)", "os.fspath(1)")
with os.scandir() as entries:
    print(sorted((entry.path, entry.is_symlink(), entry.is_dir(follow_symlinks=False)) for entry in entries))
for topdown in True, False:
    print([(top, sorted(folders), sorted(files)) for top, folders, files in os.walk(".", topdown)])
show("os.path.relpath(os.path.realpath('link/../one'))", "os.path.relpath(os.path.realpath('loop/x'))", "os.path.getsize('link/two')")
show("os.path.samefile('link', 'a/b')", "os.path.ismount('/'), os.path.ismount('a')")
for name in "a", "a/one", "link", "loop", "x":
    print([test for test in ("exists", "lexists", "isdir", "isfile", "islink") if getattr(os.path, test)(name)])

os.renames("a/b/two", "d/e/two")
os.removedirs("a/b/c")
for name in "a/one", "link", "loop", "d/e/two":
    os.unlink(name)
os.removedirs("d/e")
print(os.listdir())
os.rmdir("a")
os.rmdir(folder)
