/* int c = a; if (a < b) { int d = a * 3; c = d; } else { ... } int e = c >> 2; ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations = {[OPERATION_OPERATOR] = 12, [OPERATION_FUNCTION] = 4, [OPERATION_IDIOM] = 1}, .branches = 16};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_branch = {
    .name = "dense-branch",
    .summary = "Adds integer arithmetic whose values pass through nested branches",
    .weight = 25,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
