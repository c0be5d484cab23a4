"""What type shows but plain characters would lose: raised numbers, and the Symbol font."""

import re
from collections.abc import Iterable, Iterator

# Stand around raised text until its neighbours are known.
RAISE, LOWER = "\ufdd1", "\ufdd2"

_RAISED = str.maketrans("0123456789+-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻", " ")
_NUMBERS = re.compile(r"[ ,+–−-]*\d[\d ,+–−-]*")
_NOTE_LETTERS = re.compile(r"[a-h](?:, ?[a-h])*")
_RAISED_STRETCH = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")

# Adobe's Symbol encoding, from 0x20 to 0x7E and from 0xA1 to 0xE5.
_SYMBOL = dict(
    zip(
        (*range(0x20, 0x7F), *range(0xA1, 0xE6)),
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
        strict=True,
    )
)
# Word keeps a symbol font's characters in the private use area.
_SYMBOL |= {0xF000 + code: character for code, character in _SYMBOL.items()}


def from_symbol_font(text: str) -> str:
    """The characters that the Symbol font shows for these."""
    return text.translate(_SYMBOL)


def raised(pieces: Iterable[str], before: str) -> Iterator[str]:
    """Write the pieces of one superscript so that a citation cannot turn "CKD" into "CKD12"."""
    pieces = list(pieces)
    whole = "".join(pieces)
    # A note's letter has no raised form that is not a letter, and would lengthen the word.
    is_note = _NOTE_LETTERS.fullmatch(whole) and re.search(r"[^\W\d]{3}$", before[-3:])
    for piece in pieces:
        if _NUMBERS.fullmatch(whole):
            piece = piece.translate(_RAISED) + " " * (piece is pieces[-1] and piece.endswith(" "))
        yield "" if is_note else piece


def tidy(text: str) -> str:
    """Settle the marked superscripts, and drop empty lines and runs of spaces."""

    def settled(found: re.Match[str]) -> str:
        return "".join(raised([found[1]], found.string[max(0, found.start() - 3) : found.start()]))

    text = _RAISED_STRETCH.sub(settled, text.replace(LOWER + RAISE, ""))
    text = re.sub(r" *\t *", "\t", re.sub("  +", " ", text.replace(RAISE, "").replace(LOWER, "")))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
