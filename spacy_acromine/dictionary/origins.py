"""Finding the sense of the base dictionary from which each row of a table stems."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ..text.short_forms import short_key
from .edited_rows import EditedRow
from .entries import Sense, Variant
from .exporting import sense_id
from .mangling import could_become, misencodings
from .store import Store
from .wordings import is_wording_of


class Origins:
    """The senses of a base dictionary, each of which at most one row may claim."""

    def __init__(self, base: Store) -> None:
        self._normaliser = base.normaliser
        self.senses = list(base.all_senses())
        self.by_id = {sense_id(sense): sense for sense in self.senses}
        self._by_first_variant = {sense.variants[0]: sense for sense in self.senses}
        self._by_key: defaultdict[str, list[Sense]] = defaultdict(list)
        self._by_long_form: defaultdict[str, list[Sense]] = defaultdict(list)
        for sense in self.senses:
            self._by_key[short_key(sense.short_form)].append(sense)
            for long_form in {sense.long_form, *misencodings(sense.long_form)}:
                self._by_long_form[long_form].append(sense)

    def of(self, rows: Sequence[EditedRow]) -> list[Sense | None]:
        """Give each row's origin. A surer sign in any row goes before a weaker one in another."""
        signs: list[Callable[[EditedRow, Sense], bool]] = [
            _is_untouched,
            lambda row, sense: row.id == sense_id(sense) and _keeps_a_form(row, sense),
            lambda row, sense: self.lister_of(row.variants) is sense and _keeps_a_form(row, sense),
            _is_only_mangled,
            self._means_the_same,
            _has_its_figures,
        ]
        origins: list[Sense | None] = [None] * len(rows)
        claimed: set[int] = set()
        for sign in signs:
            for index, row in enumerate(rows):
                if origins[index] is None:
                    free = (each for each in self._candidates(row) if id(each) not in claimed)
                    if origin := next((each for each in free if sign(row, each)), None):
                        origins[index] = origin
                        claimed.add(id(origin))
        return origins

    def lister_of(self, variants: Sequence[Variant] | None) -> Sense | None:
        """Give the sense whose list of variants starts like this one."""
        return self._by_first_variant.get(variants[0]) if variants else None

    def _candidates(self, row: EditedRow) -> list[Sense]:
        named = (self.by_id.get(row.id or ""), self.lister_of(row.variants))
        return [
            *filter(None, named),
            *self._by_key.get(short_key(row.pair.short_form), ()),
            *self._by_long_form.get(row.pair.long_form, ()),
        ]

    def _means_the_same(self, row: EditedRow, sense: Sense) -> bool:
        if not _keeps_short_form(row, sense):
            return False
        return is_wording_of(sense, row.pair.long_form, self._normaliser)


def _is_untouched(row: EditedRow, sense: Sense) -> bool:
    return (row.pair.short_form, row.pair.long_form) == (sense.short_form, sense.long_form)


def _is_only_mangled(row: EditedRow, sense: Sense) -> bool:
    return _keeps_short_form(row, sense) and could_become(sense.long_form, row.pair.long_form)


def _has_its_figures(row: EditedRow, sense: Sense) -> bool:
    same_figures = (row.pair.count, row.score) == (sense.count, sense.score)
    return same_figures and _keeps_a_form(row, sense)


def _keeps_a_form(row: EditedRow, sense: Sense) -> bool:
    """A row with both forms typed over is another pair, whatever its other cells say."""
    return _keeps_short_form(row, sense) or could_become(sense.long_form, row.pair.long_form)


def _keeps_short_form(row: EditedRow, sense: Sense) -> bool:
    cell = row.pair.short_form
    return short_key(cell) == short_key(sense.short_form) or could_become(sense.short_form, cell)
