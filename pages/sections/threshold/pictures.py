"""The two pictures on which the threshold is set: the precision-recall curve, and the held-out chances."""

import io
import zipfile
from pathlib import Path

import pandas as pd

from authorship.attribution.replay import chance_histogram, near_threshold
from authorship.charts import threshold_pictures
from authorship.charts.threshold_pictures import Picture
from authorship.decision.threshold import Rule, curve
from pages.shared import components, current, results, rule
from pages.shared.caching import cached

_SCRIPT = Path(__file__).with_suffix(".js")


def receive(id: str) -> None:
    """Keep the threshold that has been set on them."""
    components.receive(_key(id), lambda to: rule.set_threshold(id, to["size"], float(to["threshold"])))


def show(id: str, size: int, chosen: Rule) -> None:
    pictures = {name: picture._asdict() for name, picture in _pictures(id, size, chosen).items()}
    threshold = current.model(id).operating_point(chosen, size).threshold
    components.draw(_SCRIPT, _key(id), pictures=pictures, size=size, threshold=threshold)


def with_tables(id: str, size: int, chosen: Rule) -> bytes:
    """A zip of both pictures, the tables behind them, and the cases near the line."""
    model, content = current.model(id), io.BytesIO()
    tables = {
        "curve": _curve(id, chosen.strangers, size),
        "chances": chance_histogram(model, chosen, size),
        "near-the-line": near_threshold(model, chosen, size),
    }
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in tables.items():
            archive.writestr(f"{name}.csv", results.csv_of(table))
        for name, picture in _pictures(id, size, chosen).items():
            archive.writestr(f"{name}.svg", picture.svg)
    return content.getvalue()


def _key(id: str) -> str:
    return f"pictures-{id}"


def _pictures(id: str, size: int, chosen: Rule) -> dict[str, Picture]:
    model = current.model(id)
    point = model.operating_point(chosen, size)
    return {
        "curve": threshold_pictures.trade_off(_curve(id, chosen.strangers, size), point),
        "chances": threshold_pictures.chances(chance_histogram(model, chosen, size), point.threshold),
    }


@cached("Drawing the curve", keep=8)
def _curve(id: str, strangers: float, size: int) -> pd.DataFrame:
    return curve(current.model(id).predictions(Rule(strangers), size), strangers)
