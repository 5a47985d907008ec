import copy
import io
import pickle
import time
from array import array


class Tagged(bytearray):
    pass


tagged = Tagged(b"\xffa")
tagged.tag = 1
text, binary = io.StringIO("é\r\nb", None), io.BytesIO(b"abc")
text.read(1), binary.read(1)
binary.note = "kept"

for clone in copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value)):
    print(clone(tagged), clone(tagged).tag, clone(array("d", [1.5])), clone(array("w", "é")), list(clone(iter(array("b", [1])))))
    print(repr(clone(text).read()), clone(binary).read(), clone(binary).note, clone(time.gmtime(0)).tm_zone)
    for refused in memoryview(b""), io.BufferedReader(binary):
        try:
            clone(refused)
        except TypeError as error:
            print(type(error).__name__)
    refused.detach()
