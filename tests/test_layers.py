"""Imports run one way, and only what `__all__` names is public."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_acromine

PACKAGE = Path(spacy_acromine.__file__).parent
BASE = [path.stem for path in PACKAGE.glob("[a-z]*.py")]
LAYERS = [
    "io", "jobs", "lang", "text", "paper", "dictionary", "detect", "mining", "terms",
    "resolve", "editing", "search", "evaluation", "training", "pipeline", "pages", "batch", "cli",
]  # fmt: skip


def imports(layer):
    """Yield each file of a layer with each module that it imports."""
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                relative = "." * node.level + (node.module or "")
                module = resolve_name(relative, f"spacy_acromine.{layer}")
                yield from ((path.name, f"{module}.{alias.name}") for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = {"__version__", *BASE, *LAYERS[: LAYERS.index(layer) + 1]}
    ours = [(file, name) for file, name in imports(layer) if name.startswith("spacy_acromine.")]
    assert [(file, name) for file, name in ours if name.split(".")[1] not in allowed] == []


def test_only_the_pipeline_and_two_readers_handle_a_doc():
    handlers = {
        f"{layer}/{file}"
        for layer in LAYERS[: LAYERS.index("pipeline")]
        for file, name in imports(layer)
        if name.startswith("spacy.tokens")
    }
    assert handlers <= {"io/docbin.py", "terms/phrases.py"}


def test_the_public_names_resolve_and_are_documented():
    docs = "".join(
        path.read_text(encoding="utf-8") for path in (PACKAGE.parent / "docs").glob("*.md")
    )
    for name in spacy_acromine.__all__:
        assert getattr(spacy_acromine, name).__doc__
        assert f"`{name}" in docs
