"""Text as it really comes, through mining. The texts are model-written."""

import pytest

from spacy_acromine import mine


@pytest.mark.parametrize("method", ["default", "pm+sh", "pm", "cv+sh", "fq+sh", "sh"])
def test_every_mining_method_reads_the_view(method):
    wordings = [
        "We saw <i>SjÃ¶gren</i> syndrome [3] (<b>SS</b>).",
        'It causes Sj\\"{o}gren\nsyndrome~(SS).',
        "Less **Sj&ouml;gren&nbsp;syndrome** (Li, 2009) (SS).",
        "Mice lack Sjögren syn-\ndrome12,13 (SS).",
    ]
    (sense,) = mine(wordings * 3, method=method, jobs=1).lookup("SS")
    assert (sense.long_form, sense.count) == ("Sjögren syndrome", 12)
