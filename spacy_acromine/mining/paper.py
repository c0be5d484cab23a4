"""The paper's five systems, for one short form."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..detect.candidates import long_form_end
from ..dictionary.entries import Sense
from ..lang.language import candidate_paths
from ..lang.words import PLAIN_WORD, tidy
from ..paper.long_forms import Measure, c_value, frequency, lf_score, walk_tree
from ..paper.schwartz_hearst import match_schwartz_hearst
from ..paper.validation import KEPT, Candidate, Judgement, validate
from .senses import Tally
from .settings import Settings
from .site_files import SiteTable, StoredSite

_MEASURES: dict[str, Measure] = {
    "pm+sh": lf_score,
    "pm": lf_score,
    "cv+sh": c_value,
    "fq+sh": frequency,
}


def paper_senses(table: SiteTable, key: str, settings: Settings) -> list[tuple[Sense, Tally]]:
    """Give the long forms that one of the paper's systems accepts."""
    if settings.method == "sh":
        tallies: defaultdict[str, Tally] = defaultdict(Tally)
        for stems, long_form, stored in _letter_matches(table, key, settings):
            tallies[stems].add(stored, tidy(long_form))
        return [(tally.to_sense(tally.pair, 0), tally) for tally in tallies.values()]
    return [
        (tally.to_sense(tally.pair, judgement.candidate.score), tally)
        for judgement, tally in judge_candidates(table, key, settings)
        if judgement.verdict in KEPT
    ]


def judge_candidates(
    table: SiteTable, key: str, settings: Settings, *, hopeless_too: bool = False
) -> list[tuple[Judgement, Tally]]:
    """Score and validate the candidates that could be kept or, with `hopeless_too`, all."""
    measure = _MEASURES[settings.method]
    matches = _letter_matches(table, key, settings) if settings.method.endswith("+sh") else ()
    nominated = {stems for stems, _, _ in matches}
    nodes = {
        node.path: node
        for node in walk_tree(table.sorted_paths(key))
        if hopeless_too or measure(node) >= settings.threshold or _stems(node.path) in nominated
    }
    if not nodes:
        return []
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    short_forms: Counter[str] = Counter()
    for stored in table.sites(key):
        site = stored.site
        short_forms[site.short_form] += 1
        words = list(PLAIN_WORD.finditer(site.context))
        for length, path in candidate_paths([word[0] for word in words], settings.language):
            if path in nodes:
                long_form = site.context[words[-length].start() : long_form_end(site.context)]
                tallies[path].add(stored, tidy(long_form))
    candidates = (
        Candidate(
            path,
            tallies[path].pair[1],
            node.length,
            node.frequency,
            measure(node),
            _stems(path) in nominated,
        )
        for path, node in nodes.items()
    )
    short_form = min(short_forms, key=lambda form: (-short_forms[form], form))
    judgements = validate(short_form, candidates, settings.threshold)
    return [(judgement, tallies[judgement.candidate.path]) for judgement in judgements]


def _letter_matches(
    table: SiteTable, key: str, settings: Settings
) -> Iterator[tuple[str, str, StoredSite]]:
    """Yield each of Schwartz-Hearst's long forms after its stems, which run last word first."""
    for stored in table.sites(key):
        if long_form := match_schwartz_hearst(stored.site.short_form, stored.site.context):
            long_form = long_form[: long_form_end(long_form)]
            stems = [settings.language.word(word).stem for word in PLAIN_WORD.findall(long_form)]
            yield " ".join(reversed(stems)), long_form, stored


def _stems(path: str) -> str:
    return " ".join(path.split())
