"""XML, of which only `xml.etree` is here."""
