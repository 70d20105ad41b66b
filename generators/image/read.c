/* Adds an image, reads of it through a few samplers or none, and queries of it. */
#include "generators/kit/image.h"
#include "generators/kit/statement.h"

enum { WIDEST = 7 };

/* A sampler is a constant at program scope, or an argument. */
static Node *add_sampler(Kit *kit, unsigned flags) {
    Arena *arena = kit->arena;
    if (rng_one_in(kit->rng, 2))
        return node_var(
            arena, kit_parameter(kit, "sampler", type_sampler, (Argument){.kind = ARGUMENT_SAMPLER, .sampler = flags}));
    Var *var = var_new(arena, "sampler", type_sampler, SPACE_CONSTANT);
    list_push(arena, &kit->edit->c->program->globals,
              node_declare(arena, var, node_literal(arena, type_sampler, flags)));
    return node_var(arena, var);
}

/* The middle of a pixel, so that no rounding can move it into the next one. */
static Node *centre_of(Kit *kit, Node *pixel, const KitImage *image, bool normalised) {
    Arena *arena = kit->arena;
    const Type *float2 = type_vector(SCALAR_FLOAT, 2);
    Node *centre = node_binary(arena, OP_ADD, node_coerce(arena, float2, pixel), node_real(arena, float2, 0.5));
    if (!normalised) return centre;
    Node *scale = node_vector(arena, float2,
                              NODES(arena, node_real(arena, type_float, 1.0 / (double)image->width),
                                    node_real(arena, type_float, 1.0 / (double)image->height)));
    return node_binary(arena, OP_MUL, centre, scale);
}

static Node *read_pixel(Kit *kit, const KitImage *image, bool normalised) {
    Arena *arena = kit->arena;
    const Type *int2 = type_vector(SCALAR_INT, 2);
    Node *source = node_var(arena, image->parameter);
    Builtin builtin = kit_image_builtin(image, BUILTIN_read_imagef);
    /* OpenCL C 1.2, 6.12.14.1: the repeating modes need normalised coordinates, which are floats. */
    unsigned mode = 2 * (unsigned)rng_below(kit->rng, normalised ? 5 : 3);
    if (mode == SAMPLER_ADDRESS_NONE) {
        Node *x = node_coerce(arena, type_int, kit_small(kit, image->width - 1, MAY_VARY));
        Node *y = node_coerce(arena, type_int, kit_small(kit, image->height - 1, MAY_VARY));
        Node *sampler = !normalised && rng_one_in(kit->rng, 2) ? add_sampler(kit, SAMPLER_NEAREST) : NULL;
        return node_builtin(arena, builtin,
                            NODES(arena, source, sampler, node_vector(arena, int2, NODES(arena, x, y))));
    }
    Node *place = kit_input(kit, int2, MAY_VARY, RANGE_SMALL);
    if (normalised || rng_one_in(kit->rng, 2)) place = centre_of(kit, place, image, normalised);
    Node *sampler = add_sampler(kit, mode | SAMPLER_NEAREST | (normalised ? SAMPLER_NORMALIZED : 0));
    return node_builtin(arena, builtin, NODES(arena, source, sampler, place));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t width = 1 + rng_below(kit.rng, WIDEST), height = 1 + rng_below(kit.rng, WIDEST);
    KitImage image = kit_image(&kit, width, height, type_image(false));
    bool normalised = rng_one_in(kit.rng, 2); /* all samplers of one image must agree on that */
    for (size_t count = 1 + rng_below(kit.rng, 3); count > 0; count--)
        kit_sink(&kit, read_pixel(&kit, &image, normalised));
    if (rng_one_in(kit.rng, 2)) kit_sink(&kit, kit_image_query(&kit, &image));
    return kit_close_beside(&kit);
}

const Mutation mutation_image_read = {
    .name = "image-read",
    .summary = "Adds reads of an image, with each addressing mode and coordinates beyond its edges",
    .weight = 7,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
