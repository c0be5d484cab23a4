"""BioC gold files for tests."""


def passage(text, *pairs):
    """Annotations are numbered afresh in each passage, as some corpora do."""
    annotations = "".join(
        f'<annotation id="S{n}"><text>{short_form}</text></annotation>'
        f'<annotation id="L{n}"><text>{long_form}</text></annotation>\n'
        f'<relation id="R{n}"><node refid="L{n}" role="LongForm"/>'
        f'<node refid="S{n}" role="ShortForm"/></relation>'
        for n, (short_form, long_form) in enumerate(pairs)
    )
    return f"<passage><text>{text}</text>{annotations}</passage>"


def collection(*documents):
    body = "".join(
        f"<document><id>{number}</id>{content}</document>\n"
        for number, content in enumerate(documents, 1)
    )
    return f"<collection>\n{body}</collection>\n"
