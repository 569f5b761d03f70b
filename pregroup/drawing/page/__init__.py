"""One HTML page that explains compiled sentences, and needs no other file and no network.

Python works out all that the page says. Its script only switches classes, by the keys in `links.py`.
"""

from pregroup.drawing.page.document import page

__all__ = ["page"]
