import copy
import multiprocessing
import pickle
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Dictionary, Resolver, Sense, mine
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.layers import open_layers
from spacy_acromine.dictionary.writing import write_bytes, write_file

# Written once, with model-written pairs. Never write it again: it stands for users' old files.
VERSION_1 = Path(__file__).parent / "saved" / "version-1.acromine"
VERSION_3 = VERSION_1.with_stem("version-3")
TNF_VARIANTS = (
    ("TNF-α", "tumor necrosis factor α", 2),
    ("TNF-alpha", "tumour necrosis factor alpha", 1),
)
SENSES = [
    Sense("ADM", "adriamycin", 9, 0.9, (("ADM", "adriamycin", 9),)),
    Sense("T4", "thyroxine", 4, 0.75, (("T4", "thyroxine", 4),), "unmatched"),
    Sense("TNF-α", "tumor necrosis factor α", 3, 0.99, TNF_VARIANTS),
]


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path / "a #1? 100%.acromine"))


def edit(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def replace(path):
    mine(["The heart rate (HR) rose."], output=path, method="sh", jobs=1)


def assert_whole(dictionary):
    assert list(dictionary) == SENSES
    assert dictionary.lookup("TNF alpha") == SENSES[2:]
    assert dictionary.short_forms("tumour necrosis factor alpha") == ["TNF-α"]
    assert [sense.long_form for sense in dictionary.synonyms("ADM")] == ["doxorubicin"]
    assert store_of(dictionary).profiles("adm") == [{"tumor": 200, "dose": 7}, {}]
    assert {
        "lang": "en",
        "method": "default",
        "settings": {"threshold": 4.0, "own_weights": False},
        "documents": 21,
        "short_forms": 3,
        "senses": 3,
        "synonyms": 1,
        "function_words": ["of", "the"],
    }.items() <= dictionary.info().items()


def test_format_version_1_opens_whole():
    dictionary = Dictionary.open(VERSION_1)
    assert_whole(dictionary)
    store_of(dictionary).check()
    assert store_of(dictionary).evidence("adm") == (14, {"adriamycin": (9, 8.0, 1)})
    (mention,) = Resolver(dictionary)("We gave thyroxine (T4).")
    assert (mention.long_form, mention.source) == ("thyroxine", "dictionary")


def test_format_version_2_opens_whole():
    dictionary = Dictionary.open(VERSION_1.with_stem("version-2"))
    assert_whole(dictionary)
    store = store_of(dictionary)
    store.check()
    assert store.usage("adm") == ({"ADM": 7}, {"ADM": {"adriamycin": 5.5}}, {"adriamycin": 3})
    assert (store.uses("ADM"), store.uses("DNA")) == ((14, 7), (0, 21))


def test_format_version_3_opens_whole():
    dictionary = Dictionary.open(VERSION_3)
    assert_whole(dictionary)
    store_of(dictionary).check()
    layers = open_layers(dictionary)
    assert layers.entry_of("ADM").wordings_ending("of adriamycin") == {
        3: (9, "match", True, False, False)
    }
    (sense,) = layers.entry_of("ADM").senses
    assert (sense.concept, sense.origin) == ("C0013089", "pubmed, ward list")
    assert (sense.domains, sense.cues) == (("biomedical", "clinical"), ["dose", "cycle"])
    assert (sense.share("clinical"), sense.is_own) == (0.25, True)
    assert (layers.lower_case_forms(), layers.uses("ADM")) == (["adm"], (14, 7))


@pytest.mark.parametrize("version", [0, 99])
def test_another_languages_keys_are_rebuilt(path, version):
    edit(
        path,
        f"""UPDATE meta SET value = '{version}' WHERE name = 'normaliser_version';
        UPDATE senses SET short_key = 'old ' || short_key; DELETE FROM long_keys;""",
    )
    before = path.read_bytes()
    dictionary = Dictionary.open(path)
    assert_whole(dictionary)
    assert store_of(dictionary).evidence("adm") is None
    assert path.name in repr(dictionary)
    assert path.read_bytes() == before


@pytest.mark.parametrize("size", [16, 71, 99, 100, 4096, 20_000, -1])
def test_a_truncated_file_is_refused(path, size):
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(AcromineError, match="cut short"):
        Dictionary.open(path)
    with pytest.raises(AcromineError, match="cut short"):
        Dictionary.from_bytes(path.read_bytes())


@pytest.mark.parametrize("content", [b"", b"ADM\tadriamycin\n", pickle.dumps({}), bytes(5000)])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(AcromineError, match="not a spacy-acromine dictionary"):
        Dictionary.open(path)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA application_id = 0", "not a spacy-acromine dictionary"),
        ("PRAGMA user_version = 4", "version 4, newer .* upgrade"),
        ("DROP TABLE meta", "damaged"),
        ("DELETE FROM meta WHERE name = 'lang'", "damaged"),
        ("UPDATE meta SET value = '7' WHERE name = 'lang'", "damaged"),
        ("UPDATE meta SET value = 'null' WHERE name = 'senses'", "damaged"),
    ],
)
def test_foreign_newer_and_damaged_databases_are_refused(path, script, message):
    edit(path, script)
    with pytest.raises(AcromineError, match=message) as caught:
        Dictionary.open(path)
    assert str(caught.value).startswith(str(path))


