/* int x = e;  =>  ushort x = e;  Every use then goes through other conversions. */
#include "generators/kit/constant.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site->kind == NODE_DECLARE && site->function && site->var->type->kind == TYPE_SCALAR &&
           site->var->space == SPACE_PRIVATE && !site->var->address_taken && site->var->uses;
}

static bool apply(Edit *edit, Node *site) {
    Var *var = site->var;
    Scalar scalar = kit_integer_scalar(edit->rng);
    if (type_is_floating(var->type) && rng_one_in(edit->rng, 3))
        scalar = var->type->scalar == SCALAR_FLOAT ? SCALAR_DOUBLE : SCALAR_FLOAT;
    else if (rng_one_in(edit->rng, 16))
        scalar = SCALAR_BOOL;
    if (scalar == var->type->scalar) return false;
    var->type = type_scalar(scalar);
    return true;
}

const Mutation mutation_type_scalar = {
    .name = "type-scalar",
    .summary = "Gives a variable another scalar type",
    .weight = 8,
    .applies = applies,
    .apply = apply,
};
