# Exact calls, and calls with defaults and names.
def first(a, b=2):
    return a


def main():
    last = 0
    for i in range(1_000_000):
        last = first(first(i, i), b=first(last))
    return last


print(main())
