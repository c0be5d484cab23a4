"""Looking through HTML, LaTeX and Markdown. A text may mix them, and need not be well formed."""

import re
from collections.abc import Iterator

from ..io.latex import latex_accent, latex_symbol
from ..lang import markup_names as names
from .edits import OPAQUE, PAIR_CLOSE, PAIR_DIVIDE, PAIR_OPEN, Edit, blanked
from .references import RAISED

_BLOCK_START = re.compile(
    r"^(?:[ \t>]|[-*+] |\d+[.)] )*+(?P<fence>```+|~~~+)[^`\n]*$|(?P<comment><!--)"
    rf"|<(?P<tag>{'|'.join(sorted(names.HTML_CODE))})(?:\s[^<>]*)?>"
    rf"|\\begin\{{(?P<environment>(?:{'|'.join(sorted(names.LATEX_CODE))})\*?)\}}",
    re.MULTILINE | re.IGNORECASE,
)
_LATEX_DOCUMENT = re.compile(r"\\(?:begin|(?:sub)*section|chapter|documentclass|usepackage)\b")
# Other texts quote LaTeX's commands too, and PMC's wrap each formula in a `minimal` document.
_LATEX_SOURCE = re.compile(
    r"(?m)^[ \t]*\\(?:documentclass(?!\S*\{minimal)|chapter|(?:sub)*section)\b|\\%"
)
_LATEX_UNPRINTED = re.compile(
    r"\\(?:url|path|href|doi)\{[^{}\n]*\}|\\(?:verb|lstinline)\*?([^\w\s]).*?\1|\\newif\s*\\\w+"
    r"|\\begin\{(?P<environment>\w+\*?)\}|(?P<end>^[ \t]*\\(?:end\{document\}|endinput\b))"
    r"|\\(?P<command>[A-Za-z]++)|\\.|(?P<comment>%.*(?:\n(?![ \t]*\n)[ \t]*)?)",
    re.MULTILINE,
)
_LATEX_BRANCH = re.compile(r"\\(if(?!f\b|thenelse)[a-z]*|else|fi)(?![A-Za-z])|\\.|%.*")
_LATEX_SWALLOWER = re.compile(r"\\(?:re)?newcommand\*?\{?\\([A-Za-z]+)\}?\[1\]\{\s*\}")
_LONG_GROUP = re.compile(r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}")
_INDENTED = re.compile(r"\n\n((?:(?: {4}|\t).*\n?)++)")
_CODE_SIGN = re.compile(
    r"\w\(\S*\)[;:]?$|^\s*(?:\$|>>>|import|def) | = [\w.]*[\d\"'(\[{]| --?[a-z]|[{}]$", re.MULTILINE
)
_PROSE = re.compile(r"(?: [a-z]{2,}){5}")
# Code that fills a bracket or heads a list line may be a short form that is being defined.
_ENTRY_START = re.compile(r"(?:\n|<li>|<td>)[-*+|\d. ]*\Z")
_ENTRY_SEPARATOR = re.compile(r": | [-–—|] |</td>")
_DEFINED = re.compile(r"[A-Za-z][A-Za-z\d-]{0,8}[A-Z\d]s?")


def hide_code_blocks(text: str) -> list[Edit]:
    """Hide fenced code, code elements, displayed formulas and comments."""
    edits: list[Edit] = []
    if any(sign in text for sign in ("`", "\\", "~~~", "</", "<!")):
        has_comment_line = "\n%" in f"\n{text}" and re.search(r"\\[a-z]+\{", text)
        if has_comment_line or _LATEX_DOCUMENT.search(text) or "\\iffalse" in text:
            edits += _unprinted_latex(text)
        # Blanked, so that no block starts in what is not printed.
        edits += _delimited_blocks(blanked(text, edits))
    return edits


