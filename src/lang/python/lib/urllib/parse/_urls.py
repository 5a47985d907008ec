"""The parts of URLs. Inside, a part that is absent is None, which differs from an empty one."""

import re
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "urllib.parse"

scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
_WEB = ["", *"ftp http https shttp mms rtsp rtsps rtspu".split()]
uses_relative = _WEB + "gopher nntp imap wais file prospero sftp svn svn+ssh ws wss".split()
uses_netloc = uses_relative + "telnet snews rsync nfs git git+ssh itms-services".split()
uses_params = _WEB + "hdl prospero imap sip sips sftp tel".split()
uses_query = _WEB + "wais imap gopher sip sips".split()
uses_fragment = ["", *"ftp hdl http gopher news nntp wais https shttp snews file prospero".split()]

_PARTS = re.compile(r"(?:([A-Za-z][A-Za-z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_CONTROLS = "".join(map(chr, range(33)))
_IPV4 = r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"


def _as_text(*values: Any) -> tuple[list[Any], bool]:
    """Gives the values as text, and whether they were bytes."""
    is_text = isinstance(values[0], str)
    if any(value and isinstance(value, str) != is_text for value in values[1:]):
        raise TypeError("Cannot mix str and non-str arguments")
    return list(values) if is_text else [value.decode("ascii") if value else "" for value in values], not is_text


def _converted(result: Any, is_bytes: bool) -> Any:
    return result.encode("ascii") if is_bytes else result


def _is_ipv6(host: str) -> bool:
    address, percent, zone = host.partition("%")
    halves = re.sub(f"(?<=:){_IPV4}$", "0:0", address).split("::")
    groups = [group for half in halves if half for group in half.split(":")]
    is_whole = len(groups) == 8 if len(halves) == 1 else len(halves) == 2 and len(groups) < 8
    is_zone_valid = not percent or (zone != "" and "%" not in zone)
    return is_whole and is_zone_valid and all(re.fullmatch("[0-9a-fA-F]{1,4}", group) for group in groups)


def _check_authority(netloc: str) -> None:
    if "[" in netloc or "]" in netloc:
        place = netloc.rpartition("@")[2]
        found = re.fullmatch(r"\[([^\]]*)\](?::.*)?", place, re.DOTALL)
        if ("[" in netloc) != ("]" in netloc) or ("[" in place and not found):
            raise ValueError("Invalid IPv6 URL")
        host = found[1] if found else place.partition(":")[0]
        if host.startswith("v"):
            if not re.fullmatch(r"v[0-9a-fA-F]+\..+", host):
                raise ValueError("IPvFuture address is invalid")
        elif re.fullmatch(_IPV4, host):
            raise ValueError("An IPv4 address cannot be in brackets")
        elif not _is_ipv6(host):
            raise ValueError(f"{host!r} does not appear to be an IPv4 or IPv6 address")
    if not netloc.isascii():
        import unicodedata

        # Some characters turn into delimiters when a host name is normalised.
        if re.search("[/?#@:]", unicodedata.normalize("NFKC", re.sub("[@:]", "", netloc))):
            raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def _split(url: str, allow_fragments: bool) -> list[Any]:
    url = url.lstrip(_CONTROLS)
    if not url.isprintable():
        url = re.sub("[\t\r\n]", "", url)
    found: Any = _PARTS.match(url)
    scheme, netloc, path, query, fragment = found.groups()
    if fragment is not None and not allow_fragments:
        if query is None:
            extra, mark, rest = f"#{fragment}".partition("?")
            path, query = path + extra, rest if mark else None
        else:
            query += "#" + fragment
        fragment = None
    if netloc:
        _check_authority(netloc)
    return [scheme and scheme.lower(), netloc, path, query, fragment]


def _unsplit(scheme: Any, netloc: Any, path: str, query: Any, fragment: Any) -> str:
    if netloc is not None:
        path = f"//{netloc}{path if path[:1] in '/' else '/' + path}"
    elif path.startswith("//"):
        path = "//" + path
    url = f"{scheme}:{path}" if scheme else path
    return url + ("" if query is None else "?" + query) + ("" if fragment is None else "#" + fragment)


class _Text:
    __slots__ = ()
    _twin: Any

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._twin(*(part.encode(encoding, errors) for part in self))


class _Bytes:
    __slots__ = ()
    _twin: Any

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._twin(*(part.decode(encoding, errors) for part in self))


class _Authority:
    """The pieces of `netloc`."""

    __slots__ = ()
    netloc: Any
    __class_getitem__: Any = classmethod(type(list[int]))

    def _piece(self, pattern: str) -> Any:
        found = re.match(pattern if isinstance(self.netloc, str) else pattern.encode(), self.netloc, re.DOTALL)
        return found[found.lastindex or 0] if found else None

    @property
    def username(self) -> Any:
        return self._piece(r"(?=.*@)([^:]*)(?::.*)?@[^@]*\Z")

    @property
    def password(self) -> Any:
        return self._piece(r"[^:]*:(.*)@")

    @property
    def hostname(self) -> Any:
        host = self._piece(r"(?:.*@)?+(?:[^\[]*\[([^\]]*)|([^:]*))")
        name, percent, zone = host.partition("%" if isinstance(host, str) else b"%")
        return name.lower() + percent + zone or None

    @property
    def port(self) -> int | None:
        digits = self._piece(r"(?:.*@)?+(?:[^\[]*\[[^\]]*\]?)?+[^:]*:(.+)")
        if digits is None:
            return None
        if not (digits.isascii() and digits.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {digits!r}")
        if int(digits) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(digits)


class _Defragged(namedtuple("_Defragged", "url fragment")):
    __slots__ = ()

    def geturl(self) -> Any:
        return ("#" if isinstance(self.url, str) else b"#").join(self) if self.fragment else self.url


class _Split(namedtuple("_Split", "scheme netloc path query fragment"), _Authority):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunsplit(self)


class _Parsed(namedtuple("_Parsed", "scheme netloc path params query fragment"), _Authority):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunparse(self)


def _result_classes(name: str, base: type) -> tuple[Any, Any]:
    text: Any = type(name, (base, _Text), {"__slots__": ()})
    text._twin = type(name + "Bytes", (base, _Bytes), {"__slots__": (), "_twin": text})
    return text, text._twin


DefragResult, DefragResultBytes = _result_classes("DefragResult", _Defragged)
SplitResult, SplitResultBytes = _result_classes("SplitResult", _Split)
ParseResult, ParseResultBytes = _result_classes("ParseResult", _Parsed)


def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Splits `scheme://netloc/path?query#fragment`, without unquoting anything."""
    (url, default), is_bytes = _as_text(url, scheme)
    scheme, netloc, path, query, fragment = _split(url, allow_fragments)
    scheme = scheme or (default or "").strip(_CONTROLS)
    return _converted(SplitResult(scheme, netloc or "", path, query or "", fragment or ""), is_bytes)


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Does what `urlsplit` does, and also splits `;params` off the last segment of the path."""
    texts, is_bytes = _as_text(url, scheme)
    scheme, netloc, path, query, fragment = urlsplit(texts[0], texts[1], allow_fragments)
    cut = path.find(";", path.rfind("/") + 1) if scheme in uses_params else -1
    path, params = (path, "") if cut < 0 else (path[:cut], path[cut + 1 :])
    return _converted(ParseResult(scheme, netloc, path, params, query, fragment), is_bytes)


def urlunsplit(components: Any) -> Any:
    """Puts together what `urlsplit` gives."""
    (scheme, netloc, path, query, fragment), is_bytes = _as_text(*components)
    if not netloc:
        netloc = "" if scheme and scheme in uses_netloc and (path or "")[:1] in "/" else None
    return _converted(_unsplit(scheme, netloc, path or "", query or None, fragment or None), is_bytes)


def urlunparse(components: Any) -> Any:
    """Puts together what `urlparse` gives."""
    (scheme, netloc, path, params, query, fragment), is_bytes = _as_text(*components)
    return _converted(urlunsplit((scheme, netloc, f"{path};{params}" if params else path, query, fragment)), is_bytes)


def _merge(base: str, path: str) -> str:
    """Follows a path from the folder of another, and resolves `.` and `..`."""
    segments = path.split("/")
    if not path.startswith("/"):
        segments = (base.split("/")[:-1] or [""] * (not base)) + segments
        segments[1:-1] = filter(None, segments[1:-1])
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return "/".join(kept + [""] * (segments[-1] in (".", ".."))) or "/"


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    """Gives the absolute form of a URL that may be relative to another."""
    if not base or not url:
        return url if not base else base
    texts, is_bytes = _as_text(base, url)
    base_scheme, base_netloc, base_path, base_query, base_fragment = _split(texts[0], allow_fragments)
    scheme, netloc, path, query, fragment = _split(texts[1], allow_fragments)
    if scheme not in (None, base_scheme) or (base_scheme or "") not in uses_relative:
        return url
    if not netloc:
        netloc = base_netloc
        if not path and query is None:
            query, fragment = base_query, base_fragment if fragment is None else fragment
        path = _merge(base_path, path) if path else base_path
    return _converted(_unsplit(base_scheme, netloc, path, query, fragment), is_bytes)


def urldefrag(url: Any) -> Any:
    """Splits the fragment off a URL."""
    (text,), is_bytes = _as_text(url)
    fragment = ""
    if "#" in text:
        scheme, netloc, path, query, fragment = _split(text, True)
        text = _unsplit(scheme, netloc, path, query, None)
    return _converted(DefragResult(text, fragment), is_bytes)


def unwrap(url: Any) -> str:
    """Takes a URL out of `<URL:...>`."""
    text = str(url).strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    return text.removeprefix("URL:").strip()
