"""The core list and the inventories as rows for `import`, cleaned of each one's noise."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_acromine.dictionary.concepts import concept_of, meaning_key
from spacy_acromine.dictionary.layers import Layers
from spacy_acromine.lang.language import get_language
from spacy_acromine.lang.words import WORD, squash
from spacy_acromine.mining.senses import is_sound
from spacy_acromine.text.form import form_of

ASSETS = Path(__file__).parents[1] / "assets"
# Each with its domain. Of those that share a sense, the first gives the wording.
INVENTORIES = {
    "clinical-columbia": "clinical",
    "clinical-stetson": "clinical",
    "wtf-computing": "computing",
    "wtf-chat": "chat",
    "fibo": "business",
    "wordnet": "general",
    "us-government": "government",
    "us-dod": "government",
    "clinical-berman": "clinical",
    "legal-reporters": "government",
    "kth": "engineering",
    "nasa": "engineering",
}
# These have no descriptions, so a long form without the letters is a translation: `b.i.d.`.
EXACT = ("clinical-columbia", "clinical-stetson", "legal-reporters")
IN_LOWER_CASE = ("clinical-stetson", "clinical-berman", "us-government")

REMARK = re.compile(r"not an a|typo|\?|roman numeral|tial of|initials|^numbers|=| is ")
GLOSS = re.compile(r"\s+[(\[][^()\[\]]*[)\]](?!\S)|^\([^()]*\)\s+")
ALTERNATIVES = re.compile(r"\{([^{}]*)\}")
SHORT_FORM = re.compile(r"[^\W_][\w&/+.'-]{0,13}")
PROSE = re.compile(
    r'[";:*!]|\. [A-Z][a-z]+ [a-z]| [-–] |\b(?:is|are|e\.g|i\.e|etc|aka|formerly|^has|^see)\b'
)
MOST_WORDS = 10


class Row(NamedTuple):
    short_form: str
    long_form: str
    domain: str
    origin: str
    share: str = ""
    context: str = ""
    concept: str = ""


def read_table(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def core_rows() -> list[Row]:
    """Read the core list. A file's name starts with its domain."""
    rows: dict[tuple[str, str, str], Row] = {}
    for path in sorted(ASSETS.glob("core/*.tsv")):
        domain = path.stem.partition("-")[0]
        for cells in read_table(path):
            pair = cells["short_form"], cells["long_form"]
            row = Row(*pair, domain, "core", cells["share"] + "%", cells["context"])
            rows.setdefault((*pair, domain), row)
    return sorted(rows.values(), key=lambda row: -float(row.share[:-1]))


def synonym_rows() -> Iterator[Row]:
    """Give one concept to long forms that only knowledge can tell are the same."""
    for cells in read_table(ASSETS / "same-senses.tsv"):
        concept = concept_of(cells["same_as"], get_language("en"))
        yield Row(cells["short_form"], cells["long_form"], "", "same-senses", concept=concept)


def inventory_rows(folder: Path, mined: Layers) -> Iterator[Row]:
    english = set(mined.words)
    for origin, domain in INVENTORIES.items():
        for cells in read_table(folder / f"{origin}.tsv"):
            share = f"{float(cells['share']):.2%}" if cells.get("share") else ""
            for long_form in long_forms(cells["long_form"], origin):
                if is_pair(cells["short_form"], long_form, origin, english):
                    for short_form in short_forms(cells["short_form"], long_form, origin, mined):
                        yield Row(short_form, long_form, domain, origin, share)


def long_forms(cell: str, origin: str) -> Iterator[str]:
    """Write out `{either,or}` and `[optional]`, and drop glosses and annotators' remarks."""
    if origin.startswith("wtf"):
        if choice := ALTERNATIVES.search(cell):
            for each in choice[1].split(","):
                yield from long_forms(cell.replace(choice[0], each.strip(), 1), origin)
            return
        cell = cell.replace("[", "").replace("]", "")
    if origin == "clinical-stetson" and REMARK.search(cell):
        return
    cell = GLOSS.sub("", html.unescape(cell)).replace("‑", "-").strip(" ,")
    if origin == "clinical-columbia" and cell[1:].islower():
        cell = cell.lower()
    yield cell


def is_pair(short_form: str, long_form: str, origin: str, english: set[str]) -> bool:
    letters, words = form_of(short_form).letters, WORD.findall(long_form.lower())
    if len(squash(long_form)) <= len(letters) or letters.isdigit() or not letters:
        return False
    if origin in EXACT or (origin.startswith("wtf") and len(letters) > 1):
        return True
    if len(letters) < 2 or not SHORT_FORM.fullmatch(short_form) or len(words) > MOST_WORDS:
        return False
    if PROSE.search(long_form) or not is_sound(short_form, long_form):
        return False
    # Theses also list Swedish, German and Spanish terms.
    long_words = [word for word in words if len(word) > 3]
    if origin == "kth" and 2 * sum(word in english for word in long_words) < len(long_words):
        return False
    return spells(letters, words)


def spells(letters: str, words: list[str]) -> bool:
    """Tell a long form from a description, a synonym or an ordinal. An x may stand for anything."""
    wanted = Counter(letter for letter in letters if letter.isalpha() and letter != "x")
    lacking = (wanted - Counter(squash("".join(words)))).total()
    opens = letters[0] in "x" + "".join(word[0] for word in words) or letters[0].isdigit()
    return (
        opens and 5 * lacking <= wanted.total() and not re.fullmatch(r"\d+(st|nd|rd|th)", letters)
    )


def short_forms(cell: str, long_form: str, origin: str, mined: Layers) -> list[str]:
    """Give back the capitals that a list has dropped."""
    if origin not in IN_LOWER_CASE or not cell.islower():
        return [cell]
    sense = mined.entry_of(cell.upper()).sense_of(long_form)
    if sense and sense.short_form.lower() == cell:
        usual = sense.short_form
    else:
        is_clipped = len(cell) > 2 and meaning_key(long_form, "en").startswith(squash(cell))
        usual = cell if is_clipped else cell.upper()
    # Sign-out notes have both, and the shares count both.
    return list(dict.fromkeys([usual, cell] if origin == "clinical-stetson" else [usual]))
