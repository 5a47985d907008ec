# Comparisons that feed branches.
def main():
    count, word = 0, "abc"
    for i in range(1_000_000):
        if 10 < i <= 900_000 and i != 77 and word == "abc" and word is not None:
            count += 1
    return count


print(main())
