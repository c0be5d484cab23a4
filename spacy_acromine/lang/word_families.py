"""English words that leave a long form's meaning as it is, and those that change it."""

import re

from .tables import word_set


def _by_first_word(listing: str) -> dict[str, str]:
    """Map each word of the sets between commas to the first of its set."""
    return {word: words.split()[0] for words in listing.split(",") for word in words.split()}


# These say what kind of thing a long form names, and authors add them or not as they please.
GENERIC_WORDS = word_set(
    """
    scale subscale questionnaire inventory instrument checklist screener survey assessment test
    measure item question version module tool score index level value concentration content count
    type subtype number group patient gene protein peptide enzyme molecule ion hormone cell line
    strain plant mouse rat method technique technology approach procedure algorithm model framework
    architecture system software program programme project database dataset data study trial assay
    analysis experiment scan examination device based
    """
)
# Words that head a figure or a label, which the bracket after them does not name.
LABEL_HEADS = word_set(
    """
    mean means median average range ratio rate score scores value values level levels age group
    groups patient patients control controls subjects participants study studies trial trials
    arm cohort model method test gene genes protein cell cells line lines day days week weeks month
    months year years difference change analysis identifier number registration
    """
)
# A long form with one of these is another concept than the same without it.
CONTRASTS = word_set(
    """
    non not no semi quasi without anti pre post pro positive negative free deficient resistant like
    left right upper lower anterior posterior high low acute chronic
    """
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
# The first word of a set stands for the others, where all else in two long forms is the same.
SYNONYMS = _by_first_word(
    """
    disease disorder illness syndrome, cancer carcinoma, neoplasm neoplasia, recurrence relapse,
    deficiency deficit defect, therapy treatment, drug medication agent, surgery surgical,
    score scale, differentially differently, transposable transposon, percent percentage,
    kidney renal, liver hepatic, lung pulmonary, heart cardiac, vein venous, muscle muscular,
    vision visual, olfactory odorant, ophthalmopathy orbitopathy, neural neuron neuronal,
    virus viral, mouse murine, cell cellular, progenitor precursor, leukocyte leucocyte,
    myeloid myelogenous myelocytic, lymphocytic lymphoblastic lymphoid, clotting coagulation,
    protease proteinase peptidase, metalloprotease metalloproteinase metallopeptidase,
    synthase synthetase, aminotransferase transaminase, diphosphate pyrophosphate,
    peptide polypeptide, immunoglobulin ig, sodium na, potassium k, iron fe, carboxy carboxyl,
    ultrasound ultrasonography ultrasonographic ultrasonographically ultrasonogram,
    spectrometry spectroscopy spectroscopic spectrum spectrophotometry spectrophotometer,
    microscopy micrograph, angiography arteriography, quantification quantitation,
    response reaction, assisted aided, associated related, small short, motion movement,
    person people, technique technology, network net, galaxy galactic, limited ltd, leaf leave,
    automated automatic autonomous, company corporation, new novel, notice notification,
    use utilization usage, multi multiple, naval navy, science scientific, autism autistic,
    adenylate adenylyl, cholesterol cholesteryl, biphosphate bisphosphate, inner internal,
    undetermined unknown uncertain, dimension dimensionality, exam examination, lab laboratory,
    vagus vagal, hour hr, operation ops, assembly assy,
    principal principle, a α, b β, g γ
    """
)

# British spellings that no table lists in full, as they run through all of medical English.
BRITISH = re.compile(
    r"[ao](?=e[^s])|^o(?=es)|(?<=\w\wo)u(?=r)|(?<=sul)ph|(?<=[iy])s(?=ation|e[drs]?$|ing$)"
)
AMERICAN = {"ph": "f", "s": "z"}
IRREGULAR_PLURAL_ENDINGS = (
    "a",
    "ae",
    "i",
    "ices",
    "ses",
    "men",
    "ren",
    "ice",
    "eet",
    "eeth",
    "ves",
)

# The stemmer would take each of these for a word of another meaning: `general`, `systemic`.
OWN_ROOTS = word_set(
    """
    generative generic generation generator systematic international parenteral medium
    quantum party positive radius severe university information community organism organization
    experience electronic europium germanium pneumonitis lamin osmolality carbonate concentrate
    isolate arsenate silicate precipitate filtrate condensate radical medial radial secondary
    continuous moderator editor developer
    """
)
# What the stemmer leaves of the endings that make a noun an adjective, or a method its result.
ROOT_ENDINGS = [
    (re.compile(pattern), root)
    for pattern, root in [
        (r"(?<=..)gra(?:m|ph.*)$", "graph"),
        (r"(?<=...)met(?:r|ri|er|ric)?$", "metr"),
        (r"(?<=...)(?:cl|cular)$", "cul"),
        (r"(?<=gn)ost$", "t"),
        (r"ionship$", ""),
        (r"(?<=...)(?:os|ys|yz|es|ot|yt|et)(?:i|ic|a)?$", "t"),
        (r"(?<=....)(?:er(?:i[sz])?|at(?:or)?i?|[ao]ri?|i[sz]|i?an?|i|u|i?um|[ei]?al|ica?)$", ""),
        (r"(?<=^...)(?:ium|ial|ia|ic)$", "i"),
    ]
]
# The stemmer leaves these apart: `ureteral` and `ureteric`, `variation` and `variant`.
DERIVING_ENDINGS = re.compile(
    r"(?:istry|(?:et|at)?ic(?:al)?|al?|ation|an(?:t|ce)|en(?:t|ce)|acy|ate|asis|e?sis|ed|able)s?$"
)
# What the first word of a compound drops: `medi(al)-o-lateral`, `back(ward)propagation`.
LOST_IN_COMPOUNDS = word_set("al ar ic ior ward")
# A word with one of these is not the word without it, spelt out: `lactam`, `lactamase`.
MEANINGFUL_ENDINGS = ("ase", "ases", "ogen", "oid", "oids", "oma", "omas", "itis", "less")
# Terms that look like a misspelling of one another.
LOOK_ALIKES = word_set(
    """
    linoleic linolenic acetyl acyl acetyltransferase acyltransferase trimethyl triethyl hydrolase
    hydroxylase pyridine pyrimidine thymine thiamine prednisone prednisolone quinine quinidine
    ureter urethra ureteral urethral peroneal perineal ileum ilium parental parenteral medial median
    medical major minor maximal minimal
    """
)
# Words that differ in these alone are two words, however alike they look.
OPPOSED_BEGINNINGS = re.compile(
    r"hyper|hypo|inter|intra|infra|micro|macro|super|supra|sub|endo|ecto|exo|epi|peri|para|post"
    r"|pre|pro|ante|anti|ab|ad|mono|poly|homo|hemi|di|de|tri|trans"
)
CHEMICAL_ENDINGS = re.compile(r"(?:[ai]t|id|[aeio]n|[ao]s)(?=es?$)|(?:ol|yl)(?=s?$)")

# The rest makes the ids of concepts, which users store. A change to it changes their ids.
PLAIN_FORMS = _by_first_word(
    """
    1 i one, 2 ii two, 3 iii three, 4 iv four, 5 five, 6 vi six, 7 vii seven, 8 viii eight,
    9 ix nine, child children, man men, woman women, mouse mice, foot feet, tooth teeth,
    leaf leaves, life lives, person people, index indices, matrix matrices, cortex cortices,
    vertex vertices, appendix appendices, criterion criteria, phenomenon phenomena,
    ganglion ganglia, mitochondrion mitochondria, bacterium bacteria, medium media,
    spectrum spectra, serum sera, stratum strata, atrium atria, ovum ova, maximum maxima,
    minimum minima, nucleus nuclei, locus loci, stimulus stimuli, fungus fungi, focus foci,
    embolus emboli, thrombus thrombi, gyrus gyri, bacillus bacilli, genus genera,
    corpus corpora, gas gase, bias biase, program programme, gray grey, aging ageing,
    mold mould, aluminum aluminium, judgment judgement, artifact artefact, check cheque,
    disk disc
    """
)
EXACT_SYNONYMS = {"renal": "kidney", "hepatic": "liver", "myelogenous": "myeloid"}
# Applied to a last word that has lost a plain plural's `s`: `studie`, `analyse`, `enterococci`.
ONE_NUMBER = [
    (re.compile(pattern), ending)
    for pattern, ending in [(r"ie$", "y"), (r"(?<=[sxzh])(?:e|is)$", ""), (r"cocci$", "coccus")]
]
# Applied to both British and American spellings, which then meet. Each pattern opens with a letter
# and then looks back, which is several times quicker.
ONE_SPELLING = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"a[ao]*(?=e)|o[ao]*(?=e)|u(?<=ou)(?=r)|l(?<=ll)|ue(?<=logue)|e(?<=ae)$", ""),
        (r"z(?<=[iy]z)|c(?<=fenc)|c(?<=licenc)", "s"),
        (r"ph(?<=sulph)", "f"),
        (r"c(?<=leuc)", "k"),
        (r"(?:er|re)(?:(?<=cent..)|(?<=fib..)|(?<=met..)|(?<=[lt]it..)|(?<=theat..))e?", "r"),
    ]
]
