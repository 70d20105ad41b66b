/* short b = (short)(a >> 3); uint c = mul_hi((uint)b, a); int d = (int)c / 7; ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {.operations = {[OPERATION_OPERATOR] = 14, [OPERATION_FUNCTION] = 6}};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_chain = {
    .name = "dense-chain",
    .summary = "Adds a long run of integer operators, conversions and built-ins",
    .weight = 25,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
