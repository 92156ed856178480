import pandas as pd
import pytest

import authorship
from authorship.attribution import evidence
from authorship.errors import SettingError
from tests.writers import with_habits


def test_either_name_of_a_joint_answer_gives_the_rival():
    known = pd.concat([with_habits(range(12), 80), with_habits([0], 80, seed=5).assign(author="twin")])
    model = authorship.train(known, "naive-bayes")
    theirs, anothers = (model.case(with_habits([writer], 10, seed=1)) for writer in (0, 1))
    for name in ("twin", "w0", "twin or w0"):
        assert evidence.contrast(anothers, name).rival == "twin or w0"
        with pytest.raises(SettingError, match="'twin or w0' is the best candidate"):
            evidence.contrast(theirs, name)
