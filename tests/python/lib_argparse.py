import argparse
import os
import sys

os.environ.update(COLUMNS="70", NO_COLOR="1")
sys.stderr = sys.stdout


def run(parser, *lines, method="parse_args"):
    for line in lines:
        print(">", line)
        try:
            print(getattr(parser, method)(line.split()))
        except SystemExit as stop:
            print("exit", stop.code)


def quiet(**options):
    return argparse.ArgumentParser(prog="p", usage=argparse.SUPPRESS, **options)


parser = argparse.ArgumentParser(prog="tool", description="Does things to %(prog)s's files. " * 3, epilog="The end.")
parser.add_argument("source", help="where to read")
parser.add_argument("rest", nargs="*", metavar="MORE", default=["none"])
parser.add_argument("-v", "--verbose", action="count", default=0, help="say more " * 9)
parser.add_argument("-n", "--number", type=int, default="3", help="how many (%(default)s, %(type)s)")
parser.add_argument("--name", nargs="?", const="c", choices=["a", "b"])
parser.add_argument("--pair", nargs=2, metavar=("X", "Y"), type=float)
parser.add_argument("-I", action="append", dest="include")
parser.add_argument("--more", action="extend", nargs="+")
parser.add_argument("--color", action=argparse.BooleanOptionalAction, help="paint")
parser.add_argument("--old", deprecated=True, action="store_true", help=argparse.SUPPRESS)
parser.add_argument("--version", action="version", version="%(prog)s 2.0")
choice = parser.add_argument_group("speed", "How fast to go.").add_mutually_exclusive_group()
choice.add_argument("--fast", action="store_const", const=9, help="quickly")
choice.add_argument("-s", action="store_false")
run(parser, "-h", "--version", "")
parser.usage = argparse.SUPPRESS
run(parser, "a b c -vvn5", "a -v b", "a --num=7 --name", "a --n 1", "a -n x", "a --name z", "a --pair 1", "--pair 1 -2.5 a")
run(parser, "a -Ix -I y --more 1 2 --more 3 --no-color", "a --fast -s", "-- -v -- b", "a --old --old", "a --what -vq")
run(parser, "a --fast=1", "a -vs=1", "a -n", "a b -v c", "a --more", "a -n -- 1", "-5 - -v", "a --pair=1")
run(parser, "a b -v c --what d", method="parse_known_args")
run(parser, "a b -v c -n 1 d", "a -v -- -n", method="parse_intermixed_args")

common = quiet(add_help=False)
common.add_argument("--debug", action="store_true")
parser = argparse.ArgumentParser(prog="vcs", formatter_class=argparse.ArgumentDefaultsHelpFormatter, parents=[common])
parser.add_argument("repo")
parser.add_argument("--depth", default=4, help="how deep")
commands = parser.add_subparsers(dest="command", required=True, title="commands", help="what to do")
add = commands.add_parser("add", aliases=["a"], help="add files", parents=[common])
add.add_argument("files", nargs="+")
add.set_defaults(kind="adding")
commands.add_parser("run", help="run a program").add_argument("words", nargs=argparse.REMAINDER)
run(parser, "-h", "r add -h", "r a x y --debug", "r run x -y -- z", "r", "r nope", "r add x --what", "--depth 1 r -- add x")

parser = argparse.ArgumentParser(prog="p" * 50, formatter_class=argparse.RawTextHelpFormatter, description=" a\n  b")
group = parser.add_mutually_exclusive_group(required=True)
group.add_argument("--alpha", help="one\ntwo")
parser.add_argument("--between", required=True)
group.add_argument("--beta", nargs="*")
group.add_argument("gamma", nargs="?")
run(parser, "-h", "--between 1", "--between 1 g", "g --beta --between 1")

parser = quiet(prefix_chars="+-", conflict_handler="resolve", suggest_on_error=True, argument_default=argparse.SUPPRESS)
parser.add_argument("+x", "-y")
parser.add_argument("-y", type=int, choices=range(3))
parser.add_argument("first", nargs="?", choices=["apple", "pear"])
parser.add_argument("last", nargs=1)
run(parser, "z", "+x 1 -y2 apple z", "-y 5 z", "aple z", "-h")
print(parser._actions[-1], parser.get_default("x"), argparse.Namespace(a=1, **{"b c": 2}), argparse.FileType("w"))

for names, options in [
    (["-h"], {}),
    (["a"], {"required": True}),
    (["a"], {"action": "store_true"}),
    (["-a"], {"action": "odd"}),
    (["-a"], {"type": 3}),
    (["-a"], {"nargs": 0}),
    (["-a"], {"nargs": "x"}),
    (["-a"], {"nargs": 2, "metavar": ("A",)}),
    (["-a"], {"help": "100%"}),
    (["-a", "b"], {}),
    (["--"], {}),
]:
    try:
        quiet().add_argument(*names, **options)
    except Exception as error:
        print(type(error).__name__, error)
try:
    quiet(exit_on_error=False).parse_args(["x"])
except argparse.ArgumentError as error:
    print(error)
