"""The saved form of a term list: JSON with a format version."""

import json

from ..errors import file_error

FORMAT_VERSION = 1

# None where a pipeline is saved before it has been given a list.
TermScores = list[tuple[str, float]] | None


def pack_terms(scores: TermScores) -> bytes:
    return json.dumps({"format_version": FORMAT_VERSION, "terms": scores}).encode()


def unpack_terms(data: bytes, name: str) -> TermScores:
    try:
        content = json.loads(data)
        version = content["format_version"]
        if version == FORMAT_VERSION:
            rows = content["terms"]
            return None if rows is None else [(str(term), float(score)) for term, score in rows]
    except (ValueError, LookupError, TypeError):
        raise file_error(name, "the saved term list is damaged. Save the pipeline again.") from None
    raise file_error(name, f"the term list has format version {version}; upgrade spacy-acromine.")