def _unprinted_latex(text: str) -> Iterator[Edit]:
    """Drop comments, false branches, the arguments of empty macros, and what follows the end."""
    is_source = bool(_LATEX_SOURCE.search(text))
    swallowers = set(_LATEX_SWALLOWER.findall(text))
    position = 0
    while token := _LATEX_UNPRINTED.search(text, position):
        start, position = token.span()
        environment = (token["environment"] or "").rstrip("*").lower()
        if environment in names.LATEX_CODE or environment in names.LATEX_UNPRINTED:
            closer = f"\\end{{{token['environment']}}}"
            # Formulas may hold comments, but are hidden whole anyway.
            position = text.find(closer, position) + len(closer)
            if position < len(closer):
                return
            if environment in names.LATEX_UNPRINTED:
                yield Edit(start, position)
        elif token["comment"]:
            before = text[max(0, start - 2) : start]
            if is_source or not re.search(r"\d ?$", before.replace("\n", "x")):
                yield Edit(start, position)
        elif token["end"] and is_source and "\\begin{document}" not in text[position:]:
            yield Edit(start, len(text))
            return
        elif token["command"] == "iffalse" or text.startswith("\\if0", start):
            position = _branch_end(text, position)
            yield Edit(start, position)
        elif token["command"] in swallowers and (argument := _LONG_GROUP.match(text, position)):
            position = argument.end()
            yield Edit(start, position)


def _branch_end(text: str, start: int) -> int:
    """Find the end of the `\\else` or `\\fi` that closes a conditional."""
    depth = 0
    for token in _LATEX_BRANCH.finditer(text, start):
        if token[1] in ("else", "fi") and not depth:
            return token.end()
        depth += (token[1] or "").startswith("if") - (token[1] == "fi")
    return len(text)


def hide_indented_code(text: str) -> list[Edit]:
    """Hide the indented blocks that look like code. Prose and lists are indented too."""
    return [
        Edit(*block.span(1), OPAQUE + "\n")
        for block in _INDENTED.finditer(text)
        if _CODE_SIGN.search(block[1]) and not _PROSE.search(block[1])
    ]


def _delimited_blocks(text: str) -> Iterator[Edit]:
    position = 0
    # Searching again for a closer that is missing would take quadratic time.
    missing = set()
    while block := _BLOCK_START.search(text, position):
        position = block.end()
        if block["tag"]:
            closer = f"</{block['tag']}>"
        elif block["environment"]:
            closer = f"\\end{{{block['environment']}}}"
        else:
            closer = "-->" if block["comment"] else block["fence"]
        if _is_underline(text, block):
            continue
        # A fence closes at a line's end, and with no fewer marks than it opened.
        ending = rf"{closer}+(?=[ \t]*$)" if block["fence"] else re.escape(closer)
        if closer in missing or not (end := re.compile(ending, re.M).search(text, position)):
            missing.add(closer)
            continue
        is_defined = _is_defined(text, block.start(), text[position : end.start()], end.end())
        position = end.end()
        if not is_defined:
            yield Edit(block.start(), position, "" if block["comment"] else OPAQUE)


def _is_underline(text: str, block: re.Match[str]) -> bool:
    """Recognise the tildes under a heading of reStructuredText."""
    return block[0].startswith("~~~~") and text[max(0, block.start() - 2)] != "\n"


def _is_defined(text: str, start: int, code: str, end: int) -> bool:
    if not _DEFINED.fullmatch(code):
        return False
    is_bracketed = text[start - 1 : start] == "(" and text.startswith(")", end)
    is_first = _ENTRY_START.search("\n" * (start < 8) + text[max(0, start - 8) : start])
    return is_bracketed or bool(is_first and _ENTRY_SEPARATOR.match(text, end))


# The closing backtick follows no space, unlike the next opening quote of `this' and `that'.
_INLINE_CODE = re.compile(r"(?<!`)(``?)([^`\n]{1,500}+)(?<![ (])\1(?!`)")


def hide_inline_code(text: str) -> list[Edit]:
    """Hide what stands between backticks."""
    edits = []
    for code in _INLINE_CODE.finditer(text):
        if _is_defined(text, code.start(), code[2], code.end()):
            edits += _around(code, 2)
        else:
            edits.append(Edit(*code.span(), OPAQUE))
    return edits


def _around(
    match: re.Match[str], group: int | str, before: str = "", after: str = ""
) -> list[Edit]:
    """Replace what a match holds on either side of one group."""
    return [
        Edit(match.start(), match.start(group), before, 1),
        Edit(match.end(group), match.end(), after, -1),
    ]


def _declared(match: re.Match[str], first: str, second: str, edge: str = "") -> list[Edit]:
    """Mark two groups, in the order in which they stand, as a short form and its long form."""
    return [
        Edit(match.start(), match.start(first), edge + PAIR_OPEN),
        Edit(match.end(first), match.start(second), PAIR_DIVIDE),
        Edit(match.end(second), match.end(), PAIR_CLOSE + edge),
    ]


