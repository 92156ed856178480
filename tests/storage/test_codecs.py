import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from authorship.arrays import Floats
from authorship.storage.codecs import Fields, SchemaError, from_fields


@dataclass(frozen=True)
class Inner:
    name: str
    share: float | None = None


@dataclass(frozen=True)
class Outer:
    inner: Inner = Inner("usual")
    sizes: tuple[int, ...] = ()
    rule: dict[str, Any] | None = None
    means: Floats | None = None


def test_a_dataclass_comes_back_through_json():
    arrays, means = {}, np.ones(2)
    value = Outer(Inner("a", 0.5), (1, 2), {"precision": 0.9}, means)
    tree = json.loads(json.dumps(Fields(Outer).dump(value, arrays)))
    assert Fields(Outer).load(tree, arrays) == value
    assert list(arrays) == ["means"]


def test_a_field_that_was_not_stored_has_its_default():
    assert from_fields(Outer, {"sizes": [3]}) == Outer(sizes=(3,))


@pytest.mark.parametrize(
    "tree", [None, [], {"other": 1}, {"sizes": 3}, {"sizes": ["3"]}, {"inner": {}}, {"rule": []}]
)
def test_another_shape_is_refused(tree):
    with pytest.raises(SchemaError):
        from_fields(Outer, tree)
