/* Adds a struct that is initialised, changed directly or through a pointer, perhaps copied, and stored member by
 * member. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = kit_record_type(&kit, rng_one_in(kit.rng, 2));
    Node *object = kit_object(&kit, "s", type), *view = object;
    if (rng_one_in(kit.rng, 3)) {
        Node *address = node_address(arena, node_clone(arena, object));
        if (rng_one_in(kit.rng, 2)) {
            Node *other = node_address(arena, kit_object(&kit, "other", type));
            address = node_conditional(arena, kit_condition(&kit, TRUTH_DIVERGENT), address, other);
        }
        view = node_deref(arena, node_var(arena, kit_let(&kit, "p", address, MAY_VARY)));
    }
    if (!rng_one_in(kit.rng, 4)) kit_update(&kit, view);
    kit_filler(&kit);
    if (rng_one_in(kit.rng, 3)) {
        Node *copy = node_var(arena, kit_let(&kit, "copy", node_clone(arena, view), MAY_VARY));
        kit_update(&kit, copy);
        Node *back = node_assign(arena, OP_NONE, node_clone(arena, object), copy);
        kit_emit(&kit, node_if(arena, kit_condition(&kit, TRUTH_DIVERGENT), back, NULL));
    }
    kit_sink(&kit, kit_leaf(&kit, view));
    kit_sink(&kit, object);
    return kit_close_beside(&kit);
}

const Mutation mutation_data_record = {
    .name = "data-record",
    .summary = "Adds a private struct with an initialiser, pointers, copies and updates",
    .weight = 25,
    .applies = kit_site,
    .apply = apply,
};
