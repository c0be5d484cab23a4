"""Telling a short form that wants a definition from a name: of a gene, a strain or a product.

Only the shape and the words around it count. The cues are English.
"""

import re

from ..resolve.undefined import is_formula

# Letters alone, and nearly all capitals. With digits or in title case it is a name: `Sox9`, `Shh`.
_INITIALS = re.compile(r"[a-z]{0,2}[A-Z]{2,6}|[A-Z][a-z][A-Z]{2,4}")
# A sequence or a word in capitals: `GATCC`, `BOULE`, `OR`.
_NO_INITIALS = re.compile(r"[ACGT]{3,}|(?=.{5})(?:[^AEIOU]?[AEIOU]+){2,}[^AEIOU]?|AND|OR|NOT|RPM")
# Genes, plasmids and models are known by their symbols: `Shh`, `ADAM12`, `pGEX`, `T7`.
_SYMBOL = re.compile(
    r"[A-Z]?[a-z]+\d*[a-z]?|[A-Z][a-z]+-\d\w?|[A-Z]\d+\w*|[A-Za-z]{3,}\d+(?:[A-Za-z]\d*|/\d)?"
    r"|p[A-Z]{2,}"
)
# With few other capitals, a capitalised word makes a name: `β-Actin`, `X-Gal`, `dsRed`.
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_START_AND_STOP_CODONS = ("ATG", "TAA", "TAG", "TGA")
_AS_CODON = re.compile(r"[ACGT]{3} \([A-Z][a-z]{2}\)")
_AMOUNT = re.compile(r"\d[ -]?\Z")

# Beside these, capitals belong to a strain, a construct, a sequence, a product or a person.
_NAME_BEFORE = re.compile(
    r"(?:(?:[\dA-Z]|\b[a-z])[/:-]|[a-z,(/] ?\b[A-Z][a-z]+[ -]|[a-z][A-Z][A-Za-z]{2,} |\b[ACGT]{3,} "
    r"|\b(?:strains?|clones?|inbred|outbred|software|[KMG]B) )\Z"
)
_NAME_AFTER = re.compile(
    r"/\w{1,4}\b|-(?:[A-Z\d]|[a-z]{1,3}\b)|:? \d{3}| \d\d?(?: \(| cells)|,? [A-Z][a-z]| ×| \(5['′]"
    r"| (?:mice|mouse|rats|strains?|females|males|background|vectors?|plasmids?|kits?"
    r"|software|version|program|package)\b"
)
# Weaker signs, which a known long form outweighs: `the HEAT domain`, `ESGRO (Chemicon)`.
_SYMBOL_BEFORE = re.compile(
    r"(?:\b(?:protein|gene|factor|sequence|construct)s?,?"
    r"|[A-Z][\w-]*[A-Z\d]\w?(?:,|,? and| or)?) \Z"
)
_SYMBOL_AFTER = re.compile(
    r"[ -](?:domain|family|complex|repeat|motif|protein|gene|allele|locus|promoter|feeder|like"
    r"|peptide|database|cloning)"
    r"| \([A-Z][a-z]|(?:,|,? and| or)? [A-Z][\w-]*[A-Z\d]\b"
)
_PROSE_BEFORE = re.compile(r"(?:\b[A-Za-z]?[a-z]+,?|[.%]) \Z|\n\Z")
_PROSE_AFTER = re.compile(r"[ -][a-z]{2}|[.,;](?:\s|\Z)")


def is_symbol(short_form: str) -> bool:
    is_word_like = _CAPITALISED.search(short_form) and sum(map(str.isupper, short_form)) < 3
    return bool(is_word_like or _SYMBOL.fullmatch(short_form) or is_formula(short_form))


def is_codon(short_form: str, text: str) -> bool:
    return short_form in _START_AND_STOP_CODONS and " codon" in text


def looks_like_initials(short_form: str) -> bool:
    return bool(_INITIALS.fullmatch(short_form) and not _NO_INITIALS.fullmatch(short_form))


def is_in_name(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 25) : start]
    is_unit = not text[start:end].isupper() and end - start < 4 and _AMOUNT.search(before)
    is_name = _NAME_BEFORE.search(before) or _NAME_AFTER.match(text, end)
    return bool(is_unit or is_name or _AS_CODON.match(text, start))


def is_in_prose(text: str, start: int, end: int) -> bool:
    before = _PROSE_BEFORE.search(text, max(0, start - 25), start)
    return bool(before and _PROSE_AFTER.match(text, end))


def is_used_as_symbol(text: str, start: int, end: int) -> bool:
    before = _SYMBOL_BEFORE.search(text, max(0, start - 25), start)
    return bool(before or _SYMBOL_AFTER.match(text, end))
