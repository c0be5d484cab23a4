"""Any text as LaTeX that every engine compiles, with no package loaded."""

import re
import unicodedata
from functools import cache

# Prints a character where the engine or the preamble knows it, and elsewhere its code point.
PREAMBLE = (
    r"\providecommand\acrominechar[2]{\ifdefined\Umathchar#1\else"
    r"\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}"
)

# pylatexenc leaves `|` bare, and spells `<` as maths.
_OWN = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "′": "$'$",
}  # fmt: skip
# It has no ǫ, and gives ű an acute.
_MENDED = {"ű": r"\H{u}", "Ű": r"\H{U}", "ǫ": r"\k{o}", "Ǫ": r"\k{O}"}
# Most of pylatexenc's other commands need some package. These are LaTeX's own.
_TEXT = """H c i j l L o O r u v ae AE oe OE ss textendash textemdash textquoteleft textquoteright
textquotedblleft textquotedblright textellipsis textdegree textmu texttimes textperiodcentered
textregistered texttrademark textonesuperior texttwosuperior textthreesuperior textrightarrow"""
_MATHS = """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu
nu xi pi rho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi
Sigma Upsilon Phi Psi Omega acute ddot pm mp leq geq neq ll gg approx sim simeq equiv propto infty
partial nabla sum prod int sqrt in cap cup subset cdot circ ell hbar leftrightarrow Rightarrow"""
# The default font encoding lacks these.
_T1 = """k dh DH dj DJ ng NG th TH guillemotleft guillemotright guilsinglleft guilsinglright
quotedblbase quotesinglbase"""
_MATHS_MODE = re.compile(r"\\ensuremath\{(.*)\}")
_COMMAND = re.compile(r"\\([A-Za-z]+)")


def as_latex(text: str) -> str:
    r"""Where the result has `\acrominechar`, `PREAMBLE` must stand before it."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


@cache
def _character(character: str) -> str:
    if character in _OWN or character.isascii():
        return _OWN.get(character, character)
    if character.isspace():
        return " "
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    if code := _MENDED.get(character) or get_builtin_uni2latex_dict().get(ord(character)):
        maths = _MATHS_MODE.fullmatch(code)
        commands = set(_COMMAND.findall(maths[1] if maths else code))
        if maths and commands <= set(_MATHS.split()):
            return f"${maths[1]}$"
        if not maths and commands <= set(_TEXT.split()):
            return f"{{{code}}}"
        if commands <= set(_T1.split()):
            return rf"{{\ifdefined\Umathchar\else\fontencoding{{T1}}\selectfont\fi{code}}}"
    return rf"\acrominechar{{{character}}}{{{ord(character):04X}}}"
