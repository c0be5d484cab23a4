"""Typst's includes, and the acronyms of the packages glossarium and acrostiche."""

import re
from collections.abc import Iterator
from typing import Any

from ..text.edits import Edit, blanked
from ..text.form import form_of
from .directives import (
    Call,
    Declaration,
    Directive,
    Include,
    Role,
    Shown,
    declarations_in,
    shown_by,
    unread_parts,
)

_STRING = r'"((?:[^"\\\n]|\\.)*+)"'
_UNREAD = re.compile(
    r"""(?P<kept>\\.|://|(?<=[(:,])\ ?"[^"\n]{0,500}")
    |(?P<code>```.*?(?:```|\Z)|`[^`\n]*`)
    |/\*.*?(?:\*/|\Z)|^[ \t]*//[^\n]*\n?|//[^\n]*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_HEADING = re.compile(r"^[ \t]*=+(?= )", re.MULTILINE)
_LABEL = re.compile(r" ?<[\w:.-]+>")
_FILE = re.compile(
    r"""(?:\#|(?<![\w"-]))(?:include\s*\(?"(?P<included>[^"\n]+\.typ)"\)?
    |import\s*"(?P<imported>[^"\n]+)"[^\n;]*)""",
    re.VERBOSE,
)
_STATEMENT = re.compile(
    r"""\#(?:set\ [\w.-]+|reset-acronym)(?=\()|\#show:\ [\w-]+$
    |(?:\#|(?<![\w-]))(?:let\ (?P<variable>[\w-]+)\s*=\s*(?=\(|(?:yaml|json)\()
      |(?:\w+\.)?(?P<function>init-acronyms|(?:register|print)-glossary|print-index)(?=\())""",
    re.VERBOSE | re.MULTILINE,
)
_GLOSSARY_FIELD = re.compile(r"\(\s*(?:key|short|long)\s*:")
_NAMES_ACRONYMS = re.compile("acro|abbr|gloss", re.IGNORECASE)
_GIVEN_VARIABLE = re.compile(r"(?:init-acronyms|register-glossary)\(\s*([\w-]+)")
_DATA_FILE = re.compile(rf"\(?\s*(?:yaml|json)\({_STRING}\)")
_CALL = re.compile(
    rf"""(?:\#|(?<![\w-]))(?:\w+\.)?
    (?P<name>[Aa]?[Gg]ls(?:pl)?(?:-[a-z]+)?|acr(?:full)?(?:pl)?(?:cap)?|ac[fsl]?p?
      |(?:display-(?:def|short)|mark-acr-used))
    (?:\(\s*{_STRING}(?:[^()\n]|\([^()\n]*\)){{0,200}}\)|\[(?P<content>[^\[\]\n]{{1,60}})\])
    |(?<![\w\\"])@(?P<reference>\w(?:[\w:.-]*\w)?)""",
    re.VERBOSE,
)
_MODIFIERS = re.compile(r"(?::(?:pl|short|long|longplural|description))+\Z")
_SHOWS: dict[Shown, re.Pattern[str]] = {
    "nothing": re.compile("mark-|description"),
    "long": re.compile("long|^acl|-def"),
    "short": re.compile("short|^acs"),
}
_TOKEN = re.compile(rf'{_STRING}|[()\[,:]|[^\s"()\[,:]+')
_SQUARE = re.compile(r"\\.|[\[\]]")
_ESCAPE = re.compile(r"\\(\W)")


def scan(text: str) -> Iterator[Directive]:
    unread = unread_parts(text, _UNREAD)
    yield from unread
    text = blanked(text, unread)
    # The clean view knows Markdown's headings.
    yield from (Edit(*marks.span(), "\n#") for marks in _HEADING.finditer(text))
    yield from (Edit(*label.span()) for label in _LABEL.finditer(text))
    for file in _FILE.finditer(text):
        if file["included"]:
            yield Include(*file.span(), (file["included"],))
        elif file["imported"].startswith("@"):
            yield Edit(*file.span())
        else:
            yield Include(*file.span(), (file["imported"],), Role.LOADED)
    yield from _statements(text)
    yield from map(_call, _CALL.finditer(text))


def _statements(text: str) -> Iterator[Directive]:
    given = set(_GIVEN_VARIABLE.findall(text))
    position = 0
    while statement := _STATEMENT.search(text, position):
        start, position = statement.span()
        variable = statement["variable"] or ""
        declares = statement["function"] or variable in given or _NAMES_ACRONYMS.search(variable)
        if file := _DATA_FILE.match(text, position):
            if declares:
                yield Include(start, start, (file[1],), Role.LOADED)
            position = text.index("(", position)
        if text.startswith("(", position):
            opening = position
            value, position = _literal(text, position + 1)
            if statement["function"]:
                # The table is the first argument, and the others are settings.
                value = value[0] if isinstance(value, list) and value else None
            if declares or (variable and _GLOSSARY_FIELD.search(text, opening, position)):
                is_one_entry = isinstance(value, dict) and "key" in value
                found = list(declarations_in([value] if is_one_entry else value, text, opening))
                # A variable such as `glossary-style` may hold settings.
                if variable in given or not variable or any(map(_is_acronym, found)):
                    yield from found
        yield Edit(start, position)


def _is_acronym(declared: Declaration) -> bool:
    return form_of(declared.short_form).is_abbreviated or declared.key != declared.short_form


def _call(match: re.Match[str]) -> Call:
    key, name = match[2] or match["content"] or "", match["name"]
    if match["reference"]:
        key = _MODIFIERS.sub("", match["reference"])
        name = match["reference"][len(key) :]
    shows = shown_by(name, _SHOWS)
    return Call(*match.span(), key, shows, is_doubtful=match["reference"] is not None)


def _literal(text: str, position: int) -> tuple[Any, int]:
    """Parse from an opening bracket to its partner, into lists, dictionaries and strings."""
    # For each open bracket: its unnamed values, its named ones, and the name of the next.
    stack: list[tuple[list[Any], dict[str, Any], list[str]]] = [([], {}, [])]
    while token := _TOKEN.search(text, position):
        position = token.end()
        values, named, name = stack[-1]
        value: Any = None
        if token[0] == "(":
            stack.append(([], {}, []))
            continue
        if token[0] == ",":
            continue
        if token[0] == ")":
            stack.pop()
            value = values if any(values) else named or values
            if not stack:
                return value, position
            values, named, name = stack[-1]
        elif token[0] == "[":
            start, position = position, _content_end(text, position)
            value = _ESCAPE.sub(r"\1", text[start : position - 1])
        elif text.startswith(":", position):
            name[:] = [token[1] or token[0]]
            continue
        elif token[1] is not None:
            value = _ESCAPE.sub(r"\1", token[1])
        elif token[0] == ":":
            continue
        if name:
            named[name.pop()] = value
        else:
            values.append(value)
    return None, len(text)


def _content_end(text: str, position: int) -> int:
    depth = 1
    for mark in _SQUARE.finditer(text, position):
        depth += {"[": 1, "]": -1}.get(mark[0], 0)
        if not depth:
            return mark.end()
    return len(text)
