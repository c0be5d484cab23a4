"""Which wordings of a short form's long forms mean the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..lang.inflection import english_table
from ..lang.language import Language
from ..lang.tables import GREEK, NUMERALS
from ..lang.word_families import (
    AMERICAN,
    BRITISH,
    CHEMICAL_ENDINGS,
    CONTRASTS,
    DERIVING_ENDINGS,
    GENERIC_WORDS,
    IRREGULAR_PLURAL_ENDINGS,
    LOOK_ALIKES,
    LOST_IN_COMPOUNDS,
    MEANINGFUL_ENDINGS,
    NUMBER_WORDS,
    OPPOSED_BEGINNINGS,
    OWN_ROOTS,
    ROOT_ENDINGS,
    SYNONYMS,
)
from ..lang.words import WORD, fold_word, shared_length, spells, squash
from ..text.brackets import blank_brackets
from ..text.form import form_of
from .concepts import meaning_key

# A form so many times commoner than another is what people really write.
OUTWEIGHED = 8
# Near variants are sought among so many of the commonest like wordings, which bounds the time.
_NEAR_SEARCH = 30
# Two long forms of one short form that share so many words are seldom two names.
_LONG_NAME = 4

_DIGITS_OF = {numeral: digits for digits, numeral in NUMERALS.items()} | NUMBER_WORDS
_NESTED_DEFINITION = re.compile(r" [(\[]_+[)\]]")
_STOP_IN_INITIALS = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\.)")
# Where a word is split: `non|small`, `micro|RNA`, `disease|19`, `1|β`.
_GLUED = re.compile(
    r"\b(?:[Aa]nti(?!bodies)|[Nn]on)(?=[a-z]{5})|[a-z]{4}(?=\d+\b|[A-Z]{2})"
    rf"|\d(?=[α-ω]|(?:{'|'.join(GREEK)})\b)"
)
# What numbers the atoms of a chemical, or names its isotope: `5-bromo-2'-`, `di-n-`, `(18)F-`.
_LOCANTS = re.compile(
    r"(?<![^\s(-])(?:\d{1,2}['′’]?(?:, ?\d{1,2}['′’]?)*|n|[(\[]?18[)\]]?F\]?)-(?=[a-z]{4})"
)
_GREEK_AT_EDGE = re.compile("|".join(f"^{name}|{name}(?![a-z])" for name in GREEK))
_NUMBER = re.compile(r"\d+")
_PIECES = re.compile(r"\d+|[^\W\d]+")
_SIGN = re.compile(r"\+|\(-\)")
_VOWELS = frozenset("aeiouy")
# What links the parts of a compound: `cerebr-o-spinal`, `pancreat-ico-duodenal`.
_LINK = re.compile(r"(?<=[^o]{2})(?:ic)?o(?!o)")


class ContentWord(NamedTuple):
    written: str
    # In lower case and American spelling, with numbers as digits and Greek letters as such.
    spelling: str
    root: str
    is_generic: bool = False
    # A long form with it is another concept than the same without it.
    is_contrast: bool = False


class Slip(NamedTuple):
    """The few letters by which two long forms differ, and the words that hold them."""

    letters: tuple[str, str]
    words: tuple[str, str]


class Wording:
    """A long form, reduced to what its meaning depends on beside one short form."""

    def __init__(self, short_form: str, long_form: str, language: Language) -> None:
        key = form_of(short_form).key
        letters = [letter for letter in key if letter.isalpha()]
        self._language = language
        self.short_form = form_of(short_form).singular
        text = _STOP_IN_INITIALS.sub("", _without_nested_definitions(long_form))
        self.text = _GLUED.sub(r"\g<0> ", text)
        self.words = _content_words(self.text, language)
        self.core, initials = _core(self.words, key)
        self.roots = tuple(word.root for word in self.core)
        self.joined = "".join(word.spelling for word in self.core)
        self._unnumbered = squash(_LOCANTS.sub("", long_form))
        self._has_locants = self._unnumbered != squash(long_form)
        self.signs = "".join(_SIGN.findall(long_form))
        self.keys = [each + self.signs for each in self._keys()]
        self.keys.append(meaning_key(long_form, language.lang))
        # How many of the short form's letters are initials.
        self.fit = len(initials)
        greek = "".join(word.spelling[0] for word in self.words if not word.spelling.isascii())
        held = squash(self.text) + greek
        self.has_letters = all(held.count(each) >= letters.count(each) for each in letters)
        # `rate` has the letters of ER, and `protein kinase` those of PKR, but neither is all of it.
        opens = key[:1].isdigit() or key[:1] in initials
        self.is_whole = self.has_letters and opens and _can_spell(letters, self.words, held)
        self._short_words = [
            place
            for place, word in enumerate(self.core)
            if len(self.core) > 1
            and word.written.isalpha()
            and form_of(word.written).is_abbreviated
        ]

    def _keys(self) -> Iterator[str]:
        if not self._language.inflects:
            yield from ("".join(self.roots), self.joined)
            return
        # Joined, so that `corona virus` meets `coronavirus`, and a compound its parts.
        yield _LINK.sub("", "".join(self.roots))
        for words in (self.core, self.words) if self.words else ():
            *others, last = words
            yield _americanise("".join(word.spelling for word in others)) + last.root
        yield _americanise(self.joined.removesuffix("s"))
        # `valproic acid` is given as `valproate`.
        if self.joined.endswith("icacid"):
            yield _americanise(self.joined.removesuffix("icacid") + "ate")
        pieces = _PIECES.findall(" ".join(self.roots))
        # Where numbers label parts, as in a chemical name, their order is part of the meaning.
        if sum(piece.isdigit() for piece in pieces) < 2:
            yield " ".join(sorted(pieces))

    def edges(self) -> tuple[str, ...]:
        if not self.core:
            return ()
        return self.joined[:3] + "-", "-" + self.joined.removesuffix("s")[-3:], self.roots[-1]

    def slip(self, other: "Wording") -> Slip | None:
        """Give the difference between the two, if that may be a slip within one word."""
        one, two = self.joined, other.joined
        if abs(len(one) - len(two)) > 3 or one[:1] != two[:1] or self.signs != other.signs:
            return None
        one, two = one.removesuffix("s"), two.removesuffix("s")
        start = shared_length(one, two)
        end = shared_length(one[start:][::-1], two[start:][::-1])
        letters = one[start : len(one) - end], two[start : len(two) - end]
        if max(map(len, letters)) > 2 or not "".join(letters).isalpha():
            return None
        words = self._word_at(start), other._word_at(start)
        is_opposed = _are_opposed(*words) if self._language.inflects else start == 0
        if is_opposed or min(map(len, words)) < 4:
            return None
        # With a word more, one of them is written apart, unless it ends as `protein kinase R`.
        return Slip(letters, words) if len(self.core) == len(other.core) or end > 3 else None

    def is_misspelling_of(self, other: "Wording", *, outweighed: bool) -> bool:
        """Say whether the two differ by a slip. Only counts can tell most from another word."""
        if (slip := self.slip(other)) is None:
            return False
        letters, words = slip
        shorter, longer = sorted(letters, key=len)
        is_lost_or_swapped = len(shorter + longer) == 1 or shorter == longer[::-1]
        is_vowel = len(longer) == 1 and _VOWELS.issuperset(shorter + longer)
        if not outweighed:
            length = min(map(len, words))
            is_inside = 3 <= shared_length(*words) < length - 1
            return is_inside and (
                (is_lost_or_swapped and length >= 6) or (is_vowel and length >= 9)
            )
        if (is_lost_or_swapped or is_vowel) and len(self.joined) > 7:
            return True
        # Any other change may well make another word, which the rest of a long name rules out.
        is_other_word = len(longer) > 1 and self._language.vocabulary.issuperset(words)
        return len(other.core) > 2 and not is_other_word

    def abbreviates(self, other: "Wording") -> bool:
        """Say whether this is the other with a part shortened, as `HDL cholesterol` is."""
        if self.joined[:1] == other.joined[:1] and (self._clips(other) or self._contracts(other)):
            return True
        for place in self._short_words:
            end = len(other.core) - (len(self.core) - place - 1)
            if (
                end > place
                and other.roots[:place] == self.roots[:place]
                and other.roots[end:] == self.roots[place + 1 :]
                and _shortens(self.core[place], other.core[place:end], len(self.core) - 1)
            ):
                return True
        return False

    def rewords(self, other: "Wording") -> bool:
        """Say whether the two differ only in details that the short form does not record."""
        if self.signs != other.signs:
            return False
        if self._unnumbered == other._unnumbered:
            return self._has_locants != other._has_locants
        own = [word for word in self.core if word.root not in other.roots]
        theirs = [word for word in other.core if word.root not in self.roots]
        # Where one only adds words, validation decides.
        if not (own and theirs) or self.fit != other.fit:
            return False
        shared = len(self.core) - len(own)
        is_one_word = len(own) == len(theirs) == 1 and self._language.inflects
        if is_one_word and _are_kin(own[0].spelling, theirs[0].spelling, shared):
            return True
        kept = [word for word in self.core if word not in own]
        return (
            shared >= max(_LONG_NAME, 2 * min(len(own), len(theirs)))
            and self.roots[0] == other.roots[0]
            and len(_core(kept, form_of(self.short_form).key)[1]) == self.fit
            and not any(map(_is_label, own + theirs))
        )

    def _clips(self, other: "Wording") -> bool:
        """Say whether one word is cut short: `E. coli`, `C-terminal domain`."""
        if len(self.core) != len(other.core) or (len(self.core) < 3 and self.text[1:2] != "."):
            return False
        places = [place for place, root in enumerate(self.roots) if root != other.roots[place]]
        if len(places) != 1:
            return False
        short, long = self.core[places[0]].spelling, other.core[places[0]].spelling
        return (
            long.startswith(short)
            and long.isalpha()
            and not (self._language.inflects and long.endswith(MEANINGFUL_ENDINGS))
            # Further on, a lone letter with no full stop is a label: `hepatitis A virus`.
            and (len(short) > 1 or places[0] == 0 or f" {short.upper()}. " in self.text)
        )

    def _contracts(self, other: "Wording") -> bool:
        """Say whether one word runs two of the other's together: `immuno(sorbent) assay`."""
        if not (0 < len(self.core) == len(other.core) - 1 and self._language.inflects):
            return False
        place = min(shared_length(self.roots, other.roots), len(self.core) - 1)
        if self.roots[place + 1 :] != other.roots[place + 2 :]:
            return False
        word, (first, second) = self.core[place].spelling, other.core[place : place + 2]
        start = word.rfind(second.spelling[:5])
        opening = word[: max(start, 0)].removesuffix("o")
        if len(opening) < 4 or not first.spelling.startswith(opening):
            return False
        # Unless the rest of a long name rules it out, a longer ending may make another word.
        is_same = len(self.core) > 2 or first.spelling[len(opening) :] in LOST_IN_COMPOUNDS
        return is_same and _word(word[start:], self._language).root == second.root

    def _word_at(self, position: int) -> str:
        for word in self.core:
            position -= len(word.spelling)
            if position < 0:
                break
        return word.spelling


