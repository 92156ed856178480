import numpy as np

from authorship.attribution import evidence
from authorship.charts import highlight
from authorship.charts.typed_shading import shaded_in_place


def test_the_typed_text_is_kept_and_its_words_get_the_shades_of_the_mended_one(sample_model):
    texts = ["  Oh dear... tea &amp; toast 👩‍👩‍👧\nLove Nanna x", "🙂", "Ever so windy dear"]
    typed = "\n\n".join(texts)
    spans = [(typed.index(text), typed.index(text) + len(text)) for text in texts]
    case = sample_model.case(texts)
    contrast = evidence.contrast(case)
    assert case.questioned.texts[0] != texts[0]
    runs = shaded_in_place(typed, spans, case, contrast).runs
    assert "".join(run.text for run in runs) == typed
    assert [run.number for run in runs if run.number] == [1, 2, 3]

    mended = f"{case.questioned.texts[0]} {case.questioned.texts[2]}"
    weights = np.concatenate([contrast.characters[0], [0], contrast.characters[2]])
    deepest = [
        (text.strip(), level) for text, level in highlight.shaded_runs(mended, weights) if abs(level) == 4
    ]
    assert deepest
    for text, level in deepest:
        assert (text, highlight.shade_style(level)) in [(run.text.strip(), run.style) for run in runs]
