"""Reading and writing rows of delimited values."""

import _csv
from _csv import (
    QUOTE_ALL,
    QUOTE_MINIMAL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    QUOTE_NOTNULL,
    QUOTE_STRINGS,
    Error,
    field_size_limit,
    get_dialect,
    list_dialects,
    reader,
    register_dialect,
    unregister_dialect,
    writer,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
    from typing import Any, Self

__all__ = [
    "QUOTE_ALL", "QUOTE_MINIMAL", "QUOTE_NONE", "QUOTE_NONNUMERIC", "QUOTE_NOTNULL", "QUOTE_STRINGS",
    "Dialect", "DictReader", "DictWriter", "Error", "Sniffer", "excel", "excel_tab", "field_size_limit",
    "get_dialect", "list_dialects", "reader", "register_dialect", "unix_dialect", "unregister_dialect", "writer",
]  # fmt: skip

_GenericAlias: Any = type(list[int])


class Dialect:
    """The options of a format. A subclass sets them."""

    delimiter: Any = None
    quotechar: Any = None
    escapechar: Any = None
    doublequote: Any = None
    skipinitialspace: Any = None
    lineterminator: Any = None
    quoting: Any = None

    def __init__(self) -> None:
        try:
            _csv.Dialect(self)  # type: ignore[arg-type]
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    """The format that Excel writes."""

    delimiter = ","
    quotechar = '"'
    doublequote = True
    skipinitialspace = False
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL


class excel_tab(excel):
    """Excel's format, with tabs between the fields."""

    delimiter = "\t"


class unix_dialect(excel):
    """A format with quotes around every field, and a newline after each row."""

    lineterminator = "\n"
    quoting = QUOTE_ALL


_standard: dict[str, Any] = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}
for _name, _dialect in _standard.items():
    register_dialect(_name, _dialect)


def _reusable(names: Any) -> Any:
    return list(names) if names is not None and iter(names) is names else names


class DictReader:
    """Iterates over rows as dicts. Unless names are given, the first row has them."""

    __class_getitem__: Any = classmethod(_GenericAlias)

    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Iterable[Any] | None = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self._fieldnames = _reusable(fieldnames)
        self.restkey = restkey
        self.restval = restval
        self.reader = reader(f, dialect, *args, **kwds)
        self.dialect = dialect
        self.line_num = 0

    @property
    def fieldnames(self) -> Any:
        """The keys of each dict, or None if there are no rows."""
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        while not (row := next(self.reader)):
            pass
        self.line_num = self.reader.line_num
        record: dict[Any, Any] = dict(zip(names, row, strict=False))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        elif len(row) < len(names):
            record.update(dict.fromkeys(names[len(row) :], self.restval))
        return record


class DictWriter:
    """Writes dicts as rows, in the order of some names."""

    __class_getitem__: Any = classmethod(_GenericAlias)

    def __init__(
        self,
        f: Any,
        fieldnames: Iterable[Any],
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames = _reusable(fieldnames)
        self.restval = restval
        self.extrasaction = extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def writeheader(self) -> Any:
        """Writes the names as a row."""
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        """Writes one dict, and gives what the file's `write` does."""
        return self.writer.writerow(self._fields(rowdict))

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> None:
        """Writes each of some dicts."""
        self.writer.writerows(map(self._fields, rowdicts))

    def _fields(self, record: Mapping[Any, Any]) -> list[Any]:
        if self.extrasaction == "raise" and (extras := record.keys() - self.fieldnames):
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(map(repr, extras)))
        return [record.get(name, self.restval) for name in self.fieldnames]


def _commonest(items: Sequence[Any]) -> Any:
    return max(dict.fromkeys(items), key=items.count)


def _quoted_fields(sample: str) -> Iterator[tuple[str, str, str]]:
    """For each field in quotes: the quote, what is inside, and the delimiter beside it with any space after that."""
    import re

    mark = r"""[^\w\n\r"']"""
    field = rf"""(?:^|(?<={mark}))(["'])((?:(?!\1).|\1\1)*+)\1(?=({mark} ?)|\r?$)"""
    for found in re.finditer(field, sample, re.MULTILINE | re.DOTALL):
        before = re.search(rf"{mark} ?\Z", sample[max(found.start() - 2, 0) : found.start()])
        yield found[1], found[2], found[3] or (before[0] if before else "")


def _kind(field: str) -> int | None:
    """What the fields of a column are expected to share: None for being numbers, or else their length."""
    try:
        complex(field)
    except ValueError:
        return len(field)
    return None


class Sniffer:
    """Guesses the format of a sample."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Container[str] | None = None) -> type[Dialect]:
        """Gives the dialect that fits, whose delimiter is among the given ones if there are any."""
        fields = list(_quoted_fields(sample))
        beside = [mark for _, _, mark in fields if mark and (delimiters is None or mark[0] in delimiters)]
        if beside:
            separator = _commonest([mark[0] for mark in beside])
            spaced = all(len(mark) > 1 for mark in beside if mark[0] == separator)
        else:
            lines = [line for line in sample.split("\n") if line]
            separator = self._steadiest(lines, delimiters)
            spaced = lines[0].count(separator) == lines[0].count(separator + " ")
        quote = _commonest([quote for quote, _, _ in fields] or ['"'])

        class dialect(excel):
            delimiter = separator
            quotechar = quote
            doublequote = any(quote * 2 in inside for _, inside, _ in fields)
            skipinitialspace = spaced

        return dialect

    def _steadiest(self, lines: list[str], delimiters: Container[str] | None) -> str:
        """The character that most lines have the same number of."""
        shares = {}
        for candidate in set().union(*lines):
            if candidate.isascii() and (delimiters is None or candidate in delimiters):
                counts = [line.count(candidate) for line in lines]
                if usual := _commonest(counts):
                    shares[candidate] = counts.count(usual) / len(lines)
        best = max(shares.values(), default=0)
        if best < 0.9:
            raise Error("Could not determine delimiter")
        steady = [candidate for candidate, share in shares.items() if share == best]
        liked = [candidate for candidate in self.preferred if candidate in steady]
        return liked[0] if liked else max(steady, key=lambda candidate: (lines[0].count(candidate), candidate))

    def has_header(self, sample: str) -> bool:
        """Whether the first row differs from those after it, in more columns than not."""
        dialect: Any = self.sniff(sample)
        rows = reader(sample.splitlines(keepends=True), dialect)
        header = next(rows)
        body = [row for _, row in zip(range(21), rows, strict=False) if len(row) == len(header)]
        votes = 0
        for column, name in enumerate(header):
            kinds = {_kind(row[column]) for row in body}
            if len(kinds) <= 1:
                votes += -1 if _kind(name) in kinds or len(name) in kinds else 1
        return votes > 0
