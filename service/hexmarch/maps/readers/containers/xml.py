"""Parses XML that anyone may have written."""

import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from hexmarch.maps.readers.file_limits import MOST_ATTRIBUTES, MOST_TAGS, at_most, quoted, unreadable

# A parser copies a namespace into each name that uses it, so a long one expands as an entity does.
_LONG_NAMESPACE = re.compile(r"""xmlns(?::[^\s=:]*+)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")


def check_xml(text: str, most_tags: int = MOST_TAGS) -> None:
    at_most(text.count("<"), most_tags, "XML tags")
    at_most(text.count("="), max(most_tags, MOST_ATTRIBUTES), "XML attributes")
    if _LONG_NAMESPACE.search(text):
        raise unreadable("The XML has a long namespace, which no map has.")


def parse_xml(text: str, most_tags: int = MOST_TAGS) -> Element:
    """A DOCTYPE may name a file, as Tiled's once did. It is never opened, and it may declare nothing."""
    check_xml(text, most_tags)
    if re.search(r"<!(?:ENTITY|ATTLIST)", text):
        raise unreadable("The XML declares entities or attributes, which no map does.")
    try:
        return fromstring(text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise unreadable(f"The XML is cut short or damaged: {error}.") from error


def whole_number(element: Element, attribute: str, default: int = 0) -> int:
    try:
        return int(text := element.get(attribute, str(default)))
    except ValueError as error:
        name = attribute.rpartition("}")[2]
        raise unreadable(f"{name} is {quoted(text)}, which is not a whole number.") from error
