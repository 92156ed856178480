"""Asking the processor for memory before it is needed. Large tables are read at random, and numba cannot."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LINE = 64
_INT32 = ir.IntType(32)


def fetch_lines(builder: Any, address: Any, size: int) -> None:
    """Emit the instructions that fetch `size` bytes from `address`."""
    pointer = builder.bitcast(address, cgutils.voidptr_t)
    shape = ir.FunctionType(ir.VoidType(), [pointer.type, _INT32, _INT32, _INT32])
    fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    for line in range(0, size, _LINE):
        builder.call(fetch, [builder.gep(pointer, [_INT32(line)]), _INT32(0), _INT32(3), _INT32(1)])


def _declare(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        fetch_lines(builder, builder.gep(data, [arguments[1]]), 2 * _LINE)
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


prefetch = intrinsic(_declare)
"""`prefetch(array, index)`, from a kernel. An index out of range does no harm."""
