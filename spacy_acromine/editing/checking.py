"""What an editor would mark in a manuscript's use of short forms."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple, get_args

from ..dictionary.grouping import same_sense
from ..dictionary.layers import LayersSource
from ..dictionary.usage import written_form
from ..errors import AcromineError
from ..lang.tables import ELEMENTS
from ..resolve.mention import Mention
from ..resolve.resolver import Resolver
from ..text.form import form_of
from ..text.parts import Paragraph, Part
from ..text.text import Text
from .manuscript import Acronym, Manuscript
from .names import (
    has_other_sense,
    is_gene_symbol,
    is_in_name,
    is_introduced,
    is_numbered,
    is_symbol,
    is_taken_for_granted,
    wants_definition,
)
from .spelled_out import find_spelled_out
from .uses import Use, find_uses

Kind = Literal[
    "undefined",
    "used-before-definition",
    "unused",
    "repeated",
    "conflicting",
    "inconsistent",
    "spelled-out",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

# A finding about a doubtful definition is more often our mistake than the author's.
_SURE = 0.7
# A label that a book keeps defining anew is compared with this many of its senses.
_MOST_SENSES = 8
_LONGEST_TABLE = 2500
_SERIES_GAP = 50
# What parts the two forms in `HR, heart rate`, an entry of a list or of a legend's key.
_ENTRY_GAP = re.compile(r"[\s,:=|–—-]+")
_RUN_START = re.compile(r"(?<![^\W\d_])\w")


class Finding(NamedTuple):
    """Offsets are those of the manuscript's text."""

    kind: Kind
    short_form: str
    start: int
    end: int
    message: str
    # The other place that the message ends by pointing to.
    other: int | None = None


class Checker:
    """Checks manuscripts. With `everything`, also for what many editors let stand."""

    def __init__(
        self,
        dictionary: LayersSource = "builtin",
        *,
        lang: str = "en",
        domain: str = "auto",
        ignored: Iterable[str] = (),
        skipped: Collection[str] = (),
        everything: bool = False,
    ) -> None:
        for kind in skipped:
            if kind not in KINDS:
                raise AcromineError(f"Unknown kind {kind!r}. Use one of: {', '.join(KINDS)}.")
        self._resolver = Resolver(dictionary, lang=lang, domain=domain)
        self._ignored = set(map(written_form, ignored))
        self._skipped = skipped
        self._everything = everything

    def __call__(self, manuscript: Manuscript) -> list[Finding]:
        """Give the findings in reading order."""
        found = _Check(manuscript, self._resolver, self._everything).findings()
        kept = (
            finding
            for finding in found
            if finding.kind not in self._skipped
            and written_form(finding.short_form) not in self._ignored
        )
        return sorted(kept, key=lambda finding: finding.start)


class _NeedsNoGuess:
    """The forms that are defined, or that are never reported. Guessing takes half of the time."""

    def __init__(self, mentions: list[Mention]) -> None:
        forms = {form_of(each.short_form) for each in mentions}
        self._defined = {spelling for form in forms for spelling in form.spellings}

    def __contains__(self, form: object) -> bool:
        return form in self._defined or is_symbol(form_of(str(form)))


