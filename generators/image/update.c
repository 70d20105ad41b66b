/* Adds a __read_write image in which each work-item reads its pixel, changes it, and after a fence reads it again. */
#include "generators/kit/image.h"
#include "generators/kit/statement.h"

typedef struct {
    KitImage image;
    Var *place;
} Pixel;

static Node *read_own(Kit *kit, const Pixel *pixel) {
    Arena *arena = kit->arena;
    return node_builtin(arena, kit_image_builtin(&pixel->image, BUILTIN_read_imagef),
                        NODES(arena, node_var(arena, pixel->image.parameter), node_var(arena, pixel->place)));
}

static void guest(Kit *kit, void *context) {
    const Pixel *pixel = context;
    Arena *arena = kit->arena;
    Node *colour = kit_image_colour(kit, &pixel->image);
    if (type_is_integer(colour->type)) colour = node_binary(arena, OP_XOR, read_own(kit, pixel), colour);
    kit_emit(kit, node_builtin(
                      arena, kit_image_builtin(&pixel->image, BUILTIN_write_imagef),
                      NODES(arena, node_var(arena, pixel->image.parameter), node_var(arena, pixel->place), colour)));
    kit_emit(kit, node_builtin(arena, BUILTIN_atomic_work_item_fence,
                               NODES(arena, kit_uint(kit, FENCE_IMAGE), kit_uint(kit, MEMORY_ACQ_REL),
                                     kit_uint(kit, SCOPE_WORK_ITEM))));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t width = 1 + rng_below(kit.rng, 9);
    Pixel pixel = {.image = kit_image(&kit, width, kit_item_bound(&kit) / width + 1, type_read_write_image())};
    pixel.place = kit_let(&kit, "place", kit_image_own_pixel(&kit, &pixel.image), MAY_VARY);
    kit_nest_around(&kit, (Guest){guest, &pixel, .needs_convergence = false});
    kit_sink(&kit, read_own(&kit, &pixel));
    return kit_close_beside(&kit);
}

const Mutation mutation_image_update = {
    .name = "image-update",
    .summary = "Adds an image that each work-item reads, writes and reads again",
    .weight = 10,
    .optional = OPTIONAL_READ_WRITE_IMAGES,
    .applies = kit_nest_site,
    .apply = apply,
};
