/* Adds convert_T, casts and as_T from one type to many, or from many to one. */
#include "generators/kit/statement.h"

static Scalar any_scalar(Kit *kit) {
    return rng_one_in(kit->rng, 3) ? kit_floating_scalar(kit) : kit_integer_scalar(kit->rng);
}

/* OpenCL C 1.2, 6.2.4.2: between types with different numbers of lanes, the result is up to the implementation. */
static Node *reinterpreted(Kit *kit, const Type *from) {
    const Type *to = kit_integer_like(from, rng_one_in(kit->rng, 2));
    return node_reinterpret(kit->arena, to, kit_input(kit, from, MAY_VARY, kit_exact_range(from)));
}

static Node *converted(Kit *kit, const Type *from, const Type *to) {
    /* OpenCL C 1.2, 6.2.3.3: without saturation, a float that is out of range has no defined result. */
    bool narrows_float = type_is_floating(from) && type_is_integer(to);
    bool saturate = type_is_integer(to) && !rng_one_in(kit->rng, 4);
    ValueRange range = narrows_float && !saturate ? RANGE_SMALL : RANGE_FULL;
    Node *value = rng_one_in(kit->rng, 10) ? kit_constant(kit, from, range) : kit_input(kit, from, MAY_VARY, range);
    if (range == RANGE_SMALL && !scalar_is_signed(to->scalar))
        value = node_builtin(kit->arena, BUILTIN_fabs, NODES(kit->arena, value));
    bool rounds = type_is_floating(from) || type_is_floating(to) || rng_one_in(kit->rng, 6);
    Rounding rounding = rounds ? (Rounding)rng_below(kit->rng, ROUND_DOWN + 1) : ROUND_DEFAULT;
    if (!saturate && rounding == ROUND_DEFAULT && to->lanes == 1) return node_cast(kit->arena, to, value);
    return node_convert(kit->arena, to, saturate, rounding, value);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    unsigned lanes = kit_lanes(kit.rng);
    const Type *fixed = type_vector(any_scalar(&kit), lanes);
    for (size_t count = 4 + rng_below(kit.rng, 5); count > 0; count--) {
        const Type *other = type_vector(any_scalar(&kit), lanes);
        size_t choice = rng_below(kit.rng, 10);
        kit_sink(&kit, choice == 0  ? reinterpreted(&kit, fixed)
                       : choice < 6 ? converted(&kit, fixed, other)
                                    : converted(&kit, other, fixed));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_type_convert = {
    .name = "type-convert",
    .summary = "Adds conversions of boundary values, with each rounding mode and with saturation",
    .weight = 14,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
