"""From a site to its candidates and their features."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..text.memo import Memo
from ..text.normaliser import Normaliser
from ..text.site import Layout, Site
from .candidates import list_candidates, read_context
from .features import (
    Counts,
    describe_edges,
    describe_evidence,
    describe_fit,
    describe_rivalry,
    describe_site,
)
from .forms import Short, Word, prepare_short, prepare_word
from .lexicon import Lexicon

# Given a context's words, the corpus evidence on its endings.
CountsOf = Callable[[Sequence[str]], Counts | None]


class Option(NamedTuple):
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    start: int
    features: tuple[float, ...]
    # The letters of the short form that it does not supply.
    lacking: int


class Describer:
    def __init__(self, normaliser: Normaliser, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_function_word = normaliser.function_word_flags
        self.shorts: Memo[str, Short] = Memo(partial(prepare_short, lexicon=lexicon), 50_000)
        self.words: Memo[str, Word] = Memo(
            partial(prepare_word, normaliser=normaliser, lexicon=lexicon), 100_000
        )

    def plain_hit(self, site: Site) -> int | None:
        """Find a long form whose initials are the short form, where no other start could be."""
        letters = site.short_form.removesuffix("s")
        if site.layout > Layout.WITH_TAIL or len(letters) < 3 or not letters.isupper():
            return None
        words = site.context.replace("-", " ").rsplit(" ", len(letters) + 1)[-len(letters) - 1 :]
        before = words.pop(0) if len(words) > len(letters) else ""
        if not all(map(str.isalpha, words)):
            return None
        start = len(site.context) - len(" ".join(words))
        is_hit = (
            "".join([word[0] for word in words]).upper() == letters
            and before[:1].upper() != letters[0]
            and (start == 0 or site.context[start - 1] == " ")
            and not (self._is_function_word[words[0]] or self._is_function_word[words[-1]])
        )
        return start if is_hit else None

    def options(self, site: Site, counts_of: CountsOf | None) -> list[Option]:
        short = self.shorts[site.short_form]
        if not short.letters:
            return []
        context = read_context(site, short, self.words)
        if not context.words:
            return []
        counts = counts_of(context.written) if counts_of else None
        candidates = list_candidates(site, short, context, _attested(counts))
        if not candidates:
            return []
        size = len(context.words)
        fits = [describe_fit(short, context, each, self._lexicon) for each in candidates]
        common = short.shape + describe_site(site)
        options = []
        for (start, alignment), fit, rivalry in zip(
            candidates, fits, describe_rivalry(candidates, fits), strict=True
        ):
            length = size - alignment.first
            # A unit abbreviates one word, and a numeral is a short form only by its initials.
            if (short.unit and site.short_form.islower() and (length > 1 or fit.lacking)) or (
                short.roman
                and len(short.letters) > 1
                and (fit.lacking or fit.silent or fit.aliased)
            ):
                continue
            features = (
                *fit.features,
                *rivalry,
                *describe_edges(site, short, context, alignment.first),
                *common,
                *describe_evidence(counts, length),
            )
            options.append(Option(start, features, fit.lacking))
        return options


def _attested(counts: Counts | None) -> int:
    """Give the length of the ending that the corpus favours, if it favours any."""
    if counts is None or not counts.endings:
        return 0
    scores = [score for _, score, _ in counts.endings]
    return scores.index(max(scores)) + 1
