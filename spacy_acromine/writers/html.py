"""Writing a template as one self-contained page."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..atomic import open_output, output_format
from ..readers.row import writable_text


def is_page(target: Path | None) -> bool:
    """Say whether an output's name asks for HTML."""
    return output_format(target) in ("html", "htm")


def write_page(target: Path, template: str, **values: Any) -> None:
    """Write atomically, taking from the iterables among `values` only as the page needs them."""
    pieces = _environment().get_template(template).generate(values)
    with open_output(target) as file:
        file.writelines(map(writable_text, pieces))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("spacy_acromine.writers"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
