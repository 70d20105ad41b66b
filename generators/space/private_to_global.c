/* int sum = 0;  =>  spill[global id] = 0;  The variable's last value thereby becomes an output. */
#include "generators/kit/geometry.h"
#include "generators/space/move.h"

enum { MOST_BYTES = 256 };

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    size_t slots = 0;
    return space_is_movable(site) && type_size(site->var->type) <= MOST_BYTES &&
           type_is_numeric(space_slot_type(site->var, &slots));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t slots = 0;
    const Type *type = space_slot_type(site->var, &slots);
    Node *item = kit_item_in_full(&kit);
    KitBuffer spill = kit_buffer(&kit, "spill", type, slots * kit_item_bound(&kit), SPACE_GLOBAL, 0);
    kit_close(&kit);
    space_move_to_pool(edit, site, spill.pointer, item);
    return true;
}

const Mutation mutation_space_private_to_global = {
    .name = "space-private-to-global",
    .summary = "Moves a private array or variable to the work-item's slice of a new buffer",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
