"""Which wordings make one sense. The pairs are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_acromine import Dictionary, mine
from spacy_acromine.cli.app import app
from spacy_acromine.dictionary.entries import Evidence, NodeCounts, Variant
from spacy_acromine.dictionary.grouping import Claim, group_claims, same_sense
from spacy_acromine.dictionary.usual import usual_variant
from spacy_acromine.lang.language import get_language


def senses(short_form, counts, evidence=None, lang="en", **options):
    """Give each sense's wordings, its head first."""
    claims = [Claim(short_form, wording, count, **options) for wording, count in counts.items()]
    groups = group_claims(claims, evidence, get_language(lang), one_corpus=True)
    return [[claims[index].long_form for index in heads + joined] for heads, joined in groups]


ALIKE = """
TNF: tumor necrosis factor; Tumour Necrosis Factors; tumor-necrosis factor
ER: estrogen receptor; oestrogen receptor
Hb: hemoglobin; haemoglobin
RCT: randomized controlled trial; randomised controlled trials; randomized control trial
CT: computed tomography; computerized tomography; computer tomography; computed tomogram
COVID-19: coronavirus disease 2019; corona virus disease-19; 2019 coronavirus disease
T2DM: type 2 diabetes mellitus; diabetes mellitus type 2; type II diabetes mellitus
CMRG: cerebral metabolic rate of glucose; cerebral glucose metabolic rate
PD: Parkinson's disease; Parkinson disease; Parkinson’s disease; Parkinson s disease
QTL: quantitative trait locus; quantitative trait loci
TGF-β: transforming growth factor beta; transforming growth factor-β
HDL-C: high-density lipoprotein cholesterol; HDL cholesterol; high density lipoprotein (HDL) cholesterol
ITB: intrathecal baclofen; intrathecal bacolfen; intrathecal baclfen
ECG: electrocardiogram; electrocardiography; electrocardiographic; electro-cardiograph
CEA: carcinoembryonic antigen; carcino-embryonic antigen; carcino embryonic antigens
LV: left ventricle; left ventricular
RA: right atrium; right atrial
PA: pulmonary artery; pulmonary arterial
PCA: principal component analysis; principal components analyses
MS: mass spectrometry; mass spectrometer; mass spectrometric; mass spectroscopy
CSF: cerebrospinal fluid; cerebral spinal fluid; cerebro-spinal fluid
HIV: human immunodeficiency virus; human immune deficiency virus
NSCLC: non-small cell lung cancer; nonsmall-cell lung carcinoma
GFP: green fluorescent protein; green fluorescent protein gene; green fluorescence protein
RT: radiotherapy; radiation therapy
PD: pancreaticoduodenectomy; pancreatoduodenectomy
CAD: computer-aided diagnosis; computer-assisted diagnostic
ER: entity relation; entity relationship
5-HT: 5-hydroxytryptamine; 5-hydroxytriptamine
VPA: valproic acid; valproate
CTD: carboxy-terminal domain; C-terminal domain; carboxyl-terminal domain
CD: Clostridium difficile; C. difficile
miRNA: microRNA; micro ribonucleic acid
NOS: nitric oxide synthase; nitric oxide synthetase
EIA: environmental impact assessment; environment impact assessment
mAb: monoclonal antibody; monoclonal antibodies
IL-1β: interleukin-1β; interleukin-1 beta; interleukin 1beta
TCGA: Cancer Genome Atlas; The Cancer Genome Atlas
MRSA: methicillin-resistant Staphylococcus aureus; methicillin-resistant S. aureus
BrdU: bromodeoxyuridine; 5-bromo-2'-deoxyuridine
FDG: fluorodeoxyglucose; (18)F-fluorodeoxyglucose
IHC: immunohistochemistry; immunohistochemical
VUR: vesicoureteral reflux; vesicoureteric reflux
MMSE: Mini-Mental State Examination; mini-mental status examination
FPKM: fragments per kilobase of transcript per million mapped reads; \
fragments per kilobase of exon per million fragments mapped
GAD-7: Generalized Anxiety Disorder-7; 7-item Generalized Anxiety Disorder Scale; \
Generalised Anxiety Disorder Assessment; Generalized Anxiety Disorder seven-item questionnaire
ELISA: enzyme-linked immunosorbent assay; enzyme-linked immunoassay
ML: medial-lateral; mediolateral
AP: anteroposterior; anterior-posterior
BP: backpropagation; backward propagation
ISG: interferon-stimulated gene; IFN-stimulated gene
IRF: interferon regulatory factor; IFN regulatory factor
IIoT: industrial Internet of Things; industrial IoT
USGS: United States Geological Survey; U.S. Geological Survey; US Geological Survey
IM: intramuscular; intramuscularly
AIC: Akaike information criterion; Akaike information criteria
GORD: gastro-oesophageal reflux disease; gastrooesophageal reflux disease
"""
APART = """
DM: type 1 diabetes mellitus; type 2 diabetes mellitus
Col: type I collagen; type II collagen
PH: pulmonary hypertension; pulmonary hypotension
HG: hyperglycemia; hypoglycemia
IOP: intraocular pressure; interocular pressure
UO: ureteral obstruction; urethral obstruction
SN: sodium nitrate; sodium nitrite
NO: nitric oxide; nitrous oxide
Fb: fibrin; fibrinogen
Cr: creatinine; creatine
HV: hepatitis A virus; hepatitis B virus
HMB: 2-hydroxy-4-methoxybenzene; 4-hydroxy-2-methoxybenzene
HR: heart rate; hazard ratio
DI: DNA index; directionality index
HASMC: human aortic smooth muscle cell; human airway smooth muscle cell
HAA: 3-hydroxyanthranilic acid; 5-hydroxyanthranilic acid
NDD: neurodevelopmental disorder; neurodegenerative disorder
BMDM: bone marrow-derived macrophage; bone marrow-derived microglia
RT: reverse transcription; reverse transcriptase
LA: linoleic acid; linolenic acid
MHC: major histocompatibility complex; minor histocompatibility complex
MIC: minimum inhibitory concentration; maximum inhibitory concentration
HAV: hepatitis A virus; hepatitis-associated virus
CR: crown rot; crown root
RT: radiotherapy; radical therapy
TC: T cell; tumor cell
FDP: fibrin degradation product; fibrinogen degradation product
IOP: inter-ocular pressure; intraocular pressure
AD: Alzheimer's disease; Addison's disease
BT: blood type; blood test
PC: platelet concentrate; platelet concentration
GAI: generative artificial intelligence; general artificial intelligence
PCA: posterior cerebral artery; posterior communicating artery
MVD: microvascular disease; macrovascular disease
IBD: inflammatory bowel disease; inherited bleeding disorder
LAI: leaf area index; leaf angle index
AML: acute myeloid leukemia; acute monocytic leukemia
MAP: mean arterial pressure; mean airway pressure
IT: immunotherapy; immunosuppressive therapy
"""


