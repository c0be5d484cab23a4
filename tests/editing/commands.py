"""Running `check` and `list` on files that a test writes."""

import json
from pathlib import Path

from typer.testing import CliRunner

from spacy_acromine.cli.app import app

DEFINED = "We measured zorblat kinase activity (ZKA) in mice."
USED = "The ZKA fell."


def run(*arguments, dictionary="none"):
    """Most tests need no dictionary, and are quicker without."""
    options = () if "-d" in arguments else ("-d", dictionary)
    return CliRunner().invoke(app, list(map(str, (*arguments, *options))))


def findings(*arguments, **settings):
    result = run("check", *arguments, "--json", **settings)
    assert result.exit_code in (0, 3), result.output or result.exception
    found = json.loads(result.stdout)
    assert result.exit_code == (3 if found else 0)
    return found


def kinds(*arguments, **settings):
    return [(each["kind"], each["short_form"]) for each in findings(*arguments, **settings)]


def places(*arguments, **settings):
    return [
        (each["kind"], each["short_form"], Path(each["file"]).name, each["line"])
        for each in findings(*arguments, **settings)
    ]


def listed(*arguments, **settings):
    result = run("list", *arguments, **settings)
    assert result.exit_code == 0, result.output or result.exception
    return dict(row[2:-2].split(" | ") for row in result.stdout.splitlines()[2:])
