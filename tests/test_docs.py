"""The docs' examples run and print what the docs say, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(
    r"^```python\n(.*?)^```\n(?:\s*^```text\n(.*?)^```)?", re.DOTALL | re.MULTILINE
)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)")


def name(page):
    return page.name


def examples(page):
    return EXAMPLE.findall(page.read_text(encoding="utf-8"))


def run_commands(text):
    for content, name in re.findall(r"(?m)^printf '(.*)' > (\S+)", text):
        Path(name).write_text(content.replace("\\n", "\n"), encoding="utf-8")
    commands = re.findall(r"(?m)^spacy-acromine (.*)", text)
    assert commands
    for command in commands:
        result = CliRunner().invoke(app, shlex.split(command))
        assert result.exit_code == (3 if command.startswith("check") else 0), result.output


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if page.name == "README.md":
        run_commands(page.read_text(encoding="utf-8").partition("```python")[0])
    namespace = {}
    for code, printed in examples(page):
        exec(compile(code, str(page), "exec"), namespace)
        assert capsys.readouterr().out == printed


@pytest.mark.slow
@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "docs" / "commands.md"], ids=name)
def test_commands_run_on_the_assets(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("external"))
    monkeypatch.chdir(tmp_path)
    run_commands(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in LINK.findall(prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]
