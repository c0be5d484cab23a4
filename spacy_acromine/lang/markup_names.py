"""The names that HTML, JATS and LaTeX give to their markup, by what it does to the text."""

from .tables import word_set

HTML_BLOCKS = word_set(
    """
    html head body title main article section header footer nav aside div p br hr h1 h2 h3 h4 h5 h6
    ul ol li dl table thead tbody tfoot tr caption figure figcaption blockquote details summary
    form option meta link sec abstract abstracttext articletitle list list-item def-list def-item
    jats:p jats:title jats:sec
    """
)
HTML_CELLS = word_set("td th")
# The first cell of a row in a list of definitions.
HTML_TERMS = word_set("dt term")
# Any other name counts as a tag only where the text also closes it, unlike the `T` of `List<T>`.
HTML_INLINE = word_set("a b i u em strong span sub sup small font img input wbr abbr mark dd")
HTML_CODE = word_set("code pre script style kbd samp")

LATEX_CODE = word_set(
    """
    verbatim bverbatim alltt lstlisting minted equation align alignat flalign eqnarray gather
    multline displaymath tikzpicture
    """
)
# Nothing in them is printed.
LATEX_UNPRINTED = word_set("comment filecontents")
# Their argument is a line of its own.
LATEX_BLOCKS = word_set(
    "title author part chapter section subsection subsubsection paragraph subparagraph caption"
)
# Their arguments are not printed, and they stand between paragraphs.
LATEX_SETUP = word_set(
    """
    begin end documentclass usepackage newcommand renewcommand providecommand setlength bibliography
    bibliographystyle bibitem input include includegraphics
    """
)
LATEX_SILENT = word_set("label index vspace hspace color cline todo")
# Their argument is a key or an address, for which something else is printed.
LATEX_KEYS = word_set(
    """
    ref eqref autoref cref Cref pageref url path doi lstinline gls Gls glspl Glspl acrshort acrlong
    acrfull ac Ac acp acs acl acf
    """
)
LATEX_SECOND_ARGUMENT = word_set("href textcolor colorbox")
LATEX_SIGNS = {
    "{": "", "}": "", "&": "\t", "~": " ", "--": "-", "---": "—", "``": "“", "''": "”",
    "\\\\": "\n", "\\,": " ", "\\;": " ", "\\:": " ", "\\!": "", "\\-": "", "\\/": "", "\\@": "",
}  # fmt: skip
# What is not left to pylatexenc.
LATEX_SYMBOLS = (
    dict.fromkeys(
        word_set(
            """
            rm bf it em sc sf tt sl cal bfseries itshape scshape small footnotesize large Large left
            right noindent centering hline toprule midrule bottomrule xspace protect maketitle
            mathcal mathrm mathbf fi
            """
        ),
        "",
    )
    | dict.fromkeys(("par", "newline", "newpage"), "\n")
    | {
        "sim": "~", "ell": "l", "prime": "′", "epsilon": "ε", "phi": "φ", "textmu": "μ",
        "quad": " ", "LaTeX": "LaTeX", "TeX": "TeX",
    }
)  # fmt: skip
