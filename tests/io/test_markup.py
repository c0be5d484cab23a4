"""What LaTeX and Markdown do not print is no part of the text."""

import pytest

from spacy_acromine import Resolver

SHOWN, HIDDEN = "The heart rate (HR) rose.", "mean arterial pressure (MAP)"


def defined(text):
    return {each.short_form: each.long_form for each in Resolver()(text) if each.is_definition}


@pytest.mark.parametrize(
    "body",
    [
        f"In 2019% {HIDDEN}\n{SHOWN}",
        f"A line.\\\\% {HIDDEN}\n{SHOWN}",
        f"% \\begin{{verbatim}} {HIDDEN}\n{SHOWN} \\begin{{verbatim}}x\\end{{verbatim}}",
        f"% \\iffalse\n{SHOWN}\n% \\fi",
        f"In 5\\% of \\verb|%| and \\href{{a%20b}}{{here}}. {SHOWN}",
        f"\\iffalse \\ifx a b \\fi {HIDDEN} \\else {SHOWN} \\fi",
        f"\\if0 {HIDDEN} \\fi\n{SHOWN}",
        f"\\newcommand{{\\cut}}[1]{{}}\n\\cut{{{HIDDEN}\n\\emph{{x}}}}\n{SHOWN}",
        f"\\todo{{{HIDDEN}}} {SHOWN}",
        f"\\begin{{verbatim}}\n\\end{{document}}\n\\end{{verbatim}}\n{SHOWN}",
        f"{SHOWN}\n\\endinput\n{HIDDEN}",
    ],
)
def test_latex_gives_only_what_it_prints(body):
    text = f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    assert defined(text) == {"HR": "heart rate"}


@pytest.mark.parametrize(
    "text",
    [
        f"% {HIDDEN}\n{SHOWN} See \\cite{{a}}.",
        f"\\begin{{equation}}x\\end{{equation}}\nIn 50 % of them. {SHOWN}",
        f"\\documentclass[12pt]{{minimal}}\n\\begin{{document}}$x$\n\\end{{document}} 5%. {SHOWN}",
        f"> - ~~~\n>   {HIDDEN}\n>   ~~~\n\n{SHOWN}",
        f"````md\n```\n{HIDDEN}\n```\n````\n{SHOWN}",
        f"```\nprint('```')\n{HIDDEN}\n```\n{SHOWN}",
    ],
)
def test_fragments_and_markdown_give_only_their_prose(text):
    assert defined(text) == {"HR": "heart rate"}


@pytest.mark.parametrize(
    "name",
    [
        r"Na\"{\i}ve",
        r"Na{\"\i}ve",
        r"N\c cois",
        r"N\k{a}dra",
        r"N\o rsk",
        r"N\r{a}\.za",
        r"N\ss{}e",
    ],
)
def test_accents_and_special_letters_leave_a_word_whole(name):
    long_form = f"{name} Bayes classifier"
    assert defined(f"We trained the {long_form} (NBC).") == {"NBC": long_form}
