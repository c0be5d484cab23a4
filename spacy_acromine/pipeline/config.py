"""A saved pipeline's `config.cfg`: keeping the user's paths out of it, and finding overrides."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import load_config, load_config_from_str

from ..dictionary.dictionary import BUILTIN
from ..errors import AcromineError

# Stands in the place of a path whose content the pipeline carries.
SAVED = "<saved>"

_FACTORIES = ("acromine", "acromine_terms")
_PATH_LISTS = ("dictionary", "corpus")
# For these a list is the content itself.
_PATHS = ("glossary", "function_words", "weights", "terms", "work_dir", "output")


def check_not_saved(settings: dict[str, Any]) -> None:
    """Explain the setting of a config that was parted from its pipeline's data."""
    for name, value in settings.items():
        if any(isinstance(each, str) and each.startswith(SAVED) for each in _listed(value)):
            raise AcromineError(
                f"`{name}` comes from a saved pipeline's config, which keeps no paths. "
                "Load that pipeline's data too, or name the file again."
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


def hide_paths_on_disk(folder: Path, exclude: Iterable[str]) -> None:
    """Mend the config that spaCy has just written, if a component is saved with its pipeline."""
    config_file = folder.parent / "config.cfg"
    if "vocab" in exclude and config_file.is_file() and (folder.parent / "meta.json").is_file():
        config = load_config(config_file)
        if _hide_paths(config):
            config.to_disk(config_file)


def hide_paths_in_bytes(nlp: Language | None, settings: dict[str, Any]) -> None:
    """Wrap `nlp.to_bytes` if these settings name a file: no component sees the config there."""
    if nlp is not None and any(_named_paths(settings)):
        vars(nlp)["to_bytes"] = partial(_to_bytes, nlp)


def _to_bytes(nlp: Language, **options: Any) -> bytes:
    parts = srsly.msgpack_loads(type(nlp).to_bytes(nlp, **options))
    if "config.cfg" in parts:
        config = load_config_from_str(parts["config.cfg"].decode())
        _hide_paths(config)
        parts["config.cfg"] = config.to_bytes()
    return srsly.msgpack_dumps(parts)


def _hide_paths(config: Any) -> bool:
    paths = {path for each in _own_sections(config.interpolate()) for path in _named_paths(each)}

    def hidden(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(hidden, value))
        return SAVED if isinstance(value, str) and value in paths else value

    for section in _own_sections(config):
        for name in section.keys() & {*_PATH_LISTS, *_PATHS}:
            section[name] = hidden(section[name])
    # A variable may hold a whole path or its start, as in "${paths.root}/ours.acromine".
    for variables in (config.get("paths", {}), config.get("vars", {})):
        for name, value in variables.items():
            is_start = isinstance(value, str) and any(Path(p).is_relative_to(value) for p in paths)
            variables[name] = SAVED if value and is_start else hidden(value)
    return bool(paths)


def _own_sections(config: Any) -> Iterator[dict[str, Any]]:
    for name, section in config.get("components", {}).items():
        if section.get("factory") in _FACTORIES:
            block = config.get("initialize", {}).get("components", {}).get(name, {})
            yield from (section, block, block.get("mining") or {})


def _named_paths(settings: dict[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        for each in _listed(value) if name in _PATH_LISTS else [value] if name in _PATHS else ():
            if isinstance(each, str) and each != BUILTIN and not each.startswith(SAVED):
                yield each


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
