/* short4 c = add_sat(a, b.s3102); int4 d = convert_int4(c) << (int4)(9); ... */
#include "generators/dense/dataflow.h"

static bool apply(Edit *edit, Node *site) {
    static const DenseStyle style = {
        .operations =
            {[OPERATION_OPERATOR] = 10, [OPERATION_FUNCTION] = 5, [OPERATION_IDIOM] = 2, [OPERATION_VECTOR] = 3},
        .branches = 3};
    return dense_insert(edit, site, &style);
}

const Mutation mutation_dense_vector = {
    .name = "dense-vector",
    .summary = "Adds a long run of arithmetic on integer vectors, with swizzles and shuffles",
    .weight = 15,
    .keeps_result = true,
    .stands_alone = true,
    .applies = dense_site,
    .apply = apply,
};