def find_leaders(wordings: Sequence[Wording], counts: Sequence[int]) -> list[int]:
    """For wordings given commonest first, give the index of the first one of the same sense."""
    by_key: dict[str, int] = {}
    totals: Counter[int] = Counter()
    # Near wordings start or end alike, so each is compared with the few that do.
    by_edge: defaultdict[str, list[int]] = defaultdict(list)
    leaders: list[int] = []
    for index, (wording, count) in enumerate(zip(wordings, counts, strict=True)):
        edges = wording.edges()
        leader = next((by_key[key] for key in wording.keys if key in by_key), None)
        if leader is None:
            near = (
                leaders[other]
                for other in sorted({each for edge in edges for each in by_edge[edge]})
                if wording.is_misspelling_of(
                    wordings[other], outweighed=totals[leaders[other]] >= OUTWEIGHED * count > 0
                )
                or wording.abbreviates(wordings[other])
                or wordings[other].abbreviates(wording)
                or wording.rewords(wordings[other])
            )
            leader = next(near, index)
        leaders.append(leader)
        # A rare variant is no model, or one slip would lead to the next.
        for edge in edges if leader == index or count > 1 else ():
            if len(by_edge[edge]) < _NEAR_SEARCH:
                by_edge[edge].append(index)
        totals[leader] += count
        for key in wording.keys:
            by_key.setdefault(key, leader)
    return leaders