class _Check:
    """One pass over one manuscript."""

    def __init__(self, manuscript: Manuscript, resolver: Resolver, everything: bool) -> None:
        self._manuscript = manuscript
        self._layers = resolver.layers
        self._everything = everything
        self._text = Text(manuscript.text, resolver.language)
        mentions = resolver.mentions_in(self._text)
        if resolver.layers:
            mentions += resolver.inferrer([self._text], [_NeedsNoGuess(mentions)], [mentions])[0]
        self._uses = find_uses(manuscript, self._text, mentions)

    def findings(self) -> Iterator[Finding]:
        yield from _of_declarations(self._manuscript, self._text)
        by_spelling: dict[str, list[Use]] = {}
        for use in self._uses:
            if use.call or self._paragraph(use).part is not Part.BACK:
                by_spelling.setdefault(use.form.singular, []).append(use)
        groups = self._group(by_spelling.values())
        # What is declared has had its finding, and a glossary's terms need none.
        declared = {form_of(each.short_form).key for each in self._manuscript.declarations}
        # A human gene is written `CRX`, and a mouse's `Crx`. One definition serves both.
        defined = {
            use.form.key for use in self._uses if use.is_definition and use.end - use.start > 2
        }
        lonely = []
        for uses in groups:
            if sure := list(filter(_is_sure, uses)):
                yield from self._too_early(uses)
                yield from self._defined_again(sure)
                yield from self._other_spellings(sure[0], uses)
                own = [use for use in uses if self._is_like(use, sure[0])]
                if all(use.is_definition for use in own):
                    lonely.append(own)
            elif not any(use.is_explained for use in uses):
                key = uses[0].form.key
                # `TNFα` needs no definition beside that of `TNF`.
                is_covered = key in declared or (key[:-1] in defined and not key[-1].isascii())
                if not is_covered and (key not in defined or uses[0].mention):
                    yield from self._undefined(uses)
        yield from self._unused(lonely)
        if self._everything:
            yield from self._spelled_out()

    def _group(self, spellings: Iterable[list[Use]]) -> list[list[Use]]:
        """Put the uses of each spelling with those of the first defined one that it respells."""
        firsts = [(next(filter(_is_sure, uses), None), uses) for uses in spellings]
        firsts.sort(key=lambda each: each[0].start if each[0] else len(self._text.clean))
        groups: dict[str, list[tuple[Use, list[Use]]]] = {}
        for definition, uses in firsts:
            own = definition or next((use for use in uses if use.mention), uses[0])
            alike = groups.setdefault(own.form.key, [])
            home = next((each for first, each in alike if self._respells(own, first)), None)
            if home is None:
                alike.append((own, uses))
            else:
                home += uses
        return [sorted(uses, key=lambda use: use.start) for _, uses in chain(*groups.values())]

    def _respells(self, use: Use, first: Use) -> bool:
        one, other = use.form.singular, first.form.singular
        if one in first.form.spellings or written_form(one) == written_form(other):
            return True
        # In two letters, and in the symbols of genes, case tells things apart.
        if len(use.form.key) < 3 or not all(each[1:] != each[1:].lower() for each in (one, other)):
            return False
        if written_form(one).lower() != written_form(other).lower() or first.mention is None:
            return False
        if use.mention:
            return self._mean_the_same(first, use)
        return _is_sure(first) and not has_other_sense(use.form, first.long_form, self._layers)

    def _is_like(self, use: Use, definition: Use) -> bool:
        """Say whether a use belongs to a definition, which the resolver may have denied."""
        return use.is_explained or use.form.singular not in definition.form.spellings

    def _undefined(self, uses: list[Use]) -> Iterator[Finding]:
        short_form = uses[0].form.singular
        if is_symbol(uses[0].form) or not (plain := list(filter(self._is_plain, uses))):
            return
        if not self._everything and is_taken_for_granted(uses[0].form, self._layers):
            return
        if wants_definition(self._text, uses, plain, self._layers):
            guess = next((use.mention.canonical for use in uses if use.mention), None)
            message = f"{short_form} is never defined"
            message += f" (used {len(uses)} times)" * (len(uses) > 1)
            message += f'; it may stand for "{guess}"' if guess else ""
            yield self._finding("undefined", plain[0], message)

    def _too_early(self, uses: list[Use]) -> Iterator[Finding]:
        definitions = [use for use in uses if use.is_definition]
        first = definitions[0]
        # A list of abbreviations serves the whole text, wherever it stands.
        if _is_label(first) or Part.ABBREVIATIONS in (self._paragraph(d).part for d in definitions):
            return
        # A table's key stands under it, and another spelling has a finding of its own.
        is_key = self._is_key_entry(first) or self._paragraph(first).part is Part.LEGEND
        table_start = first.start - _LONGEST_TABLE * is_key
        earlier = (
            use
            for use in uses
            if use.start < first.start
            and use.is_explained
            and use.form.singular == first.form.singular
            and not (use.start > table_start and self._paragraph(use).part is Part.LEGEND)
        )
        early = next(filter(self._is_plain, earlier), None)
        is_name = is_symbol(first.form) or (is_numbered(first.form) and not first.call)
        if early and not (
            is_name or is_introduced(self._text, early) or _is_formula(self._text, early, first)
        ):
            message = f"{early.form.text} is used before its definition"
            yield self._finding("used-before-definition", early, message, first)

    def _defined_again(self, definitions: list[Use]) -> Iterator[Finding]:
        # For each sense: its first definition, and the first in each stretch that is read alone.
        senses: list[tuple[Use, dict[Paragraph | Part, Use]]] = []
        by_wording: dict[str, dict[Paragraph | Part, Use]] = {}
        for use in definitions:
            paragraph = self._paragraph(use)
            is_aside = (
                paragraph.part is Part.LEGEND or paragraph.is_heading or self._is_key_entry(use)
            )
            wording = self._text.language.long_key(use.long_form)
            if wording not in by_wording:
                alike = (seen for first, seen in senses if self._mean_the_same(first, use))
                by_wording[wording] = next(alike, {})
            seen = by_wording[wording]
            stretch = Part.BODY if paragraph.part is Part.BODY else paragraph
            rivals = (first for first, _ in senses if not self._may_describe_one_thing(first, use))
            if (
                not seen
                and not (is_aside and len(use.form.text) < 3)
                and (first := next(rivals, None))
            ):
                message = f'is defined as "{use.long_form}", but as "{first.long_form}"'
                yield self._finding("conflicting", use, f"{use.form.text} {message}", first)
            elif stretch in seen and not is_aside and self._spells_out_again(use):
                message = f"{use.form.text} is already defined"
                yield self._finding("repeated", use, message, seen[stretch])
            if not seen and len(senses) < _MOST_SENSES:
                senses.append((use, seen))
            seen.setdefault(stretch, use)

    def _may_describe_one_thing(self, one: Use, other: Use) -> bool:
        """Recognise loose descriptions: `zinc finger cluster domain` and `zinc-finger rich`."""
        first, second = (
            self._text.language.long_key(use.long_form).split() for use in (one, other)
        )
        shared = set(first).intersection(second).difference(self._text.language.function_words)
        # Where words are only swapped, or the two open and end alike, they are rivals.
        is_framed = first[:1] + first[-1:] == second[:1] + second[-1:]
        return bool(shared) and len(first) != len(second) and not is_framed

    def _spells_out_again(self, use: Use) -> bool:
        if use.call:
            return use.call.shows == "both"
        # A lone letter is a variable, which each formula may explain anew.
        return len(use.form.text) > 1 and not is_gene_symbol(self._text, use)

    def _other_spellings(self, first: Use, uses: list[Use]) -> Iterator[Finding]:
        usual = first.form.singular
        seen = {usual}
        for use in uses:
            spelling = use.form.singular
            if spelling in seen or not (use.is_definition or self._is_plain(use)):
                continue
            # A sentence may give `mRNA` a capital, and take the last stop of `U.S.`.
            opener = max(first, use, key=lambda each: each.form.text[0].isupper())
            is_capitalised = spelling[1:] == usual[1:] and self._text.opens_sentence(opener.start)
            if not is_capitalised and spelling.rstrip(".-") != usual.rstrip(".-"):
                seen.add(spelling)
                message = f"{spelling} is spelled {usual} in its definition"
                yield self._finding("inconsistent", use, message, first)

    def _unused(self, lonely: list[list[Use]]) -> Iterator[Finding]:
        """Take the definitions of each form that has no other mention."""
        lonely = [uses for uses in lonely if self._should_be_used(uses[0])]
        counts = _count_loosely(self._text, {uses[0].form.singular for uses in lonely})
        unused = [uses[0] for uses in lonely if counts[uses[0].form.singular] <= len(uses)]
        for use in _less_series_of_labels(unused):
            yield self._finding("unused", use, f"{use.form.text} is defined, but never used")

    def _should_be_used(self, definition: Use) -> bool:
        # A legend's key serves its figure, which we do not see.
        return not (
            definition.call
            or self._paragraph(definition).part is Part.LEGEND
            or self._is_key_entry(definition)
            or _is_label(definition)
            or definition.form.text in ELEMENTS
            or is_gene_symbol(self._text, definition)
            or len(definition.form.text) < 2
            or "[" in definition.form.text  # `AQP[number]` stands for a family.
        )

    def _spelled_out(self) -> Iterator[Finding]:
        text = self._text
        definitions = [use for use in self._uses if use.is_definition]
        in_body = [use for use in filter(_is_sure, definitions) if self._is_in_body(use.start)]
        for start, end, first in find_spelled_out(text, in_body, definitions):
            if self._is_in_body(start):
                message = f'"{text.clean[start:end]}" has its short form {first.form.singular}'
                span, other = text.span(start, end), self._span(first)[0]
                yield Finding("spelled-out", first.form.singular, *span, message, other)

    def _is_in_body(self, position: int) -> bool:
        paragraph = self._text.parts.paragraph(position)
        return paragraph.part is Part.BODY and not paragraph.is_heading

    def _mean_the_same(self, one: Use, other: Use) -> bool:
        assert one.mention and other.mention
        return one.mention.canonical == other.mention.canonical or same_sense(
            one.form.singular, one.long_form, other.long_form, self._text.language
        )

    def _paragraph(self, use: Use) -> Paragraph:
        return self._text.parts.paragraph(use.start)

    def _is_plain(self, use: Use) -> bool:
        """Say whether it stands as a word of a sentence, and not in a name or a heading."""
        return not (self._paragraph(use).is_heading or is_in_name(self._text, use))

    def _is_key_entry(self, use: Use) -> bool:
        """Recognise `HR, heart rate` outside the list of abbreviations, as under a figure."""
        long_start = use.mention.long_start_char if use.mention else None
        return (
            long_start is not None
            and self._paragraph(use).part is not Part.ABBREVIATIONS
            and bool(_ENTRY_GAP.fullmatch(self._text.clean, use.end, long_start))
        )

    def _span(self, use: Use) -> tuple[int, int]:
        return (use.call.start, use.call.end) if use.call else self._text.span(use.start, use.end)

    def _finding(self, kind: Kind, use: Use, message: str, other: Use | None = None) -> Finding:
        elsewhere = self._span(other)[0] if other else None
        return Finding(kind, use.form.text, *self._span(use), message, elsewhere)


