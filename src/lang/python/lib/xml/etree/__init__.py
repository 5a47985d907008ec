"""XML as a tree of elements. See `xml.etree.ElementTree`."""
