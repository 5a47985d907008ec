"""URLs, of which only `urllib.parse` is here."""