def _without_nested_definitions(long_form: str) -> str:
    for match in reversed(list(_NESTED_DEFINITION.finditer(blank_brackets(long_form)))):
        if form_of(long_form[match.start() + 2 : match.end() - 1]).is_abbreviated:
            long_form = long_form[: match.start()] + long_form[match.end() :]
    return long_form


def _content_words(text: str, language: Language) -> list[ContentWord]:
    def counts(word: str) -> bool:
        # A lone `s` is a possessive that has lost its apostrophe. Other letters are labels.
        if len(word) == 1:
            return word != "s"
        return not language.word(word).is_function or _word(word, language).is_contrast

    words = WORD.findall(text)
    words = words[len(words) > 1 and language.inflects and words[0] in ("The", "the") :]
    return [_word(word, language) for word in words[:1] + list(filter(counts, words[1:]))]


def _core(words: list[ContentWord], key: str) -> tuple[list[ContentWord], list[str]]:
    """Give the words that matter, and those of the short form's letters that are initials.

    A generic word must give a letter. The only number must tell more than the short form does.
    """
    unused = [letter for letter in key if letter.isalpha()]
    initials, idle = [], set()
    for place, word in sorted(enumerate(words), key=lambda each: each[1].is_generic):
        initial = word.spelling[0] if word.spelling[0] in unused else word.written[0].lower()
        if initial in unused:
            unused.remove(initial)
            initials.append(initial)
        elif word.is_generic and place:
            idle.add(place)
    numbers = {place: word.spelling for place, word in enumerate(words) if word.spelling.isdigit()}
    for place, number in numbers.items():
        # A year loses its century: COVID-19.
        if len(numbers) == 1 and _NUMBER.findall(key) in ([number], [number[2:]]):
            idle.add(place)
    return [word for place, word in enumerate(words) if place not in idle] or words, initials


