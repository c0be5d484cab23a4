"""From a site to its candidates, each described by a row of features for the network."""

from ..lang.language import Language
from ..lang.names import FIRM, PERSON
from ..memo import Memo
from ..text.form import form_of
from .candidates import Candidate, Context
from .evidence import Query, describe_counts, describe_wording, favoured_length
from .fit import Fit
from .forms import Giver, Taker
from .lexicon import Lexicon
from .rows import AT, Row
from .site import Layout

# A word that would be a chemical's name, if only by its length.
_LONG_WORD = 16


class Option:
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    __slots__ = ("lacking", "row", "start")

    def __init__(self, start: int, row: Row, lacking: int) -> None:
        self.start = start
        self.row = row
        # How many letters of the short form it does not supply.
        self.lacking = lacking


class Describer:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._language = language
        self._lexicon = lexicon
        self._never_first = language.listed("never_first") or language.function_words
        self.takers: Memo[str, Taker] = Memo(self._new_taker, 50_000)
        self.givers: Memo[str, Giver] = Memo(self._new_giver, 100_000)

    def _new_taker(self, short_form: str) -> Taker:
        return Taker(form_of(short_form), self._lexicon)

    def _new_giver(self, word: str) -> Giver:
        return Giver(self._language.word(word), self._never_first, self._lexicon)

    def options(self, query: Query) -> list[Option]:
        """Describe a site's likely long forms, shortest first."""
        site, known = query.site, query.wordings
        taker = self.takers[site.short_form]
        context = Context(site, taker, self.givers, min(known) if known else len(site.context))
        if not (context.words and taker.letters):
            return []
        counts = query.counts_of(context.written) if query.counts_of else None
        candidates = context.candidates(favoured_length(counts) if counts else 0, known)
        if not candidates:
            return []
        common = taker.shape[:]
        _describe_site(context, common)
        common[AT["is_not_english"]] = self._language.lang != "en"
        fits = [Fit(context, each, self._lexicon, common[:]) for each in candidates]
        _describe_rivalry(candidates, fits)
        options = []
        for index, candidate in enumerate(candidates):
            fit, start, first = fits[index], candidate.start, candidate.first
            length = len(context.words) - first
            if _is_ruled_out(context, fit, length) and not (
                start in known or site.layout.is_vouched
            ):
                continue
            _describe_edges(context, first, fit.row)
            _describe_phrase(context, first, fit.row)
            if counts:
                describe_counts(counts, length, fit.row)
            if known or query.rival:
                describe_wording(query, start, fit.row)
            options.append(Option(start, fit.row, fit.lacking))
        return options


def _describe_site(context: Context, row: Row) -> None:
    """Write the features that all of a site's candidates share."""
    site, last = context.site, context.words[-1]
    layout = site.layout
    if layout is not Layout.BEFORE:
        row[AT["with_tail"]] = layout is Layout.WITH_TAIL
        row[AT["buried"]] = layout is Layout.BURIED
        row[AT["inside"]] = layout is Layout.INSIDE
        row[AT["reversed"]] = layout.is_short_first and not layout.is_entry
        row[AT["listed"]] = layout.is_entry
        row[AT["after"]] = layout is Layout.AFTER
        row[AT["unbracketed"]] = layout.is_unbracketed
        row[AT["set_off"]] = layout.is_unbracketed and not layout.is_cued
        row[AT["vouched"]] = layout.is_vouched
    # A lone letter stands in many words, so its count says nothing.
    repeats = site.repeats if len(site.short_form) > 1 else 0
    row[AT["never_repeated"]] = repeats == 0
    row[AT["repeats"]] = min(repeats, 4) / 4
    row[AT["borrowed"]] = site.borrowed > 0
    row[AT["touches_before"]] = site.touching == 1
    row[AT["touches_both"]] = site.touching == 2
    row[AT["names_person"]] = PERSON.fullmatch(context.written[-1]) is not None
    odds = last.odds()
    row[AT["last_is_function"]] = last.is_function
    row[AT["last_closes"]] = odds.closes
    row[AT["last_commonness"]] = odds.commonness


