"""No module imports itself by way of others, even inside a function."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import spacy_acromine

PACKAGE = Path(spacy_acromine.__file__).parent


def imports(path, package):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def test_the_package_has_no_import_circle():
    graph = {}
    for path in PACKAGE.glob("*/[a-z]*.py"):
        package = f"{PACKAGE.name}.{path.parent.name}"
        graph[f"{package}.{path.stem}"] = set(imports(path, package))
    order = list(TopologicalSorter(graph).static_order())  # A circle raises, and is named.
    assert order.index("spacy_acromine.pipeline.component") < order.index(
        "spacy_acromine.pipeline.factory"
    )
