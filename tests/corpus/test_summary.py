import pandas as pd
import pytest

from authorship.corpus import summary
from authorship.corpus.cleaning import clean


def test_the_totals_add_up(sample_corpus):
    totals = summary.totals(clean(sample_corpus))
    assert len(totals) > 1
    assert totals["rows"].sum() == sample_corpus.rows_in


@pytest.mark.parametrize(
    ("last", "period"),
    [("2020-02-01", "day"), ("2021-01-01", "week"), ("2025-01-01", "month"), ("2060-01-01", "year")],
)
def test_the_period_fits_the_span(last, period):
    times = pd.to_datetime(["2020-01-01", "2020-01-01", None, last], utc=True)
    table = summary.texts_over_time(pd.DataFrame({"time": times}))
    assert table.columns[0] == period
    assert table["texts"].tolist() == [2, 1]
