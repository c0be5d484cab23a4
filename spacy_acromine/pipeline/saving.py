"""The data that a component works from, and its saved form: a folder, or the same as bytes."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.language import Language
from spacy.util import load_config

from ..detect.weights import Weights, WeightsSource, load_weights
from ..dictionary.dictionary import Dictionary, DictionarySource, open_for_language
from ..errors import AcromineError, file_error
from ..io.atomic import atomic_path, open_output
from ..lang.function_words import FunctionWords, load_language
from ..resolve.glossary import GlossarySource, Pairs, load_glossary

# Since version 2, a part may be left out, and a short form may have a list of long forms.
SAVED_VERSION = 2
LARGEST_IN_MEMORY = 128 << 20

_CONTENTS = "contents.json"
# The parts that have a file of their own. The others stand in the contents.
_FILES = {"dictionary": "dictionary.acromine", "weights": "weights.json.gz"}

# Some or all of the fields of `Resources`, by name.
Parts = dict[str, Any]


class Resources(NamedTuple):
    """Opened data. No function words or weights means the default ones."""

    dictionary: Dictionary | None
    glossary: Pairs
    function_words: frozenset[str] | None
    weights: Weights | None

    def as_settings(self) -> Parts:
        """Give the fields by name. Having no glossary is None: an empty one gets a warning."""
        return self._asdict() | {"glossary": self.glossary or None}


def open_resources(
    lang: str,
    dictionary: DictionarySource,
    glossary: GlossarySource | list[list[str]],
    function_words: FunctionWords | None,
    weights: WeightsSource,
) -> Resources:
    """Open what the settings name. What is open already passes through."""
    return Resources(
        open_for_language(dictionary, lang),
        load_glossary(_as_mapping(glossary) if isinstance(glossary, list) else glossary),
        None if function_words is None else load_language(lang, function_words).function_words,
        None if weights is None else load_weights(weights),
    )


def overridden_settings(nlp: Language | None, name: str, folder: Path) -> dict[str, Any]:
    """Find what `spacy.load(..., config=...)` sets for a component, which spaCy does not tell."""
    config_file = folder.parent / "config.cfg"
    if nlp is None or not config_file.is_file():
        return {}
    # By now this is the file as overridden. `nlp.config` would put back what the factory was
    # given, which also differs from the file after `add_pipe` with the default settings.
    configs = load_config(config_file), nlp._config
    saved, current = (each.interpolate()["components"].get(name, {}) for each in configs)
    return {
        key: current[key] for key in saved.keys() & current.keys() if current[key] != saved[key]
    }


def write_folder(parts: Parts, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if parts.get("dictionary") is not None:
        parts["dictionary"].save(folder / _FILES["dictionary"])
    if parts.get("weights") is not None:
        with atomic_path(folder / _FILES["weights"]) as temporary:
            temporary.write_bytes(parts["weights"].to_bytes())
    with open_output(folder / _CONTENTS) as file:
        print(json.dumps(_contents(parts), indent=2), file=file)
    for name, file_name in _FILES.items():
        if name in parts and parts[name] is None:
            (folder / file_name).unlink(missing_ok=True)


def read_folder(folder: Path, wanted: list[str]) -> Parts:
    """Load those of the wanted parts that were saved. They then no longer need the folder."""

    def load(name: str) -> Any:
        return (_detached_dictionary if name == "dictionary" else load_weights)(
            folder / _FILES[name]
        )

    with _reading(folder):
        return _parts(json.loads((folder / _CONTENTS).read_bytes()), wanted, load, folder)


def write_bytes(parts: Parts) -> bytes:
    files = {
        file_name: parts[name].to_bytes()
        for name, file_name in _FILES.items()
        if parts.get(name) is not None
    }
    return srsly.msgpack_dumps({_CONTENTS: json.dumps(_contents(parts)), **files})


def read_bytes(data: bytes, wanted: list[str]) -> Parts:
    def load(name: str) -> Any:
        return (Dictionary if name == "dictionary" else Weights).from_bytes(files[_FILES[name]])

    with _reading("component data"):
        files = srsly.msgpack_loads(data)
        return _parts(json.loads(files[_CONTENTS]), wanted, load, "component data")


def _as_mapping(pairs: list[list[str]]) -> dict[str, Any]:
    """Read a glossary of pairs, the only form in which a config can hold `@HR`."""
    senses: dict[str, list[str]] = {}
    for pair in pairs:
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise AcromineError(f"A glossary's pair is [short form, long form], unlike {pair!r}.")
        senses.setdefault(pair[0], []).append(pair[1])
    return {short: longs if len(longs) > 1 else longs[0] for short, longs in senses.items()}


def _contents(parts: Parts) -> dict[str, Any]:
    contents: dict[str, Any] = {"version": SAVED_VERSION}
    for name, part in parts.items():
        if name in _FILES:
            contents[f"has_{name}"] = part is not None
        else:
            contents[name] = sorted(part) if isinstance(part, frozenset) else part
    return contents


def _parts(
    contents: dict[str, Any], wanted: list[str], load: Callable[[str], Any], place: Path | str
) -> Parts:
    if contents["version"] > SAVED_VERSION:
        raise file_error(
            place,
            f"the component was saved in format version {contents['version']}, newer than this "
            f"spacy-acromine reads ({SAVED_VERSION}); upgrade spacy-acromine",
        )
    parts = {name: contents[name] for name in wanted if name in contents}
    if parts.get("glossary") == {}:
        # That is how having no glossary is saved, and it deserves no warning.
        parts["glossary"] = None
    for name in wanted:
        if f"has_{name}" in contents:
            parts[name] = load(name) if contents[f"has_{name}"] else None
    return parts


@contextmanager
def _reading(place: Path | str) -> Iterator[None]:
    try:
        yield
    except AcromineError:
        raise
    except (OSError, ValueError, LookupError, TypeError, srsly.msgpack.UnpackException) as error:
        cause = f"cannot load the saved acromine component ({type(error).__name__}: {error})"
        raise file_error(place, cause) from None


def _detached_dictionary(path: Path) -> Dictionary:
    Dictionary.open(path)  # A damaged file is reported under its own name.
    if path.stat().st_size <= LARGEST_IN_MEMORY:
        return Dictionary.from_bytes(path.read_bytes())
    folder = tempfile.mkdtemp(prefix="acromine-")
    try:
        dictionary = Dictionary.open(shutil.copyfile(path, Path(folder, path.name)))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(dictionary, _remove_copy, folder, os.getpid())
    return dictionary


def _remove_copy(folder: str, owner: int) -> None:
    # A forked worker inherits this duty, but its parent still needs the file.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)
