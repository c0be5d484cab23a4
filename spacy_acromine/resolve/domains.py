"""Judging a text's field, and what one field's readers know of another's short forms."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from ..dictionary.entries import DOMAINS
from ..lang.vectors import Floats

# Papers on computing and engineering share few short forms with the trades, so they are judged
# as a field apart.
PAPERS = "papers"
HAVE_PAPERS = ("computing", "engineering")
FIELDS = (*DOMAINS, PAPERS)
_PAPERS_SHARE = 0.25

# Their writers use any case and punctuation: `BD`, `bd`, `b.d.`.
SHORTHAND = ("clinical", "chat")
IS_SHORTHAND = np.array([each in SHORTHAND for each in FIELDS], np.float32)

_PRIOR = {"biomedical": 0.5, "general": 0.3, "chat": -0.3}
# A text's words repeat each other's evidence, so their weight grows as the root of their number.
_PER_WORD = 1.3
_PER_FORM = 1.0

# How readily a text of one field uses another's short form, beside one of its own. A pair of
# lender and borrower holds both ways, unless the other is given too.
_STRANGERS = 0.02
_NEIGHBOURS = {
    ("biomedical", "clinical"): 0.35,
    ("clinical", "biomedical"): 0.2,
    ("computing", "engineering"): 0.3,
    ("business", "government"): 0.25,
    ("engineering", "government"): 0.1,
    ("business", "computing"): 0.1,
    ("government", "computing"): 0.1,
    ("business", "chat"): 0.1,
    ("computing", "chat"): 0.08,
    (PAPERS, "computing"): 0.25,
    (PAPERS, "engineering"): 0.2,
    (PAPERS, "biomedical"): 0.08,
}
_FROM_GENERAL = 0.25
_FROM_GENERAL_INTO = {"clinical": 0.06, "biomedical": 0.12, PAPERS: 0.12}
_INTO_GENERAL = 0.1


def _kinship(lender: str, borrower: str) -> float:
    if lender == borrower:
        return 0
    if lender == "general":
        return _FROM_GENERAL_INTO.get(borrower, _FROM_GENERAL)
    if borrower == "general":
        return _INTO_GENERAL
    return _NEIGHBOURS.get((lender, borrower)) or _NEIGHBOURS.get((borrower, lender), _STRANGERS)


KINSHIP = np.array([[_kinship(one, other) for other in FIELDS] for one in FIELDS], np.float32)
_PRIOR_ODDS = np.array([_PRIOR.get(each, 0) for each in FIELDS], np.float32)


def only(domain: str) -> Floats:
    """Give the probabilities of the fields where the domain is certain."""
    papers = _PAPERS_SHARE * (domain in HAVE_PAPERS)
    return np.array([(each == domain) * (1 - papers) for each in DOMAINS] + [papers], np.float32)


def odds_by_words(total: Floats, words: int) -> Floats:
    """Give each field's log odds, from the sum of what so many words say."""
    return _PRIOR_ODDS + total * (_PER_WORD / sqrt(words + 3))


def odds_by_forms(forms: Sequence[Floats]) -> Floats | float:
    return sum(forms) * (_PER_FORM / sqrt(len(forms))) if forms else 0


def probabilities(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - max(log_odds.tolist()))
    return odds / sum(odds.tolist())