CELLS = {
    "senses": "short_form long_form count score kind variants concept sources",
    "profiles": "items",
    "words": "word",
    "evidence": "sites nodes",
    "usage": "counts",
    "wordings": "lines",
    "meta": "value",
}
VALUES = [
    "x'ff01'", "char(10) || 'adriamycin' || char(9) || '1,7,99'",
    "'[['", "''", "-1", "9e999", "'null'", "'[]'", "'{}'", "'[[1,2,3]]'",
    """'[["a","b","c"]]'""", """'[{"ADM":"x"},{"ADM":[]},{}]'""", """'{"a":[1,"b",2]}'""",
]  # fmt: skip


def use_in_every_way(dictionary):
    """Give the number of uses that were refused. Any other error escapes."""

    def read_entries():
        layers = open_layers(dictionary)
        layers.lower_case_forms()
        for entry in map(layers.entry_of, ["ADM", "T4", "TNF-α"]):
            entry.wordings_ending("we gave adriamycin")
            entry.sense_of("adriamicin")
            sum(entry.usage.undefined.values())
            for sense in entry.senses:
                assert [sense.concept, sense.cues, sense.share("clinical"), sense.profile]

    uses = [
        read_entries,
        lambda: open_layers([dictionary, VERSION_1]).lookup("ADM"),
        lambda: open_layers(dictionary).uses("ADM").is_common_knowledge,
        lambda: dictionary.lookup_long("adriamycin"),
        lambda: write_bytes(store_of(dictionary).entries(), store_of(dictionary).provenance),
        lambda: store_of(dictionary).check(),
    ]
    refusals = 0
    for use in uses:
        try:
            use()
        except AcromineError:
            refusals += 1
    return refusals


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE senses SET variants = '[['",
        "UPDATE senses SET sources = '[[1]]'",
        "UPDATE evidence SET nodes = '{'",
        "UPDATE profiles SET items = x'01'",
        "DELETE FROM words",
        "DELETE FROM senses WHERE id = 1",
        *(
            f"DROP TABLE {table}"
            for table in [*CELLS, "long_keys"]
            if table not in ("meta", "wordings")
        ),
    ],
)
def test_the_check_finds_damage_inside_rows(path, script):
    shutil.copy(VERSION_3, path)
    edit(path, script)
    use_in_every_way(Dictionary.open(path))
    with pytest.raises(AcromineError, match="damaged"):
        store_of(Dictionary.open(path)).check()