def cases(table):
    rows = (line.split(": ") for line in table.strip().splitlines())
    return [(short_form, wordings.split("; ")) for short_form, wordings in rows]


@pytest.mark.parametrize("is_users", [False, True])
@pytest.mark.parametrize(("short_form", "wordings"), cases(ALIKE))
def test_variants_meet_without_the_help_of_counts(short_form, wordings, is_users):
    assert senses(short_form, dict.fromkeys(wordings, 1), is_users=is_users) == [wordings]


@pytest.mark.parametrize("counts", [(1, 1), (30, 3), (3, 30)])
@pytest.mark.parametrize(("short_form", "wordings"), cases(APART))
def test_what_differs_in_meaning_stays_apart(short_form, wordings, counts):
    found = senses(short_form, dict(zip(wordings, counts, strict=True)))
    assert sorted(found) == sorted([each] for each in wordings)


def test_same_sense_judges_as_mining_does():
    english = get_language()
    for short_form, (one, *others) in cases(ALIKE):
        assert same_sense(short_form, one, others[0], english), one
    for short_form, (one, other) in cases(APART):
        assert not same_sense(short_form, one, other, english), one
    assert same_sense("MAP", "mean arterial pressure", "mean arterial blood pressure", english)


def test_english_tables_act_on_english_alone():
    assert same_sense("CT", "cancer therapy", "carcinoma treatment", get_language())
    assert not same_sense("CT", "cancer therapy", "carcinoma treatment", get_language("de"))


