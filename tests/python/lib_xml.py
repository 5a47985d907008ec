import copy
import io
import pickle
import xml.etree.ElementTree as ET


def show(function, *args, **kwargs):
    try:
        result = function(*args, **kwargs)
        print(repr(ET.tostring(result, "unicode") if ET.iselement(result) else result))
    except ET.ParseError as error:
        print(error, error.code, error.position)
    except Exception as error:
        print(type(error).__name__, error)


DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>\r
<!DOCTYPE shop [<!ENTITY who "Zoë &amp; <b>co</b>"><!ENTITY n "1&#48;"><!ATTLIST note lang CDATA "en">]>
<!-- first --><shop xmlns:p="urn:p" id='s'>
  <item n="1" p:x="a&#10;b\tc">tea<!-- <x> -->pot<price>&n;</price>!</item>
  <item n="2"><![CDATA[<&>]]><price>7</price><?do it?></item><item n="2"/><item n="2"/>\r
  <p:item xmlns="urn:d" q=">"><e/><e/>&#x20AC;</p:item><e/><note xml:space="preserve">&who;</note>
</shop>
"""
root = ET.fromstring(DOCUMENT)
whole = ET.tostring(root)
print(whole.decode())
data = DOCUMENT.encode()
print([ET.tostring(ET.fromstringlist(data[i : i + size] for i in range(0, len(data), size))) == whole for size in (1, 7, 90)])
print(ET.tostring(copy.deepcopy(root)) == ET.tostring(pickle.loads(pickle.dumps(root))) == whole, list(root.itertext()))
paths = "item * . .//price item/price/.. item[@n] item[@n='2'] item[@n!='2'] item[price] item[price='7'] item[2] item[last()]"
paths += " item[last()-1] .//*[.='7'] p:item/* {*}item {urn:p}* {}* .//{*}e item/ /item q:x item[0] item[@] none"
for path in paths.split():
    show(lambda: [(each.tag, each.get("n")) for each in root.findall(path, {"p": "urn:p"})])
print(root.findtext("item/price"), repr(root.findtext("e")), root.findtext("x", "none"), root.find(".//e", {"": "urn:d"}).tag)
events = ET.iterparse(io.BytesIO(data), ["start", "end", "start-ns", "end-ns", "comment", "pi"])
print([(event, item.text if event in ("comment", "pi") else getattr(item, "tag", item)) for event, item in events], events.root.tag)
parser = ET.XMLPullParser(["start", "end"])
for piece in "<a>te", "xt<b", "/></c>":
    parser.feed(piece)
    show(lambda: [(event, element.tag) for event, element in parser.read_events()])
show(ET.XML, DOCUMENT, ET.XMLParser(target=ET.TreeBuilder(insert_comments=True, insert_pis=True)))
show(ET.canonicalize, DOCUMENT, with_comments=True)
show(ET.canonicalize, DOCUMENT, strip_text=True, exclude_tags=["price"], exclude_attrs=["n"])

for text in [
    "", "text", "<a>", "<a", "<a></b>", "<a/><b/>", "<a/>x", "<a b=c/>", "<a b='1' b='2'/>", "<a b='<'/>", "<a>\n <1/></a>",
    "<a>&x;</a>", "<a>a & b</a>", "<a>&#0;</a>", "<a>\x01</a>", "<a>]]></a>", "<p:a/>", "<a><!-- -- --></a>", "<a><![CDATA[x",
    " <?xml version='1.0'?><a/>", "<a b='&x;'/>", "<a b='&'/>", "<a><b/><b/></a><b/>x", "<a><b></b><b></c></a>", b"<a>\xff</a>",
    "<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</a>",
    "<!DOCTYPE a [<!ENTITY e SYSTEM 'lib_xml.out'>]><a>&e;</a>",
    "<a>é</a>".encode("utf-16"), "<?xml version='1.0' encoding='latin-1'?><a>é</a>".encode("latin-1"),
]:
    show(ET.fromstring, text)
laughs = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
show(ET.fromstring, f"<!DOCTYPE a [<!ENTITY e0 '{'ha' * 20000}'>{laughs}]><a>&e9;</a>")

page = ET.Element("html", {"a": '"<\n'}, b="é")
ET.SubElement(page, "br").tail = "1 < 2"
ET.SubElement(page, "script").text = "1 < 2"
page.extend([ET.Comment("c"), ET.PI("t", "d"), ET.Element(ET.QName("urn:q", "x"), k=ET.QName("{urn:r}y"))])
for options in {}, {"method": "html"}, {"method": "text"}, {"encoding": "latin-1"}, {"short_empty_elements": False}, {"method": "x"}:
    show(ET.tostring, page, **options)
show(ET.tostring, page[-1], "unicode", xml_declaration=True)
show(ET.tostring, ET.Element("{urn:q}x"), default_namespace="urn:q")
show(ET.tostring, ET.Element("x", a=1))
show(page.append, "x")
show(page.remove, page)
show(page.__getitem__, 9)
del page[1:4]
page.insert(0, ET.XML("<p><q/></p>"))
ET.register_namespace("q", "urn:q")
ET.indent(page)
ET.dump(page)
print(len(page), page.keys(), page.items(), page[0].attrib, list(ET.XMLID("<a id='k'/>")[1]))
