/* int c = a, i = 0; for (; i < (b & 7); i = i + 1) { int d = c ^ i; if (d < b) break; c = d; } int e = c - i; ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations = {[OPERATION_OPERATOR] = 12, [OPERATION_FUNCTION] = 4, [OPERATION_IDIOM] = 1},
        .branches = 5,
        .loops = 9};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_loop = {
    .name = "dense-loop",
    .summary = "Adds integer arithmetic whose values go around counted loops and leave them",
    .weight = 25,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