# Attributes need an equals sign among them, or `a<b and c>d` would hold a tag.
_TAG = re.compile(
    r"""<(?P<closes>/?)(?P<name>[A-Za-z][\w:-]*+)"""
    r"""(?:\s[^<>=]*+=(?:"[^"<]*+"|[^<>])*+|\s*+/?)>|<[!?][A-Za-z][^<>]*+>"""
)
_CLOSING_TAG = re.compile(r"</([\w:-]+)>")
_ABBR = re.compile(
    r"""<(?:abbr|acronym|dfn)\s[^<>]*?title=(["'])\s*(?P<long>[^<>]{3,200}?)\s*\1[^<>]*+>"""
    r"(?P<short>(?:[^<>]|</?(?:su[bp]|[bi]|em|strong|span)>){1,40})</(?:abbr|acronym|dfn)>",
    re.IGNORECASE,
)
_RAISED_NUMBERS = re.compile(
    r"<sup\b[^<>]*+>((?:[\d,–\[\] -]|<(?!/?sup)[^<>]*+>){1,80}+)</sup>", re.IGNORECASE
)
_AUTOLINK = re.compile(f"<(?:mailto:)?{OPAQUE}>")
_NEARBY = 250


def strip_html(text: str) -> list[Edit]:
    """Drop inline tags, and turn the others into the ends of lines and of cells."""
    if "<" not in text:
        return []
    edits = [Edit(*link.span(), OPAQUE) for link in _AUTOLINK.finditer(text)]
    for raised in _RAISED_NUMBERS.finditer(text):
        edits.append(Edit(*raised.span(), _TAG.sub("", raised[1]).translate(RAISED)))
    declared = set()
    for abbr in _ABBR.finditer(text):
        # A title that the text spells out, or that an earlier tag had, adds nothing.
        near = (
            text[max(0, abbr.start() - _NEARBY) : abbr.start()]
            + text[abbr.end() : abbr.end() + _NEARBY]
        )
        is_spelt_out = abbr["long"].lower() in _TAG.sub("", near).lower()
        if not is_spelt_out and abbr.group("short", "long") not in declared:
            edits += _declared(abbr, "long", "short")
        declared.add(abbr.group("short", "long"))
    taken = {edit.start for edit in edits}
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}
    for tag in _TAG.finditer(text):
        name = (tag["name"] or "html").lower()
        if tag.start() in taken:
            continue
        if name in names.HTML_CELLS:
            edits.append(Edit(*tag.span(), "\t" if tag["closes"] else ""))
        elif name in names.HTML_TERMS:
            edits.append(Edit(*tag.span(), "\t" if tag["closes"] else "\n"))
        elif name in names.HTML_BLOCKS:
            is_inside_cell = name == "p" and _IN_CELL.search(
                text, max(0, tag.start() - 8), tag.end() + 8
            )
            edits.append(Edit(*tag.span(), "" if is_inside_cell else "\n"))
        elif name in closed or name in names.HTML_INLINE or tag[0].endswith("/>"):
            nesting = -1 if tag["closes"] else int(name in closed)
            edits.append(Edit(*tag.span(), "", nesting))
    return edits


_IN_CELL = re.compile(r"<(?:td|th|dd|dt|def)> ?<p>|</p> ?</(?:td|th|dd|dt|def)>")

