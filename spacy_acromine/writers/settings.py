"""What an annotation run was asked to do."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..dictionary.dictionary import BUILTIN, Dictionary
from ..errors import AcromineError, file_error
from ..matching.weights import load_weights
from ..readers.function_words import load_normaliser
from ..resolving.glossary import load_glossary

_FILE_SETTINGS = ("dictionary", "glossary", "function_words", "weights")


@dataclass(frozen=True)
class Settings:
    # The component's settings that were given. The others are the model's own, or the defaults.
    component: dict[str, Any] = field(default_factory=dict)
    lang: str = "en"
    model: str | None = None
    expand: bool = False

    def check_paths(self) -> None:
        """Refuse a pipeline in the place of a dictionary, and the reverse."""
        dictionary = self.component.get("dictionary")
        named = isinstance(dictionary, str | Path) and dictionary != BUILTIN
        if named and Path(str(dictionary), "config.cfg").is_file():
            raise file_error(str(dictionary), "this is a spaCy pipeline. Name it with --model.")
        # A bare name may be an installed package's, whatever files lie here.
        if self.model is not None and os.path.isfile(self.model) and not self.model.isidentifier():
            cause = "--model takes a pipeline's name or folder. Name a dictionary with -d."
            raise file_error(self.model, cause)

    def check_inference(self, infers: bool, dictionary: Dictionary | None) -> None:
        """Refuse options that would do nothing, given what the model and the defaults add."""
        if "min_inference_score" in self.component and not infers:
            raise AcromineError("--min-inference-score needs --infer.")
        if self.component.get("infer_undefined") and dictionary is None:
            raise AcromineError("--infer needs a dictionary in this language. Name one with -d.")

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
            given["function_words"] = load_normaliser(self.lang, words).function_words
        if given.get("weights"):
            given["weights"] = load_weights(given["weights"])
        model = self.model
        if model is not None and os.path.isdir(model):
            model = os.path.abspath(model)
        return Settings(given, self.lang, model, self.expand)
