"""Telling a short form that wants a definition from a word in capitals, or from a name.

Names are those of genes, strains, products and people. The cues that are words are English.
"""

import re

from ..dictionary.layers import Layers
from ..lang.tables import word_set
from ..text.form import Form, form_of
from ..text.text import Text
from .uses import Use

_WHOLE_PAPER = 10_000
# What fewer of the dictionary's documents define is known, if at all, as a name.
_WELL_KNOWN = 40
_RARE = 5
_ASIDE = 40
_WIDELY_USED = 1 / 4000

# Standards, protocols and source code write these in capitals, in any language.
_KEYWORDS = word_set(
    """
    MUST SHALL SHOULD MAY NOT AND OR GET POST PUT PATCH HEAD DELETE TRACE DEBUG INFO WARN ERROR
    FATAL TRUE FALSE NULL NONE JOIN SET OK ID TODO FIXME XXX README RPM
    """
)
# Letters, and nearly all capitals. With digits or in title case it is a name: `Sox9`, `Shh`.
_INITIALS = re.compile(r"[a-z]{0,2}[A-Z]{2,7}|[A-Z][a-z][A-Z]{1,4}|[A-Z]{1,3}&[A-Z]{1,3}")
# In a laboratory these are no initials, as `USAID` and `QoL` are elsewhere: `IGEPAL`, `DiI`.
_SPEAKABLE = re.compile(r"(?=.{5})(?:[^AEIOU]{0,2}[AEIOU]+){2,}[^AEIOU]{0,2}|[A-Z][a-z][A-Z]")
_SEQUENCE = re.compile(r"[ACGT]{3,}|[ACGU]{4,}")
# Genes, plasmids and models are known by their symbols: `Shh`, `ADAM12`, `pGEX`, `T7`.
_SYMBOL = re.compile(
    r"[A-Z]?[a-z]+\d*[a-z]?|[A-Z][a-z]+-\d\w?|[A-Z]\d+\w*|[A-Za-z]{3,}\d+(?:[A-Za-z]\d*|/\d)?"
    r"|p[A-Z]{2,}|[a-z]{3}[A-Z]|[A-Z][a-z]\d[a-z]\w*"
    r"|[A-Z][a-z]?\d*[/-][A-Z][a-z]?\d*"
)
# With few other capitals, a capitalised word makes a name: `β-Actin`, `X-Gal`, `dsRed`.
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_START_AND_STOP_CODONS = ("ATG", "TAA", "TAG", "TGA")
_AMOUNT = re.compile(r"\d[ -]?\Z")

# Beside these, capitals belong to a strain, a construct, a sequence, a product or a person.
_JOINED_BEFORE = re.compile(r"(?:(?:[\dA-Z]|\b[a-z])[/:-]|\b[ACGT]{3,} |\d:\d\d (?:[AP]M )?)\Z")
_JOINED_AFTER = re.compile(
    r"/\w{1,4}\b|-[A-Z\d]|:? \d{3}| ×| \(5['′]|(?<=[ACGT]{3}) \([A-Z][a-z]{2}\)"
)
_NAME_BEFORE = re.compile(
    r"(?:[a-z,(/] ?\b[A-Z][a-z]+[ -]|[a-z][A-Z][A-Za-z]{2,} |[A-Z]{3} [A-Z]\.? "
    r"|\b(?:strains?|clones?|inbred|outbred|software|[KMG]B|Figs?\.) )\Z"
)
_NAME_AFTER = re.compile(
    r"-(?:[a-z]{1,3}|[a-z]+ose)\b| \d\d?(?: \(| cells)|,? [A-Z][a-z]| [A-Z]\.? [A-Z]{2}"
    r"| \(?v(?:ersion|er\.|\.)? ?\d"
    r"| (?:mice|mouse|rats|strains?|females|males|background|vectors?|plasmids?|kits?"
    r"|software|version|program|package)\b|(?: \[\d+\])?, an? [\w ]{0,20}(?:package|program|tool)\b"
)
# Weaker signs, which a well-known long form outweighs: `the HEAT domain`, `ESGRO (Chemicon)`.
_PRODUCT_AFTER = re.compile(
    r" \((?:[A-Z][a-z]|\ufffc)| \d+\.\d| was used| [a-z]+ software"
    r"| (?:database|server|algorithm|camera|genome|module|online|tool)"
)
_PROGRAM_NAME = re.compile(
    r"(?i)\b(?:program|database|aligner|tool|server|software|suite|viewer|pipeline)\b"
)
# The end of a supplier's address: `(Leica, Bensheim, FRG)`.
_ADDRESS = re.compile(r"[(,;] ?(?:[A-Z][\w.-]+ )*[A-Z][a-z]+, \Z")
_LISTED_BEFORE = re.compile(r"[A-Z][\w/-]*[A-Z\dα-ω]\w?\)?,(?: and| \d+)? \Z")
_LISTED_AFTER = re.compile(r"(?:,|,? and) (?:\d+ )?[A-Za-z][\w/-]*[A-Z\dα-ω]\b")
_GENE_BEFORE = re.compile(
    r"(?:\b(?:protein|gene|factor|sequence|construct|enzyme|kinase|chaperone|marker)s?,?"
    r"|[A-Z][\w-]*[A-Z\d]\w?(?:,|,? and| or)?) \Z|anti-\Z"
)
_GENE_AFTER = re.compile(
    r"[ -](?:domain|(?:super)?famil|complex|repeat|motif|protein|gene|allele|loc[iu]|promoter"
    r"|feeder|like|peptide|cloning|transcript|subunit|muta|homolog|ortholog|mRNA|expression|cells"
    r"|line|element|buffer|reagent|type)"
    r"|(?:,|,? and| or)? [A-Z][\w-]*[A-Z\d]\b"
)
_GENE_NAME = re.compile(
    r"(?:protein|factor|receptor|gene|homolog|like|ase|in|\d[A-Za-z]?| [A-Z]+)\Z"
    r"|finger|homeo|molecule|alpha|beta"
)
_OF_THE_LAB = frozenset(
    b"""gene genes protein proteins kinase kinases mutant mutants antibody antibodies buffer cells
    lysed nuclei genome transcripts enzyme receptor receptors
    codon upregulated downregulated""".split()
)
_PROSE_BEFORE = re.compile(r"(?:\b[A-Za-z]?[a-z]+,?|[.%]) \Z|\n\Z")
_PROSE_AFTER = re.compile(r"[ -][a-z]{2}|[.,;](?:\s|\Z)|['’]s")

