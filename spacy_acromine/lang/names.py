"""Words that mark a person or a firm, whose initials and names papers put in brackets."""

import re

# `one reviewer (RW)`
PERSON = re.compile(
    r"""(?:author|reviewer|researcher|investigator|observer|assessor|rater|reader|examiner|coder
    |interviewer|experimenter|surgeon|us|\w+(?:ologist|iatrist|ician))s?""",
    re.VERBOSE,
)
# `goat IgG (Invitrogen)`, `FlowJo (Tree Star Inc.)`
FIRM = re.compile(
    r"""\b(?:Inc|Ltd|Corp|GmbH|LLC|Technologies|Scientific|Bio(?:sciences|systems|labs|tech)
    |Laboratories|Instruments|Abcam|Addgene|Agilent|Ambion|Amersham|ATCC|BD|Beckman|Bio-?Rad
    |BioLegend|Bruker|Clontech|Corning|Dako|DSHB|Eppendorf|FEI|Gibco|GraphPad|IDT|Illumina
    |Invitrogen|JEOL|Leica|LI-COR|Lonza|MathWorks|Merck|Millipore|NEB|Nikon|Olympus|PerkinElmer
    |Pierce|Promega|Qiagen|QIAGEN|Roche|Sigma|SIGMA|Stratagene|Ta[kK]a[rR]a|Thermo|Tocris|Zeiss)\b""",
    re.VERBOSE,
)
