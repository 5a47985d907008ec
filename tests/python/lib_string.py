import keyword
import string


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(repr(string.printable), string.hexdigits, string.capwords(" a bC  d"), string.capwords("a-b", "-"))
print(keyword.kwlist, keyword.softkwlist, keyword.iskeyword("if"), keyword.issoftkeyword("if"))
template = string.Template("$who likes ${what}s, $$5\n and $ more")
print(template.safe_substitute({"who": 1}, what=2), template.safe_substitute(), template.is_valid(), template.get_identifiers())
attempt(lambda: template.substitute(who=1, what=2))
attempt(lambda: template.substitute(who=1))


class Percent(string.Template):
    delimiter = "%"
    idpattern = r"[a-z.]+"


print(Percent("%a.b $c %%").substitute({"a.b": 1}))
formatter = string.Formatter()
for text in ["{} {!r:>{}}", "{0.real} {k[a]} {k[0]}", "{{a}} b", "{0} {}", "{} {0}", "{", "}", "{0", "{0!x}", "{0!rr}", "{0:{1}", "{k[a]b}", "{9}", "{0.}"]:
    attempt(lambda: formatter.format(text, 1, "b", 5, k={"a": 2, 0: 3}))
    attempt(lambda: list(formatter.parse(text)))
