import re


def attempt(action, *arguments):
    try:
        print(arguments, "->", repr(action(*arguments)))
    except (re.error, ValueError, TypeError, IndexError, OverflowError) as error:
        print(arguments, type(error).__name__, error)


PATTERNS = r"""
( ) (? (?P (?P< (?P<a (?P<> (?P<1>) (?P<a>)(?P<a>) (?P= (?P=a) (?P=a (?P=) (?Px (?< (?<x (?<=a*) (?#a (?x (?z)
(?i-) (?-i) (?i-i:a) (?-a:a) (?au) (?L) (?i-x (?ix! (?-! (?-z: (?-i! a(?i) |(?i) * a** a{2}{3} ^* \b+ (?:^)* a{3,1}
a{99999999999} [ [a [a- [] []] [^]] [z-a] [\d-z] [a-\d] [\8] [\A] \q \ \x1 \u12 \U00110000 \N \N{ \N{} \N{foo \N{foo}
\1 (a\1) \400 [\400] (?(1)a) (?(0)a) (?(a)a) (?(-1)a) (?() (?( (?(1 ()(?(1)a|b|c) ()(?(1)a (?<=(a)\1) (a)(?<=\1)
(?=a)* (?:)* a*+* \z (?(1)a)() (?>a (?é) (?P<a>(?P=a)) (?i)* \99 a{,} a{,2 a{} (?a)(?u) (?#x)(?s)(?m). (?<!a|bc)
"""
for pattern in PATTERNS.split():
    attempt(re.compile, pattern)

for template in r"\ \q \g \g< \g<> \g<a \g<a> \g<-1> \g<2> \2 \400 \g<1a> \-\0\07\101\b\\ \x41 <\g<0>\1\g<n>\351>".split():
    attempt(re.sub, "(?P<n>a)", template, "bab")

for arguments in [
    (rb"\u1234",), (b"(?u)",), (b"a", re.U), ("a", re.L), (b"a", re.L | re.A), (b"(?P<\xe9>a)",), (1,), (b"(?L)a",),
    (re.compile("a"), 2), ("a", 0x1234000 | re.I | re.A), ("a" * 300,), ("a\n(b\nc",), (b"a\n\n*+*",),
    ("a", re.I | re.M | re.S | re.X | re.A),
]:
    attempt(re.compile, *arguments)

error = re.PatternError("bad", "a\nb", 2)
print(error.args, vars(error), re.error is re.PatternError, vars(re.error("plain")))

try:
    re.compile("(" * 5000 + ")" * 5000)
except RecursionError:
    print("too deep")

print(re.I | re.M | re.A, ~re.I, re.I | 4096, re.RegexFlag(4096), re.NOFLAG, re.I & re.M, 8 ^ re.I, re.I + 1)
print(f"{re.I} {re.I:d}", (re.I | re.M).name, re.X.value, list(re.I | re.M | re.A), re.I in re.I | re.S, len(re.I | re.S))
print(re.I is re.IGNORECASE is re.RegexFlag.I is re.RegexFlag(2), isinstance(re.I, int), bool(re.NOFLAG), {2: "x"}[re.I])
print(list(re.RegexFlag.__members__), sorted(re.__all__))
