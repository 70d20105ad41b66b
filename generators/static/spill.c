/* int sum = 0;  =>  spill[global id] = 0;  with  global int spill[N];  at program scope. */
#include "generators/kit/geometry.h"
#include "generators/space/move.h"
#include "generators/static/static.h"

enum { MOST_BYTES = 64 };

static bool applies(const Edit *edit, const Node *site) {
    return space_is_movable(site) && type_size(site->var->type) <= MOST_BYTES && kit_site(edit, site);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t slots = 0;
    const Type *type = space_slot_type(site->var, &slots);
    Var *spill = static_declare(&kit, "spill", type_array(kit.arena, type, slots * kit_item_bound(&kit)), NULL, true);
    space_move_to_pool(edit, site, spill, kit_item_in_full(&kit));
    return true;
}

const Mutation mutation_static_spill = {
    .name = "static-spill",
    .summary = "Moves a private variable to the work-item's slice of a program-scope array",
    .weight = 10,
    .optional = OPTIONAL_PROGRAM_VARIABLES,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
