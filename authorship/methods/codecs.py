"""The codecs of the parts that several methods and members hold."""

from authorship.methods.kernels.author_table import AuthorTable
from authorship.methods.kernels.solver import LinearWeights
from authorship.storage.codecs import ARRAY, Struct

AUTHOR_TABLE = Struct(AuthorTable, starts=ARRAY, entries=ARRAY)
LINEAR_WEIGHTS = Struct(LinearWeights, table=AUTHOR_TABLE, bias=ARRAY)
