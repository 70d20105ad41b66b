/* a[i]  =>  ((T *)a)[i],  or  to_global((T *)a)[i],  or  ((global T *)(T *)a)[i];  at times by way of a helper, which
 * keeps the compiler from seeing where the pointer came from. */
#include "generators/generic/generic.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_INDEX || !site->function || site->left->used_as->kind != TYPE_POINTER) return false;
    Space space = site->left->used_as->space;
    return space != SPACE_CONSTANT && space != SPACE_GENERIC && site_is_access(site) &&
           site->parent->kind != NODE_ADDRESS;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    const Type *named = site->left->used_as;
    Node *pointer = node_cast(arena, generic_type(arena, named), node_clone(arena, site->left));
    if (rng_one_in(edit->rng, 2)) pointer = generic_hide(edit, pointer);
    size_t choice = rng_below(edit->rng, 4);
    if (choice == 0) pointer = node_cast(arena, named, pointer);
    if (choice == 1) pointer = generic_to(arena, named->space, pointer);
    node_replace(site->left, pointer);
    return true;
}

const Mutation mutation_generic_access = {
    .name = "generic-access",
    .summary = "Reaches memory through a generic pointer",
    .weight = 15,
    .optional = OPTIONAL_GENERIC,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