def _of_declarations(manuscript: Manuscript, text: Text) -> Iterator[Finding]:
    undeclared = [call for call in manuscript.calls if not call.acronym]
    for key, call in {call.key: call for call in reversed(undeclared)}.items():
        yield Finding(
            "undefined", key, call.start, call.end, f"{key} is called, but never declared"
        )
    called = {call.acronym for call in manuscript.calls}
    firsts: dict[str, Acronym] = {}
    for each in manuscript.declarations:
        if each.is_borrowed or not each.long_form:
            continue
        first = firsts.setdefault(each.key, each)
        place = each.short_form, each.offset, each.offset + 1
        if first is each:
            if each not in called:
                yield Finding("unused", *place, f"{each.short_form} is declared, but never called")
        elif same_sense(each.short_form, first.long_form, each.long_form, text.language):
            yield Finding("repeated", *place, f"{each.key} is already declared", first.offset)
        else:
            message = f'{each.key} is declared as "{each.long_form}", but as "{first.long_form}"'
            yield Finding("conflicting", *place, message, first.offset)


def _is_sure(use: Use) -> bool:
    return use.mention is not None and use.mention.is_definition and use.mention.score >= _SURE


def _is_label(use: Use) -> bool:
    """`lv` labels a part of a figure, which we do not see."""
    return len(use.form.text) < 3 and use.form.text.islower()


