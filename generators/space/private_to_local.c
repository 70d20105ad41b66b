/* uint bins[16];  =>  local uint pool[16 * group size];  local uint *bins = pool + local id * 16; */
#include "generators/kit/geometry.h"
#include "generators/space/move.h"

enum { MOST_BYTES = 256 };

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return space_is_movable(site) && type_size(site->var->type) <= MOST_BYTES;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t slots = 0;
    const Type *type = space_slot_type(site->var, &slots);
    Node *member = kit_member(&kit);
    Var *pool = kit_local_memory(&kit, "pool", type, slots * kit_member_bound(&kit));
    kit_close(&kit);
    space_move_to_pool(edit, site, pool, member);
    return true;
}

const Mutation mutation_space_private_to_local = {
    .name = "space-private-to-local",
    .summary = "Moves a private array or variable to the work-item's slice of __local memory",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
