/* half c = fma(a, 2.5h, (half)b); int d = convert_int_sat(c); ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations = {[OPERATION_OPERATOR] = 4, [OPERATION_FUNCTION] = 1, [OPERATION_FLOAT] = 8},
        .branches = 3,
        .halves = true};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_half_dense = {
    .name = "half-dense",
    .summary = "Adds exact operations on halves, with conversions from and to integer arithmetic",
    .weight = 10,
    .optional = OPTIONAL_HALF,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
