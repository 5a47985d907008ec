# Reading and writing globals.
total = 0
step = 2


def main():
    global total
    for i in range(1_000_000):
        total += step + i
    return total


print(main())
