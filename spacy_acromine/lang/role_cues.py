"""The words around a short form's letters that give them another role.

A pattern for the words before ends in `\\Z`. In one for both sides, `…` stands for the letters.
"""

import re
from typing import NamedTuple


def _any(listing: str) -> str:
    """Give a pattern for any of these words, in which `_` is a space."""
    return f"(?:{'|'.join(listing.split()).replace('_', ' ')})"


# Between these stand most mentions, and no initials, company names or identifiers.
PLAIN_BEFORE = re.compile(r"(?<=[a-z] )(?<!and )(?<!but )(?<!while )(?<! to )(?<! by )|(?<=[-/])")
PLAIN_AFTER = re.compile(r" (?!et al|and [A-Z][a-z])[a-z]|[-/][a-z]|, (?!et al|and [A-Z])[a-z]")

IDENTIFIER_HEAD = re.compile(r"(?<=[^\W_]_)|(?<=@)")
IDENTIFIER_TAIL = re.compile(r"_[^\W_]|:\d{4}|[- ]\d{5,}\b")
CODONS = re.compile(r"\b[ACGT]{3}[ -][ACGT]{3}\b")

# Labels, numerals and lone letters.
_FIGURE = _any(r"figs?\.? figures? tables? videos? movies? datasets? files? panels? lanes?")
LABEL = re.compile(r"S?\d{1,2}[A-Za-z]|[A-Z]\d{0,2}")
BEFORE_LABEL = re.compile(rf"\b(?i:{_FIGURE}) ?(?:S?\d*[A-Za-z]?(?:, ?|,? and |[-–]))*\Z")
AFTER_LABEL = re.compile(r" (?:Fig|Figure|Table|Text|File|Movie|Video|Dataset)\b(?!\.? S?\d)")
_GRADED = _any("type group stage grade phase class level complex collagen layer factor part DSM")
BEFORE_NUMERAL = re.compile(rf"\b(?:(?i:{_GRADED})s?[ -]|I{{1,3}}(?:[-–/]|, | and | or | to ))\Z")
AFTER_LETTER = re.compile(r"\s*[<=>≤≥]|\.\s?[a-z]|\.\w|['’]|[-–/]\w| (?:cell|lymph|wave|value)")
BEFORE_LETTER = re.compile(rf"(?:[\w.'’/–-]|° ?|\b(?i:{_GRADED}|vitamin|hepatitis|degrees) )\Z")
BEFORE_PANEL = re.compile(r"(?:\(|\b[A-Za-z](?:, ?|,? and ))\Z")
AFTER_PANEL = re.compile(r"\)|(?:, ?|,? and )[A-Za-z]\b")

_LOOK = _any("open closed filled solid dashed dotted hatched black white gr[ae]y red green blue")
_SYMBOL = _any("triangle circle square diamond bar line symbol column dot arrow box(?:e)?")
LEGEND_KEY = re.compile(rf"(?i)\A{_LOOK} {_SYMBOL}s?\Z| (?:alone|only)\Z")

# Places, degrees and companies.
DEGREES = frozenset({"MD", "DO", "MS", "MSc", "MA", "BA", "BS", "BSc", "RN", "MPH", "DVM", "JD"})
NAME_AND_COMMA = re.compile(r"\b[A-Z][a-z]+, \Z")
AFTER_ADDRESS = re.compile(r"[),;.\n]| \d{5}| USA?\b|\Z")
COUNTRY = re.compile(r",? (?:USA|U\.S\.A|United States)\b")
PLACE_OR_DEGREE = re.compile(
    _any(
        """
        Alabama Alaska Arizona Arkansas California Colorado Connecticut Columbia Delaware Florida
        Georgia Hawaii Idaho Illinois Indiana Iowa Kansas Kentucky Louisiana Maine Maryland
        Massachusetts Michigan Minnesota Mississippi Missouri Montana Nebraska Nevada Hampshire
        Jersey Mexico York Carolina Dakota Ohio Oklahoma Oregon Pennsylvania Rhode Tennessee Texas
        Utah Vermont Virginia Washington Wisconsin Wyoming United doctor master bachelor nurse
        """
    ),
    re.IGNORECASE,
)
COMPANY = re.compile(
    r" "
    + _any(
        """
        Inc Ltd GmbH Corp Corporation Healthcare Biosciences? Biosystems Biomedicals Biotech
        Biotechnology Instruments Laboratories Scientific Pharmingen Falcon
        """
    )
    + r"\b"
)

