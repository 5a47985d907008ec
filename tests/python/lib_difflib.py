import difflib

state = 1


def draw(limit):
    global state
    state = state * 48271 % 2147483647
    return state % limit


def lines(count):
    return ["".join("ab \tc"[draw(5)] for _ in range(draw(3))) + ["one two", "one too", "x", ""][draw(4)] + "\n" for _ in range(count)]


for size in 0, 1, 3, 5, 8, 14, 30:
    old, new = lines(size), lines(draw(size + 2))
    if size > 8:
        new = old[:5] + new[:3] + old[6:] + new[3:5]
    matcher = difflib.SequenceMatcher(difflib.IS_LINE_JUNK, old, new)
    print(matcher.get_opcodes(), matcher.ratio(), matcher.quick_ratio(), matcher.real_quick_ratio())
    delta = list(difflib.ndiff(old, new))
    print(delta, list(difflib.restore(delta, 2)) == new)
    print(list(difflib.unified_diff(old, new, "a", "b", "then", n=1)))
    print(list(difflib.context_diff(old, new, n=2, lineterm="")))
matcher = difflib.SequenceMatcher(None, "ab" * 150 + "xyz", "ba" * 150 + "xz")
print(matcher.get_matching_blocks(), sorted(matcher.bpopular), matcher.find_longest_match())
print(difflib.get_close_matches("appel", ["ape", "apple", "peach", "puppy"]))
print(list(difflib.diff_bytes(difflib.unified_diff, [b"\xff\n"], [b"a\n"])))
