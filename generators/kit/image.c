/* Added 2D images. */
#include "generators/kit/image.h"

#include "core/case/image_format.h"
#include "generators/kit/expression.h"

KitImage kit_image(Kit *kit, size_t width, size_t height, const Type *type) {
    const ChannelType *format = &channel_types[rng_below(kit->rng, CHANNEL_TYPE_COUNT)];
    size_t channels = rng_one_in(kit->rng, 3) ? 1 + rng_one_in(kit->rng, 4) : 4;
    Case *c = kit->edit->c;
    size_t index = case_add_buffer(kit->arena, c, "picture", format->scalar, width * height * channels);
    Buffer *buffer = &c->buffers.at[index];
    buffer->width = width;
    buffer->height = height;
    buffer->channels = channels;
    buffer->normalised = format->normalised;
    buffer->readonly = !type->writable;
    kit_fill(kit->rng, buffer, kit_exact_range(type_scalar(format->scalar)));
    Argument argument = {.kind = ARGUMENT_BUFFER, .buffer = index};
    return (KitImage){kit_parameter(kit, buffer->name, type, argument), image_colour_scalar(buffer), format->normalised,
                      width, height};
}

Node *kit_image_pixel(Kit *kit, const KitImage *image, Node *index) {
    Arena *arena = kit->arena;
    Node *x = node_cast(arena, type_int,
                        node_binary(arena, OP_REM, node_clone(arena, index), node_int(arena, (int)image->width)));
    Node *y = node_cast(arena, type_int, node_binary(arena, OP_DIV, index, node_int(arena, (int)image->width)));
    return node_vector(arena, type_vector(SCALAR_INT, 2), NODES(arena, x, y));
}

/* A narrow channel saturates what is written to it. How a normalised one rounds near a tie is up to the device, so it
 * gets small values times a factor that keeps them away from one in each of these formats. */
Node *kit_image_colour(Kit *kit, const KitImage *image) {
    const Type *type = type_vector(image->channel, 4);
    if (!image->normalised) return kit_expression(kit, type, MAY_VARY, 1);
    Node *steps = kit_input(kit, type, MAY_VARY, RANGE_SMALL);
    return node_binary(kit->arena, OP_MUL, steps, node_real(kit->arena, type_float, 0.172794));
}

Builtin kit_image_builtin(const KitImage *image, Builtin for_floats) {
    if (scalar_is_floating(image->channel)) return for_floats;
    if (for_floats == BUILTIN_read_imagef)
        return scalar_is_signed(image->channel) ? BUILTIN_read_imagei : BUILTIN_read_imageui;
    return scalar_is_signed(image->channel) ? BUILTIN_write_imagei : BUILTIN_write_imageui;
}

Node *kit_image_query(Kit *kit, const KitImage *image) {
    Builtin builtin = (Builtin)rng_between(kit->rng, BUILTIN_get_image_width, BUILTIN_get_image_channel_order);
    return node_builtin(kit->arena, builtin, NODES(kit->arena, node_var(kit->arena, image->parameter)));
}
