/* From a command's origins, pitches and size to the bytes of a buffer. */
#include "core/case/command.h"

/* a * b + c, or SIZE_MAX. */
static size_t scaled(size_t a, size_t b, size_t c) {
    size_t result = 0;
    return __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result) ? SIZE_MAX : result;
}

Box view_box(const Case *c, size_t buffer, Handle view) {
    const HostCommand *maker = command_making(c, view);
    if (maker) {
        Box box = command_box(c, maker, &maker->to);
        box.low = box.start;
        box.high = box.end;
        return box;
    }
    const Buffer *whole = &c->buffers.at[buffer];
    size_t size = buffer_size(whole);
    Box box = {.buffer = buffer, .end = size, .width = size, .rows = 1, .slices = 1, .high = size};
    if (buffer_is_image(whole)) {
        box.width = whole->width * image_pixel_size(whole);
        box.rows = whole->height;
        box.slices = image_slices(whole);
    }
    box.row_pitch = box.width;
    box.slice_pitch = box.width * box.rows;
    return box;
}

Box command_box(const Case *c, const HostCommand *command, const Region *region) {
    Box box = view_box(c, region->buffer, region->view);
    if (!command_has(command, PART_SIZE)) return box;
    const Buffer *image = command_image(c, command);
    size_t pixel = image ? image_pixel_size(image) : 1, x = region->origin[0];
    box.width = scaled(command->size[0], pixel, 0);
    box.rows = command->size[1];
    box.slices = command->size[2];
    if (buffer_is_image(&c->buffers.at[region->buffer])) {
        x = scaled(x, pixel, 0);
    } else {
        box.row_pitch = region->pitch[0] ? region->pitch[0] : box.width;
        box.slice_pitch = region->pitch[1] ? region->pitch[1] : scaled(box.row_pitch, box.rows, 0);
    }
    size_t offset = scaled(region->origin[2], box.slice_pitch, scaled(region->origin[1], box.row_pitch, x));
    size_t span = scaled(box.slices - 1, box.slice_pitch, scaled(box.rows - 1, box.row_pitch, box.width));
    box.start = scaled(1, box.low, offset);
    box.end = scaled(1, box.start, span);
    return box;
}

void command_fit_size(const Case *c, HostCommand *command) {
    const Buffer *image = command_image(c, command);
    const Region *regions[2];
    size_t *size = command->size;
    size[0] = size[1] = size[2] = SIZE_MAX;
    for (size_t side = command_regions(command, regions); side-- > 0;) {
        const Region *region = regions[side];
        if (image && !buffer_is_image(&c->buffers.at[region->buffer])) continue;
        Box box = view_box(c, region->buffer, region->view);
        size_t extent[3] = {box.width / (image ? image_pixel_size(image) : 1), box.rows, box.slices};
        for (unsigned d = 0; d < 3; d++) {
            size_t left = extent[d] > region->origin[d] ? extent[d] - region->origin[d] : 1;
            if (left < size[d]) size[d] = left;
        }
    }
}
