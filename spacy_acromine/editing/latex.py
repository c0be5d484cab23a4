"""LaTeX's includes, and the acronyms of the packages glossaries, acro and acronym."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..lang.tables import word_set
from ..text.edits import Edit, blanked
from .directives import Call, Declaration, Directive, Include, Role, Shown, shown_by, unread_parts

_UNREAD = re.compile(
    r"""(?P<kept>\\[\\%]|\\(?:url|href)\{[^{}\n]{0,500}\})
    |(?P<code>\\begin\{(?P<name>[Vv]erbatim|lstlisting|minted|filecontents)\*?\}
        .*?(?:\\end\{(?P=name)\*?\}|\Z)
      |\\(?:verb|lstinline)\*?(?P<fence>[^\w\s{\[])[^\n]{0,200}?(?P=fence))
    |\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)
    |(?<![A-Za-z=])\\iffalse\b.*?(?:\\(?:else|fi)\b|\Z)
    |(?:\\end\{document\}|^\\endinput\b).*
    |^[ \t]*%[^\n]*\n?|%[^\n]*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)[*+]?|.)")
_BIB_ENTRY = re.compile(r"@(?:acronym|abbreviation|entry|index|symbol)\s*(?=\{)", re.IGNORECASE)
_MARK = re.compile(r"\\.|[{}\],]")
# One line may end between two arguments, but no paragraph.
_OPENER = re.compile(r"[ \t]*(?:\n[ \t]*)?([{\[])")
_BARE_NAME = re.compile(r" +([\w./-]+)")
_PRINTED_IN_PREAMBLE = re.compile(
    r"\\(?P<command>title|abstract|nomenclature)\b|\\begin\{abstract\}.*?(?:\\end\{abstract\}|\Z)",
    re.DOTALL,
)
_DRAWING = (".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t", ".bbl")

_FOLDER_MACRO = re.compile(r"\\(?:newcommand\*?\{?|def)(\\[A-Za-z]+)\}?\{([\w./-]+)\}")
_MACRO = re.compile(r"(\\[A-Za-z]+)(?:\{\}| *)")
_SEARCH_PATH = re.compile(r"\\input@path\}?\{((?:\{[\w./-]+\})+)\}")

_INCLUDES = word_set(
    "input include subfile subfileinclude includestandalone InputIfFileExists loadglsentries"
)
# Commands that name an acronym and neither declare nor call it, with their numbers of arguments.
_SETTINGS = {"acreset": 1, "glsreset": 1, "acroplural": 2, "acrodefplural": 2, "newacroplural": 2}
_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")
_CALL = re.compile(
    r"""[cpd]?gls(?:xtr|entry|fmt|access)?
        (?:short|long|full|first|text|name|desc|symbol|user[iv]+)?(?:pl|plural)?
    |gls(?:link|disp|hyperlink|add|addeach|unset|ps|pt)|acr(?:short|long|full)(?:pl)?
    |i?ac(?:[slfa]|fi|[sl]u|flike)?p?|acused?|(?P<doubtful>a[bslf]p?)""",
    re.VERBOSE | re.IGNORECASE,
)
_SHOWS: dict[Shown, re.Pattern[str]] = {
    "nothing": re.compile("add|unset|cuse|link|disp|desc|symbol|user"),
    "long": re.compile("long|^i?ac?l"),
    "short": re.compile("short|text|name|^i?ac?[sa]"),
}


class _Argument(NamedTuple):
    start: int
    end: int
    text: str


def scan(text: str) -> Iterator[Directive]:
    unread = unread_parts(text, _UNREAD)
    yield from unread
    source = _Source(blanked(text, unread))
    yield from source.preamble()
    for command in _COMMAND.finditer(source.text):
        if command[1]:
            yield from source.directives(command[1], *command.span())


def scan_bib(text: str) -> Iterator[Directive]:
    """Read the entries that bib2gls takes."""
    source = _Source(text)
    for entry in _BIB_ENTRY.finditer(text):
        for body in source.arguments(entry.end(), 1)[1]:
            key = body.text.partition(",")[0].strip()
            yield _entry(_Argument(body.start, body.end, key), source.fields(body))


