/* (anywhere)  =>  write host pitch (64, 192) to image at (2, 1, 1) size 3x2x2 */
#include "generators/command/list.h"

static Region draw_host_side(Edit *edit, const Buffer *image, const size_t size[3]) {
    Rng *rng = edit->rng;
    size_t pixel = image_pixel_size(image), pitch[2] = {0};
    bool is_1d_array = image->image_type == IMAGE_1D_ARRAY;
    if (rng_one_in(rng, 2)) pitch[0] = pixel * (size[0] + draw_edge(rng, 4));
    size_t row = pitch[0] ? pitch[0] : pixel * size[0], slice = row * (is_1d_array ? 1 : size[1]);
    if ((image->depth || is_1d_array) && rng_one_in(rng, 2))
        pitch[1] = slice += is_1d_array ? 0 : row * draw_edge(rng, 2);
    size_t bytes = slice * size[is_1d_array ? 1 : 2];
    Region region = list_draw_host(edit, bytes);
    region_draw_offset(edit, &region, bytes, pixel);
    region.pitch[0] = pitch[0];
    region.pitch[1] = pitch[1];
    return region;
}

static bool apply(Edit *edit, Node *site) {
    static const CommandKind kinds[] = {COMMAND_READ, COMMAND_WRITE, COMMAND_COPY, COMMAND_COPY};
    (void)site;
    Rng *rng = edit->rng;
    size_t place = list_draw_place(edit);
    HostCommand command = list_new_command(edit, RNG_PICK(rng, kinds));
    size_t *size = command.size;
    Region own = list_draw_image(edit, NULL), other;
    const Buffer image = edit->c->buffers.at[own.buffer];
    size[0] = size[1] = size[2] = SIZE_MAX;
    region_draw_pixels(edit, &own, size);
    if (command.kind != COMMAND_COPY) {
        other = draw_host_side(edit, &image, size);
    } else if (rng_one_in(rng, 2)) {
        other = list_draw_image(edit, &image);
        region_draw_pixels(edit, &other, size);
    } else {
        size_t pixel = image_pixel_size(&image), bytes = pixel * size[0] * size[1] * size[2];
        other = list_draw_linear(edit, place, bytes, false);
        region_draw_offset(edit, &other, bytes, pixel);
    }
    bool reads = command.kind == COMMAND_COPY ? rng_one_in(rng, 2) : command.kind == COMMAND_READ;
    command.from = reads ? own : other;
    command.to = reads ? other : own;
    list_add(edit, &place, command);
    return list_mend_order(edit);
}

COMMAND_MUTATION(image, "image", 4, "Adds a transfer between an image and the host, a buffer or another image");
