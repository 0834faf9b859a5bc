"""The inner step of growing a tree: tallying rows on one side of each feature's cut.

numba's own loop takes three times as long over so few features, so this one is spelled out in
vector instructions.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

LANES = 16
"""Features at a time. Every array of features is padded to a multiple of it."""


@intrinsic
def tally(
    typing: Any, table: Any, places: Any, targets: Any, cuts: Any, first: Any, tallies: Any
) -> Any:
    """For the LANES features from `first`, adds the rows at or below the cut to `tallies`.

    `table` is C-contiguous float32, and `places` says where in it each row starts. `targets` are
    those rows' own. `tallies` is a pair of arrays: the sums of the targets, and the counts.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        values, starts, own_targets, cut_values, at, totals = arguments
        vector = ir.VectorType(ir.FloatType(), LANES)

        def lanes(kind: Any, array: Any, place: Any) -> Any:
            start = builder.gep(context.make_array(kind)(context, builder, array).data, [place])
            return builder.bitcast(start, vector.as_pointer())

        def spread(value: Any) -> Any:
            one = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))

        def added(terms: list[Any]) -> Any:
            half = len(terms) // 2
            return builder.fadd(added(terms[:half]), added(terms[half:])) if half else terms[0]

        cut, sums, counts = builder.load(lanes(cuts, cut_values, at), align=4), [], []
        for row in range(len(places)):
            place = builder.add(builder.extract_value(starts, row), at)
            own = builder.load(lanes(table, values, place), align=4)
            is_below = builder.fcmp_ordered("<=", own, cut)
            target = spread(builder.extract_value(own_targets, row))
            sums.append(builder.select(is_below, target, vector(None)))
            counts.append(builder.select(is_below, vector([1.0] * LANES), vector(None)))
        for side, terms in enumerate((sums, counts)):
            total = lanes(tallies[side], builder.extract_value(totals, side), at)
            builder.store(builder.fadd(builder.load(total, align=4), added(terms)), total, align=4)

    return types.void(table, places, targets, cuts, types.int64, tallies), generate
