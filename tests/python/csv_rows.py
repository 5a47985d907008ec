import csv
import io


def attempt(action, *arguments, **options):
    try:
        outcome = action(*arguments, **options)
    except (csv.Error, TypeError, ValueError) as error:
        outcome = f"{type(error).__name__}: {error}"
    print(arguments, options, repr(outcome))


def read(*lines, **options):
    return list(csv.reader(lines, **options))


def write(*row, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerow(row)
    return file.getvalue()


LINES = [
    ["a,b\r\n", "\n", "", ",", ' "x", y'], ['"a,""b""",c"d', '"one\n', 'two",é'], ['"a"b,"c'], ["a\nb"], [1],
    ["a\\,b,\\", "c"], ["a\\\n", "b\n"], ['"a\\"b"\\,'], ['1,"2",,""'],
]
OPTIONS = [{}, {"strict": True}, {"escapechar": "\\"}, {"doublequote": False}, {"skipinitialspace": True}]
for lines in LINES:
    for options in OPTIONS:
        attempt(read, *lines, **options)
for quoting in range(6):
    attempt(read, '1,"2",,""', quoting=quoting)
    attempt(write, "", None, 1, 1.5, "a", 1j, True, quoting=quoting)
    attempt(write, None, quoting=quoting)
    attempt(write, 'a,"b"\\\n', quoting=quoting, escapechar="\\")
attempt(read, "«a§b«§é§ü", delimiter="§", quotechar="«")
attempt(write, "a§b", "«", "°", delimiter="§", quotechar="«", lineterminator="¶")
attempt(write, 'a"', doublequote=False)
attempt(write, "", None, delimiter=" ", skipinitialspace=True)
attempt(write, "", None, delimiter=" ", skipinitialspace=True, quoting=csv.QUOTE_NONE)
attempt(write)

for options in [
    {"delimiter": "ab"}, {"delimiter": None}, {"quotechar": 1}, {"escapechar": ""}, {"quoting": 9}, {"quoting": "a"},
    {"quotechar": None, "quoting": 1}, {"lineterminator": 1}, {"delimiter": "\n"}, {"quotechar": ","}, {"escapechar": '"'},
    {"quotechar": " ", "skipinitialspace": True}, {"lineterminator": ","}, {"dialect": "unknown"}, {"quotechar": None},
]:
    attempt(read, '"a"', **options)
attempt(csv.writer, 1)
attempt(csv.writer(io.StringIO()).writerow, 1)

old = csv.field_size_limit(3)
attempt(read, "ééé,abcd")
print(old, csv.field_size_limit(old))

csv.register_dialect("pipes", csv.unix_dialect, delimiter="|")
pipes = csv.get_dialect("pipes")
print(csv.list_dialects(), write(1, "a", dialect="pipes"), pipes.delimiter, pipes.quoting, pipes.escapechar, pipes.strict)
csv.unregister_dialect("pipes")
attempt(csv.unregister_dialect, "pipes")
attempt(csv.Dialect)

rows = csv.DictReader(["a,b", "1,2", "", "3", "4,5,6"], restkey="rest", restval="-")
print(list(rows), rows.fieldnames, rows.line_num, csv.DictReader([]).fieldnames)
file = io.StringIO()
sheet = csv.DictWriter(file, iter("ab"), restval="?", dialect=csv.excel_tab)
print(sheet.writeheader(), sheet.writerows([{"a": 1}, {"b": 2, "a": None}]), repr(file.getvalue()))
attempt(sheet.writerow, {"c": 1})

for sample in [
    "name,age\nann,31\nbob,4\n", "1;2;3\n4;5;6\n", "'a b': 'c'\n'd': 'e'\n", 'id|text\n1|"x, ""y"""\n2|"z"\n',
    "a, b, c\nd, e, f\n", "one\ttwo words\nthree\tfour\n",
]:
    found = csv.Sniffer().sniff(sample)
    print(repr(found.delimiter), found.quotechar, found.doublequote, found.skipinitialspace, csv.Sniffer().has_header(sample))
