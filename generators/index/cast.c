/* a[i]  =>  a[(uchar)i],  or with values near the type's end  a[(uchar)(i + 240) - 240] */
#include "generators/index/subscript.h"

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    int64_t low = 0, high = 0;
    site_range(edit, site, &low, &high);
    Scalar scalar = subscript_other_type(edit->rng, site->type, low, high)->scalar;
    const Type *type = type_scalar(scalar);
    if (scalar_size(scalar) > 2 || !rng_one_in(edit->rng, 2)) {
        node_replace(site, node_cast(arena, type, site));
        return true;
    }
    /* Extending with the wrong sign shows only where the top bit is set. */
    int64_t shift = scalar_is_signed(scalar) ? (int64_t)scalar_min(scalar) : (int64_t)scalar_max(scalar) - high;
    Node *shifted = site_plus(arena, node_coerce(arena, type_int, node_clone(arena, site)), shift);
    node_replace(site, site_plus(arena, node_cast(arena, type, shifted), -shift));
    return true;
}

const Mutation mutation_index_cast = {
    .name = "index-cast",
    .summary = "Casts an index to a narrower, wider or signed type that holds its values",
    .weight = 6,
    .keeps_result = true,
    .applies = subscript_is_small,
    .apply = apply,
};
