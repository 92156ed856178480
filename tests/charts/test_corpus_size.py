import pandas as pd

from authorship.charts import corpus_size
from authorship.corpus import summary


def test_one_day_is_a_dated_bar():
    times = pd.to_datetime(["2024-03-04 09:00", "2024-03-04 17:30"], utc=True)
    figure = corpus_size.texts_over_time(summary.texts_over_time(pd.DataFrame({"time": times})))
    axis = figure.layout.xaxis
    assert pd.to_datetime(axis.tickvals).tolist() == [pd.Timestamp("2024-03-04")]
    assert axis.range[1] - axis.range[0] == pd.Timedelta(days=2)
