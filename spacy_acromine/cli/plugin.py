"""The program as `python -m spacy acromine`. spaCy's command line imports this on start."""

from spacy.cli import app as spacy_app

from .app import app

spacy_app.add_typer(app, name="acromine")
