"""Threads, and the ways of Windows, which are tested by their mechanisms."""

import os
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import urlsplit

import pytest

from spacy_acromine import Dictionary, mine
from spacy_acromine.dictionary.database import read_only_uri
from tests.mining.corpora import PAIRS, abstracts

DESCRIPTORS = Path("/proc/self/fd")


@pytest.fixture
def path(tmp_path):
    mine(abstracts(60), output=tmp_path / "a #1? 100%.acromine", jobs=1)
    return tmp_path / "a #1? 100%.acromine"


@pytest.mark.parametrize("in_memory", [False, True])
def test_threads_that_share_a_dictionary_get_their_own_rows(path, in_memory):
    dictionary = Dictionary.from_bytes(path.read_bytes()) if in_memory else Dictionary.open(path)
    expected = {form: dictionary.lookup(form) for form, _, _ in PAIRS}
    everything = list(dictionary)

    def read(form):
        lookups = [dictionary.lookup(form) for _ in range(200)]
        return lookups == [expected[form]] * 200 and list(dictionary) == everything

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(read, list(expected) * 2))


@pytest.mark.parametrize(
    ("name", "opened"),
    [
        (r"\\server\share\my pairs.acromine", "//server/share/my%20pairs.acromine"),
        (r"C:\data\a#1.acromine", "/C:/data/a%231.acromine"),
    ],
)
def test_a_windows_path_gives_an_address_without_a_host(name, opened):
    address = urlsplit(read_only_uri(PureWindowsPath(name)))
    assert (address.scheme, address.netloc, address.path) == ("file", "", opened)


@pytest.mark.skipif(sys.platform == "win32", reason="two leading slashes mean the root elsewhere")
def test_sqlite_opens_the_address_of_a_share(path):
    share = PureWindowsPath(f"/{path}")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(share), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM senses").fetchone()[0] > 0


@pytest.mark.skipif(not DESCRIPTORS.is_dir(), reason="needs a list of the open files")
@pytest.mark.parametrize("by_saving", [False, True])
def test_an_open_dictionary_is_replaced_where_open_files_cannot_be(path, monkeypatch, by_saving):
    replace = os.replace

    def replace_as_windows_does(source, target):
        open_files = {os.path.realpath(each) for each in DESCRIPTORS.iterdir()}
        if open_files & {os.path.realpath(source), os.path.realpath(target)}:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_as_windows_does)
    first, second = Dictionary.open(path), Dictionary.open(path)
    before = list(first)
    unfinished = iter(second)
    assert next(unfinished) == before[0]
    if by_saving:
        first.save(path)
        assert list(Dictionary.open(path)) == before
    else:
        mine(["The blood pressure (BP) fell."], output=path, jobs=1)
        assert [sense.long_form for sense in Dictionary.open(path)] == ["blood pressure"]
    assert list(first) == before
    assert list(unfinished) == before[1:]
