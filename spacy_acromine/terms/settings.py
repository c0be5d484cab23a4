"""What a ranking was asked to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from os import PathLike, fspath

from ..errors import AcromineError
from ..language.normaliser import Normaliser
from ..readers.function_words import FunctionWords, load_normaliser

LENGTHS = (2, 3, 4)
# A phrase of n words has 2**n - 1 selections.
MAX_LENGTH = 6
# From a corpus of this many words on, the cut-offs for phrases of 2, 3 and more words.
_CUT_OFFS = (
    (10_000_000, (10, 8, 6)),
    (1_000_000, (5, 4, 3)),
    (100_000, (3, 3, 2)),
    (0, (2, 2, 2)),
)

MinFrequency = int | Mapping[int, int] | None


@dataclass(frozen=True)
class Settings:
    lengths: tuple[int, ...]
    min_frequencies: Mapping[int, int]
    normaliser: Normaliser
    model: str | None

    @property
    def counted_lengths(self) -> range:
        """C-value looks at longer candidates, whether or not they are ranked."""
        return range(min(self.lengths), max(*self.lengths, *LENGTHS) + 1)

    def cut_offs(self, words: int) -> dict[int, int]:
        """Give each counted length's lowest frequency, in a corpus of this many words."""
        usual = next(cut_offs for size, cut_offs in _CUT_OFFS if words >= size)
        return {n: self.min_frequencies.get(n, usual[min(n - 2, 2)]) for n in self.counted_lengths}


def make_settings(
    lengths: int | Iterable[int] = LENGTHS,
    min_frequency: MinFrequency = None,
    lang: str = "en",
    function_words: FunctionWords | None = None,
    model: str | PathLike[str] | None = None,
) -> Settings:
    chosen = list(lengths) if isinstance(lengths, Iterable) else [lengths]
    if min_frequency is not None and not isinstance(min_frequency, Mapping):
        min_frequency = dict.fromkeys(range(2, MAX_LENGTH + 1), min_frequency)
    cut_offs = dict(min_frequency or {})
    if not chosen:
        raise AcromineError(f"Give at least one length, from 2 to {MAX_LENGTH} words.")
    for length in [*chosen, *cut_offs]:
        if not (isinstance(length, Integral) and 2 <= int(length) <= MAX_LENGTH):
            raise AcromineError(f"A length must be from 2 to {MAX_LENGTH} words, not {length!r}.")
    for cut_off in cut_offs.values():
        if not (isinstance(cut_off, Integral) and int(cut_off) >= 1):
            raise AcromineError(
                f"A minimum frequency must be a whole number, 1 or more, not {cut_off!r}."
            )
    if not isinstance(model, str | PathLike | None):
        raise AcromineError(f"`model` must be a spaCy model's name or folder, not {model!r}.")
    return Settings(
        tuple(sorted(set(map(int, chosen)))),
        cut_offs,
        load_normaliser(lang, function_words),
        None if model is None else fspath(model),
    )


def parse_min_frequency(text: str | None, lengths: Iterable[int]) -> MinFrequency:
    """Read `5` as one cut-off for all lengths, and `10,8,6` as one for each."""
    if text is None:
        return None
    ordered = sorted(set(lengths))
    try:
        numbers = [int(number) for number in text.split(",")]
        return numbers[0] if len(numbers) == 1 else dict(zip(ordered, numbers, strict=True))
    except ValueError:
        raise AcromineError(
            "--min-frequency takes one whole number, or one for each length "
            f"({','.join(map(str, ordered))}), not {text!r}."
        ) from None
