/* kernel void k(constant T *p)  =>  kernel void k(global T *p),  and so every pointer derived from p */
#include "generators/space/move.h"

static bool applies(const Edit *edit, const Node *site) {
    return space_unwritten_buffer(edit, site) && site->type->space == SPACE_CONSTANT;
}

static bool apply(Edit *edit, Node *site) {
    site->var->type = type_pointer(edit->arena, site->type->target, SPACE_GLOBAL, site->type->qualifiers);
    space_carry(edit);
    return true;
}

const Mutation mutation_space_global = {
    .name = "space-global",
    .summary = "Makes a __constant argument __global",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
