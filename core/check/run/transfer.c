/* What host commands do to the bytes of buffers. Where the specification leaves a byte open, it becomes padding: no
 * device is held to it, and no kernel may read it. */
#include "core/case/image_format.h"
#include "core/check/run/machine.h"
#include "core/check/value/real.h"

#include <math.h>

static bool is_rest(uint8_t state) {
    Content content = content_of(state);
    return content == BYTE_NOTED_REST || content == BYTE_OPEN_REST || content == BYTE_POINTER_REST;
}

/* A number with a range means nothing once a part of it is gone. */
static void cut_value_at(Object *object, size_t offset) {
    if (!object->irregular || offset >= object->size || !is_rest(object->states[offset])) return;
    size_t start = offset, end = offset;
    while (start > 0 && is_rest(object->states[start])) start--;
    while (end < object->size && is_rest(object->states[end])) end++;
    content_mark(object, start, end - start, BYTE_PADDING);
}

static void overwrite(Machine *m, Object *object, size_t offset, size_t size) {
    spend(m, 1 + size / 64);
    cut_value_at(object, offset);
    cut_value_at(object, offset + size);
    memset(object->states + offset, BYTE_EXACT, size);
}

void transfer_bytes(Machine *m, Object *to, size_t at, const Object *from, size_t source, size_t size) {
    overwrite(m, to, at, size);
    memcpy(to->bytes + at, from->bytes + source, size);
    for (size_t i = 0; from->irregular && i < size; i++) {
        Content content = content_of(from->states[source + i]);
        if (content == BYTE_EXACT) continue;
        bool is_noted = content == BYTE_NOTED_FIRST || content == BYTE_OPEN_FIRST;
        Note note = is_noted ? *note_of(from, source + i) : (Note){0};
        size_t length = is_noted ? scalar_size(note.scalar) : 1;
        bool is_whole = is_noted && i + length <= size && (at + i) % length == 0;
        for (size_t k = 1; is_whole && k < length; k++) is_whole = is_rest(from->states[source + i + k]);
        if (!is_whole) {
            content_mark(to, at + i, 1, content == BYTE_UNSET ? BYTE_UNSET : BYTE_PADDING);
            continue;
        }
        *object_note(m, to, at + i) = note;
        for (size_t k = 0; k < length; k++) to->states[at + i + k] = content_of(from->states[source + i + k]);
        i += length - 1;
    }
}

static void note_host_store(Object *object, size_t offset, size_t size) {
    memset(object->written + offset, true, size);
    for (size_t i = 0; object->writer && i < size; i++) object->writer[offset + i] = WRITER_IS_HOST;
}

static size_t row_start(const Box *box, size_t row) {
    return box->start + row / box->rows * box->slice_pitch + row % box->rows * box->row_pitch;
}

/* "Conversion Rules": a device may flush a denormal and change a NaN, and reads the least snorm value as the next. */
static bool may_change_in_image(const Buffer *image, const Object *object, size_t offset) {
    uint64_t bits = scalar_load(image->scalar, object->bytes + offset);
    if (image->normalised) return scalar_is_signed(image->scalar) && bits == scalar_min(image->scalar);
    if (!scalar_is_floating(image->scalar)) return false;
    double real = scalar_to_real(image->scalar, bits);
    return isnan(real) || real_is_denormal(image->scalar, real);
}

static void open_fragile_channels(Object *object, size_t offset, size_t size, const Buffer *image) {
    if (!image->normalised && !scalar_is_floating(image->scalar)) return;
    size_t channel = scalar_size(image->scalar);
    for (size_t at = offset; at < offset + size; at += channel) {
        bool is_exact = word_get(object->states + at, channel) == word_of_states(BYTE_EXACT, channel);
        if (is_exact && !may_change_in_image(image, object, at)) continue;
        cut_value_at(object, at);
        cut_value_at(object, at + channel);
        content_mark(object, at, channel, BYTE_PADDING);
    }
}

void transfer_read_back_image(Object *object) {
    size_t channel = scalar_size(object->buffer->scalar);
    for (size_t at = 0; at < object->size; at += channel)
        if (content_of(object->states[at]) == BYTE_EXACT && may_change_in_image(object->buffer, object, at))
            content_mark(object, at, channel, BYTE_PADDING);
}

void transfer_box(Machine *m, const Box *to, const Box *from, const Buffer *image) {
    Object *target = &m->buffers[to->buffer];
    for (size_t row = 0; row < to->rows * to->slices; row++) {
        size_t at = row_start(to, row);
        transfer_bytes(m, target, at, &m->buffers[from->buffer], row_start(from, row), to->width);
        if (image) open_fragile_channels(target, at, to->width, image);
        note_host_store(target, at, to->width);
    }
}

void transfer_discard(Machine *m, const Box *box) {
    Object *object = &m->buffers[box->buffer];
    for (size_t row = 0; row < box->rows * box->slices; row++) {
        overwrite(m, object, row_start(box, row), box->width);
        content_mark(object, row_start(box, row), box->width, BYTE_UNSET);
    }
}

/* `is_open` has an entry for each byte of the pattern, or is NULL. */
static void fill_rows(Machine *m, const Box *box, Bytes pattern, const bool *is_open) {
    Object *object = &m->buffers[box->buffer];
    for (size_t row = 0; row < box->rows * box->slices; row++) {
        size_t start = row_start(box, row);
        overwrite(m, object, start, box->width);
        note_host_store(object, start, box->width);
        for (size_t i = 0; i < box->width; i++) {
            object->bytes[start + i] = pattern.at[i % pattern.size];
            if (is_open && is_open[i % pattern.size]) content_mark(object, start + i, 1, BYTE_PADDING);
        }
    }
}

/* A fill converts its colour as write_image does. False if that allows more than one value. */
static bool convert_channel(Machine *m, const Buffer *image, const Argument *colour, size_t channel, uint64_t *bits) {
    enum { SIZE = sizeof(uint32_t) };
    Lane given = {.bits = scalar_load(colour->type->scalar, colour->bytes + channel * SIZE)}, stored = {0};
    ValueError error;
    bool is_single = image_convert(m->mode, image, &given, &stored, &error) && !lane_is_open(m, image->scalar, &stored);
    *bits = stored.bits;
    return is_single && !(m->mode.embedded && image->normalised); /* that profile may round towards zero */
}

void transfer_fill(Machine *m, const Box *box, const Argument *pattern) {
    Object *object = &m->buffers[box->buffer];
    const Buffer *image = object->buffer;
    if (!buffer_is_image(image)) {
        fill_rows(m, box, (Bytes){pattern->bytes, pattern->size}, NULL);
        return;
    }
    uint8_t pixel[4 * sizeof(uint32_t)];
    bool is_open[sizeof pixel];
    size_t size = scalar_size(image->scalar);
    for (size_t channel = 0; channel < image->channels; channel++) {
        uint64_t bits = 0;
        memset(is_open + channel * size, !convert_channel(m, image, pattern, channel, &bits), size);
        scalar_store(image->scalar, pixel + channel * size, bits);
    }
    fill_rows(m, box, (Bytes){pixel, image_pixel_size(image)}, is_open);
    for (size_t row = 0; row < box->rows * box->slices; row++)
        open_fragile_channels(object, row_start(box, row), box->width, image);
}
