from urllib import parse


def show(function, *args, **kwargs):
    try:
        print(repr(function(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


def pieces(url):
    parts = parse.urlparse(url)
    return parts, parts.geturl(), parts.username, parts.password, parts.hostname, parts.port


for url in [
    "HTTP://User:p:w@d@Example.test:80/a;x/b;y?q=1#f", "//[::1%Eth]:8/", "mailto:a@b", "/a?b#c?d", "", "file:///x", "a:1", "1a:b",
    " ht\ttp://a\n/b", b"ftp://u@h/p;t", "http://h:x", "http://h:99999", "http://h:", "http://[::1", "http://[1.2.3.4]",
    "http://[name]", "http://a[::1]", "http://[::ffff:1.2.3.4]", "http://[v1.x]", "http://a℀b", "////a", "http:a",
]:
    show(pieces, url)
print(parse.urlsplit("a#b?c", "x", False), parse.urlsplit("//a/b").encode().decode(), parse.urldefrag("a?#b"))
print(parse.urlunsplit(("http", "h", "p", "", "f")), parse.urlsplit("http://h/p")._replace(query="q").geturl())
for base in "http://a/b/c/d;p?q#z", "http://a", "b/c", "x:/a/b", "file:///a//b/":
    targets = "g:h g ./g g/ /g //g ?y ? #s ;x . .. ../g ../../../g /./g g/../h http:g a//b".split()
    print([parse.urljoin(base, target) for target in targets])
show(parse.urljoin, "a", b"b")
print(parse.quote("a b/é~?"), parse.quote(b"\xff:", ":"), parse.quote_plus("a b+/"), parse.quote("é", encoding="latin-1"))
print(parse.unquote("%C3%A9é%zz%4%ff"), parse.unquote_plus("a+%2B"), parse.unquote_to_bytes("é%00"), parse.unquote(b"%41"))
show(parse.quote, 3)
show(parse.quote, b"a", encoding="ascii")
for options in {}, {"keep_blank_values": True}, {"strict_parsing": True}, {"max_num_fields": 2}, {"separator": ";"}:
    show(parse.parse_qs, "a=1&a=%32+&b=&c&&d=e=f;g=h", **options)
print(parse.parse_qsl(b"a=%ff"), parse.urlencode({"a b": [1, "é"], b"c": None}), parse.urlencode([("a", (1, 2)), ("b", "cd")], True))
show(parse.urlencode, "text")