class _Source:
    """A file without its comments, and with its braces paired."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._closers: dict[int, int] = {}
        unclosed = []
        for mark in _MARK.finditer(text):
            if mark[0] == "{":
                unclosed.append(mark.start())
            elif mark[0] == "}" and unclosed:
                self._closers[unclosed.pop()] = mark.start()
        self._body = text.find(r"\begin{document}") if r"\documentclass" in text else -1

    def preamble(self) -> Iterator[Edit]:
        """Hide the settings, whose capitals are names of fonts, colours and macros."""
        position = 0
        for printed in _PRINTED_IN_PREAMBLE.finditer(self.text, 0, max(0, self._body)):
            count = 2 if printed["command"] == "nomenclature" else 1
            arguments = self.arguments(printed.end(), count)[1]
            if printed.start() < position or (printed["command"] and not arguments):
                continue
            if printed["command"] == "abstract":
                yield Edit(position, arguments[0].start, "\n\n\\begin{abstract}\n")
                position = arguments[0].end + 1
                yield Edit(position - 1, position, "\n\\end{abstract}")
            else:
                yield Edit(position, printed.start(), "\n\n")
                position = arguments[-1].end + 1 if printed["command"] else printed.end()
        if position < self._body:
            yield Edit(position, self._body, "\n\n")

    def directives(self, name: str, start: int, end: int) -> Iterator[Directive]:
        if call := _CALL.fullmatch(name):
            yield from self._calls(name.lower(), start, end, bool(call["doubtful"]))
        elif declared := self._declaration(name, end):
            yield Edit(start, declared[1])
            yield declared[0]
        elif name in _SETTINGS:
            for last in self.arguments(end, _SETTINGS[name])[1][-1:]:
                yield Edit(start, last.end + 1)
        else:
            yield from self._includes(name, start, end)

    def _calls(self, name: str, start: int, end: int, is_doubtful: bool) -> Iterator[Call]:
        shows = shown_by(name, _SHOWS)
        for keys in self.arguments(end, 1)[1]:
            # A macro's parameter may be any key.
            if "#" not in keys.text and "\\" not in keys.text:
                for key in keys.text.split(",") if shows == "nothing" else [keys.text]:
                    yield Call(start, keys.end + 1, key.strip(), shows, is_doubtful)

    def _declaration(self, name: str, position: int) -> tuple[Declaration, int] | None:
        """Give what a command declares, and where the command ends."""
        if name in ("newacronym", "newabbreviation"):
            match self.arguments(position, 3)[1]:
                case [key, short, long]:
                    return _entry(key, {"short": short.text, "long": long.text}), long.end + 1
        elif name in ("acro", "acrodef", "newacro"):
            match self.arguments(position, 2):
                case options, [key, long]:
                    extra = long.text.partition(r"\acroextra")[0]
                    fields = {"short": (options or [key])[0].text, "long": extra}
                    return _entry(key, fields), long.end + 1
        elif name == "DeclareAcronym" or name.endswith("glossaryentry"):
            match self.arguments(position, 3 if name.startswith("long") else 2)[1]:
                case [key, settings, *_] as arguments:
                    fields = self.fields(settings)
                    if name == "DeclareAcronym":
                        fields.setdefault("short", key.text)
                    return _entry(key, fields), arguments[-1].end + 1
        elif name in ("newterm", "glsxtrnewsymbol", "glsxtrnewnumber"):
            match self.arguments(position, 2 if name.endswith("symbol") else 1)[1]:
                case [key, *_] as arguments:
                    return _entry(key, {"name": arguments[-1].text}), arguments[-1].end + 1
        return None

    def _includes(self, name: str, start: int, end: int) -> Iterator[Include]:
        if name in _INCLUDES or name in _IMPORTS:
            arguments = self.arguments(end, 2 if name in _IMPORTS else 1)[1]
            if not arguments and name == "input" and (bare := _BARE_NAME.match(self.text, end)):
                arguments = [_Argument(end, bare.end() - 1, bare[1])]
            file = "/".join(filter(None, (each.text.strip(' "').rstrip("/") for each in arguments)))
            if file and "#" not in file and not file.endswith(_DRAWING):
                role = Role.LOADED if name == "loadglsentries" else Role.PRINTED
                is_tested = f"\\IfFileExists{{{file}" in self.text[max(0, start - 200) : start]
                is_optional = is_tested or name == "InputIfFileExists" or file == "glyphtounicode"
                yield Include(start, arguments[-1].end + 1, self._names(file), role, is_optional)
        elif name in ("usepackage", "RequirePackage", "documentclass"):
            options, arguments = self.arguments(end, 1)
            for package in (each.strip() for one in arguments for each in one.text.split(",")):
                if package == "subfiles" and options:
                    main = options[0].text.strip().removesuffix(".tex") + ".tex"
                    yield Include(start, start, (main,), Role.BORROWED, is_optional=True)
                else:
                    file = package + (".cls" if name == "documentclass" else ".sty")
                    yield Include(start, start, (file,), Role.LOADED, is_optional=True)
        elif name == "GlsXtrLoadResources":
            for settings in self.arguments(end, 1)[0]:
                for file in filter(None, self.fields(settings).get("src", "").split(",")):
                    bib = file.strip().removesuffix(".bib") + ".bib"
                    yield Include(start, settings.end + 1, (bib,), Role.BORROWED)

    def _names(self, file: str) -> tuple[str, ...]:
        file = _MACRO.sub(lambda macro: self._macros.get(macro[1], macro[0]), file)
        endings = ("",) if file.endswith(".tex") else (".tex", "")
        return tuple(folder + file + ending for folder in self._folders for ending in endings)

    @cached_property
    def _macros(self) -> dict[str, str]:
        return dict(_FOLDER_MACRO.findall(self.text))

    @cached_property
    def _folders(self) -> list[str]:
        return ["", *"".join(_SEARCH_PATH.findall(self.text))[1:-1].split("}{")]

    def arguments(self, position: int, count: int) -> tuple[list[_Argument], list[_Argument]]:
        """Give the arguments in square brackets, and up to `count` in braces."""
        options: list[_Argument] = []
        arguments: list[_Argument] = []
        while len(arguments) < count and (opener := _OPENER.match(self.text, position)):
            start = opener.end()
            if opener[1] == "{":
                end = self._closers.get(start - 1)
            else:
                end = next(self._outside_braces("]", start, start + 2000), None)
            if end is None:
                break
            found = _Argument(start, end, self.text[start:end])
            (arguments if opener[1] == "{" else options).append(found)
            position = end + 1
        return options, arguments

    def fields(self, argument: _Argument) -> dict[str, str]:
        """Read `short = A, long = {b, c}`."""
        fields, start = {}, argument.start
        for end in [*self._outside_braces(",", start, argument.end), argument.end]:
            name, _, value = self.text[start:end].partition("=")
            value = value.strip()
            opening = self.text.find("{", start, end)
            is_wrapped = value[:1] == "{" and self._closers.get(opening) == opening + len(value) - 1
            fields[name.strip()] = value[1:-1] if is_wrapped else value.strip('"')
            start = end + 1
        return fields

    def _outside_braces(self, wanted: str, position: int, end: int) -> Iterator[int]:
        while mark := _MARK.search(self.text, position, end):
            if mark[0] == wanted:
                yield mark.start()
            position = max(mark.end(), self._closers.get(mark.start(), 0))


def _entry(key: _Argument, fields: dict[str, str]) -> Declaration:
    short_form = fields.get("short") or fields.get("text") or fields.get("name") or key.text
    long_form = fields.get("long", "")
    first, bracket, rest = fields.get("first", "").rpartition("(")
    if not long_form and bracket and rest.startswith(short_form):
        long_form = first.rstrip("~ ")
    if not long_form and "acronym" in fields.get("type", ""):
        long_form = fields.get("description", "")
    return Declaration(key.start, key.start, key.text.strip(), short_form, long_form)
