# Subscripts of lists and dicts.
def main():
    row, table = [0, 1, 2], {1: 1, "key": 2}
    for i in range(1_000_000):
        row[0] = row[1] + table[1]
        table["key"] = i
    return row


print(main())
