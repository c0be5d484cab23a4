"""The sites that each pair was found at, and the senses that they make."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ..dictionary.entries import Evidence, Kind, Sense, Variant
from ..dictionary.grouping import Claim, group_claims
from ..dictionary.usual import commonest, usual_variant
from ..dictionary.wordings import OUTWEIGHED, Wording
from ..lang.language import Language
from ..lang.words import UNSPACED, WORD, squash
from ..text.brackets import is_balanced
from ..text.form import form_of
from .settings import Settings
from .site_files import StoredSite

# A short form and a long form.
Pair = tuple[str, str]

# More passages than this hardly change a profile.
_SAMPLE = 200
# From so many passages on, a pair that the corpus seldom repeats is more often a misreading.
_LARGE_CORPUS = 5000
# The best score that a pair then needs, if one document has it or if fewer than the threshold do.
_SURE_ALONE = 0.95
_SURE_IN_FEW = 0.8
# The score under which a wording of one document is not even a variant.
_DOUBTFUL = 0.6
# A score of 1 marks a user's own pair.
_HIGHEST_SCORE = 0.999

_MARKUP = re.compile(r"[\\{}^<>\ufffc\ufffd]|\$.*\$|\*\*|&#?\w+;|://|www\.")
# Pieces of a formula, an address or a list, and a quotation mark that has lost its partner.
_DEBRIS = re.compile(
    r"""[$_=|~@;]|--|\.(?:org|com|net|edu|gov)\b|^[^\w(\["“'‘+−-]|[/,:(]$"""
    r"""|^[^"“”]*["“”][^"“”]*$|‘[^’']*$"""
)
# What UTF-8 looks like when it is read as Windows-1252.
_MOJIBAKE = re.compile(r"[ÂÃÎÏ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|â[€ˆ‰„]")
# Three small letters, a capitalised word, or a word in capitals, as genes are named.
_REAL_WORD = re.compile(r"[^\W\dA-Z_]{3}|[A-Z][^\W\dA-Z_]{2}\b|[A-Z]{5}")
# Such a number explains no short form, and may be a person's.
_RECORD_NUMBER = re.compile(r"\d{5,}")
_UNSPACED = re.compile(f"[{UNSPACED}]{{2}}")


@dataclass(slots=True)
class Tally:
    """The sites of one wording, or of one sense."""

    wordings: Counter[Pair] = field(default_factory=Counter)
    count: int = 0
    documents: int = 0
    last_document: int = -1
    # Scores are summed in thousandths, so that the order of the sites does not matter.
    thousandths: int = 0
    best_score: float = 0
    unmatched: int = 0
    sample: list[int] = field(default_factory=list)

    def add(
        self, stored: StoredSite, long_form: str, score: float = 0, unmatched: bool = False
    ) -> None:
        self.wordings[stored.site.short_form, long_form] += 1
        self.count += 1
        self.documents += stored.document != self.last_document
        self.last_document = stored.document
        self.thousandths += round(1000 * score)
        self.best_score = max(self.best_score, score)
        self.unmatched += unmatched
        if len(self.sample) < _SAMPLE:
            self.sample.append(stored.passage)

    def absorb(self, other: "Tally") -> None:
        self.wordings.update(other.wordings)
        self.count += other.count
        self.documents += other.documents
        self.thousandths += other.thousandths
        self.best_score = max(self.best_score, other.best_score)
        self.unmatched += other.unmatched
        self.sample += other.sample[: _SAMPLE - len(self.sample)]

    @property
    def variants(self) -> tuple[Variant, ...]:
        variants = [Variant(*pair, count) for pair, count in self.wordings.items()]
        return tuple(sorted(variants, key=lambda each: (-each.count, each)))

    @property
    def pair(self) -> Pair:
        """The commonest wording. Case counts second, as any wording may open a sentence."""
        if len(self.wordings) == 1:
            return next(iter(self.wordings))
        variants = self.variants
        winner = commonest((each.long_form.lower(), each.count) for each in variants)
        same = [each for each in variants if each.long_form.lower() == winner]
        cased: Counter[str] = Counter()
        for variant in same:
            cased[variant.long_form] += variant.count
        long_form = max(cased, key=lambda wording: (cased[wording], wording))
        return commonest((each.short_form, each.count) for each in same), long_form

    @property
    def is_unmatched(self) -> bool:
        return 2 * self.unmatched > self.count

    @property
    def score(self) -> float:
        return min(self.thousandths / self.count / 1000, _HIGHEST_SCORE)

    def to_sense(self, pair: Pair, score: float, kind: Kind = "match") -> Sense:
        return Sense(*pair, self.count, round(score, 3), self.variants, kind)


def make_senses(
    tallies: Iterable[Tally], evidence: Evidence | None, settings: Settings, passages: int
) -> list[tuple[Sense, Tally]]:
    """Turn the tallies of a short form's wordings into senses, in a corpus of so many passages."""
    language, threshold = settings.language, settings.threshold
    is_large = passages >= _LARGE_CORPUS
    wordings = [
        (pair, tally)
        for tally in tallies
        if not (is_large and tally.documents < min(2, threshold) and tally.best_score < _DOUBTFUL)
        and is_sound(*(pair := tally.pair))
    ]

    def is_kept(pair: Pair, tally: Tally) -> bool:
        # A long text may repeat its own mistake, but a small corpus has nothing else to go by.
        is_attested = (tally.documents if is_large else tally.count) >= threshold
        # A script without spaces has none of the letters of a Latin short form.
        if tally.is_unmatched and not _UNSPACED.search(pair[1]):
            return is_attested
        return not is_large or threshold <= 1 or _is_sure(pair, tally, is_attested, language)

    senses = [each for each in _join(wordings, evidence, language) if is_kept(*each)]
    matched = [
        (form_of(pair[0]).singular, tally.count) for pair, tally in senses if not tally.is_unmatched
    ]

    def kind(short_form: str, tally: Tally) -> Kind:
        if not tally.is_unmatched:
            return "match"
        # Case matters here: `peripheral blood (PB)` does not make `lead (Pb)` a synonym.
        rival = max(
            (count for form, count in matched if form == form_of(short_form).singular), default=0
        )
        return "synonym" if rival >= max(threshold, tally.count / OUTWEIGHED, 1) else "unmatched"

    return [
        (tally.to_sense(pair, tally.score, kind(pair[0], tally)), tally) for pair, tally in senses
    ]


def is_sound(short_form: str, long_form: str) -> bool:
    """Rule out what is no pair, however often it recurs."""
    if _MARKUP.search(short_form) or _MARKUP.search(long_form) or _DEBRIS.search(long_form):
        return False
    if _MOJIBAKE.search(short_form) or _MOJIBAKE.search(long_form) or not is_balanced(long_form):
        return False
    if any(number not in short_form for number in _RECORD_NUMBER.findall(long_form)):
        return False
    # Reversed, or two short forms. In bytes, as a Chinese character is worth several letters.
    has_word = _REAL_WORD.search(long_form) or _UNSPACED.search(long_form)
    if len(squash(long_form).encode()) <= len(squash(short_form)) or not has_word:
        return False
    return not (_repeats_short_form(short_form, long_form) or _is_doubled(short_form, long_form))


def _repeats_short_form(short_form: str, long_form: str) -> bool:
    """`ATP synthase` and `anti-dsDNA` explain nothing. `CESTA` for CES is a word in capitals."""
    form = form_of(short_form).singular
    if not form_of(form).is_abbreviated or form not in long_form:
        return False
    return bool(re.search(rf"(?<![A-Z]){re.escape(form)}(?![A-Z])", long_form)) and (
        len(form) > 2 or form in WORD.findall(long_form)
    )


def _is_doubled(short_form: str, long_form: str) -> bool:
    """Say whether words are said twice that the short form has once. MAPKK has its two."""
    key = form_of(short_form).key
    stems = [word.removesuffix("s") for word in long_form.lower().split()]
    if len(set(stems)) == len(stems):
        return False
    # A digit may count a word, as in MAP2K.
    repeated = [
        first
        for (first, second), times in Counter(pairwise(stems)).items()
        if times > 1 or (first == second and key.isalpha())
    ]
    initials = [stem[:1] for stem in stems]
    return any(initials.count(stem[:1]) > key.count(stem[:1]) for stem in repeated)


def _join(
    wordings: list[tuple[Pair, Tally]], evidence: Evidence | None, language: Language
) -> Iterator[tuple[Pair, Tally]]:
    """Yield each sense's usual wording and its tally."""
    wordings.sort(key=lambda each: (-each[1].count, -each[1].best_score, each[0]))
    claims = [Claim(*pair, tally.count) for pair, tally in wordings]
    tallies = [tally for _, tally in wordings]
    for heads, joined in group_claims(claims, evidence, language, one_corpus=True):
        total = tallies[heads[0]]
        for index in heads[1:]:
            total.absorb(tallies[index])
        short_form, long_form, _ = usual_variant(total.variants, language)
        best_score = total.best_score
        for index in joined:
            total.absorb(tallies[index])
        # It is the usual wording that users see, so a surer one that joined it does not count.
        total.best_score = best_score
        yield (short_form, long_form), total


def _is_sure(pair: Pair, tally: Tally, is_attested: bool, language: Language) -> bool:
    """Say whether a large corpus bears out a pair that the scorer accepted."""
    short_form, long_form = pair
    # Any word has a lone letter for its initial, so a score says little.
    if len(short_form) == 1 and tally.documents < 2:
        return False
    if tally.best_score >= (_SURE_ALONE if tally.documents < 2 else _SURE_IN_FEW):
        return True
    wording = Wording(short_form, long_form, language)
    if is_attested:
        # Mistakes recur too: `Kapa Biosystems (kit)`, `Craig Venter Institute (JCVI)`.
        return wording.is_whole and form_of(short_form).is_abbreviated
    # Three initials in a row are seldom chance.
    initials = "".join(word.written[0] for word in wording.words).lower()
    return len(initials) > 2 and initials == form_of(short_form).key
