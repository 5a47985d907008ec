from array import array


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


data = bytearray(range(12))
m = memoryview(data)
show("len(m)", "m[-1]", "m[12]", "m['a']", "m[2:9:3].tolist()", "m[::-1][1:4].tobytes()", "m[5:2].tolist()", "list(m[:3])")
show("m.obj is data", "m.format, m.itemsize, m.ndim, m.shape, m.strides, m.suboffsets, m.nbytes, m.readonly")
show("m[::2].strides, m[::2].contiguous", "m[:3].hex('-')", "m.index(5), m.count(5)", "m.index(5, 6)", "3 in m")
show("memoryview('a')", "hash(m)", "hash(memoryview(b'ab')) == hash(b'ab')", "hash(m.toreadonly())", "m < m")
show("m == data", "m[:2] == array('d', [0, 1])", "m != b'a'", "m == 'a'", "b'\\0\\2' == m[:4:2]", "bytes(m[::5])")
show("m.__setitem__(0, 256)", "m.__setitem__(0, 'a')", "m.__delitem__(0)", "m.toreadonly().__setitem__(0, 1)")
show("m.__setitem__(slice(2), b'a')", "m.__setitem__(slice(2), array('b', [1, 2]))", "m.__setitem__(slice(2), [1, 2])")
m[1:4] = m[:3]
m[::-4] = b"abc"
print(data)

grid = m.cast("B", (2, 3, 2))
show("grid.tolist()", "grid[1, 2, 0]", "grid.strides", "grid[0]", "grid[0, 0, 2]", "grid[0, 0, 0, 0]", "grid[::-1].tolist()")
show("grid.tobytes('F')", "grid.f_contiguous", "grid.cast('H').tolist()", "grid.cast('B', (3, 4))", "m.cast('@i').format")
show("m.cast('i').cast('h')", "m.cast('q')", "m.cast('x')", "m[::2].cast('B')", "m.cast('B', (5,))", "m.cast('B', (0,))")
show("m[:4].cast('f', ())[()]", "m[:4].cast('f', ()).shape", "len(m[:4].cast('f', ()))", "m.cast('c')[3]", "m.cast('?')[:3].tolist()")

numbers = array("i", [1, -2])
with memoryview(numbers) as view:
    view[0] = -7
    show("view.format, view.tolist(), numbers", "numbers.append(1)")
show("view[0]", "view.nbytes", "bytes(view)", "view == view", "repr(view).startswith('<released memory at 0x')")


class Exporter:
    def __buffer__(self, flags):
        print("lent", flags)
        return memoryview(b"guest")

    def __release_buffer__(self, view):
        print("returned", bytes(view))


with memoryview(Exporter()) as view:
    print(view.tobytes())
show("b'a'.__buffer__(0).tolist()", "b'a'.__buffer__(1)")