# People's initials, alone or in a run: `ER, JB and AD`.
INITIALS = re.compile(r"[A-Z]{2,4}|(?:[A-Z]\.){2,3}")
_PERSON = r"(?:[A-Z]{2,4}|[A-Z]{1,2}-[A-Z]{1,2}|[A-Z][a-z]{1,2}[A-Z]{1,2}|(?:[A-Z]\.-?){2,3})"
_AND = r"(?:,? and |,? & |, | )"
_AUTHORSHIP = _any(
    """
    wrote co-wrote conceived drafted read_and_approved designed_the_(?:study|research|experiments)
    (?:revised|edited|approved|reviewed)_the_(?:manuscript|paper) contributed_equally
    (?:analy[sz]ed|collected|interpreted)_the_data performed_the_(?:experiments|research)
    \\(?unpublished personal_communication
    """
)
_CREDITED_VERB = _any(
    """
    (?:[a-z]+ly_)?[a-z-]{2,}ed did made took led ran read built gave oversaw undertook
    (?:is|was|are|were)_(?:supported|funded|responsible|involved|employ\\w+|an?|the)
    ha(?:s|ve)_(?:received|no) receives? holds? reports? declares? acknowledges? thanks?
    """
)
AFTER_INITIALS = re.compile(
    r"(?P<reference>,? et al\b|(?:,|,? and) [A-Z][a-z]+ [A-Z]{1,3}\b|\.? \((?:19|20)\d\d\))"
    r"|(?P<surname> [A-Z][a-z])"
    rf"|(?:{_AND}{_PERSON}){{0,12}}(?:(?P<authorship>,? {_AUTHORSHIP}\b)"
    rf"|(?P<verb> {_CREDITED_VERB}\b)|(?P<close>\))|[.;:\n]|, [A-Z][a-z]|\Z)"
)
_RUN = rf"(?:{_PERSON}{_AND})*\Z"
CLAUSE_OF_INITIALS = re.compile(rf"(?:\A|[.:;,] |[\n(]|\b(?:and|while|but) ){_RUN}")
CREDITED = re.compile(rf"(?:[.:;] |\n|\b(?:to|by) ){_RUN}")
_PEOPLE = _any(
    """
    author reviewer investigator researcher observer rater reader coder assessor radiologist
    pathologist surgeon of_us
    """
)
PEOPLE_IN_BRACKET = re.compile(rf"\b{_PEOPLE}s? \({_RUN}")
SURNAME = re.compile(r"\b[A-Z][a-z]+,? \Z")
LAST_AUTHOR = re.compile(r"\b[A-Z][a-z]+ [A-Z]{1,3}(?:,|,? and) [A-Z][a-z]+ \Z")
BEFORE_NAME = re.compile(
    rf"\b{_any(r'Drs?[.]? Prof[.]? Professor thanks? gift_(?:from|of) courtesy_of provided_by')} \Z"
)
# A quick look for these spares most windows the search.
CREDITS_STEMS = ("ontribut", "ONTRIBUT", " interest", " Interest", "cknowledg", "CKNOWL", "Funding")
CREDITS = re.compile(
    r"(?im)\bauthors?['’]?s? contributions?|^\W*contribut(?:ions|ors)\b|competing interests"
    r"|conflicts? of interest|acknowledge?ments?\b|^\W*funding\b"
)

# Operators and headings.
OPERATORS = frozenset({"OR", "AND", "NOT"})
TERM_BEFORE = re.compile(r"([^\W\d]\w*|[\"”'’*$)\]]) \Z")
TERM_AFTER = re.compile(r" \(?([^\W\d]\w*|[\"“'‘#])")
QUERY = re.compile(
    r"[\"”*$\]] …|… \(?[\"“]|\([\w -]+ … [\w -]+\)|\b(?:AND|NOT)\b|\bOR \S+ …|… \S+ OR\b"
    r"|(?i:quer(?:y|ies)|search terms?|keywords)"
)
BEFORE_NOUN = re.compile(r"(?:\b(?i:the|an?|each|its|their) (?:[\w-]+ ){1,2}|(?:ed|crude|ll) )\Z")
AFTER_NOUN = re.compile(r" (?:\w+ed|values?|estimates?)\b")
SECTIONS = frozenset({"AIM", "AIMS", "DESIGN", "SETTING", "METHOD", "CASE", "GOAL", "DATA", "NOTE"})
END_OF_HEADING = re.compile(r"[:\n]")
CAPITALS_BEFORE = re.compile(r"\b([A-Z]{4,}|THE|FOR|OF|TO|IN|IS) \Z")
CAPITALS_AFTER = re.compile(r" ([A-Z]{4,}|THE|FOR|OF|TO|IN|IS)\b")


class FixedUse(NamedTuple):
    """A context that leaves a short form one meaning, and what that meaning's long forms hold."""

    context: re.Pattern[str]
    meaning: re.Pattern[str]


_FIXED_USES = [
    ("SD SE SEM", r"(?:±|\+/-) ?\(?…", "standard|deviation|error"),
    ("CI", r"\b9\d ?% ?…|…[ ,:=]+-?\d+\.\d+ ?(?:-|to) ?-?\d+\.\d", "confid|credib|interval"),
    ("HR OR RR", r"…[ ,:=]+\d+\.\d+[,; (\[]+(?:9\d ?%|CI\b)", "ratio|risk|odds|hazard"),
    ("Hg", r"\bmm …", "mercur"),
    ("RT", r"\b(?:min|minutes|h|hr|hours?|overnight|incubated) at …", "temperature"),
    ("MS", r"…[ -](?:Excel|Word|Office|Windows|Access|PowerPoint|Teams|DOS)\b", "microsoft"),
    ("MS", r"\b(?:(?:H?P?LC|GC|ICP|ESI|TOF)[-–/]|MS/)…|…/MS\b", "spectro"),
    ("AM PM", r"(?:\d:\d\d|\bat \d\d?) …", "meridiem"),
    ("US", r"… ?(?:\$|dollars)", "united"),
]
FIXED_USES = {
    form: [
        FixedUse(re.compile(context), re.compile(meaning, re.IGNORECASE))
        for forms, context, meaning in _FIXED_USES
        if form in forms.split()
    ]
    for form in " ".join(forms for forms, _, _ in _FIXED_USES).split()
}
