/* (anywhere)  =>  fill a at 16 size 48 with ulong2(...) */
#include "core/case/image_format.h"
#include "generators/command/list.h"

/* A normalised channel mostly gets a value within its range; any channel sometimes gets one beyond. */
static uint64_t draw_channel(Rng *rng, const Buffer *image, Scalar colour) {
    if (colour != SCALAR_FLOAT)
        return scalar_wrap(colour, scalar_wrap(rng_one_in(rng, 4) ? colour : image->scalar, rng_next(rng)));
    double steps = rng_one_in(rng, 3) ? 8 : 1 << 16;
    return scalar_from_real(SCALAR_FLOAT,
                            (double)rng_between(rng, (int64_t)(-1.25 * steps), (int64_t)(1.25 * steps)) / steps);
}

static void fill_image(Edit *edit, HostCommand *fill) {
    fill->to = list_draw_image(edit, NULL);
    const Buffer *image = &edit->c->buffers.at[fill->to.buffer];
    Scalar colour = image_colour_scalar(image);
    uint64_t lanes[4];
    for (size_t i = 0; i < COUNT_OF(lanes); i++) lanes[i] = draw_channel(edit->rng, image, colour);
    fill->pattern = argument_value(edit->arena, type_vector(colour, 4), lanes);
    fill->size[0] = fill->size[1] = fill->size[2] = SIZE_MAX;
    region_draw_pixels(edit, &fill->to, fill->size);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    size_t place = list_draw_place(edit);
    HostCommand fill = list_new_command(edit, COMMAND_FILL);
    if (rng_one_in(edit->rng, 3)) {
        fill_image(edit, &fill);
    } else {
        fill.to = list_draw_linear(edit, place, 1, true);
        size_t bytes = region_bytes(edit, &fill.to);
        fill.pattern = list_draw_pattern(edit, bytes);
        size_t unit = fill.pattern.size;
        fill.size[0] = unit * (1 + draw_edge(edit->rng, bytes / unit - 1));
        region_draw_offset(edit, &fill.to, fill.size[0], unit);
    }
    list_add(edit, &place, fill);
    return list_mend_order(edit);
}

COMMAND_MUTATION(fill, "fill", 3, "Adds a fill of a buffer or an image");
