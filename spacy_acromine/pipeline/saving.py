"""A component's resources as a folder or as bytes. Both hold the same content."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import srsly

from ..atomic import atomic_path, open_output
from ..dictionary.dictionary import Dictionary
from ..errors import AcromineError, file_error
from ..matching.weights import Weights, load_weights
from .resources import Resources

SAVED_VERSION = 1
LARGEST_IN_MEMORY = 128 << 20

_CONTENTS = "contents.json"
_DICTIONARY = "dictionary.acromine"
_WEIGHTS = "weights.json.gz"


def write_folder(resources: Resources, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if resources.dictionary is None:
        (folder / _DICTIONARY).unlink(missing_ok=True)
    else:
        resources.dictionary.save(folder / _DICTIONARY)
    if resources.weights is None:
        (folder / _WEIGHTS).unlink(missing_ok=True)
    else:
        with atomic_path(folder / _WEIGHTS) as temporary:
            temporary.write_bytes(resources.weights.to_bytes())
    with open_output(folder / _CONTENTS) as file:
        print(json.dumps(_contents(resources), indent=2), file=file)


def read_folder(folder: Path) -> Resources:
    """Load resources so that they no longer depend on the folder."""
    with _reading(folder):
        contents = json.loads((folder / _CONTENTS).read_bytes())
        _check_version(contents, folder)
        return _resources(
            contents,
            _detached_dictionary(folder / _DICTIONARY) if contents["has_dictionary"] else None,
            load_weights(folder / _WEIGHTS) if contents["has_weights"] else None,
        )


def write_bytes(resources: Resources) -> bytes:
    parts = {_DICTIONARY: resources.dictionary, _WEIGHTS: resources.weights}
    files = {name: part.to_bytes() for name, part in parts.items() if part is not None}
    return srsly.msgpack_dumps({_CONTENTS: json.dumps(_contents(resources)), **files})


def read_bytes(data: bytes) -> Resources:
    with _reading("component data"):
        files = srsly.msgpack_loads(data)
        contents = json.loads(files[_CONTENTS])
        _check_version(contents, "component data")
        return _resources(
            contents,
            Dictionary.from_bytes(files[_DICTIONARY]) if contents["has_dictionary"] else None,
            Weights.from_bytes(files[_WEIGHTS]) if contents["has_weights"] else None,
        )


def _contents(resources: Resources) -> dict[str, Any]:
    words = resources.function_words
    return {
        "version": SAVED_VERSION,
        "has_dictionary": resources.dictionary is not None,
        "has_weights": resources.weights is not None,
        "glossary": resources.glossary,
        "function_words": None if words is None else sorted(words),
    }


def _resources(
    contents: dict[str, Any], dictionary: Dictionary | None, weights: Weights | None
) -> Resources:
    words = contents["function_words"]
    function_words = None if words is None else frozenset(words)
    return Resources(dictionary, dict(contents["glossary"]), function_words, weights)


def _check_version(contents: dict[str, Any], place: Path | str) -> None:
    if contents["version"] > SAVED_VERSION:
        raise file_error(
            place,
            f"the component was saved in format version {contents['version']}, newer than this "
            f"spacy-acromine reads ({SAVED_VERSION}); upgrade spacy-acromine",
        )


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