_GROUP = r"(?:[^{}\n]|\{[^{}\n]{0,200}+\}){0,400}+"
_OPTIONS = r"(?:\[[^\[\]\n]{0,200}+\]){0,2}"
_LATEX_PAIRS = [
    re.compile(pattern)
    for pattern in (
        rf"\\(?:newacronym|newabbreviation){_OPTIONS} ?\{{[^{{}}]*+\}}"
        rf" ?\{{(?P<a>{_GROUP})\}} ?\{{(?P<b>{_GROUP})\}}",
        rf"\\(?:acro|acrodef|newacro)\{{[^{{}}]*+\}}\[(?P<a>[^\[\]]++)\] ?\{{(?P<b>{_GROUP})\}}",
        rf"\\(?:acro|acrodef|newacro|nomenclature|abbrev){_OPTIONS}"
        rf"\{{(?P<a>{_GROUP})\}} ?\{{(?P<b>{_GROUP})\}}",
        r"\\DeclareAcronym\{[^{}]*+\}\s*\{\s*(?:short|long)\s*=\s*\{?(?P<a>[^{},\n]*[^{},\s])\}?\s*,"
        r"\s*(?:short|long)\s*=\s*\{?(?P<b>[^{},\n]*[^{},\s])\}?[^{}]*+\}",
    )
]
_MATH = re.compile(
    r"(?P<display>\$\$[^$]{1,2000}+\$\$|\\\[(?![\d, -]+\\\])(?:[^\\]|\\[^\[\]]){1,2000}+\\\])"
    r"|\$(?<!\\\$)(?P<dollars>[^$\n]{1,400}+)(?<!\\)\$(?!\d)|\\\((?P<round>(?:[^\\\n]|\\[^()]){1,400}+)\\\)"
)
# What stands between the dollar signs of two prices.
_MONEY = re.compile(r"[\d ].* [a-z]{2,}\b[^\\_^]*\Z|[A-Z]\w+,? .*[ /]\Z|[^\\]*(?: [a-z]{2,}){3}")
# A formula such as `$\alpha$` or `$T_2$` is part of a word. A relation, a function's value or a
# variable such as `$M_{\rm sun}$` is not.
_NO_WORD = re.compile(r"\S ?[=<>|] ?\S|[A-Za-z}]\(|^(?:[A-Za-z]|\\\w+?(?:\{\w\})?)_(?!\{?\d)")
_RAISED_IN_LATEX = re.compile(r"\$\^\{?([\d, -]{1,40})\}?\$|\\textsuperscript\{([\d, -]{1,40})\}")
_SCRIPT_MARK = re.compile(r"(?<!\\)[_^]")
_LATEX_TOKEN = re.compile(
    r"""\\(?P<accent>["'`^~=]|\.(?=[{z])|[cvuHkrdb](?=[{ \\]))(?:(?<=[a-zH])\ )?
    (?:\{\\?(?P<braced>[A-Za-z])\ ?\}|(?P<letter>[A-Za-z])
    |\\(?P<dotless>[ij])(?![A-Za-z])(?:\{\}|\ )?)
    |\\(?P<command>[A-Za-z]++)\*?|\\(?P<sign>[^A-Za-z\n])
    |[{}&]|~(?<=[^\s(~]~)(?<!\d~(?=\d))(?!~)|(?<=\w)---?(?=\w)|``|''""",
    re.VERBOSE,
)
_ARGUMENT = re.compile(rf"{_OPTIONS}\{{({_GROUP})\}}")
_ARGUMENTS = re.compile(rf"(?:{_OPTIONS}\{{{_GROUP}\}}){{1,3}}{_OPTIONS}")
_OPENING_BRACE = re.compile(rf"{_OPTIONS}\{{")
_VERBATIM = re.compile(r"([^\w\s{]).{0,200}?\1")
_ITEM_LABEL = re.compile(r" ?\[([^\[\]\n]{1,60})\]")
# The `RF` of `\citep[RF;][]{key}` and of `\citep[][hereafter RF]{key}`.
_CITATION_NOTE = re.compile(rf"\[(?:here\w+ )?({_DEFINED.pattern})[;,]?\]")
_BRACKET_AHEAD = re.compile(r"[ ~]?\(")
_LATEX_SIGN = re.compile(
    r"[\\$~{](?:(?<=\\)[A-Za-z%&_(\[\"'*]|(?<=\$)[^$]{1,400}+\$|(?<=\w~)[(\[]|(?<=\(\{)\w+\}\))"
)


def strip_latex(text: str) -> list[Edit]:
    """Drop commands, braces and the marks of inline formulas, and keep the words in them."""
    if not _LATEX_SIGN.search(text):
        return []
    edits = list(_formulas(text))
    for pattern in _LATEX_PAIRS:
        for pair in pattern.finditer(text):
            edits += _declared(pair, "a", "b", "\n")
    taken = {edit.start for edit in edits}
    has_table = "\\begin{tab" in text or "\\begin{longtab" in text
    position = 0
    while token := _LATEX_TOKEN.search(text, position):
        position = token.end()
        if token.start() in taken or (token[0] == "&" and not has_table):
            continue
        if token["command"]:
            edits += _command(text, token)
        elif token["accent"]:
            letter = token["braced"] or token["letter"] or token["dotless"]
            edits.append(Edit(*token.span(), latex_accent(token["accent"], letter)))
        else:
            plain = names.LATEX_SIGNS.get(token[0], token["sign"])
            edits.append(Edit(*token.span(), plain, {"{": 1, "}": -1}.get(token[0], 0)))
    return edits


