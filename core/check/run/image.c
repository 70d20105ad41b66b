/* The image functions. What a pixel converts to and from, and which one a sampler selects, is in value/image.c. */
#include "core/case/image_format.h"
#include "core/check/run/machine.h"

typedef struct {
    Machine *m;
    const Pointer *image;
    bool changes; /* it is read_write */
} Pixels;

/* Equal for two accesses if one work-item makes them with no image fence or barrier between. */
static uint64_t unfenced_span(const Machine *m) {
    return (uint64_t)race_image_stamp(m) << 32 | m->item->image_fences;
}

static uint64_t pixel_key(const Object *image, size_t first_channel) {
    return (uintptr_t)(image->states + first_channel);
}

/* "Reading and Writing to the Same Image in a Kernel" */
static void begin_changing_read(Machine *m, const Pointer *image, size_t index) {
    const Buffer *buffer = image->object->buffer;
    Access access = access_to(buffer->scalar, 1);
    Pointer channel = pointer_moved(m, image, (__int128)index * access.size, access.size);
    memory_begin(m, &channel, &access, USE_READ);
    const MapEntry *write = map_find(&m->pixel_writes, pixel_key(image->object, index - index % buffer->channels));
    size_t pixel = index / buffer->channels;
    if (write && write->number == unfenced_span(m))
        stop(m, CHECK_UNDEFINED, "image-fence",
             "%s reads (%zu, %zu) of %s, which the work-item wrote with no CLK_IMAGE_MEM_FENCE since",
             quoted(m, m->node), pixel % buffer->width, pixel / buffer->width, buffer->name);
}

static bool read_channel(void *context, size_t index, Lane *out, ValueError *error) {
    const Pixels *pixels = context;
    const Object *image = pixels->image->object;
    Scalar scalar = image->buffer->scalar;
    (void)error;
    if (pixels->changes) begin_changing_read(pixels->m, pixels->image, index);
    content_get(pixels->m, image, index * scalar_size(scalar), scalar, true, out);
    return true;
}

static void read_image(Machine *m, const Instruction *in, const Pointer *pointer) {
    Object *image = pointer->object;
    size_t last = in->node->items.count - 1;
    Pixels pixels = {m, pointer, in->node->items.at[0]->type->read_write};
    ImageRead read = {.mode = m->mode,
                      .builtin = in->node->builtin,
                      .image = image->buffer,
                      .channel = read_channel,
                      .context = &pixels,
                      .sampler = last == 2 ? (unsigned)*word_at(m->item->frame, in->arguments[1]) : SAMPLER_NEAREST,
                      .coordinate_scalar = in->node->items.at[last]->used_as->scalar,
                      .coordinate = argument_lanes(m, in, last, NULL)};
    if (last == 2) image->sampled[read.sampler & SAMPLER_NORMALIZED] = true;
    if (image->sampled[0] && image->sampled[1]) /* 6.12.14.1 */
        stop(m, CHECK_UNDEFINED, "image-sampler", "%s is read both with and without normalised coordinates",
             image->name);
    if (image->buffer->depth && read.coordinate[2].bits >= image->buffer->depth)
        stop(m, CHECK_UNSUPPORTED, "unsupported", "a read beyond the slices of the image %s", image->name);
    Lane colour[4];
    ValueError error;
    if (!image_read(&read, colour, &error)) stop_for_value_error(m, &error);
    lanes_put(m, in->to, in->node->type->scalar, 4, colour);
}

static void write_image(Machine *m, const Instruction *in, const Pointer *image) {
    const Buffer *buffer = image->object->buffer;
    size_t index = 0;
    Lane stored[4];
    ValueError error;
    if (!image_write(m->mode, in->node->builtin, buffer, argument_lanes(m, in, 1, NULL), argument_lanes(m, in, 2, NULL),
                     &index, stored, &error))
        stop_for_value_error(m, &error);
    /* A normalised channel may be left open, and whatever reads it must then choose. */
    for (size_t i = 0; buffer->normalised && i < buffer->channels; i++) m->paths.forked |= stored[i].open;
    Access access = access_to(buffer->scalar, buffer->channels);
    Pointer pixel = pointer_moved(m, image, (__int128)index * scalar_size(buffer->scalar), access.size);
    memory_store_lanes(m, &pixel, &access, buffer->channels, stored);
    if (m->out->needs.language >= 200)
        map_entry(m->arena, &m->pixel_writes, pixel_key(image->object, index))->number = unfenced_span(m);
}

void run_image_fence(Machine *m) {
    paths_require_one(m);
    m->item->image_fences++;
    if (m->item->logging) log_space(m, SPACE_GLOBAL, true);
}

void run_image(Machine *m, const Instruction *in) {
    const Pointer *image = argument_pointer(m, in, 0);
    const Buffer *buffer = image->object->buffer;
    uint64_t *answer = word_at(m->item->frame, in->to);
    switch (in->node->builtin) {
    case BUILTIN_get_image_width: *answer = buffer->width; break;
    case BUILTIN_get_image_height: *answer = buffer->height; break;
    case BUILTIN_get_image_channel_data_type: *answer = image_channel_type(buffer)->id.api_value; break;
    case BUILTIN_get_image_channel_order: *answer = image_channel_order(buffer)->id.api_value; break;
    case BUILTIN_get_image_dim:
        lanes_put(m, in->to, SCALAR_INT, 2, (Lane[]){{.bits = buffer->width}, {.bits = buffer->height}});
        break;
    default:
        if (in->node->type->kind == TYPE_VOID)
            write_image(m, in, image);
        else
            read_image(m, in, image);
        break;
    }
}
