"""The solver's two inner loops, as vector instructions over a block of authors.

numba's own vectoriser keeps the sums in memory and does not prefetch, so these are spelled out for LLVM,
which maps them onto whatever vector width the processor has. They can be called only from kernels.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from authorship.prefetching import fetch_lines

LANES = 32
"""Authors in a block. The weights of one feature then fill two cache lines."""

LOOK_AHEAD = 128
"""How many features ahead weights are fetched, across the ends of texts."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)


def _over_features(body: Callable[..., None]) -> Any:
    """An intrinsic `(weights, columns, values, begin, end, vector)` that runs `body` on each feature."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        weights, columns, values, vector = (
            context.make_array(signature.args[at])(context, builder, arguments[at]).data
            for at in (0, 1, 2, 5)
        )
        weights, vector = (builder.bitcast(data, _VECTOR.as_pointer()) for data in (weights, vector))
        held = cgutils.alloca_once_value(builder, builder.load(vector, align=4))
        begin, end = arguments[3:5]
        last = builder.sub(
            context.make_array(signature.args[1])(context, builder, arguments[1]).nitems, end.type(1)
        )

        def weights_at(position: Any) -> Any:
            column = builder.load(builder.gep(columns, [position]))
            return builder.gep(weights, [builder.zext(column, begin.type)])

        with cgutils.for_range_slice(builder, begin, end, begin.type(1)) as (at, _):
            ahead = builder.add(at, begin.type(LOOK_AHEAD))
            ahead = builder.select(builder.icmp_signed("<", ahead, last), ahead, last)
            fetch_lines(builder, weights_at(ahead), LANES * 4)
            one = builder.insert_element(_VECTOR(None), builder.load(builder.gep(values, [at])), _INT32(0))
            value = builder.shuffle_vector(one, one, ir.VectorType(_INT32, LANES)(None))
            body(builder, value, weights_at(at), held)
        builder.store(builder.load(held), vector, align=4)
        return context.get_dummy_value()

    def declare(_: Any, weights: Any, columns: Any, values: Any, begin: Any, end: Any, vector: Any) -> Any:
        return types.void(weights, columns, values, types.int64, types.int64, vector), generate

    declare.__name__ = declare.__qualname__ = body.__name__
    return intrinsic(declare)


def _multiply_add(builder: Any, value: Any, source: Any, target: Any) -> None:
    product = builder.fmul(value, builder.load(source, align=4), flags=["contract"])
    builder.store(builder.fadd(builder.load(target, align=4), product, flags=["contract"]), target, align=4)


@_over_features
def add_scores(builder: Any, value: Any, weights: Any, vector: Any) -> None:
    """vector += value × weights[column], over one text's features."""
    _multiply_add(builder, value, weights, vector)


@_over_features
def add_steps(builder: Any, value: Any, weights: Any, vector: Any) -> None:
    """weights[column] += value × vector, over one text's features."""
    _multiply_add(builder, value, vector, weights)
