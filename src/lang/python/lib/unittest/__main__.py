"""`heddle -m unittest`."""

from .main import main

__unittest = True

main(module=None)
