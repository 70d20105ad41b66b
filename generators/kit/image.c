/* Added 2D images. */
#include "generators/kit/image.h"

#include "generators/kit/constant.h"

KitImage kit_image(Kit *kit, size_t width, size_t height, bool writable) {
    const Scalar scalars[] = {SCALAR_FLOAT, SCALAR_FLOAT, SCALAR_FLOAT, SCALAR_INT,   SCALAR_UINT,
                              SCALAR_CHAR,  SCALAR_UCHAR, SCALAR_SHORT, SCALAR_USHORT};
    Scalar channel = RNG_PICK(kit->rng, scalars);
    size_t channels = rng_one_in(kit->rng, 3) ? 1 : 4;
    Case *c = kit->edit->c;
    size_t index = case_add_buffer(kit->arena, c, "picture", channel, width * height * channels);
    Buffer *buffer = &c->buffers.at[index];
    buffer->width = width;
    buffer->height = height;
    buffer->channels = channels;
    buffer->readonly = !writable;
    kit_fill(kit->rng, buffer, kit_exact_range(type_scalar(channel)));
    Argument argument = {.kind = ARGUMENT_BUFFER, .buffer = index};
    return (KitImage){kit_parameter(kit, buffer->name, type_image(writable), argument), channel, width, height};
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
