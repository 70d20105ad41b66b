/* e  =>  ((T4)(a, e, b, c)).wzyx.z */
#include "generators/kit/expression.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = site->type;
    unsigned lanes = kit_vector_lanes(kit.rng);
    size_t place = rng_below(kit.rng, lanes);
    NodeList items = {0};
    for (size_t i = 0; i < lanes; i++) {
        Node *other = i < 2 ? kit_operand(&kit, type, MAY_VARY) : kit_constant(&kit, type, RANGE_SMALL);
        list_push(arena, &items, i == place ? site : other);
    }
    Node *shuffled = kit_swizzle(&kit, node_vector(arena, type_vector(type->scalar, lanes), items), lanes);
    unsigned found = 0;
    while (shuffled->lane[found] != place) found++;
    node_replace(site, node_lane(arena, shuffled, found));
    return kit_close(&kit);
}

const Mutation mutation_type_lane = {
    .name = "type-lane",
    .summary = "Passes a value through a lane of a vector",
    .weight = 5,
    .keeps_result = true,
    .applies = kit_value_site,
    .apply = apply,
};
