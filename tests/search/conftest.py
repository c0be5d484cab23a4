import json
import os
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app

JARS = ["core", "analyzers-common", "queryparser"]


@pytest.fixture(scope="session")
def run():
    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)))
        assert result.exit_code == status, result.output
        return result.output if status else result.stdout

    return invoke


@pytest.fixture
def layer(run, tmp_path):
    """Make a user's dictionary of rows: a short form, a long form, and perhaps a count."""

    def make(*rows):
        columns = ("short_form", "long_form", "count")
        lines = (json.dumps(dict(zip(columns, row, strict=False))) for row in rows)
        (tmp_path / "ours.jsonl").write_text("\n".join(lines))
        run("import", tmp_path / "ours.jsonl", "-o", tmp_path / "ours.acromine")
        return tmp_path / "ours.acromine"

    return make


@pytest.fixture
def lucene(tmp_path):
    """Give what Lucene's query parser makes of each query, perhaps with a synonym file."""
    jars = [max(Path("/usr/share/java").glob(f"lucene-{name}-8*.jar"), default="") for name in JARS]
    if not (all(jars) and shutil.which("javac")):
        pytest.skip("a JDK and Debian's liblucene8-java are not installed")

    def parse(queries, *synonyms):
        lines = b"".join(b64encode(query.encode()) + b"\n" for query in queries)
        (tmp_path / "queries").write_bytes(lines)
        java = [
            "java",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-XX:TieredStopAtLevel=1",
        ]
        program = ["-cp", os.pathsep.join(map(str, jars)), Path(__file__).with_name("Lucene.java")]
        done = subprocess.run(
            [*java, *program, tmp_path / "queries", *synonyms], capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().split("\n")[:-1]

    return parse
