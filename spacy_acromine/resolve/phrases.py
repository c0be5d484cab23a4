"""Where a text spells a long form out, and its phrases that have a short form's initials."""

from ..detect.lexicon import Lexicon
from ..memo import Memo
from .choice_features import PhraseFacts, Span, SpellingFacts
from .context import Context

_MOST_PHRASES = 4
_TITLE_REACH = 400


class PhraseFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._odds = Memo(lexicon.odds, 50_000)

    def __call__(
        self, initials: bytes, passage: Context, document: Context
    ) -> list[tuple[str, Span, PhraseFacts]]:
        """Give the commonest phrases with these initials that could be a long form."""
        found = document.phrases_with_initials(initials)
        phrases = []
        for phrase, _ in found.most_common(2 * _MOST_PHRASES) if found else ():
            odds = [self._odds[word] for word in phrase.split()]
            if odds[0].opens + odds[-1].closes <= -1:
                continue
            # It is not found if punctuation parts its words.
            if span := passage.passage.find(phrase) or document.passage.find(phrase):
                facts = PhraseFacts(
                    rivals=len(found),
                    extra_words=len(odds) - len(initials),
                    opens=odds[0].opens,
                    closes=odds[-1].closes,
                    belongs=min([each.belongs for each in odds]),
                    commonness=max([each.commonness for each in odds]),
                )
                phrases.append((phrase, span, facts))
        return phrases[:_MOST_PHRASES]


def spelling_facts(wording: str, span: Span, start: int, document: Context) -> SpellingFacts:
    """Describe a wording's place, for a short form at `start`."""
    whole = document.passage
    words = whole.text[max(0, span[0] - whole.start) : span[1] - whole.start].split()
    return SpellingFacts(
        times=whole.count(wording) or 1,
        distance=min(abs(start - span[1]), abs(span[0] - start)),
        is_before=span[0] < start,
        is_in_title=span[1] <= whole.text.find("\n", 0, _TITLE_REACH) and not whole.start,
        has_capitals=len(words) > 1 and words[-1].istitle() and words[0].istitle(),
    )
