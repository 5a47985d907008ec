# Integer and float arithmetic.
def main():
    a, x = 1, 0.5
    for i in range(1_000_000):
        a = (a * 3 + i) % 1009
        x = x * 0.5 + i / 4
    return a + x


print(main())
