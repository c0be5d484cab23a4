"""The kernel's sources run as Python or compiled, and give the same results."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from random import Random

import pytest

from benchmarks.kernel import ROOT, copy_package

pytestmark = pytest.mark.slow

RESOLVE = """
import json, sys
from spacy_acromine import Resolver, mine
from spacy_acromine.detect.kernel import is_compiled

texts = json.load(sys.stdin)
found = [list(Resolver(each, min_score=0).pipe(texts)) for each in (None, "builtin")]
mined = [[each.short_form, each.long_form, each.score] for each in mine(texts * 2, jobs=1)]
print(json.dumps([is_compiled(), found, mined]))
"""


def texts():
    """Give the cases, and copies with their words shuffled and their letters made odd."""
    random, cases = Random(0), []
    for path in sorted(ROOT.glob("tests/*/*.jsonl")):
        lines = map(json.loads, path.read_bytes().splitlines())
        cases += [case["text"] for case in lines if "text" in case]
    shuffled = [" ".join(random.sample(words, len(words))) for words in map(str.split, cases)]
    odd = [text.replace(random.choice("aeiRS"), random.choice("İß한𝒜ﬃ\u0301")) for text in cases]
    longest = (
        f"{'alpha-beta ' * 60}({'㎮' * 17}A) and <abbr title='{'a b ' * 70}'>{'AB' * 40}</abbr>"
    )
    return [*cases, *shuffled, *odd, longest]


def resolve_in(folder):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    command, given = [sys.executable, "-c", RESOLVE], json.dumps(texts()).encode()
    return json.loads(subprocess.check_output(command, input=given, cwd=folder, env=environment))


def test_the_compiled_kernel_gives_the_same_results(tmp_path, monkeypatch):
    pytest.importorskip("Cython")
    if not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]):
        pytest.skip("no C compiler")
    monkeypatch.setenv("CFLAGS", "-O0")
    plain = resolve_in(copy_package(tmp_path / "plain", compiled=False))
    compiled = resolve_in(copy_package(tmp_path / "compiled", compiled=True))
    assert (plain[0], compiled[0]) == (False, True)
    assert sum(map(len, plain[1][0])) > 500 and len(plain[2]) > 100
    assert compiled[1:] == plain[1:]


@pytest.mark.skipif(sys.platform == "win32", reason="`CC` names no compiler there")
def test_without_a_compiler_the_build_leaves_plain_sources(tmp_path, monkeypatch):
    pytest.importorskip("Cython")
    monkeypatch.setenv("CC", str(tmp_path / "no-compiler"))
    folder = copy_package(tmp_path / "copy", compiled=True)
    assert not list(Path(folder).glob("spacy_acromine/**/*.so"))
    assert (folder / "spacy_acromine" / "detect" / "alignment.py").is_file()
