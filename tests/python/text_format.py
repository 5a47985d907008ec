"""The format mini-language."""


def show(action, *arguments, **named):
    try:
        print(ascii(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError) as error:
        print(type(error).__name__, ascii(str(error)))


def table(values, specifications):
    for specification in specifications.split(";"):
        print(f"{specification:>10}", *[f"[{value:{specification}}]" for value in values])


table(["", "héllo"], "8;>8;é^8;.2;*>4.1s;08")
table([0, -1234567, 255, 2**70], "d;+d; d;,;_;012,;0=+13,;<08;#x;#X;#012_b;#o;*^+12;=10;n;.2f;e;%")
table([True], ";d;>5")
floats = [0.0, -0.0, 2.5, -0.0004, 1234567.891, 1e16, 1e-7, 123.0, float("inf"), float("nan")]
table(floats, ";#;.0f;#.0f;.2f;z.2f;F;e;.0E;g;#g;.3;.1;.3G;,.1f;012,.1f;+010;.1%;_;.7_f;.,;n")
table([0.125, 0.375, 2.675, 0.1, 5e-324, 1e22], ".2f;.25f;.20e;.30g")
table([1j, 1.5 - 2j, complex(-0.0, 1e16)], "+;.2f;>14;,g;#;z.1e")
print(format(0x1F600, "^5c"), len(format(0.1, ".70000f")), format(0.5, ".2000e")[-8:])

for value, specifications in [
    ("a", "d;+; ;z;#;=5;,;ss;.;\n"),
    (1, "s;.2;z;+c;#c;,x;,n;,_;99999999999999999999"),
    (-1, "c"),
    (1.5, "d;.2147483648f;._n"),
    (1j, "%;05;=5"),
    (None, "5"),
]:
    for specification in specifications.split(";"):
        show(format, value, specification)