def _is_formula(text: Text, use: Use, definition: Use) -> bool:
    """A formula's terms are explained after it: `RC = Am/As, where RC is the relative content`."""
    start, end = text.sentence(use.start)
    return definition.start < end and "=" in text.clean[start : definition.start]


def _less_series_of_labels(definitions: list[Use]) -> Iterator[Use]:
    """Leave out `roots (RT), stems (ST) and flower buds (FB)`, which label a figure's bars."""
    series: list[list[Use]] = []
    for use in sorted(definitions, key=lambda each: each.start):
        if not series or use.start - series[-1][-1].end > _SERIES_GAP:
            series.append([])
        series[-1].append(use)
    for own in series:
        if len(own) < 3 or sum(each.long_form.isalpha() for each in own) < 2:
            yield from own


def _count_loosely(text: Text, forms: set[str]) -> Counter[str]:
    """Count forms also in compounds and in other cases, where they get no mention."""
    # Two letters in another case are another word.
    wanted = {form.lower() if len(form) > 2 else form: form for form in forms}
    lengths = set(map(len, wanted))
    openings = {form[:2].lower() for form in wanted}
    counts: Counter[str] = Counter()
    for token, count in Counter(text.clean.split()).items() if forms else ():
        for start in (run.start() for run in _RUN_START.finditer(token)):
            for length in lengths if token[start : start + 2].lower() in openings else ():
                piece, after = token[start : start + length], token[start + length :][:1]
                goes_on = "a" <= after <= "z" and after != "s" if length > 2 else after.isalnum()
                form = wanted.get(piece.lower() if length > 2 else piece)
                if form and len(piece) == length and not goes_on:
                    counts[form] += count
    return counts
