import configparser
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "spacy_acromine"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    # From a copy, since building leaves files behind and picks up those of earlier builds.
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(PACKAGE, folder / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, folder)
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    (path,) = folder.glob("dist/*-py3-none-any.whl")
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_package_and_no_other(wheel):
    files = (path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {path.relative_to(ROOT).as_posix() for path in files}
    assert {"builtin.acromine", "weights.json.gz"} <= {Path(name).name for name in packed}
    assert any("/pages/templates/" in name for name in packed)


def test_the_wheel_is_under_35_mb(wheel):
    assert Path(wheel.filename).stat().st_size < 35_000_000


def test_the_wheels_entry_points_load(wheel):
    (name,) = [name for name in wheel.namelist() if name.endswith("entry_points.txt")]
    groups = configparser.ConfigParser()
    groups.read_string(wheel.read(name).decode())
    assert set(groups["spacy_factories"]) == {"acromine", "acromine_entities", "acromine_terms"}
    assert {"console_scripts", "spacy_cli", "spacy_scorers", "spacy_callbacks"} < set(groups)
    for group in groups.sections():
        assert all(callable(EntryPoint(*each, group).load()) for each in groups[group].items())


def test_the_wheel_credits_the_lists_in_the_dictionary(wheel):
    (name,) = [name for name in wheel.namelist() if name.endswith("/NOTICE")]
    assert "WordNet" in wheel.read(name).decode()
