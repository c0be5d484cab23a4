"""The phrases that the corpus itself abbreviates."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable

from ..text.short_forms import short_key, singular
from .candidates import commonest
from .forms import Forms, Key
from .scan_files import Definition

# Beside the commonest short form, a much rarer one is mostly a slip: `Cl` for `CI`.
_LEAST_SHARE = 0.05


class LongForms:
    """Counts the definitions of the `wanted` phrases, and the heads of all long forms."""

    def __init__(self, definitions: Iterable[Definition], forms: Forms, wanted: Container[Key]):
        self._short_forms: defaultdict[Key, Counter[str]] = defaultdict(Counter)
        self.heads: Counter[str] = Counter()
        for _, short_form, long_form in definitions:
            key = forms.key(long_form)
            self.heads.update(key[-1:])
            if key in wanted:
                self._short_forms[key][singular(short_form)] += 1

    def definitions(self, key: Key) -> int:
        return self._short_forms[key].total() if key in self._short_forms else 0

    def short_forms(self, key: Key) -> tuple[str, ...]:
        """Give each short form once, in its usual spelling, commonest first."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for short_form, count in self._short_forms.get(key, {}).items():
            spellings[short_key(short_form)][short_form] = count
        ranked = sorted((-each.total(), commonest(each)) for each in spellings.values())
        return tuple(
            short_form for count, short_form in ranked if count / ranked[0][0] >= _LEAST_SHARE
        )
