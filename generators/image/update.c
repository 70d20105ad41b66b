/* Adds a __read_write image in which each work-item reads its pixel, changes it, and after a fence reads it again.
 * After a barrier, it reads the pixel of another work-item of its group. */
#include "generators/kit/image.h"
#include "generators/kit/statement.h"

typedef struct {
    KitImage image;
    Var *place;
} Pixel;

static Node *read_pixel(Kit *kit, const Pixel *pixel) {
    Arena *arena = kit->arena;
    return node_builtin(arena, kit_image_builtin(&pixel->image, BUILTIN_read_imagef),
                        NODES(arena, node_var(arena, pixel->image.parameter), node_var(arena, pixel->place)));
}

/* The pixels are in the order of the work-items, so that of the first in this row of the group is a few before. */
static void read_neighbour(Kit *kit, const KitImage *image) {
    Arena *arena = kit->arena;
    Node *barrier = node_builtin(arena, BUILTIN_barrier, NODES(arena, kit_uint(kit, FENCE_IMAGE)));
    Node *index = node_binary(arena, OP_SUB, kit_item(kit), node_work_item(arena, BUILTIN_get_local_id, 0));
    kit_emit(kit, barrier);
    Pixel first = {*image, kit_let(kit, "first", kit_image_pixel(kit, image, index), MAY_VARY)};
    kit_consume(kit, read_pixel(kit, &first));
    kit_emit(kit, node_clone(arena, barrier));
}

static void guest(Kit *kit, void *context) {
    const Pixel *pixel = context;
    Arena *arena = kit->arena;
    Node *colour = kit_image_colour(kit, &pixel->image);
    if (type_is_integer(colour->type)) colour = node_binary(arena, OP_XOR, read_pixel(kit, pixel), colour);
    kit_emit(kit, node_builtin(
                      arena, kit_image_builtin(&pixel->image, BUILTIN_write_imagef),
                      NODES(arena, node_var(arena, pixel->image.parameter), node_var(arena, pixel->place), colour)));
    if (kit->control.convergent && rng_one_in(kit->rng, 2)) {
        read_neighbour(kit, &pixel->image);
        return;
    }
    kit_emit(kit, node_builtin(arena, BUILTIN_atomic_work_item_fence,
                               NODES(arena, kit_uint(kit, FENCE_IMAGE), kit_uint(kit, MEMORY_ACQ_REL),
                                     kit_uint(kit, SCOPE_WORK_ITEM))));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t width = 1 + rng_below(kit.rng, 9);
    Pixel pixel = {.image = kit_image(&kit, width, kit_item_bound(&kit) / width + 1, type_read_write_image())};
    pixel.place = kit_let(&kit, "place", kit_image_pixel(&kit, &pixel.image, kit_item(&kit)), MAY_VARY);
    kit_nest_around(&kit, (Guest){guest, &pixel, .needs_convergence = false});
    kit_sink(&kit, read_pixel(&kit, &pixel));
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
