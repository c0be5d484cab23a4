"""The hook and the CI step of the docs, on a small thesis."""

import re
import shlex
from pathlib import Path

import srsly

from tests.editing.commands import DEFINED, USED, run

PAGE = Path(__file__).parents[2] / "docs" / "manuscripts.md"


def test_their_commands_fail_on_a_finding_and_pass_without(saved, tmp_path, monkeypatch):
    config, (step,) = map(
        srsly.yaml_loads, re.findall(r"(?s)```yaml\n(.*?)```", PAGE.read_text("utf-8"))
    )
    (hook,) = config["repos"][0]["hooks"]
    _, check, listing = step["run"].splitlines()
    assert re.search(hook["files"], "chapters/one.tex")
    monkeypatch.chdir(tmp_path)
    saved("QRZ\n", "house-style.txt")
    saved(r"\include{chapters/one}", "thesis.tex")
    for text, code in [(USED, 3), (f"{DEFINED} {USED} The QRZ rose.", 0)]:
        saved(text, "chapters/one.tex")
        assert [run(*shlex.split(line)[1:]).exit_code for line in (hook["entry"], check)] == [
            code
        ] * 2
    assert run(*shlex.split(listing)[1:]).exit_code == 0
    assert "ZKA" in (tmp_path / "abbreviations.tex").read_text()
