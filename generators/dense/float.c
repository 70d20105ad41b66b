/* float c = fma(a, 2.5f, (float)b); int d = convert_int_sat(c); ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations = {[OPERATION_OPERATOR] = 6, [OPERATION_FUNCTION] = 2, [OPERATION_FLOAT] = 8}, .branches = 3};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_float = {
    .name = "dense-float",
    .summary = "Adds exact float operations, with conversions from and to integer arithmetic",
    .weight = 15,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
