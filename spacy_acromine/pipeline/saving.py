"""The data that a component works from, and its saved form: a folder, or the same as bytes."""

import json
import re
import shutil
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ..detect.weights import Weights, WeightsSource, load_weights
from ..dictionary.dictionary import Dictionary
from ..dictionary.layers import LayersSource, open_layers
from ..errors import AcromineError, file_error
from ..io.atomic import atomic_path, open_output
from ..io.scratch import scratch_folder
from ..lang.function_words import FunctionWords, load_language
from ..resolve.glossary import GlossarySource, Pairs, load_glossary

# Since version 2, a part may be left out, and a short form may have a list of long forms.
# Since version 3, there may be several dictionaries, and a long form may have a concept.
SAVED_VERSION = 3
LARGEST_IN_MEMORY = 128 << 20
PARTS = ("dictionary", "glossary", "function_words", "weights")

_CONTENTS = "contents.json"
_WEIGHTS = "weights.json.gz"
_PART_FILE = re.compile(r"(dictionary|weights)(?:-\d+)?\.(?:acromine|json\.gz)")

# Some or all of `PARTS`, as `Resources.as_settings` gives them.
Parts = dict[str, Any]


class Resources(NamedTuple):
    """Opened data. No function words or weights means the default ones."""

    layers: tuple[Dictionary, ...]
    glossary: Pairs
    function_words: frozenset[str] | None
    weights: Weights | None

    @property
    def dictionary(self) -> Dictionary | None:
        """The top layer."""
        return next(iter(self.layers), None)

    def as_settings(self) -> Parts:
        """Give the fields by setting. Having no glossary is None: an empty one gets a warning."""
        values = self.layers, self.glossary or None, self.function_words, self.weights
        return dict(zip(PARTS, values, strict=True))


def open_resources(
    lang: str,
    dictionary: LayersSource,
    glossary: GlossarySource | list[list[str]],
    function_words: FunctionWords | None,
    weights: WeightsSource,
) -> Resources:
    """Open what the settings name. What is open already passes through."""
    return Resources(
        open_layers(dictionary, lang).dictionaries,
        load_glossary(_as_mapping(glossary) if isinstance(glossary, list) else glossary),
        None if function_words is None else load_language(lang, function_words).function_words,
        None if weights is None else load_weights(weights),
    )


def write_folder(parts: Parts, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files = _files(parts)
    for name, part in files.items():
        if isinstance(part, Dictionary):
            part.save(folder / name)
        else:
            with atomic_path(folder / name) as temporary:
                temporary.write_bytes(part.to_bytes())
    with open_output(folder / _CONTENTS) as file:
        print(json.dumps(_contents(parts), indent=2), file=file)
    for path in folder.iterdir():
        stale = path.name not in files and _PART_FILE.fullmatch(path.name)
        if stale and stale[1] in parts:
            path.unlink()


def read_folder(folder: Path, wanted: list[str]) -> Parts:
    """Load those of the wanted parts that were saved. They then no longer need the folder."""

    def load(name: str) -> Any:
        return (load_weights if name == _WEIGHTS else _detached_dictionary)(folder / name)

    with _reading(folder):
        return _parts(json.loads((folder / _CONTENTS).read_bytes()), wanted, load, folder)


def write_bytes(parts: Parts) -> bytes:
    files = {name: part.to_bytes() for name, part in _files(parts).items()}
    return srsly.msgpack_dumps({_CONTENTS: json.dumps(_contents(parts)), **files})


def read_bytes(data: bytes, wanted: list[str]) -> Parts:
    def load(name: str) -> Any:
        return (Weights if name == _WEIGHTS else Dictionary).from_bytes(files[name])

    with _reading("component data"):
        files = srsly.msgpack_loads(data)
        return _parts(json.loads(files[_CONTENTS]), wanted, load, "component data")


def _files(parts: Parts) -> dict[str, Any]:
    """Give the parts that have a file of their own, by its name."""
    files = {_layer_file(place): each for place, each in enumerate(parts.get("dictionary", ()))}
    return files if parts.get("weights") is None else files | {_WEIGHTS: parts["weights"]}


def _layer_file(place: int) -> str:
    return f"dictionary-{place + 1}.acromine" if place else "dictionary.acromine"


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
        if name == "dictionary":
            contents["layers"] = len(part)
        elif name == "weights":
            contents["has_weights"] = part is not None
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
    layers = contents.get("layers", contents.get("has_dictionary"))
    if "dictionary" in wanted and layers is not None:
        parts["dictionary"] = [load(_layer_file(place)) for place in range(layers)]
    if "weights" in wanted and "has_weights" in contents:
        parts["weights"] = load(_WEIGHTS) if contents["has_weights"] else None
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
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder())
        dictionary = Dictionary.open(shutil.copyfile(path, folder / path.name))
        weakref.finalize(dictionary, stack.pop_all().close)
    return dictionary
