"""Tables of words. Cue phrases are in `cues.py`, and function words in the `data` folder."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ",
    "theta": "θ", "kappa": "κ", "lambda": "λ", "sigma": "σ", "omega": "ω",
}  # fmt: skip
# Digits, the Roman numeral, and the words for both.
NUMBERS = [
    ("1", "i", "one first single primary mono"),
    ("2", "ii", "two second double secondary"),
    ("3", "iii", "three third triple tertiary"),
    ("4", "iv", "four fourth"),
    ("5", "v", "five fifth"),
    ("6", "vi", "six sixth"),
    ("7", "vii", "seven seventh"),
    ("8", "viii", "eight eighth"),
    ("9", "ix", "nine ninth"),
    ("10", "x", "ten tenth"),
    ("11", "xi", "eleven"),
    ("12", "xii", "twelve"),
]
# Elements whose symbols do not follow their English names, and words that stand as a sign.
SYMBOLS = {
    "sodium": "na", "potassium": "k", "iron": "fe", "ferric": "fe", "ferrous": "fe", "copper": "cu",
    "silver": "ag", "gold": "au", "mercury": "hg", "mercuric": "hg", "lead": "pb", "tin": "sn",
    "antimony": "sb", "tungsten": "w", "hydroxy": "oh", "hydroxyl": "oh", "hydroxide": "oh",
    "dioxide": "o2", "water": "h2o", "to": "2", "for": "4", "micro": "μ", "mu": "μ",
}  # fmt: skip
PREFIX_SIGNS = {"ex": "x", "trans": "x", "cross": "x", "hydroxy": "oh", "micro": "μ"}
SIGNS = frozenset(SYMBOLS.values())

# Isotopes and chemical groups, as in `bound [3H] senktide` and `hydroxyl (OH)`.
CHEMICAL_LABELS = _words("2H 3H 11C 13C 14C 15N 18F 32P 35S 123I 125I 131I OH NH2 CH3 COOH")
UNITS = _words(
    """
    g kg mg ug µg μg ng pg mcg l L ml mL dl dL ul uL µl µL μl μL m km cm mm um µm μm nm cm2 cm3 mm2
    mm3 m2 m3 s sec ms msec min h hr hrs d wk mo y yr yrs mol mmol nmol pmol µmol μmol mM nM pM uM
    µM μM Hz kHz MHz GHz Da kDa kD Gy cGy mGy Bq kBq MBq mCi mV kV mA kJ kcal Pa kPa MPa mmHg mEq dB
    ppm ppb rpm IU mIU KB MB GB
    """
)
# Unlike `IV` and `VI`, these abbreviate nothing.
ONLY_NUMERALS = _words("II III VII VIII XII XIII")
FIGURE_POINTERS = _words(
    "arrow arrows inset insets left right top bottom middle above below red green blue"
)
# What ends a supplier's address.
STATES = _words(
    """
    AL AK AZ AR CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ
    NM NV NY OH OK OR PA RI SC SD TN TX UT VA VT WA WI WV WY UK USA
    """
)
# A full stop after one of these ends no sentence.
DOTTED_WORDS = _words("vs sp spp subsp var al St Dr Mt No Inc Co Ltd")

IRREGULAR_PLURALS = dict(
    pair.split(":")
    for pair in _words(
        """
        child:children man:men woman:women mouse:mice tooth:teeth foot:feet life:lives leaf:leaves
        index:indices matrix:matrices cortex:cortices appendix:appendices criterion:criteria
        phenomenon:phenomena ganglion:ganglia mitochondrion:mitochondria bacterium:bacteria
        medium:media serum:sera spectrum:spectra atrium:atria epithelium:epithelia septum:septa
        nucleus:nuclei locus:loci focus:foci stimulus:stimuli bacillus:bacilli embolus:emboli
        thrombus:thrombi fungus:fungi gyrus:gyri corpus:corpora genus:genera vertebra:vertebrae
        larva:larvae base:bases dose:doses axis:axes species:species series:series
        """
    )
)
# spaCy's lemma table gives these a singular that nobody writes.
UNCOUNTABLE = _words("measles mumps shingles rickets news")
