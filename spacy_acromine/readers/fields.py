"""Which columns of a table, or fields of a JSON object, hold the id and the text."""

from functools import lru_cache
from typing import NamedTuple

from ..file_names import column_name
from .delimited import is_web_of_science
from .document import ReadOptions

# In each list the first name that a record has wins.
_IDS = (
    "id", "doc_id", "docid", "document_id", "pmid", "pubmed_id", "medline_pmid", "pmcid",
    "paper_id", "paperid", "article_id", "record_id", "cord_uid", "uid", "_id", "ut",
    "ut_(unique_wos_id)", "eid", "pui", "key", "doi",
)  # fmt: skip
_TITLES = (
    "title", "article_title", "articletitle", "document_title", "primary_title", "paper_title",
    "item_title", "ti",
)  # fmt: skip
_ABSTRACTS = (
    "abstract", "abstract_note", "abstractnote", "abstract_text", "abstracttext",
    "paper_abstract", "paperabstract", "ab",
)  # fmt: skip
_BODIES = (
    "text", "full_text", "fulltext", "body", "body_text", "content", "contents",
    "passages", "paragraphs", "sentence",
)  # fmt: skip
# These may as well be remarks on a record, so they count only where nothing better stands.
_LAST_RESORTS = ("summary", "description")


class Fields(NamedTuple):
    """The columns to try for the id, and those to join for the text."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]


def text_columns(options: ReadOptions) -> list[str]:
    """Every name under which text may stand, the most usual first."""
    if options.text_fields:
        return [column_name(name) for name in options.text_fields]
    usual = ["text", "title", "abstract"]
    return list(dict.fromkeys([*usual, *_BODIES, *_TITLES, *_ABSTRACTS, *_LAST_RESORTS]))


def known_columns(options: ReadOptions) -> list[str]:
    """Every name under which text or an id may stand."""
    ids = [column_name(options.id_field)] if options.id_field else _IDS
    return [*text_columns(options), *ids]


@lru_cache(maxsize=256)
def choose_fields(
    columns: tuple[str, ...], id_field: str | None, text_fields: tuple[str, ...]
) -> Fields:
    """Choose among a record's columns. The user's choice stands as far as the record has it."""

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in map(column_name, names) if name in columns)

    if id_field:
        ids = present((id_field,))
    else:
        # Web of Science keeps its keywords under ID.
        ids = present(("ut", "pm", "di") if is_web_of_science(columns) else _IDS)
    if text_fields:
        return Fields(ids, present(text_fields))
    prose = present(_ABSTRACTS)[:1] + present(_BODIES)[:1]
    return Fields(ids, present(_TITLES)[:1] + (prose or present(_LAST_RESORTS)[:1]))
