"""How usual each of a short form's senses is in each field, before any text is read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..dictionary.entries import Source
from ..dictionary.entry import KnownSense
from ..dictionary.usage import Usage, written_form
from ..lang.vectors import Floats
from ..text.form import form_of
from .choice_features import SenseFacts
from .domains import FIELDS, HAVE_PAPERS, KINSHIP, PAPERS, SHORTHAND
from .undefined import has_vowel, is_unpronounceable

# All evidence is counted in uses. A list that gives shares stands for so many in its field.
_LISTED_USES = 300
_CORE = "core"
_OTHER_LISTS = 0.2
# A list that gives no shares holds what is obscure as readily as what is usual.
_BARE_USES = 0.7
# A field with so many uses of a short form is half sure to know what it means.
_HALF_KNOWN = 15
# How well known a short form is to a field, at least, in senses that no layer has.
_UNKNOWN = 0.02
# Rarer senses than these win only where the text spells them out, and are then found as phrases.
_MOST_SENSES = 14
# Among the rare ones, which is likeliest in a field shows only once they are read.
_SPARE = 6
_RAREST = 1 / 500
# A sense needs one in so many of the definitions.
_WELL_DEFINED = 150
# A sense that is merely listed has a chance beside no more than so many.
_FEW_DEFINITIONS = 30
# Outside shorthand, capitals are seldom added to a listed spelling.
_IN_CAPITALS = 0.3
# In capitals, `PT` is more likely two initials than a clipped word.
_CLIPPED_IN_CAPITALS = 0.12

_COLUMNS = {name: [index] for index, name in enumerate(FIELDS)}
_MINED_COLUMNS = _COLUMNS | dict.fromkeys(HAVE_PAPERS, _COLUMNS[PAPERS])
_EVERY_COLUMN = list(range(len(FIELDS)))


class Spelling(NamedTuple):
    """A short form as a text has it, and as the mined counts have it."""

    text: str
    written: str
    in_any_case: bool

    def is_exactly(self, listed: str) -> bool:
        # Only its full stop tells `Mar.` from a name.
        if listed.endswith(".") and not form_of(listed).is_dotted:
            return listed == self.text
        is_capitalised = self.text.istitle() and listed == self.text.lower()
        return is_capitalised or listed == self.text or written_form(listed) == self.written

    def likeness(self, source: Source, long_form: str) -> float:
        """Say how far a list's row holds for this spelling, where it has another."""
        text, listed = self.text, source.short_form
        if self.in_any_case:
            is_dotted = "." in text or "." in listed
            return float(is_dotted or written_form(listed).lower() == self.written.lower())
        if listed.endswith(".") and not text.endswith("."):
            return 0
        # `B.A.` is a degree, but `U.S.` is no ultrasound.
        is_dotted = form_of(text).is_dotted and (len(text) > 4 or long_form[0].isupper())
        if text in form_of(listed).spellings or (is_dotted and text.replace(".", "") == listed):
            return 1
        is_shorthand = source.domain in SHORTHAND
        own, other = self.written.lower(), written_form(listed).lower()
        if is_shorthand and not (text.isupper() and "." in text):
            own, other = own.replace(".", ""), other.replace(".", "")
        if own != other:
            return 0
        if form_of(text).is_abbreviated:
            is_clipped = text.isupper() and " " not in long_form and not listed.isupper()
            if is_clipped or is_shorthand:
                return _CLIPPED_IN_CAPITALS if is_clipped else 1
            # A small letter is what tells `IRb` from `IRB`.
            return _IN_CAPITALS * (text.isupper() or len(text) > 3)
        # `Sam` and `Eva` are names, whatever `SAM` and `EVA` are.
        if text.istitle() and has_vowel(text):
            return 0
        is_code = source.domain == "computing" and is_unpronounceable(text)
        return float(is_shorthand or is_code or source.domain == "general")


class Priors(NamedTuple):
    """The senses that a spelling may have, and what is known of them."""

    senses: list[KnownSense]
    facts: list[SenseFacts]
    # A column for each domain. The rows are each sense's probability, then the part of each
    # that lists give, and last how well the field knows the short form.
    table: Floats
    # The mined definitions of every sense, and the undefined uses that they explain.
    counts: list[int]
    explained: float
    # The fields whose core list has it, and whether one has this very spelling.
    listed_in: Floats
    is_listed_exactly: bool


