"""The patterns that show a short form's letters in another role, made of a language's words.

A pattern for the words before ends in `\\Z`. In one for both sides, `…` stands for the letters.
"""

import re
from typing import NamedTuple

from .table import Table, pattern_of

# A person's initials: `ER`, `J-B`, `McA` and `A.D.`.
_PERSON = r"(?:[A-Z]{2,4}|[A-Z]{1,2}-[A-Z]{1,2}|[A-Z][a-z]{1,2}[A-Z]{1,2}|(?:[A-Z]\.-?){2,3})"


class FixedUse(NamedTuple):
    """A context that leaves a short form one meaning, and what that meaning's long forms hold."""

    context: re.Pattern[str]
    meaning: re.Pattern[str]


class RoleCues:
    """Where a table lacks an entry, the part of a pattern that needs it matches nothing."""

    def __init__(self, table: Table) -> None:
        def any_of(name: str) -> str:
            return pattern_of(table.roles.get(name, ""))

        def listed(name: str) -> frozenset[str]:
            return frozenset(table.roles.get(name, "").split())

        and_ = any_of("and")
        joint = rf"(?:, ?|,? {and_} )"
        graded = any_of("graded")
        self.before_label = re.compile(
            rf"\b(?i:{any_of('figures')}) ?(?:S?\d*[A-Za-z]?(?:{joint}|[-–]))*\Z"
        )
        self.after_label = re.compile(rf" {any_of('after_label')}\b(?!\.? S?\d)")
        self.before_numeral = re.compile(
            rf"\b(?:(?i:{graded})s?[ -]|I{{1,3}}(?:[-–/]|, | [^\W\d]{{1,3}} ))\Z"
        )
        self.before_letter = re.compile(
            rf"(?:[\w.'’/–-]|° ?|\b(?i:{graded}|{any_of('before_letter')}) )\Z"
        )
        self.after_letter = re.compile(
            rf"\s*[<=>≤≥]|\.\s?[a-z]|\.\w|['’]|[-–/]\w| {any_of('after_letter')}"
        )
        self.panel = re.compile(rf"(?:\(|\b[A-Za-z]{joint})…(?:\)|{joint}[A-Za-z]\b)")
        self.legend_key = re.compile(
            rf"(?i)\A{any_of('looks')} {any_of('symbols')}s?\Z| {any_of('alone')}\Z"
        )
        self.place_or_degree = re.compile(any_of("places_and_degrees"), re.IGNORECASE)
        self.issuers = listed("issuers")
        self.company = re.compile(rf" {any_of('companies')}\b")

        between = rf"(?:,? (?:{and_}|&) |, | )"
        run = rf"(?:{_PERSON}{between})*\Z"
        self.after_initials = re.compile(
            rf"(?P<reference>,? et al\b|{joint}[A-Z][a-z]+ [A-Z]{{1,3}}\b|\.? \((?:19|20)\d\d\))"
            r"|(?P<surname> [A-Z][a-z])"
            rf"|(?:{between}{_PERSON}){{0,12}}(?:(?P<authorship>,? {any_of('authorship')}\b)"
            rf"|(?P<verb> {any_of('credited')}\b)|(?P<close>\))|[.;:\n]|, [A-Z][a-z]|\Z)"
        )
        self.clause_of_initials = re.compile(
            rf"(?:\A|[.:;,] |[\n(]|\b{any_of('before_clause')} ){run}"
        )
        self.credited = re.compile(rf"(?:[.:;] |\n|\b{any_of('before_agent')} ){run}")
        self.people_in_bracket = re.compile(rf"\b{any_of('people')}s? \({run}")
        self.last_author = re.compile(rf"\b[A-Z][a-z]+ [A-Z]{{1,3}}{joint}[A-Z][a-z]+ \Z")
        self.before_name = re.compile(rf"\b{any_of('before_name')} \Z")
        self.credit_stems = listed("credit_stems")
        self.credits = re.compile(rf"(?i){any_of('credits')}\b")
        # Between such words stand most mentions, and no initials, company names or identifiers.
        openers = listed("before_clause") | listed("before_agent")
        not_after = "".join(rf"(?<!\b{word} )" for word in sorted(openers))
        self.plain_before = re.compile(rf"(?<=[a-z] ){not_after}|(?<=[-/])")
        self.plain_after = re.compile(
            rf"(?: (?!et al|{and_} [A-Z][a-z])|[-/]|, (?!et al|{and_} [A-Z]))[a-z]"
        )

        self.operators = listed("operators")
        self.query = re.compile(
            r"[\"”*$\]] …|… \(?[\"“]|\([\w -]+ … [\w -]+\)|\b(?:AND|NOT)\b|\bOR \S+ …|… \S+ OR\b"
            rf"|(?i:{any_of('queries')})"
        )
        self.noun = re.compile(rf"{any_of('before_noun')}…|… {any_of('after_noun')}\b")
        self.sections = listed("sections")
        self.short_heading_words = listed("short_heading_words")
        self.fixed_uses = {
            form: [
                FixedUse(re.compile(context), re.compile(f"(?i){means}")) for context, means in uses
            ]
            for forms, uses in table.fixed_uses.items()
            for form in forms.split()
        }
