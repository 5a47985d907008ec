import binascii as b


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!!", type(error).__name__, error)


for length in range(7):
    data = bytes(range(250, 250 - length, -1))
    print(b.b2a_base64(data), b.b2a_uu(data), b.hexlify(data, ":"), b.crc32(data), b.crc_hqx(data, 5))
    assert b.a2b_base64(b.b2a_base64(data, newline=False), strict_mode=True) == data
    assert b.a2b_uu(b.b2a_uu(data, backtick=True)) == b.a2b_hex(b.b2a_hex(data)) == b.a2b_qp(b.b2a_qp(data)) == data
for text in "a", "ab", "ab=", "ab==cd", "ab=c=", "a=bcd", "=abcd", "abcd=", "ab===", "ab c=", "abc=d":
    show(f"b.a2b_base64({text!r})", f"b.a2b_base64({text!r}, strict_mode=True)")
show("b.a2b_base64('é')", "b.a2b_base64(1)", "b.b2a_base64('a')", "b.unhexlify('a')", "b.unhexlify('ag')", "b.crc32(b'a', -1)")
show("b.b2a_uu(bytes(46))", "b.a2b_uu('#86)Cx')", "b.a2b_uu('#8\\1)C')", "b.a2b_uu('')", "b.a2b_uu('#86\\n')")
show(r"b.b2a_qp(b'a' * 74 + b'\xff b \n.\n.a\t\r\nx ')", r"b.b2a_qp(b'a' * 76 + b'\n' + b'a' * 77)")
show(r"b.b2a_qp(b'a_ b\r\n\n\r', header=True)", r"b.b2a_qp(b'a b\r\n\t', istext=False, quotetabs=True)")
show(r"b.a2b_qp(b'a=\r\nb==c=4g=4a_=', header=True)", "b.Error.__mro__[:2]")
