/* Adds an image with a pixel for each work-item, and a write to it that may depend on a condition. */
#include "generators/kit/image.h"
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    size_t width = 1 + rng_below(kit.rng, 9);
    KitImage image = kit_image(&kit, width, kit_item_bound(&kit) / width + 1, type_image(true));
    Node *place = kit_image_pixel(&kit, &image, kit_item(&kit)), *colour = kit_image_colour(&kit, &image);
    Node *write = node_builtin(arena, kit_image_builtin(&image, BUILTIN_write_imagef),
                               NODES(arena, node_var(arena, image.parameter), place, colour));
    kit_emit(&kit, rng_one_in(kit.rng, 2) ? node_if(arena, kit_condition(&kit, TRUTH_DIVERGENT), write, NULL) : write);
    if (rng_one_in(kit.rng, 2)) kit_sink(&kit, kit_image_query(&kit, &image));
    return kit_close_beside(&kit);
}

const Mutation mutation_image_write = {
    .name = "image-write",
    .summary = "Adds an image that each work-item writes a pixel of",
    .weight = 3,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
