"""Checking the XML that lies around the records, so that a truncated file is noticed."""

import re

from lxml import etree

from .source import Source

_DECLARATION = re.compile(r"""xmlns:([\w.-]+)\s*=\s*("[^"<&\n]+"|'[^'<&\n]+')""")
# NLM's DTDs declare these, so files may leave them out.
_USUAL_NAMESPACES = {
    "mml": '"http://www.w3.org/1998/Math/MathML"',
    "xlink": '"http://www.w3.org/1999/xlink"',
}


class Outline:
    """Parses a file less its records, and keeps nothing but the namespaces that they may use."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._prefixes = dict(_USUAL_NAMESPACES)
        self._declare("")
        self._parser = etree.XMLParser(target=_NoTree(), resolve_entities=False, no_network=True)
        self._parser_line = 1
        # With a root of our own, downloads that were appended to one file are sound too.
        self._parser.feed(f"<file {self.namespaces}>".encode())

    def feed(self, markup: str, line: int) -> None:
        """Check the next stretch between records, which starts on `line`."""
        if "xmlns:" in markup:
            self._declare(markup)
        if self._parser is None or not markup:
            return
        try:
            self._parser.feed(markup.encode("utf-8", "replace"))
        except etree.XMLSyntaxError as error:
            self._fail(xml_cause(error), line + max(0, error.lineno - self._parser_line))
        self._parser_line += markup.count("\n")

    def close(self, line: int) -> None:
        """Check that everything that was opened has been closed."""
        if self._parser is None:
            return
        try:
            self._parser.feed(b"</file>")
            self._parser.close()
        except etree.XMLSyntaxError:
            self._fail("the XML ends before its elements are closed. Is it truncated?", line)

    def _fail(self, cause: str, line: int) -> None:
        self._parser = None
        self._source.reject(cause, line)

    def _declare(self, markup: str) -> None:
        self._prefixes.update(_DECLARATION.findall(markup))
        self.namespaces = " ".join(f"xmlns:{name}={uri}" for name, uri in self._prefixes.items())


class _NoTree:
    """A parser target without handlers, so that nothing is built."""

    def close(self) -> None:
        return None


def xml_cause(error: etree.XMLSyntaxError) -> str:
    """Word a parser's complaint for the user, without line numbers that count from elsewhere."""
    detail = re.sub(r",? line \d+(, column \d+)?", "", error.msg or "").strip()
    if entity := re.match(r"Entity '(.*)' not defined", detail):
        return f"the custom entity &{entity[1]}; is not expanded. Replace it with its text."
    return f"not well-formed XML: {detail}."
