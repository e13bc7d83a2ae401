"""Reads the page's markup into a tree, so that a test can find text and buttons without a browser."""

from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

_VOID = {"input", "meta", "link", "br", "img", "hr", "wbr"}


@dataclass
class Element:
    tag: str
    attributes: dict
    # Each is an element or some text.
    children: list = field(default_factory=list)

    def __iter__(self):
        """Itself, and every element inside it."""
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child

    def having(self, attribute):
        return [each for each in self if attribute in each.attributes]

    def _pieces(self):
        for child in self.children:
            yield from child._pieces() if isinstance(child, Element) else [child]

    @property
    def text(self):
        return " ".join("".join(self._pieces()).split())

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        self.open[-1].children.append(element := Element(tag, {name: value or "" for name, value in attrs}))
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag, f"</{tag}> closes something else in {self.rawdata}"

    def handle_data(self, data):
        self.open[-1].children.append(data)


@lru_cache(maxsize=4096)
def parsed(markup):
    """Its first element. Markup whose tags don't pair up fails the test."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    (root,) = parser.open
    return next(child for child in root.children if isinstance(child, Element))