def _can_spell(letters: Sequence[str], words: Sequence[ContentWord], squashed: str) -> bool:
    """Say whether each letter follows the one before it in the long form, or is an initial."""
    place = -1
    for letter in letters:
        place = squashed.find(letter, place + 1)
        if place < 0:
            word = next((each for each in words if each.written[0].lower() == letter), None)
            if word is None:
                return False
            place = squashed.find(fold_word(word.written))
    return True


def _shortens(short: ContentWord, words: Sequence[ContentWord], shared_words: int) -> bool:
    written, spellings = form_of(short.written).singular, [word.spelling for word in words]
    letters = written.lower()
    # One word holds three letters by chance, as `directionality` does DNA, unless it is a chemical.
    if len(words) == 1 and len(letters) > 2 and len(spellings[0]) < 15 and shared_words < 2:
        return spellings[0].startswith(letters)
    # Small letters may stand for function words, which are not among these: `IoT`.
    capitals = "".join(filter(str.isupper, written)).lower()
    return spells(letters, spellings) or (len(capitals) > 1 and spells(capitals, spellings))


def _are_kin(one: str, other: str, shared_words: int) -> bool:
    """Say whether two words are forms of one. It takes less where more words agree."""
    same = shared_length(one, other)
    if not (one + other).isalpha() or _are_opposed(one, other):
        return False
    if shared_words >= _LONG_NAME - 1:
        beginning = OPPOSED_BEGINNINGS.match(one)
        return same >= (beginning.end() + 3 if beginning else 4)
    if one in OWN_ROOTS or other in OWN_ROOTS:
        return False
    stems = [DERIVING_ENDINGS.sub("", word) for word in (one, other)]
    return stems[0] == stems[1] and same >= (5 if shared_words else 10)


def _is_label(word: ContentWord) -> bool:
    return word.is_contrast or len(word.spelling) == 1 or not word.spelling.isalpha()


def _are_opposed(one: str, other: str) -> bool:
    if one[0] != other[0] or (one in LOOK_ALIKES and other in LOOK_ALIKES):
        return True
    for pattern in (OPPOSED_BEGINNINGS.match, CHEMICAL_ENDINGS.search):
        first, second = pattern(one), pattern(other)
        if first and second and first[0] != second[0]:
            return True
    return False


@lru_cache(maxsize=100_000)
def _word(written: str, language: Language) -> ContentWord:
    folded = fold_word(written) or written
    # Only at the edges, since `synthetase` holds no theta.
    spelling = _GREEK_AT_EDGE.sub(lambda name: GREEK[name[0]], folded)
    if not language.inflects:
        return ContentWord(written, spelling, language.word(written).stem)
    spelling = _DIGITS_OF.get(spelling) or _english_forms().get(spelling, spelling)
    is_generic = not GENERIC_WORDS.isdisjoint((spelling, spelling.removesuffix("s")))
    spelling = _americanise(spelling)
    one = spelling[:-3] + "y" if spelling.endswith("ies") else spelling.removesuffix("s")
    synonym = SYNONYMS.get(spelling) or SYNONYMS.get(one, spelling)
    root = one if OWN_ROOTS & {one, spelling} else _root(synonym, language)
    return ContentWord(written, spelling, root, is_generic, spelling in CONTRASTS)


def _americanise(spelling: str) -> str:
    return BRITISH.sub(lambda match: AMERICAN.get(match[0], ""), spelling)


def _root(spelling: str, language: Language) -> str:
    """Give what a word shares with its adjective and its like: `ventricle`, `ventricular`."""
    # Twice, as the stemmer takes `environmental` only as far as `environment`.
    stem = language.word(spelling[:-2] if spelling.endswith("arly") else spelling).stem
    if spelling.endswith("al"):
        stem = language.word(stem).stem
    for ending, replacement in ROOT_ENDINGS:
        if match := ending.search(stem):
            return stem[: match.start()] + replacement
    return stem


@cache
def _english_forms() -> dict[str, str]:
    """Map British spellings to American ones, and irregular plurals to their singulars."""
    plurals = {
        word: lemma
        for word, lemma in english_table("lemma_lookup").items()
        if word.endswith(IRREGULAR_PLURAL_ENDINGS)
    }
    forms = plurals | english_table("lexeme_norm")
    return {word: form for word, form in forms.items() if form.isalpha() and len(word) > 3}
