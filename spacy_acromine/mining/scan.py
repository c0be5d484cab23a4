"""The scan step: a batch of texts to its sites and passages."""

from bisect import bisect_right
from pathlib import Path

from ..detect.evidence import Query
from ..detect.short_cuts import is_hopeless
from ..detect.site import Layout, Site
from ..detect.sites import find_paper_sites, find_sites
from ..dictionary.evidence import longest_evidence
from ..io.document import writable_text
from ..lang.language import Language, tree_path
from ..lang.words import PLAIN_WORD, split_at_words
from ..text.form import form_of
from ..text.text import Text
from .passages import checksum_of, write_passages
from .settings import Settings
from .site_files import SiteRow, write_sites


def scan_batch(texts: list[str], folder: Path, settings: Settings) -> None:
    is_paper = settings.method != "default"
    rows: list[SiteRow] = []
    documents, checksums, earlier = [], [], 0
    for document, source in enumerate(texts):
        text = Text(writable_text(source), settings.language)
        checksum, passages = checksum_of(text), text.passages
        ends = [passage.end for passage in passages]
        for site in find_paper_sites(text) if is_paper else mined_sites(text):
            key = form_of(site.short_form).key
            if not key or settings.only_key not in (None, key):
                continue
            if is_paper:
                path = tree_path(PLAIN_WORD.findall(site.context), settings.language)
            else:
                path = evidence_path(site, settings.language)
            rows.append(
                SiteRow(
                    key,
                    site.short_form,
                    site.start,
                    site.context,
                    site.layout,
                    site.repeats,
                    site.touching,
                    site.borrowed,
                    path,
                    document,
                    checksum,
                    earlier + bisect_right(ends, site.start),
                )
            )
        documents.append(passages)
        checksums.append(checksum)
        earlier += len(passages)
    write_sites(folder, rows)
    if settings.only_key is None:
        write_passages(folder, documents, checksums)


def mined_sites(text: Text) -> list[Site]:
    """Give the default method's sites. In the usual layout, counts may yet vouch for any pair."""
    return [
        site
        for site in find_sites(text)
        if site.layout is Layout.BEFORE or not is_hopeless(Query(site), text.language)
    ]


def evidence_path(site: Site, language: Language) -> str:
    """Give the path that a site adds to its short form's tree."""
    if site.layout is Layout.BURIED or site.touching == 2 or site.borrowed:
        # `mortality (HR 0.7)` and `25(OH)D` recur without defining anything,
        # and borrowed words do not stand before the short form.
        return ""
    # The longest candidates that are kept need their children, for their scores.
    reach = longest_evidence(form_of(site.short_form).key) + 2
    return tree_path(split_at_words(site.context)[1::2][-reach:], language)
