"""What an annotation run was asked to do."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..dictionary.dictionary import BUILTIN
from ..matching.weights import load_weights
from ..resolving.glossary import load_glossary
from ..text.normaliser import get_normaliser

_FILE_SETTINGS = ("dictionary", "glossary", "function_words", "weights")


@dataclass(frozen=True)
class Settings:
    # The component's settings that were given. The others are the model's own, or the defaults.
    component: dict[str, Any] = field(default_factory=dict)
    lang: str = "en"
    model: str | None = None
    expand: bool = False

    def files(self) -> list[Path]:
        """List the files that the settings name."""
        names = (self.component.get(name) for name in _FILE_SETTINGS)
        paths = [Path(name) for name in names if isinstance(name, str | Path) and name != BUILTIN]
        return [*paths, *(Path(self.model).rglob("*") if self.model else ())]

    def portable(self) -> "Settings":
        """Read the small files and make paths absolute, for workers that run in other folders."""
        given = dict(self.component)
        if isinstance(given.get("dictionary"), str | Path) and given["dictionary"] != BUILTIN:
            given["dictionary"] = os.path.abspath(given["dictionary"])
        if "glossary" in given:
            given["glossary"] = load_glossary(given["glossary"])
        if words := given.get("function_words"):
            given["function_words"] = get_normaliser(self.lang, words).function_words
        if given.get("weights"):
            given["weights"] = load_weights(given["weights"])
        model = self.model
        if model is not None and os.path.isdir(model):
            model = os.path.abspath(model)
        return Settings(given, self.lang, model, self.expand)
