/* uint b = a << 5 | a >> 27; uint c = b + a < b ? 4294967294u : b + a; ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations = {[OPERATION_OPERATOR] = 6, [OPERATION_FUNCTION] = 2, [OPERATION_IDIOM] = 8}};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_idiom = {
    .name = "dense-idiom",
    .summary = "Adds a long run of the idioms that optimisers match, some slightly off",
    .weight = 25,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
