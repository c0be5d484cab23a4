import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app


@pytest.fixture
def command():
    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def make(tmp_path, command):
    """Import a table, given as CSV, and give the dictionary's path."""

    def imported(name, table, *options):
        source, target = tmp_path / f"{name}.csv", tmp_path / f"{name}.acromine"
        source.write_text(table, encoding="utf-8")
        command("import", source, "-o", target, *options)
        return target

    return imported
