/* kernel void k(global T *p)  =>  kernel void k(constant T *p),  and so every pointer derived from p */
#include "generators/space/move.h"

enum { MOST_CONSTANT_BYTES = 16 << 10 };

static bool applies(const Edit *edit, const Node *site) {
    const Buffer *buffer = space_unwritten_buffer(edit, site);
    return buffer && site->type->space == SPACE_GLOBAL && buffer_size(buffer) <= MOST_CONSTANT_BYTES;
}

static bool apply(Edit *edit, Node *site) {
    site->var->type = type_pointer(edit->arena, site->type->target, SPACE_CONSTANT, site->type->qualifiers);
    space_carry(edit);
    return true;
}

const Mutation mutation_space_constant = {
    .name = "space-constant",
    .summary = "Makes a __global argument that is only read __constant",
    .weight = 8,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
