/* x = e  =>  x = e op new */
#include "generators/kit/expression.h"

static bool applies(const Edit *edit, const Node *site) {
    return site->kind == NODE_ASSIGN && type_is_numeric(site->type) && site->type->scalar != SCALAR_BOOL &&
           type_is_numeric(site->right->type) && kit_site(edit, site);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Op ops[] = {OP_ADD, OP_SUB, OP_MUL, OP_XOR};
    const Type *type = site->type;
    Op op = ops[rng_below(kit.rng, type_is_floating(type) ? 3 : 4)];
    Node *added = kit_expression(&kit, type, MAY_VARY, 2);
    site->right = kit_operate(&kit, op, kit_reshape(&kit, type, site->right), added);
    return kit_close(&kit);
}

const Mutation mutation_arith_mix = {
    .name = "arith-mix",
    .summary = "Mixes a new expression into a value that is stored",
    .weight = 8,
    .applies = applies,
    .apply = apply,
};
