"""Texts and shorthands that the component's tests share."""

import spacy

TEXT = "We used magnetic resonance imaging (MRI) twice. The second MRI scan was clear."
PAIRS = [("MRI", "magnetic resonance imaging")] * 2
# Only the `own_dictionary` fixture resolves this.
OWN_TEXT = "They took zorbamide (Q7) at night."
OWN_PAIRS = [("Q7", "zorbamide")]


def pipeline(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("acromine", config=config)
    return nlp


def pairs(doc):
    return [(mention.short_form, mention.long_form) for mention in doc._.acronyms]


def span_pairs(doc):
    return [(span.text, span._.long_form.text) for span in doc._.abbreviations]
