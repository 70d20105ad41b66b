/* Memory for new commands, and places in it. */
#include "core/case/image_format.h"
#include "core/case/number.h"
#include "generators/command/list.h"

enum { USUAL_BYTES = 1024, LARGE_BYTES = 32 << 10, LARGE_ODDS = 40 };

static void fill_randomly(Edit *edit, size_t index) {
    Buffer *buffer = &edit->c->buffers.at[index];
    buffer_fill_random(buffer, random_fill_default(buffer->scalar, rng_below(edit->rng, 1000)));
}

size_t list_add_bytes(Edit *edit, BufferKind kind, size_t size) {
    size_t index = case_add_buffer(edit->arena, edit->c, kind == BUFFER_HOST ? "host" : "bytes", SCALAR_UCHAR, size);
    edit->c->buffers.at[index].kind = kind;
    fill_randomly(edit, index);
    return index;
}

size_t list_add_image(Edit *edit, const Buffer *like) {
    static const ImageType types[] = {IMAGE_1D, IMAGE_2D, IMAGE_2D, IMAGE_3D, IMAGE_1D_ARRAY, IMAGE_2D_ARRAY};
    Rng *rng = edit->rng;
    Buffer shape = like ? *like : (Buffer){0};
    if (!like) {
        /* Every device has the formats with four channels. */
        unsigned order =
            channel_orders[rng_one_in(rng, 4) ? rng_below(rng, CHANNEL_ORDER_COUNT) : CHANNEL_ORDER_COUNT - 1]
                .id.api_value;
        image_set_format(&shape, order, RNG_PICK(rng, channel_types).id.api_value);
    }
    ImageType type = RNG_PICK(rng, types);
    size_t width = 1 + draw_edge(rng, rng_one_in(rng, 8) ? 69 : 8),
           height = type == IMAGE_1D ? 1 : 1 + draw_edge(rng, 5);
    size_t depth = type == IMAGE_3D ? 2 + rng_below(rng, 3) : type == IMAGE_2D_ARRAY ? 1 + rng_below(rng, 4) : 0;
    size_t index = case_add_buffer(edit->arena, edit->c, "image", shape.scalar,
                                   width * height * (depth ? depth : 1) * shape.channels);
    Buffer *image = &edit->c->buffers.at[index];
    image->image_type = type;
    image->width = width;
    image->height = height;
    image->depth = depth;
    image->channels = shape.channels;
    image->normalised = shape.normalised;
    fill_randomly(edit, index);
    return index;
}

size_t region_bytes(const Edit *edit, const Region *region) {
    Box box = view_box(edit->c, region->buffer, region->view);
    return box.high - box.low;
}

Region list_draw_linear(Edit *edit, size_t place, size_t size, bool may_be_svm) {
    const Case *c = edit->c;
    Region chosen = {0};
    size_t seen = 0;
    for (size_t i = 0; i < c->buffers.count + place; i++) {
        const HostCommand *maker = i < c->buffers.count ? NULL : &c->commands.at[i - c->buffers.count];
        if (maker && maker->kind != COMMAND_SUB_BUFFER) continue;
        Region region = {.buffer = maker ? maker->to.buffer : i, .view = maker ? maker->handle : 0};
        const Buffer *buffer = &c->buffers.at[region.buffer];
        bool fits =
            !buffer_is_image(buffer) && (buffer->kind == BUFFER_OBJECT || (may_be_svm && buffer->kind == BUFFER_SVM));
        if (fits && region_bytes(edit, &region) >= size && rng_one_in(edit->rng, ++seen)) chosen = region;
    }
    if (seen > 0 && !rng_one_in(edit->rng, 1 + 2 * seen)) return chosen;
    size_t spare = draw_edge(edit->rng, rng_one_in(edit->rng, LARGE_ODDS) ? LARGE_BYTES : USUAL_BYTES);
    return (Region){.buffer = list_add_bytes(edit, BUFFER_OBJECT, size + spare)};
}

Region list_draw_image(Edit *edit, const Buffer *like) {
    size_t chosen = 0, seen = 0;
    for (size_t i = 0; i < edit->c->buffers.count; i++) {
        const Buffer *image = &edit->c->buffers.at[i];
        if (buffer_is_image(image) && (!like || images_share_format(image, like)) && rng_one_in(edit->rng, ++seen))
            chosen = i;
    }
    bool is_new = seen == 0 || rng_one_in(edit->rng, like ? 2 : 1 + 3 * seen);
    return (Region){.buffer = is_new ? list_add_image(edit, like) : chosen};
}

Region list_draw_host(Edit *edit, size_t size) {
    for (size_t i = 0; i < edit->c->buffers.count; i++) {
        const Buffer *array = &edit->c->buffers.at[i];
        if (array->kind == BUFFER_HOST && buffer_size(array) >= size && rng_one_in(edit->rng, 6))
            return (Region){.buffer = i};
    }
    /* The bytes around a transfer show whether it went too far. */
    return (Region){.buffer = list_add_bytes(edit, BUFFER_HOST, size + 16 * rng_below(edit->rng, 4))};
}

void region_draw_offset(Edit *edit, Region *region, size_t size, size_t unit) {
    region->origin[0] = unit * draw_edge(edit->rng, (region_bytes(edit, region) - size) / unit);
}

void region_draw_pixels(Edit *edit, Region *region, size_t size[3]) {
    const Buffer *image = &edit->c->buffers.at[region->buffer];
    size_t extent[3] = {image->width, image->height, image_slices(image)};
    for (unsigned d = 0; d < 3; d++) {
        if (size[d] > extent[d]) size[d] = 1 + draw_edge(edit->rng, extent[d] - 1);
        region->origin[d] = draw_edge(edit->rng, extent[d] - size[d]);
    }
}

Argument list_draw_pattern(Edit *edit, size_t most) {
    size_t size = (size_t)1 << rng_below(edit->rng, 8);
    while (size > most) size /= 2;
    Scalar scalar = scalar_integer(size < sizeof(uint64_t) ? size : sizeof(uint64_t), false);
    uint64_t lanes[MAX_LANES];
    for (size_t i = 0; i < MAX_LANES; i++) lanes[i] = scalar_wrap(scalar, rng_next(edit->rng));
    return argument_value(edit->arena, type_vector(scalar, (unsigned)(size / scalar_size(scalar))), lanes);
}
