"""From a site to its candidates, each described by named features for the network.

To add a feature, put its name in `FEATURES`, give it its value where that is known, and train
again. Until then it weighs nothing. A feature that is given no value is 0.
"""

from ..lang.language import Language
from ..lang.names import FIRM, PERSON
from ..memo import Memo
from ..text.form import form_of
from .candidates import Candidate, Context
from .evidence import Query, describe_counts, describe_wording, favoured_length
from .fit import Fit
from .forms import Giver, Taker
from .lexicon import Lexicon
from .network import Features
from .site import Layout

FEATURES = tuple(
    """
    gain_per_letter initial_share joint_share adjacent_share inner_share inner_letters
    inner_joint_odds worst_joint_odds headless_words aliased_words has_verbatim_word
    case_conflicts function_givers opens_with_initial opens_inside_word is_exact is_clean
    words_per_letter is_one_word

    lacking_letters lacks_letter lacks_digit lacking_share lacks_first lacks_last moved_share
    first_is_moved

    first_is_silent silent_content has_silent_content silent_glued silent_slight silent_function
    has_silent_bracket trailing_words has_trailing silent_capitals silent_odds strangest_silent

    gain_behind has_best_gain lacks_more shorter_suffice

    is_whole_context is_whole_enclosure is_part_of_enclosure after_punctuation is_attached
    after_function_word function_before_belongs neighbour_opens
    neighbour_belongs neighbour_commonness neighbour_has_initial cuts_capitals starts_capitals
    first_is_function first_is_slight first_opens first_belongs
    first_commonness last_is_function last_closes last_commonness

    spans_definition has_comma has_semicolon has_conjunction holds_short_form length_ratio
    both_plural capitalised_share has_long_word is_one_token code_share repeats_first_word
    repeats_last_word names_firm

    short_length one_letter two_letters capital_share is_lower is_title starts_lower digit_share
    has_space has_punctuation is_plural is_unit is_roman short_commonness is_state is_name is_firm
    is_dotted is_genotype

    with_tail buried inside reversed listed after unbracketed set_off vouched borrowed
    names_person never_repeated repeats touches_before touches_both is_not_english

    frequency lf lf_share lf_to_best longer_share shorter_share
    is_unattested

    is_known is_listed is_trusted is_stated is_trusted_unmatched is_synonym known_count known_lead
    longer_known shorter_known rival_known
    """.split()  # noqa: SIM905
)
_BLANK: Features = dict.fromkeys(FEATURES, 0.0)
# A word that would be a chemical's name, if only by its length.
_LONG_WORD = 16


class Option:
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    __slots__ = ("features", "lacking", "start")

    def __init__(self, start: int, features: Features, lacking: int) -> None:
        self.start = start
        self.features = features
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
        common = _describe_site(context)
        common["is_not_english"] = self._language.lang != "en"
        fits = [Fit(context, each, self._lexicon, common.copy()) for each in candidates]
        _describe_rivalry(candidates, fits)
        options = []
        for index, candidate in enumerate(candidates):
            fit, start, first = fits[index], candidate.start, candidate.first
            length = len(context.words) - first
            if _is_ruled_out(context, fit, length) and not (
                start in known or site.layout.is_vouched
            ):
                continue
            _describe_edges(context, first, fit.features)
            _describe_phrase(context, first, fit.features)
            if counts:
                describe_counts(counts, length, fit.features)
            if known or query.rival:
                describe_wording(query, start, fit.features)
            options.append(Option(start, fit.features, fit.lacking))
        return options


def _describe_site(context: Context) -> Features:
    """Give the features that all of a site's candidates share."""
    site, last = context.site, context.words[-1]
    layout, features = site.layout, _BLANK.copy()
    features.update(context.taker.shape)
    if layout is not Layout.BEFORE:
        features["with_tail"] = layout is Layout.WITH_TAIL
        features["buried"] = layout is Layout.BURIED
        features["inside"] = layout is Layout.INSIDE
        features["reversed"] = layout.is_short_first and not layout.is_entry
        features["listed"] = layout.is_entry
        features["after"] = layout is Layout.AFTER
        features["unbracketed"] = layout.is_unbracketed
        features["set_off"] = layout.is_unbracketed and not layout.is_cued
        features["vouched"] = layout.is_vouched
    # A lone letter stands in many words, so its count says nothing.
    repeats = site.repeats if len(site.short_form) > 1 else 0
    features["never_repeated"] = repeats == 0
    features["repeats"] = min(repeats, 4) / 4
    features["borrowed"] = site.borrowed > 0
    features["touches_before"] = site.touching == 1
    features["touches_both"] = site.touching == 2
    features["names_person"] = PERSON.fullmatch(context.written[-1]) is not None
    odds = last.odds()
    features["last_is_function"] = last.is_function
    features["last_closes"] = odds.closes
    features["last_commonness"] = odds.commonness
    return features