def _describe_edges(context: Context, first: int, row: Row) -> None:
    """Describe a candidate's first word, and what stands before it."""
    word, gap = context.words[first], context.gaps[first]
    odds = word.odds()
    row[AT["first_is_function"]] = word.is_function
    row[AT["first_is_slight"]] = word.is_slight
    row[AT["first_opens"]] = odds.opens
    row[AT["first_belongs"]] = odds.belongs
    row[AT["first_commonness"]] = odds.commonness
    if first == 0:
        row[AT["is_whole_context"]] = context.is_complete
        row[AT["is_whole_enclosure"]] = context.is_complete and context.site.layout.is_enclosed
        return
    before = context.words[first - 1]
    is_attached = " " not in gap and "\n" not in gap
    is_beside = is_attached or gap.isspace()
    is_after_capital = False
    row[AT["is_part_of_enclosure"]] = context.site.layout.is_enclosed
    row[AT["after_punctuation"]] = not is_beside
    row[AT["is_attached"]] = is_attached
    if before.is_function:
        row[AT["after_function_word"]] = not is_attached
        row[AT["function_before_belongs"]] = before.odds().belongs
    elif is_beside:
        odds, is_after_capital = before.odds(), before.is_capitalised
        row[AT["neighbour_opens"]] = odds.opens
        row[AT["neighbour_belongs"]] = odds.belongs
        row[AT["neighbour_commonness"]] = odds.commonness
        row[AT["neighbour_has_initial"]] = before.letters[0] == context.taker.letters[0]
    if word.is_capitalised:
        row[AT["cuts_capitals" if is_after_capital else "starts_capitals"]] = True


def _describe_phrase(context: Context, first: int, row: Row) -> None:
    """Describe a candidate as a whole, beside the short form as written."""
    taker, short_form, written = context.taker, context.site.short_form, context.written[first:]
    phrase = context.site.context[context.offsets[first] :]
    capitals = codes = longest = 0
    for word in context.words[first:]:
        if word.is_capitalised:
            capitals += 1
        if word.joints:
            codes += 1
        if len(word.letters) > longest:
            longest = len(word.letters)
    if context.has_brackets:
        row[AT["spans_definition"]] = ") and " in phrase or "), " in phrase or ") or " in phrase
    row[AT["has_comma"]] = ", " in phrase
    row[AT["has_semicolon"]] = "; " in phrase or ": " in phrase
    row[AT["has_conjunction"]] = " and " in phrase or " or " in phrase
    row[AT["holds_short_form"]] = short_form in written
    row[AT["length_ratio"]] = len(short_form) / len(phrase)
    row[AT["both_plural"]] = taker.is_plural and phrase.endswith("s")
    if capitals:
        row[AT["capitalised_share"]] = capitals / len(written)
        row[AT["names_firm"]] = FIRM.search(phrase) is not None
    row[AT["has_long_word"]] = longest >= _LONG_WORD
    row[AT["is_one_token"]] = " " not in phrase
    row[AT["code_share"]] = codes / len(written)
    row[AT["repeats_first_word"]] = len(written[0]) > 2 and written[0].lower() in taker.words
    row[AT["repeats_last_word"]] = len(written[-1]) > 2 and written[-1].lower() in taker.words


def _describe_rivalry(candidates: list[Candidate], fits: list[Fit]) -> None:
    """Compare each of a site's candidates with the others."""
    best_gain = max([candidate.gain for candidate in candidates])
    fewest = min([fit.lacking for fit in fits])
    shorter_suffice = 0
    for index, candidate in enumerate(candidates):
        fit, behind = fits[index], best_gain - candidate.gain
        fit.row[AT["gain_behind"]] = min(behind, 400) / 200
        fit.row[AT["has_best_gain"]] = behind == 0
        fit.row[AT["lacks_more"]] = fit.lacking > fewest
        fit.row[AT["shorter_suffice"]] = min(shorter_suffice, 2)
        shorter_suffice += fit.lacking == fewest


def _is_ruled_out(context: Context, fit: Fit, length: int) -> bool:
    """A unit abbreviates one word, and a numeral is a short form only by its own letters."""
    taker = context.taker
    if taker.is_unit and context.site.short_form.islower():
        return length > 1 or fit.lacking > 0
    return taker.is_roman and len(taker.letters) > 1 and fit.lacking + fit.silent + fit.aliased > 0