_ALIAS = re.compile(
    r"(?:(?:known|referred to) as|hereafter,?|called|named|termed|dubbed|symbol"
    r"|[Ww]e (?:propose|introduce|present)) [\"“]?\Z"
)
# A bracket, an equation or a key's entry that says what it is: `TBS (20 mM Tris…`, `; PC, cortex`.
_GLOSS = re.compile(
    r" [(\[](?:\d[-,.]\S*[ a-z]|\d+ mM|[a-z]{3,} [a-z]{3,})| = [\[(]| (?:represents|denotes) the "
)
_KEY_ENTRY = re.compile(r"(?<=; )[\w-]+(?:, [a-z]{3}|(?: [a-z]+){1,4}[;.])")


def wants_definition(text: Text, uses: list[Use], plain: list[Use], layers: Layers) -> bool:
    """Judge a form that nothing defines by all its uses, of which some stand free of names."""
    form = uses[0].form
    guess = next((use.long_form for use in uses if use.mention), "")
    defined = layers.uses(form.singular).defined
    if 3 * len(plain) <= len(uses) or _is_word(text, form, guess, defined):
        return False
    if form.singular in _START_AND_STOP_CODONS and _is_of_the_lab(text, uses[0]):
        return False
    # `M.R.` is most likely a person.
    if form.is_dotted and len(form.letters) < 3:
        return False
    if any(is_introduced(text, use) for use in uses):
        return False
    is_of_the_lab = 2 * sum(_is_of_the_lab(text, use) for use in uses) >= len(uses)
    as_name = sum(_is_used_as_name(text.clean, use, is_of_the_lab) for use in uses)
    if guess:
        # `FLOWERING LOCUS C` and `Cre recombinase` are names, and so are their short forms.
        words = text.language.words(guess)
        if guess.isupper() or form.letters in (word.letters for word in words):
            return False
        if is_of_the_lab and _PROGRAM_NAME.search(guess):
            return False
        if (
            is_of_the_lab
            and _GENE_NAME.search(guess)
            and all(_is_listed(text.clean, use) for use in uses)
        ):
            return False
        is_gene = is_of_the_lab and _GENE_NAME.search(guess) and (as_name or defined < _RARE)
        is_product = guess[0].isupper() and any(
            _PRODUCT_AFTER.match(text.clean, use.end) for use in uses
        )
        return defined >= _WELL_KNOWN or not (is_gene or is_product)
    is_name = 2 * as_name >= len(uses) or (is_of_the_lab and as_name and defined < _WELL_KNOWN)
    if is_name or not _INITIALS.fullmatch(form.singular):
        return False
    if _SEQUENCE.fullmatch(form.singular) or (
        is_of_the_lab and _SPEAKABLE.fullmatch(form.singular)
    ):
        return False
    if len(text.clean) < _WHOLE_PAPER:
        return True
    # A whole paper is full of codes, in its tables and methods.
    is_stray = len(form.singular) + len(uses) < 4 or (
        is_of_the_lab and not defined and len(uses) < 3
    )
    return not is_stray and any(_is_in_prose(text, use) for use in uses)


