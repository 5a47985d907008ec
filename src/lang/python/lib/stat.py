"""The bits of a file's mode, and the items of what `os.stat` gives."""

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)

S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK = 0o010000, 0o020000, 0o040000, 0o060000
S_IFREG, S_IFLNK, S_IFSOCK = 0o100000, 0o120000, 0o140000
S_IFDOOR = S_IFPORT = S_IFWHT = 0

S_ISUID, S_ISGID, S_ISVTX = 0o4000, 0o2000, 0o1000
S_IRWXU, S_IRUSR, S_IWUSR, S_IXUSR = 0o700, 0o400, 0o200, 0o100
S_IRWXG, S_IRGRP, S_IWGRP, S_IXGRP = 0o070, 0o040, 0o020, 0o010
S_IRWXO, S_IROTH, S_IWOTH, S_IXOTH = 0o007, 0o004, 0o002, 0o001
S_ENFMT, S_IREAD, S_IWRITE, S_IEXEC = S_ISGID, S_IRUSR, S_IWUSR, S_IXUSR

# The bits of `st_flags` on BSD and macOS, and of `st_file_attributes` on Windows.
UF_NODUMP, UF_IMMUTABLE, UF_APPEND, UF_OPAQUE, UF_NOUNLINK = 0x1, 0x2, 0x4, 0x8, 0x10
UF_COMPRESSED, UF_TRACKED, UF_DATAVAULT, UF_HIDDEN, UF_SETTABLE = 0x20, 0x40, 0x80, 0x8000, 0xFFFF
SF_ARCHIVED, SF_IMMUTABLE, SF_APPEND, SF_RESTRICTED, SF_NOUNLINK = 0x10000, 0x20000, 0x40000, 0x80000, 0x100000
SF_SNAPSHOT, SF_FIRMLINK, SF_DATALESS, SF_SETTABLE = 0x200000, 0x800000, 0x40000000, 0xFFFF0000
FILE_ATTRIBUTE_READONLY, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_SYSTEM = 0x1, 0x2, 0x4
FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_ARCHIVE, FILE_ATTRIBUTE_DEVICE = 0x10, 0x20, 0x40
FILE_ATTRIBUTE_NORMAL, FILE_ATTRIBUTE_TEMPORARY, FILE_ATTRIBUTE_SPARSE_FILE = 0x80, 0x100, 0x200
FILE_ATTRIBUTE_REPARSE_POINT, FILE_ATTRIBUTE_COMPRESSED, FILE_ATTRIBUTE_OFFLINE = 0x400, 0x800, 0x1000
FILE_ATTRIBUTE_NOT_CONTENT_INDEXED, FILE_ATTRIBUTE_ENCRYPTED, FILE_ATTRIBUTE_INTEGRITY_STREAM = 0x2000, 0x4000, 0x8000
FILE_ATTRIBUTE_VIRTUAL, FILE_ATTRIBUTE_NO_SCRUB_DATA = 0x10000, 0x20000

_KIND_LETTERS = {S_IFIFO: "p", S_IFCHR: "c", S_IFDIR: "d", S_IFBLK: "b", S_IFREG: "-", S_IFLNK: "l", S_IFSOCK: "s"}


def S_IMODE(mode: int, /) -> int:
    """Gives the bits that `os.chmod` sets."""
    return mode & 0o7777


def S_IFMT(mode: int, /) -> int:
    """Gives the bits that say what kind of file it is."""
    return mode & 0o170000


def S_ISDIR(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFDIR


def S_ISCHR(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFCHR


def S_ISBLK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFBLK


def S_ISREG(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFREG


def S_ISFIFO(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFIFO


def S_ISLNK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFLNK


def S_ISSOCK(mode: int, /) -> bool:
    return S_IFMT(mode) == S_IFSOCK


def S_ISDOOR(mode: int, /) -> bool:
    """Gives False, since only Solaris and BSD have this kind of file."""
    return False


S_ISPORT = S_ISWHT = S_ISDOOR


def filemode(mode: int, /) -> str:
    """Spells a mode as `ls -l` does."""
    letters = _KIND_LETTERS.get(S_IFMT(mode), "?")
    for shift, special, marks in ((6, S_ISUID, "Ss"), (3, S_ISGID, "Ss"), (0, S_ISVTX, "Tt")):
        bits = mode >> shift
        letters += "-r"[bits >> 2 & 1] + "-w"[bits >> 1 & 1] + (marks if mode & special else "-x")[bits & 1]
    return letters
