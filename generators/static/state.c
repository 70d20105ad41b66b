/* Adds an array in global memory with an element for each work-item, which reads and changes its own. At times the
 * elements are reached through pointers that are such variables too, and are given addresses by their initialisers. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"
#include "generators/static/static.h"

enum { MOST_BYTES = 16 << 10, MOST_LISTED = 3 };

/* The first elements; the others start as zeros. */
static Node *first_elements(Kit *kit, const Type *element, size_t length) {
    if (rng_one_in(kit->rng, 4)) return NULL;
    size_t listed = 1 + rng_below(kit->rng, length < MOST_LISTED ? length : MOST_LISTED);
    return kit_initialiser(kit, type_array(kit->arena, element, listed), true);
}

/* global T *global start = state + skipped;  or an array of two such. */
static Node *pointer_into(Kit *kit, Var *state, int skipped) {
    Arena *arena = kit->arena;
    Node *address = node_address(arena, node_index(arena, node_var(arena, state), node_int(arena, skipped)));
    const Type *type =
        type_pointer(arena, state->type->target, rng_one_in(kit->rng, 6) ? SPACE_GENERIC : SPACE_GLOBAL, 0);
    if (rng_one_in(kit->rng, 2)) return node_var(arena, static_declare(kit, "start", type, address, true));
    Node *both = node_init_list(arena, NODES(arena, node_zero(arena, type), address));
    Var *starts = static_declare(kit, "starts", type_array(arena, type, 2), both, true);
    return node_index(arena, node_var(arena, starts), node_int(arena, 1));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *element = rng_one_in(kit.rng, 3) ? kit_record_type(&kit, false) : kit_type(&kit);
    bool is_indirect = rng_one_in(kit.rng, 3);
    int skipped = is_indirect ? (int)rng_below(kit.rng, MOST_LISTED) : 0;
    size_t length = kit_item_bound(&kit) + (size_t)skipped;
    if (length * type_size(element) > MOST_BYTES) element = type_uint;
    Node *init = first_elements(&kit, element, length);
    Var *state =
        static_declare(&kit, "state", type_array(arena, element, length), init, is_indirect || rng_one_in(kit.rng, 2));
    Node *base = is_indirect ? pointer_into(&kit, state, skipped) : node_var(arena, state);
    Node *own = node_index(arena, base, kit_item(&kit));

    kit_sink(&kit, kit_leaf(&kit, own));
    kit_update(&kit, own);
    kit_filler(&kit);
    kit_sink(&kit, own);
    kit_close_beside(&kit);
    static_launch_again(&kit);
    return true;
}

const Mutation mutation_static_state = {
    .name = "static-state",
    .summary = "Adds program-scope or static variables that keep their values between launches",
    .weight = 25,
    .optional = OPTIONAL_PROGRAM_VARIABLES,
    .applies = kit_site,
    .apply = apply,
};