def is_taken_for_granted(form: Form, layers: Layers) -> bool:
    """Say whether writers leave it undefined, as a name or as something that all readers know."""
    uses = layers.uses(form.singular.replace(".", ""))
    # `M&E` is no name, so it has to be as widely used as `R&D` is.
    is_jargon = "&" in form.text and uses.undefined < _WIDELY_USED * layers.documents
    return uses.is_common_knowledge and not is_jargon


def has_other_sense(form: Form, long_form: str, layers: Layers) -> bool:
    """Say whether a spelling is well known, and mostly for something else: `PCR` beside `PCr`."""
    sense = layers.entry(form.key).sense_of(long_form)
    variants = sense.variants if sense else ()
    alike = sum(
        each.count for each in variants if form_of(each.short_form).singular == form.singular
    )
    return layers.uses(form.singular).defined > max(_WELL_KNOWN, 10 * alike)


def is_symbol(form: Form) -> bool:
    short_form = form.singular
    is_word_like = _CAPITALISED.search(short_form) and sum(map(str.isupper, short_form)) < 3
    # `e.g.`, `Dr.` and `m/z` are part of the language.
    is_plain = not form.is_abbreviated
    return bool(is_plain or is_word_like or _SYMBOL.fullmatch(short_form) or form.is_formula)


def is_gene_symbol(text: Text, use: Use) -> bool:
    """Recognise `oskar (osk)`, which papers write to identify a gene, and not to shorten it."""
    is_name = is_symbol(use.form) or use.long_form.isupper() or is_numbered(use.form)
    return is_name and not use.form.is_formula and _is_of_the_lab(text, use)


def is_numbered(form: Form) -> bool:
    """Recognise the name of one variety, line or gene among several: `LH9`, `EF2`."""
    return form.singular.isalnum() and form.singular[-1].isdigit()


def is_in_name(text: Text, use: Use) -> bool:
    clean, start, end = text.clean, use.start, use.end
    before = clean[max(0, start - 25) : start]
    is_unit = not use.form.text.isupper() and end - start < 4 and _AMOUNT.search(before)
    if is_unit or _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(clean, end):
        return True
    if (
        use.form.text.isupper()
        and clean[end : end + 1] in "),;"
        and end - start < 4
        and _ADDRESS.search(before)
    ):
        return True
    return _has_cues(text) and bool(_NAME_BEFORE.search(before) or _NAME_AFTER.match(clean, end))


def is_introduced(text: Text, use: Use) -> bool:
    """Recognise a definition that we could not read: `saline (TBS)`, `GSH, glutathione`."""
    clean, start, end = text.clean, use.start, use.end
    if clean[start - 1 : start] + clean[end : end + 1] in ("()", "（）"):
        return True
    is_glossed = _GLOSS.match(clean, end) or _KEY_ENTRY.match(clean, start)
    if is_glossed or _ALIAS.search(clean, max(0, start - 20), start):
        return True
    long_form = use.long_form.lower()
    # The bracket may follow some words later: `the RNA integrity number was high (RIN > 7)`.
    before = clean[max(0, start - len(long_form) - _ASIDE) : start].lower()
    outside, _, inside = before.rpartition("(")
    after = clean[end : end + len(long_form) + (_ASIDE if clean.startswith(" (", end) else 3)]
    is_beside = long_form in after.lower() or before.rstrip().endswith(long_form)
    return bool(long_form) and (is_beside or (long_form in outside and ")" not in inside))


def _is_word(text: Text, form: Form, guess: str, defined: int) -> bool:
    """Tell `NEVER` from `WHO`, whose long form the text's topic makes likely."""
    letters, language = form.singular, text.language
    if letters in _KEYWORDS and not (letters == "OR" and guess):
        return True
    if not letters.isupper() or len(language.words(guess)) > 1:
        return False
    return language.word(letters).is_common or (
        len(letters) > 3 and defined < _RARE and letters.lower() in language.vocabulary
    )


def _is_of_the_lab(text: Text, use: Use) -> bool:
    return not _OF_THE_LAB.isdisjoint(text.passage(use.start).vocabulary)


def _is_listed(clean: str, use: Use) -> bool:
    """Say whether it stands in a list of symbols."""
    before = _LISTED_BEFORE.search(clean, max(0, use.start - 25), use.start)
    return bool(before or _LISTED_AFTER.match(clean, use.end))


def _is_used_as_name(clean: str, use: Use, is_of_the_lab: bool) -> bool:
    if _PRODUCT_AFTER.match(clean, use.end):
        return True
    before = _GENE_BEFORE.search(clean, max(0, use.start - 25), use.start)
    return is_of_the_lab and bool(before or _GENE_AFTER.match(clean, use.end))


def _is_in_prose(text: Text, use: Use) -> bool:
    before = _PROSE_BEFORE.search(text.clean, max(0, use.start - 25), use.start)
    return not _has_cues(text) or bool(before and _PROSE_AFTER.match(text.clean, use.end))


def _has_cues(text: Text) -> bool:
    return text.language.lang == "en"