@pytest.mark.parametrize(
    ("short_form", "usual", "other"),
    [
        ("PCA", "principal component analysis", "principle component analysis"),
        ("PET", "positron emission tomography", "position emission tomography"),
        ("NO", "nitric oxide", "nitric oxyde"),
        ("MRI", "magnetic resonance imaging", "magnetic resonance imaging unit"),
        ("MAP", "mean arterial pressure", "mean arterial blood pressure"),
        ("AUC", "area under the curve", "area under the concentration-time curve"),
        ("ATP", "adenosine triphosphate", "adenosine 5'-triphosphate"),
        ("E2", "estradiol", "17-estradiol"),
        ("COVID-19", "coronavirus disease 2019", "coronavirus"),
        ("COVID-19", "coronavirus disease 2019", "coronavirus infectious disease 2019"),
        ("HR", "hazard ratio", "hazard"),
        ("US", "ultrasound", "ultrasound scan"),
        ("CsA", "cyclosporine A", "cyclosporine"),
        ("CsA", "cyclosporine", "cyclosporine A"),
    ],
)
def test_a_slip_an_insertion_or_a_nested_form_joins_a_stronger_one(short_form, usual, other):
    assert senses(short_form, {other: 2, usual: 30}) == [[usual, other]]


@pytest.mark.parametrize(
    ("short_form", "usual", "other"),
    [
        ("ADM", "adriamycin", "effect of adriamycin"),
        ("SARS", "severe acute respiratory syndrome", "respiratory syndrome"),
        ("NSCLC", "non-small cell lung cancer", "small cell lung cancer"),
        ("CNS", "central nervous system", "noncentral nervous system"),
        ("ER", "estrogen receptor", "estrogen receptor-negative"),
        ("HIV", "human immunodeficiency virus", "human immunodeficiency virus type 2"),
        ("OR", "odds ratio", "odds radio"),
        ("MRI", "magnetic resonance imaging", "machine resonance imaging"),
    ],
)
def test_a_rare_form_that_cannot_join_a_much_stronger_one_goes(short_form, usual, other):
    assert senses(short_form, {other: 1, usual: 200}) == [[usual]]


@pytest.mark.parametrize(
    ("short_form", "counts"),
    [
        ("ER", {"rate": 50, "elimination rate": 2}),
        ("PAP", {"pulmonary artery pressure": 30, "pulmonary alveolar proteinosis": 1}),
        ("DM", {"diabetes mellitus": 30, "type 2 diabetes mellitus": 10}),
        ("Na", {"sodium": 5, "sodium nitrate": 1}),
        ("TE", {"testosterone": 30, "testosterone enanthate": 2}),
        ("RBP", {"RNA-binding protein": 60, "retinol-binding protein": 1}),
    ],
)
def test_a_form_of_its_own_survives_a_stronger_one(short_form, counts):
    assert senses(short_form, counts) == [[each] for each in counts]


@pytest.mark.parametrize(
    "claims",
    [
        [("ER", "estrogen receptor", 90), ("ER+", "estrogen receptor-positive", 2)],
        [("CA", "calcium antagonist", 90), ("Ca", "calcium", 2)],
    ],
)
def test_a_sign_or_the_case_of_the_short_form_keeps_nested_forms_apart(claims):
    groups = group_claims([Claim(*each) for each in claims], None, get_language())
    assert groups == [([0], []), ([1], [])]


def test_a_fragment_joins_the_whole_though_it_is_commoner():
    counts = {"coronavirus": 30, "coronavirus disease 2019": 10}
    assert senses("COVID-19", counts) == [["coronavirus disease 2019", "coronavirus"]]


def test_the_lf_score_decides_between_forms_that_the_scorer_chose_as_often():
    counts = {"serum albumin": 3, "albumin": 3}
    for path, expected in [("albumin", "albumin"), ("albumin\tserum", "serum albumin")]:
        evidence = Evidence(40, {path: NodeCounts(40, 35.0, 2)})
        assert [each[0] for each in senses("Alb", counts, evidence)] == [expected]


