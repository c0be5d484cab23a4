"""Symbols and names that hold in any language. Each language's own words are in `languages/`."""


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ",
    "theta": "θ", "kappa": "κ", "lambda": "λ", "sigma": "σ", "omega": "ω",
}  # fmt: skip
NUMERALS = {
    "1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v", "6": "vi", "7": "vii", "8": "viii",
    "9": "ix", "10": "x", "11": "xi", "12": "xii",
}  # fmt: skip

# Isotopes and chemical groups, as in `bound [3H] senktide` and `hydroxyl (OH)`.
CHEMICAL_LABELS = word_set("2H 3H 11C 13C 14C 15N 18F 32P 35S 123I 125I 131I OH NH2 CH3 COOH")
# The elements of the formulas that prose holds. The rarer ones would only spell short forms.
ELEMENTS = word_set(
    "H C N O F P S K I He Li Ne Na Mg Al Si Cl Ca Ti Cr Mn Fe Co Ni Cu Zn Br Ag Cd Hg Pb"
)
UNITS = word_set(
    """
    g kg mg ug µg μg ng pg mcg l L ml mL dl dL ul uL µl µL μl μL m km cm mm um µm μm nm cm2 cm3 mm2
    mm3 m2 m3 s sec ms msec min h hr hrs d wk mo y yr yrs mol mmol nmol pmol µmol μmol mM nM pM uM
    µM μM Hz kHz MHz GHz Da kDa kD Gy cGy mGy Bq kBq MBq mCi mV kV mA kJ kcal Pa kPa MPa mmHg mEq dB
    ppm ppb rpm IU mIU KB MB GB cc kW kWh MWh
    """
)
# Unlike `IV` and `VI`, these abbreviate nothing.
ONLY_NUMERALS = word_set("II III VII VIII XII XIII")
# What ends a supplier's address.
STATES = word_set(
    """
    AL AK AZ AR CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ
    NM NV NY OH OK OR PA RI SC SD TN TX UT VA VT WA WI WV WY UK USA
    """
)
# What follows a person's name, whose initials it may match.
DEGREES = word_set("MD PhD DO RN BA BS BSc MA MS MSc MPH MBA MBBS DDS DVM JD")
# A full stop after one of these ends no sentence.
INTERNATIONAL_DOTTED_WORDS = word_set("vs sp spp subsp var pv cv al St Dr Inc Co Ltd")


NAME_PARTICLES = word_set("van von de der den del da di du la le ten ter Van Von De")
FILE_EXTENSIONS = word_set(
    """
    pdf doc docx odt rtf txt md rst tex bib xls xlsx csv tsv ppt pptx json jsonl xml html htm yaml
    yml toml ini cfg conf log dat db sql sqlite parquet h5 npy pkl rds mat zip gz tar tgz bz2 xz png
    jpg jpeg gif tif tiff svg eps mp3 mp4 wav avi mov py ipynb js java cpp hpp sh exe dll jar css
    php fasta fastq fa bam sam vcf bed gff gtf pdb nii dcm
    """
)
FOLDERS = word_set("bin data docs etc home lib logs opt scripts src tests tmp usr var")
DOMAINS = word_set("com org net edu gov int info io ac.uk co.uk")