def _formulas(text: str) -> Iterator[Edit]:
    raised = {match.start(): match for match in _RAISED_IN_LATEX.finditer(text)}
    for match in raised.values():
        yield Edit(*match.span(), (match[1] or match[2]).translate(RAISED))
    position = 0
    while formula := _MATH.search(text, position):
        position = formula.end()
        if formula["display"]:
            yield Edit(*formula.span(), OPAQUE)
        elif formula["dollars"] and _MONEY.match(formula["dollars"]):
            position -= 1
        elif _NO_WORD.search(formula[formula.lastgroup or 0]):
            yield Edit(*formula.span(), OPAQUE)
        elif formula.start() not in raised:
            # Markdown escapes plain brackets as LaTeX opens and closes a formula.
            is_escaped = formula["round"] and _DEFINED.fullmatch(formula["round"])
            yield from _around(formula, formula.lastgroup or 0, *("()" if is_escaped else ""))
            for mark in _SCRIPT_MARK.finditer(text, *formula.span()):
                yield Edit(*mark.span())


def _command(text: str, token: re.Match[str]) -> list[Edit]:
    """Give the edits for one command. They may cover its arguments."""
    name, (start, end) = token["command"], token.span()
    argument = _ARGUMENT.match(text, end)
    if name in ("verb", "lstinline") and (code := _VERBATIM.match(text, end)):
        return [Edit(start, code.end(), OPAQUE)]
    if name == "item":
        label = _ITEM_LABEL.match(text, end)
        if label is None:
            return [Edit(start, end, "\n")]
        return [Edit(start, label.start(1), "\n"), Edit(label.end(1), label.end(), "\t")]
    if argument is None:
        return [_symbol(text, name, start, end)]
    is_aside = name == "footnote" and _BRACKET_AHEAD.match(text, argument.end())
    if "cite" in name and (note := _CITATION_NOTE.search(text, end, argument.start(1))):
        return [Edit(start, note.start(1), "("), Edit(note.end(1), argument.end(), ")")]
    if "cite" in name.lower() or name in names.LATEX_SILENT or is_aside:
        return [Edit(start - (text[start - 1 : start] in (" ", "~")), argument.end())]
    if name in names.LATEX_SETUP and (arguments := _ARGUMENTS.match(text, end)):
        return [Edit(start, arguments.end(), "\n")]
    if name in names.LATEX_KEYS:
        return [Edit(start, argument.end(), OPAQUE)]
    if name in names.LATEX_BLOCKS:
        return [Edit(start, argument.start(1), "\n"), Edit(argument.end(1), argument.end(), "\n")]
    if name == "footnote":
        return [Edit(start, argument.start(1), " ("), Edit(argument.end(1), argument.end(), ")")]
    if name in names.LATEX_SECOND_ARGUMENT and (
        brace := _OPENING_BRACE.match(text, argument.end())
    ):
        return [Edit(start, brace.end(), "", 1)]
    if not argument[1]:
        return [_symbol(text, name, start, end)]
    opening = Edit(start, argument.start(1), "", 1)
    if name == "textsc" and argument[1].islower() and argument[1].isalnum():
        return [opening, Edit(*argument.span(1), argument[1].upper())]
    return [opening]


def _symbol(text: str, name: str, start: int, end: int) -> Edit:
    symbol = names.LATEX_SYMBOLS[name] if name in names.LATEX_SYMBOLS else latex_symbol(name)
    symbol = OPAQUE if symbol is None else symbol
    # The space after a command only ends its name, as in `\kappa B`.
    is_latin = len(name) < 3 and symbol < "Ͱ"
    is_spaced = text.startswith(" ", end) and (
        not symbol or (symbol.isalpha() and (is_latin or not text[end + 1 : end + 2].islower()))
    )
    return Edit(start, end + is_spaced, symbol)