def test_a_users_nested_pairs_stay_apart_without_counts():
    counts = {"pulmonary artery": 1, "pulmonary artery catheter": 1}
    assert len(senses("PA", counts, is_users=True)) == 2


def test_other_languages_join_by_their_own_stems():
    counts = {"ensayo clínico": 3, "ensayos clínicos": 2, "enfermedad celíaca": 2}
    assert [len(each) for each in senses("EC", counts, lang="es")] == [2, 1]


@pytest.mark.parametrize("long_form", ["+", "of the", "2", "İ ß", "世界卫生组织"])
def test_a_long_form_without_usual_words_is_kept(long_form):
    counts = {"heart rate": 9, long_form: 1, "–": 1}
    assert [long_form] in senses("HR", counts, is_users=True)


@pytest.mark.parametrize(
    ("variants", "expected"),
    [
        ([("LLMs", "large language models", 90), ("LLM", "large language model", 5)], 1),
        ([("US", "United States", 90), ("US", "United State", 5)], 0),
        ([("FL", "Federated Learning", 60), ("FL", "federated learning", 30)], 1),
        ([("AD", "Alzheimer's disease", 90), ("AD", "alzheimer's disease", 2)], 0),
        ([("HR", "Heart rate", 1), ("HR", "heart rate", 1)], 1),
        ([("WT", "wild-type", 5), ("WT", "wild type", 4), ("WT", "wide type", 6)], 0),
    ],
)
def test_the_usual_wording_is_common_singular_and_in_ordinary_case(variants, expected):
    assert (
        usual_variant([Variant(*each) for each in variants], get_language()) == variants[expected]
    )


PIECES = "rate rates heart hart non- 2 II of s A HR (HR) scale acid β + . İ anti E. ic".split()  # noqa: SIM905
CLAIMS = st.builds(
    Claim,
    st.sampled_from(["HR", "HR+", "Hr", "2-HR", "β"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(" ".join),
    st.sampled_from([0, 1, 4, 500]),
    st.booleans(),
)


@given(st.lists(CLAIMS, max_size=8))
def test_no_claim_counts_twice_and_none_of_a_users_is_lost(claims):
    groups = group_claims(claims, None, get_language(), one_corpus=True)
    kept = [index for heads, joined in groups for index in heads + joined]
    assert len(kept) == len(set(kept))
    assert {index for index, claim in enumerate(claims) if claim.is_users} <= set(kept)


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def wordings_of(path, short_form):
    found = Dictionary.open(path).lookup(short_form)
    return {sense.long_form: {each.long_form for each in sense.variants} for sense in found}


def test_merging_joins_what_mining_both_corpora_would(tmp_path):
    first = ["She had coronavirus disease 2019 (COVID-19).", "The left ventricle (LV) grew."] * 9
    second = ["He had coronavirus disease-19 (COVID-19).", "Her left ventricular (LV) mass grew."]
    paths = [tmp_path / f"{name}.acromine" for name in ("first", "second", "both", "merged")]
    for path, texts in zip(paths, (first, second, first + second), strict=False):
        mine(texts, output=path, jobs=1)
    run("merge", *paths[:2], "-o", paths[3])
    for short_form in ("COVID-19", "LV"):
        (variants,) = wordings_of(paths[3], short_form).values()
        assert len(variants) == 2
        assert wordings_of(paths[3], short_form) == wordings_of(paths[2], short_form)


def test_import_and_merge_join_a_users_pairs_and_lose_none(tmp_path):
    pairs = [
        "estrogen receptor alpha",
        "oestrogen receptors",
        "estrogen receptor",
        "nuclear estrogen receptor",
        "emergency room",
    ]
    table, own, mined, merged = (
        tmp_path / name for name in ("own.tsv", "own.acromine", "mined.acromine", "all.acromine")
    )
    table.write_text("short_form\tlong_form\n" + "".join(f"ER\t{each}\n" for each in pairs))
    run("import", table, "-o", own)
    mine(["It binds the estrogen receptor (ER)."] * 200, output=mined, jobs=1)
    run("merge", mined, own, "-o", merged)
    for path in (own, merged):
        found = wordings_of(path, "ER")
        assert found["estrogen receptor"] == {"estrogen receptor", "oestrogen receptors"}
        assert set().union(*found.values()) == set(pairs)