def find_priors(
    senses: Sequence[KnownSense], spelling: Spelling, usage: Usage, takes_all: bool
) -> Priors | None:
    """Weigh one layer's senses, or those that stand a chance. None if the spelling has none."""
    counts: list[int] = []
    if not takes_all:
        senses, rest = _contenders(senses, spelling.written)
        counts = [each.count for each in rest if written_form(each.short_form) == spelling.written]
    exact = {
        (source.origin, source.domain)
        for sense in senses
        for source in sense.sources
        if source.share is not None and spelling.is_exactly(source.short_form)
    }
    kept, facts, rows = [], [], []
    # By list: the uses that it leaves to senses of no layer.
    unlisted: dict[tuple[str, str], float] = {}
    for sense in senses:
        shared, bare = [0.0] * len(FIELDS), [0.0] * len(FIELDS)
        lists = set()
        for source in sense.sources:
            if source.count or not (source.domain or source.is_own or source.share):
                continue
            of_list = source.origin, source.domain
            if spelling.is_exactly(source.short_form):
                likeness = 1.0
            elif of_list in exact or not (likeness := spelling.likeness(source, sense.long_form)):
                continue
            # A list may give one row in two cases.
            if of_list in lists:
                continue
            lists.add(of_list)
            uses = _LISTED_USES * (1 if source.origin == _CORE else _OTHER_LISTS)
            for column in _COLUMNS.get(source.domain, _EVERY_COLUMN):
                if source.share is None:
                    bare[column] += likeness * _BARE_USES
                else:
                    shared[column] += likeness * uses * source.share
            if source.share is not None:
                unlisted[of_list] = unlisted.get(of_list, uses) - uses * source.share
        own = _sense_facts(sense, spelling.written, usage, len(dict(lists)))
        if (lists or own.definitions) and len(sense.long_form) > len(spelling.written) + 1:
            kept.append(sense)
            facts.append(own)
            rows.append([shared, bare, _by_domain(sense, own.definitions + own.meant)])
    if not kept:
        return None
    others = np.zeros(len(FIELDS), np.float32)
    listed_in = others.copy()
    for (origin, domain), uses in unlisted.items():
        listed_in[_COLUMNS.get(domain, _EVERY_COLUMN)] += origin == _CORE
        others[_COLUMNS.get(domain, _EVERY_COLUMN)] += max(0, uses)
    shared_uses, bare_uses, mined_uses = np.array(rows, np.float32).transpose(1, 0, 2)
    table = _table(shared_uses, bare_uses, mined_uses, others)
    best = (table[: len(kept)] * table[-1]).max(axis=1).tolist()
    order = sorted(range(len(kept)), key=best.__getitem__, reverse=True)
    if not takes_all:
        order = [index for index in order[:_MOST_SENSES] if best[index] >= _RAREST * best[order[0]]]
    return Priors(
        [kept[index] for index in order],
        [facts[index] for index in order],
        table.take([*order, *[len(kept) + index for index in order], -1], axis=0),
        list(filter(None, [each.definitions for each in facts] + counts)),
        sum([each.meant for each in facts]),
        listed_in,
        any([origin == _CORE for origin, _ in exact]),
    )


def _contenders(
    senses: Sequence[KnownSense], written: str
) -> tuple[list[KnownSense], list[KnownSense]]:
    """Part the senses, commonest first, that are worth reading whole from the rest."""
    total = sum([each.count for each in senses if each.short_form == written])
    fewest = total // _WELL_DEFINED + (total > _FEW_DEFINITIONS)
    kept: list[KnownSense] = []
    rest: list[KnownSense] = []
    for sense in senses:
        has_chance = sense.count >= fewest and len(kept) < _MOST_SENSES + _SPARE * (sense.count < 2)
        (kept if has_chance or sense.has_share else rest).append(sense)
    return kept, rest


def _table(shared: Floats, bare: Floats, mined: Floats, others: Floats) -> Floats:
    """Turn uses into probabilities. A field borrows from others as far as it lacks its own."""
    listed = shared.sum(axis=0) + others
    if listed.any():
        # A corpus shows what authors define, so it has no more say than a list of what they use.
        mined = mined * np.where(listed, np.minimum(1, listed / (mined.sum(axis=0) + 1)), 1)
    uses = shared + bare + mined
    total = uses.sum(axis=0) + others
    own = np.concatenate([uses, shared, total[None]]) / (total + _HALF_KNOWN)
    table = own + own.dot(KINSHIP) * (1 - own[-1])
    table[-1] += _UNKNOWN
    table[:-1] /= table[-1]
    return table


def _sense_facts(sense: KnownSense, written: str, usage: Usage, lists: int) -> SenseFacts:
    definitions, meant, spelled = 0, 0.0, 0
    if not sense.is_listed:
        variants = sense.variants
        definitions = sum([count for short, _, count in variants if written_form(short) == written])
    if definitions:
        # A merge may have joined several wordings that the counts stand under.
        wordings = {each.long_form.lower() for each in variants}
        by_wording = usage.meant.get(written, {})
        meant = sum([by_wording.get(each, 0) for each in wordings])
        spelled = sum([usage.spelled.get(each, 0) for each in wordings])
    is_unmatched = sense.kind == "unmatched"
    score = min(sense.score, 1)
    return SenseFacts(definitions, sense.count, meant, spelled, score, is_unmatched, lists)


def _by_domain(sense: KnownSense, uses: float) -> list[float]:
    """Share a sense's mined uses out as its definitions are."""
    shares = [0.0] * len(FIELDS)
    if uses:
        # A user's table has counts, but no definitions.
        counts = [(each.domain, each.count or each.is_own) for each in sense.sources]
        total = sum([count for _, count in counts]) or 1
        for domain, count in counts:
            for column in _MINED_COLUMNS.get(domain, _EVERY_COLUMN) if count else ():
                shares[column] += uses * count / total
    return shares