def _describe_edges(context: Context, first: int, features: Features) -> None:
    """Describe a candidate's first word, and what stands before it."""
    word, gap = context.words[first], context.gaps[first]
    odds = word.odds()
    features["first_is_function"] = word.is_function
    features["first_is_slight"] = word.is_slight
    features["first_opens"] = odds.opens
    features["first_belongs"] = odds.belongs
    features["first_commonness"] = odds.commonness
    if first == 0:
        features["is_whole_context"] = context.is_complete
        features["is_whole_enclosure"] = context.is_complete and context.site.layout.is_enclosed
        return
    before = context.words[first - 1]
    is_attached = " " not in gap and "\n" not in gap
    is_beside = is_attached or gap.isspace()
    is_after_capital = False
    features["is_part_of_enclosure"] = context.site.layout.is_enclosed
    features["after_punctuation"] = not is_beside
    features["is_attached"] = is_attached
    if before.is_function:
        features["after_function_word"] = not is_attached
        features["function_before_belongs"] = before.odds().belongs
    elif is_beside:
        odds, is_after_capital = before.odds(), before.is_capitalised
        features["neighbour_opens"] = odds.opens
        features["neighbour_belongs"] = odds.belongs
        features["neighbour_commonness"] = odds.commonness
        features["neighbour_has_initial"] = before.letters[0] == context.taker.letters[0]
    if word.is_capitalised:
        features["cuts_capitals" if is_after_capital else "starts_capitals"] = True


def _describe_phrase(context: Context, first: int, features: Features) -> None:
    """Describe a candidate as a whole, beside the short form as written."""
    taker, short_form, written = context.taker, context.site.short_form, context.written[first:]
    phrase = context.site.context[context.offsets[first] :]
    capitals = codes = 0
    for word in context.words[first:]:
        if word.is_capitalised:
            capitals += 1
        if word.joints:
            codes += 1
    if context.has_brackets:
        features["spans_definition"] = ") and " in phrase or "), " in phrase or ") or " in phrase
    features["has_comma"] = ", " in phrase
    features["has_semicolon"] = "; " in phrase or ": " in phrase
    features["has_conjunction"] = " and " in phrase or " or " in phrase
    features["holds_short_form"] = short_form in written
    features["length_ratio"] = len(short_form) / len(phrase)
    features["both_plural"] = taker.is_plural and phrase.endswith("s")
    if capitals:
        features["capitalised_share"] = capitals / len(written)
        features["names_firm"] = FIRM.search(phrase) is not None
    features["has_long_word"] = max(map(len, written)) >= _LONG_WORD
    features["is_one_token"] = " " not in phrase
    features["code_share"] = codes / len(written)
    features["repeats_first_word"] = len(written[0]) > 2 and written[0].lower() in taker.words
    features["repeats_last_word"] = len(written[-1]) > 2 and written[-1].lower() in taker.words


def _describe_rivalry(candidates: list[Candidate], fits: list[Fit]) -> None:
    """Compare each of a site's candidates with the others."""
    best_gain = max([candidate.gain for candidate in candidates])
    fewest = min([fit.lacking for fit in fits])
    shorter_suffice = 0
    for index, candidate in enumerate(candidates):
        fit, behind = fits[index], best_gain - candidate.gain
        fit.features["gain_behind"] = min(behind, 400) / 200
        fit.features["has_best_gain"] = behind == 0
        fit.features["lacks_more"] = fit.lacking > fewest
        fit.features["shorter_suffice"] = min(shorter_suffice, 2)
        shorter_suffice += fit.lacking == fewest


def _is_ruled_out(context: Context, fit: Fit, length: int) -> bool:
    """A unit abbreviates one word, and a numeral is a short form only by its own letters."""
    taker = context.taker
    if taker.is_unit and context.site.short_form.islower():
        return length > 1 or fit.lacking > 0
    return taker.is_roman and len(taker.letters) > 1 and fit.lacking + fit.silent + fit.aliased > 0