_MARKDOWN_PAIR = re.compile(r"^\*\[(?P<short>[^\]\n]{1,40})\]: *(?P<long>.*\S)", re.MULTILINE)
# The target of a link is an address or an anchor. That of `[Ca2+](i)` and `[3H](MK801)` is not.
_LINK = re.compile(
    r"!?\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{0,40}+\]){0,300}+)\]"
    r"(?:\((?:[^()\s]{0,300}[\ufffc/#][^()\n]{0,300}+|[a-z][a-z-]{3,60})\)"
    r"|(?<=[A-Za-z*_]{2}\])\[(?![A-Z]{2})[\w -]{0,40}\])"
)
_LINK_TARGET = re.compile(r"^\[([^\[\]\n]{1,200})\]: +\S*[\ufffc#/].*", re.MULTILINE)
_REFERENCE = re.compile(r"\[([^\[\]\n]{1,300}+)\](?:\[([^\[\]\n]{0,200}+)\])?(?!\()")
_HEADING_MARKS = re.compile(r"^#{1,6} +|(?<! ) +#+$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^(?: *\|.*|[^|\n]{1,200} \| .*|[-: ]+\|[-:| ]+$)", re.MULTILINE)
_TABLE_RULE = re.compile(r"[-:| ]+")
_PIPE = re.compile(r"\|")
_CARET = re.compile(r"\^(?<!\[\^)\{?(\d[\d,–-]{0,30})[}^]")
_EMPHASIS = re.compile(r"[*_~\n](?:(?<=\*)\**|(?<=_)_*|(?<=~)~|(?<=\n))")


def strip_markdown(text: str) -> list[Edit]:
    """Drop the marks of emphasis, links and headings, and turn a table's pipes into tabs."""
    edits = []
    if "]" in text:
        for pair in _MARKDOWN_PAIR.finditer(text) if "*[" in text else ():
            edits += _declared(pair, "short", "long")
        for link in _LINK.finditer(text) if "](" in text or "][" in text else ():
            is_citation = link["label"].isdigit()
            edits += _around(link, "label", *("[]" if is_citation else ""))
        if "]: " in text:
            edits += _references(text)
    if "^" in text:
        for raised in _CARET.finditer(text):
            edits.append(Edit(*raised.span(), raised[1].translate(RAISED)))
    if "#" in text and "# " in text:
        edits += [Edit(*marks.span()) for marks in _HEADING_MARKS.finditer(text)]
    if "|" in text:
        is_ruled = "-|" in text or "- |" in text
        for row in _TABLE_ROW.finditer(text) if is_ruled or "\n|" in f"\n{text}" else ():
            if _TABLE_RULE.fullmatch(row[0]):
                edits.append(Edit(*row.span()))
            elif is_ruled or row[0].lstrip().startswith("|"):
                edits += [Edit(*pipe.span(), "\t") for pipe in _PIPE.finditer(text, *row.span())]
    if "*" in text or "_" in text or ("~" in text and "~~" in text):
        edits += _emphasis(text)
    return edits


def _references(text: str) -> Iterator[Edit]:
    """Drop the lines that give links their targets, and the brackets that refer to those lines."""
    labels = set()
    for line in _LINK_TARGET.finditer(text):
        labels.add(line[1].lower())
        yield Edit(*line.span())
    for link in _REFERENCE.finditer(text) if labels else ():
        if (link[2] or link[1]).lower() in labels and not link[1].isdigit():
            yield from _around(link, 1)


def _emphasis(text: str) -> Iterator[Edit]:
    """Pair up the marks on each line. Those of `HLA-B*27` and `*P < 0.05` find no partner."""
    unclosed: dict[str, list[re.Match[str]]] = {}
    for marks in _EMPHASIS.finditer(text):
        before, after = text[marks.start() - 1 : marks.start()], text[marks.end() : marks.end() + 1]
        is_strong = marks[0] == "**"
        openers = unclosed.setdefault(marks[0][0], [])
        if marks[0] == "\n":
            unclosed.clear()
        elif (
            openers
            and before.strip(" \t(")
            and (marks[0][0] == "*" or not after.isalnum())
            and not after.isdigit()
        ):
            yield Edit(*openers.pop().span(), "", 1)
            yield Edit(*marks.span(), "", -1)
        elif after.strip() and (is_strong or not before.isalnum()):
            openers.append(marks)