@pytest.mark.parametrize(
    ("table", "column"), [(table, each) for table, names in CELLS.items() for each in names.split()]
)
def test_a_cell_of_any_content_raises_no_other_error(path, table, column):
    refusals = 0
    for value in VALUES:
        shutil.copy(VERSION_3, path)
        edit(path, f"UPDATE {table} SET {column} = {value}")
        try:
            refusals += use_in_every_way(Dictionary.open(path))
        except AcromineError:
            refusals += 1
    assert refusals


@pytest.mark.slow
@pytest.mark.parametrize("saved", [VERSION_1, VERSION_3], ids=["1", "3"])
def test_random_damage_never_raises_another_error(saved):
    whole, chance, refusals = saved.read_bytes(), random.Random(0), 0
    places = [place for place, byte in enumerate(whole) if byte]
    for _ in range(300):
        data = bytearray(whole)
        data[chance.choice(places)] = chance.randrange(256)
        try:
            refusals += bool(use_in_every_way(Dictionary.from_bytes(data)))
        except AcromineError:
            refusals += 1
    assert refusals > 60


@pytest.mark.parametrize("name", ["missing.acromine", "."])
def test_a_missing_file_or_a_folder_is_named(tmp_path, name):
    with pytest.raises(AcromineError, match="cannot open the dictionary"):
        Dictionary.open(tmp_path / name)
    assert not any(tmp_path.iterdir())


def test_bytes_files_and_copies_hold_the_same(path, tmp_path):
    in_memory = Dictionary.from_bytes(Dictionary.open(path).to_bytes())
    in_memory.save(tmp_path / "saved.acromine")
    saved = Dictionary.open(tmp_path / "saved.acromine")
    for dictionary in (in_memory, saved):
        assert_whole(pickle.loads(pickle.dumps(dictionary)))
        assert_whole(copy.deepcopy(dictionary))


def test_a_dictionary_is_saved_over_itself(path):
    dictionary = Dictionary.open(path)
    dictionary.save(path)
    assert_whole(dictionary)
    assert_whole(Dictionary.open(path))
    assert list(path.parent.iterdir()) == [path]


def write_anew(dictionary, path):
    write_file(path, store_of(dictionary).entries(), store_of(dictionary).provenance)


@pytest.mark.parametrize("write", [Dictionary.save, write_anew])
def test_running_out_of_room_leaves_the_earlier_file_whole(path, write):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    dictionary = Dictionary.open(VERSION_1)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        with pytest.raises(AcromineError, match="cannot write the dictionary"):
            write(dictionary, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize("change", [Path.unlink, replace])
def test_an_open_dictionary_outlives_its_file(path, tmp_path, change):
    dictionary = Dictionary.open(path)
    change(path)
    assert_whole(pickle.loads(pickle.dumps(dictionary)))
    dictionary.save(tmp_path / "saved.acromine")
    assert_whole(Dictionary.open(tmp_path / "saved.acromine"))


def test_a_pickle_never_mixes_two_files(path):
    dictionary = Dictionary.open(path)
    assert_whole(dictionary)
    pickled = pickle.dumps(dictionary)
    replace(path)
    later = pickle.loads(pickled)
    assert (len(later), later.info()["method"], "HR" in later) == (1, "sh", True)


def test_a_pickle_of_the_builtin_dictionary_holds_no_path():
    pickled = pickle.dumps(Dictionary.open())
    assert b".acromine" not in pickled
    assert len(pickle.loads(pickled)) == len(Dictionary.open())


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize("change", [Path.exists, Path.unlink, replace])
def test_a_forked_child_reads_what_its_parent_opened(path, change):
    dictionary = Dictionary.open(path)
    change(path)
    child = multiprocessing.get_context("fork").Process(target=assert_whole, args=[dictionary])
    child.start()
    child.join()
    assert child.exitcode == 0
    assert_whole(dictionary)
