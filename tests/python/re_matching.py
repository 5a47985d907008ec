import re

CASES = [
    (r"a|ab|abc", "abc"), (r"(a|ab)(c|bcd)(d*)", "abcd"), (r"(a*)*", "aab"), (r"(a*)+", "b"), (r"(a|b)*?c", "abac"),
    (r"(?:(a)|b)*", "ab"), (r"(a{2,3}){2}", "aaaaa"), (r"(?:a?){3}b", "ab"), (r"a{,2}?b", "aaab"), (r"(|a)+", "aa"),
    (r"a*+a", "aaa"), (r"(?>a|ab)c", "abc ac"), (r"(?:ab)++b", "ababb"), (r"(?>a*?)b", "aab"), (r"((a)|(b))+", "ab"),
    (r"(?<=é)\w+", "café1 thé2"), (r"(?<!\d)\d\d(?!\d)", "1 234 56"), (r"(?=(\w+))\w", "día"), (r"(?!(a))b", "ab"),
    (r"(\w+) \1", "the the end"), (r"(?i)(é+)-\1", "éÉ-Éé"), (r"(<)?\w+(?(1)>|!)", "<a> b! <c"), (r"\bñ\B", "ñu añu ñ"),
    (r"(?m)^\w+$", "a\nb c\nd\n"), (r"\w$", "a\nb\n"), (r"\w\Z", "a\n"), (r"\A.", "ab"), (r"(?s).{2}", "é\n😀x"), (r"\B", ""),
    (r".*?😀", "é😀😀"), (r"[^é]+é", "aü😀éé"), (r".*ü.", "üéü"), (r"\d+", "12٣٤"), (r"(?a)\w+", "naïve"), (r"\s+", "a\x1c\u2003b"),
    (r"(?i)k", "kK\u212a"), (r"(?ai)k", "kK\u212a"), (r"(?i)[а-в]+", "АБВГ"), (r"(?i)[^σ]", "ΣςSσ"), (r"(?i)ß|ǆ", "ẞssǅ"),
    (r"(?i:a)(?-i:b)", "Ab AB"), ("(?x) a [ ] b # note\n \\# c", "a b#c"), (r"[\w-]+", "a-b c"), (r"[]a-]+", "]-a^"),
    (r"\N{DIGIT ONE}\x32\u0033\064\0", "1234\0"), ("\ud800+", "a\ud800\ud800"), (r"x*", "axb"), (r"|a", "aa"),
    (rb"\w+\xff", b"a\xe9b\xff"), (rb"(?i)[^a]\xe9", b"A\xe9b\xc9c\xe9"), (rb"(?<=\x80).", b"\x80\x81"),
]
for pattern, subject in CASES:
    print(ascii(pattern), [(found.regs, found.lastindex) for found in re.finditer(pattern, subject)])
    print("   ", ascii([re.findall(pattern, subject), re.split(pattern, subject), re.fullmatch(pattern, subject)]))

word = re.compile(r"(?P<first>\w)(?P<rest>\w+)?(!)?")
found = word.search("— ¿qué tal", 2, 6)
print(found, found.pos, found.endpos, found.re is word, found.string, found.lastgroup, found.lastindex)
print(found.group(), found[1], found.group("rest", 0, 3), found.groups("-"), found.groupdict(), found.span("rest"))
print(found.start(3), found.end(True), found.expand(r"\g<rest>\1\3"), word.groups, word.groupindex, word.flags)
print(word.match("a b", 1), word.fullmatch("a b", pos=2), word.findall("é ü ö", -5, 3), word.search("abc", 2, 1))
print(re.compile("^a").search("ba", 1), re.compile("(?<=b)a").search("ba", 1), re.compile("").search("abc", 7))
print(re.match(".*", "a" * 99), re.Pattern[str], re.Match[bytes], found.__copy__() is found)

print(re.sub("x*", "-", "axb"), re.subn(r"(é)|b", r"[\1]", "aébé", count=2), re.sub("a", "b", "aa", count=-1))
print(re.sub(r"\d", lambda digit: re.sub(r"\d", "<\\g<0>>", digit[0]) + str(digit.start()), "é1ü2"))
print(re.sub("a", lambda _: None, "bab"), re.split(r"(,)|;", "a,b;c,d", maxsplit=2), re.split("a", "bab", maxsplit=-1))
print(re.escape("a-b_c &~#!é\n.*[]{}()|^$+?\\/"), re.escape(b"\xff."))

buffer = bytearray(b"key=value")
found = re.search(rb"=(\w+)", buffer)
print(found, re.sub(b"e", b"3", buffer), re.findall(b"e.", memoryview(buffer)), found.string is buffer)
del buffer[6:]
print(found[1], re.search(b"(a|b)*c", bytearray(b"ab" * 9000 + b"c")).span())

print(re.compile("a") is re.compile("a"), re.compile("a") is re.compile("a", re.I), re.compile(word) is word)
old = re.compile("a")
re.purge()
print(old is re.compile("a"), old == re.compile("a"), old != re.compile(b"a"), hash(old) == hash(re.compile("a")))

for action in [
    lambda: re.match("a", b"a"), lambda: re.match(b"a", "a"), lambda: re.match("a", 1), lambda: found[2],
    lambda: found["x"], lambda: found[1.0], lambda: found.span(-1), lambda: re.sub("a", b"b", "a"),
    lambda: re.sub("a", 1, "a"), lambda: re.sub("a", lambda _: 1, "ba"), lambda: re.sub(b"a", "x", b"ba"),
]:
    try:
        action()
    except (TypeError, IndexError) as error:
        print(type(error).__name__, error)
