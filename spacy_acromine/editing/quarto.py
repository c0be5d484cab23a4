"""Quarto's includes, and the acronyms of its extension `acronyms`."""

import re
from collections.abc import Iterator
from typing import Any

import srsly

from ..errors import AcromineError
from ..text.edits import Edit, blanked
from ..text.markup import hide_code_blocks, hide_inline_code
from .directives import Call, Directive, Include, Role, declarations_in

_HEADER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# A key of the header, with the lines of its value.
_SETTING = re.compile(r"^([a-z][\w-]*):.*\n?(?:(?:[ \t#-].*)?\n|[ \t].*\Z)*", re.MULTILINE)
_PRINTED_SETTINGS = ("title", "subtitle", "abstract", "summary", "description")
_SHORTCODE = re.compile(r"(?<!\{)\{\{<\s*([\w-]+)\s*([^<>\n]{0,500}?)\s*>\}\}")
_FIRST_ARGUMENT = re.compile(r'"([^"]*)"|\'([^\']*)\'|(\S+)')
_CALL = re.compile(r"\\acrs?(?:\[[^\[\]\n]{0,200}\])?\{([^{}\n]{1,60})\}")


def scan(text: str) -> Iterator[Directive]:
    if header := _HEADER.match(text):
        yield Edit(0, header.start(1))
        yield Edit(header.end(1), header.end(), "\n")
        for setting in _SETTING.finditer(text, *header.span(1)):
            if setting[1] == "acronyms":
                yield from _declared(text, setting)
            if setting[1] in _PRINTED_SETTINGS:
                yield Edit(setting.start(), setting.start(), "\n")
            else:
                yield Edit(*setting.span())
    for hide in (hide_code_blocks, hide_inline_code):
        text = blanked(text, hide(text))
    yield from (Call(*call.span(), call[1].strip()) for call in _CALL.finditer(text))
    for code in _SHORTCODE.finditer(text):
        first = _FIRST_ARGUMENT.match(code[2])
        argument = first[first.lastindex or 0] if first else ""
        if code[1] == "include" and argument:
            yield Include(*code.span(), (argument,))
        elif code[1] in ("acr", "acrs", "acronym", "acronyms") and argument:
            yield Call(*code.span(), argument)
        else:
            yield Edit(*code.span())


def scan_data(text: str) -> Iterator[Directive]:
    """Read a file of YAML or JSON: Quarto's settings, or a table of acronyms."""
    for setting in _SETTING.finditer(text):
        if setting[1] == "acronyms":
            yield from _declared(text, setting)
            return
    yield from declarations_in(_parsed(text), text)


def scan_settings(text: str) -> Iterator[Directive]:
    """Read a project's settings, which need not have acronyms."""
    return scan_data(text) if re.search(r"(?m)^acronyms:", text) else iter(())


def _declared(text: str, setting: re.Match[str]) -> Iterator[Directive]:
    options = _parsed(setting[0])["acronyms"]
    if not isinstance(options, dict):
        options = {"keys": options}
    yield from declarations_in(options.get("keys"), text, setting.start())
    files = options.get("fromfile") or []
    for file in files if isinstance(files, list) else [files]:
        yield Include(setting.start(), setting.start(), (str(file),), Role.LOADED)


def _parsed(yaml: str) -> Any:
    try:
        return srsly.yaml_loads(yaml)
    except ValueError as error:
        raise AcromineError(
            f"its acronyms cannot be read. {' '.join(str(error).split())}"
        ) from None
