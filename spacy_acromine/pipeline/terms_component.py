"""The `acromine_terms` component, with its saving."""

import json
import weakref
from collections.abc import Callable, Iterable
from math import isnan
from numbers import Real
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from ..errors import AcromineError, file_error
from ..io.atomic import atomic_path
from ..terms.lists import Occurrence, Term, TermFinder, read_term_scores
from . import config

LABEL = "TERM"
FORMAT_VERSION = 1
_FILE_NAME = "terms.json"
# Threads that meet a component's first text together read its list once.
_LOADING = Lock()

# None where a pipeline is saved without a list.
TermScores = list[tuple[str, float]] | None


class TermMarker:
    """Marks a list's terms in a span group. Saved data outranks `initialize`, then the setting."""

    def __init__(
        self,
        nlp: Language,
        name: str = "acromine_terms",
        *,
        terms: str | None = None,
        spans_key: str = "terms",
        min_score: float | None = None,
        overlaps: bool = False,
    ) -> None:
        if min_score is not None and (not isinstance(min_score, Real) or isnan(min_score)):
            raise AcromineError(f"`min_score` must be a number, not {min_score!r}.")
        self.name = name
        self.spans_key = spans_key
        self._lang = nlp.lang or "xx"
        self._nlp: Callable[[], Language | None] | None = weakref.ref(nlp)
        self._path = terms
        config.hide_paths_in_bytes(nlp, {"terms": terms})
        self._min_score = min_score
        self._overlaps = overlaps
        self._scores: TermScores = None
        self._is_saved = False
        self._finder: TermFinder | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_nlp": None}

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.find(doc))
        return doc

    def find(self, doc: Doc) -> list[Occurrence]:
        """Give the terms in the document, without changing it."""
        finder = self._finder or self._make_finder()
        return finder(doc.text, overlaps=self._overlaps)

    def set_annotations(self, doc: Doc, occurrences: list[Occurrence]) -> None:
        """Write the span group. As with spaCy's span categorizer, the scores are in its `attrs`."""
        group = SpanGroup(doc, name=self.spans_key, attrs={"scores": [], "terms": []})
        for start, end, term, score in occurrences:
            span = doc.char_span(start, end, LABEL, alignment_mode="expand")
            if span is not None:
                group.append(span)
                group.attrs["scores"].append(score)
                group.attrs["terms"].append(term)
        doc.spans[self.spans_key] = group

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        terms: Any = None,
    ) -> None:
        """Take a term list: the path of a file from `terms`, or the result of `rank_terms`."""
        config.hide_paths_in_bytes(nlp, {"terms": terms})
        if terms is not None and not self._is_saved:
            self._set_terms(_load(terms), is_saved=False)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Save the list, unless `exclude` names "terms"."""
        return _pack(None if "terms" in exclude else self._term_scores())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self if "terms" in exclude else self._restore(data, self.name)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes(exclude=exclude)
        Path(path).mkdir(parents=True, exist_ok=True)
        with atomic_path(Path(path, _FILE_NAME)) as temporary:
            temporary.write_bytes(data)
        config.hide_paths_on_disk(Path(path), exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load the saved list. If it is excluded or overridden, the setting holds."""
        # spaCy excludes "vocab" when this is a step in loading a whole pipeline.
        nlp = self._nlp() if self._nlp and "vocab" in exclude else None
        if "terms" in exclude or "terms" in config.overridden_settings(nlp, self.name, Path(path)):
            return self
        file = Path(path, _FILE_NAME)
        try:
            data = file.read_bytes()
        except OSError as error:
            raise file_error(file, f"cannot be read: {error.strerror}.") from None
        return self._restore(data, str(file))

    def _make_finder(self) -> TermFinder:
        with _LOADING:
            if self._finder is None:
                scores = self._term_scores()
                if scores is None:
                    raise AcromineError(
                        f"{self.name} has no term list. Write one with `spacy-acromine terms`, "
                        "and name it in the `terms` setting or give it to `initialize`."
                    )
                lowest = self._min_score
                kept = [each for each in scores if lowest is None or each[1] >= lowest]
                self._finder = TermFinder(kept, self._lang)
            return self._finder

    def _restore(self, data: bytes, name: str) -> Self:
        scores = _unpack(data, name)
        self._set_terms(scores, is_saved=scores is not None)
        return self

    def _set_terms(self, scores: TermScores, *, is_saved: bool) -> None:
        self._scores = scores
        self._is_saved = is_saved
        self._finder = None

    def _term_scores(self) -> TermScores:
        # Read at first use: a saved pipeline's config names no file.
        if self._scores is None and self._path is not None:
            self._scores = _load(self._path)
        return self._scores


def _load(terms: Any) -> list[tuple[str, float]]:
    if isinstance(terms, str | PathLike):
        config.check_not_saved({"terms": terms})
        return read_term_scores(Path(terms))
    listed = list(terms) if isinstance(terms, Iterable) else [terms]
    for term in listed:
        if not isinstance(term, Term):
            raise AcromineError(
                f"`terms` must be a path or the result of `rank_terms`, but it holds {term!r}."
            )
    return [(term.term, term.score) for term in listed]


def _pack(scores: TermScores) -> bytes:
    return json.dumps({"format_version": FORMAT_VERSION, "terms": scores}).encode()


def _unpack(data: bytes, name: str) -> TermScores:
    try:
        content = json.loads(data)
        version = content["format_version"]
        if version == FORMAT_VERSION:
            rows = content["terms"]
            return None if rows is None else [(str(term), float(score)) for term, score in rows]
    except (ValueError, LookupError, TypeError):
        raise file_error(name, "the saved term list is damaged. Save the pipeline again.") from None
    raise file_error(name, f"the term list has format version {version}; upgrade spacy-acromine.")
