import hashlib
import html
import html.entities

print(html.escape("<a href='x'>\"&\"</a>"), html.escape("'<", quote=False))
print(ascii(html.unescape("&lt;&amp;lt; &eacute &notit; &notin; &nope; &#65;&#x42 &#0;&#1;&#xD800;&#x110000;&#xFFFE;&#13; &NotEqualTilde; & &#")))
print(ascii(html.unescape("".join(f"&#{code};" for code in range(126, 161)))))
for table in html.entities.html5, html.entities.name2codepoint, html.entities.codepoint2name, html.entities.entitydefs:
    print(len(table), hashlib.md5(ascii(sorted(table.items())).encode()).hexdigest())
