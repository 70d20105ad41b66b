/* From the final states of the buffers to what a device's result may be. */
#include "core/check/run/machine.h"

/* The size of the open value that starts here; 0 if there is none, or if a part of it was overwritten. */
static size_t open_value_at(const Machine *m, const Object *object, size_t offset, OpenValue *out) {
    Content first = content_of(object->states[offset]);
    if (first != BYTE_OPEN_FIRST && first != BYTE_NOTED_FIRST) return 0;
    const Note *note = note_of(object, offset);
    size_t size = scalar_size(note->scalar);
    for (size_t i = 1; i < size; i++)
        if (offset + i >= object->size || content_of(object->states[offset + i]) != first + FIRST_TO_REST) return 0;
    *out = (OpenValue){0};
    bool open = lane_allowed(m->mode, note->scalar, &note->lane, out);
    out->offset = offset;
    return open ? size : 0;
}

static bool has_exact_bits(uint8_t state) {
    Content content = content_of(state);
    return content == BYTE_EXACT || content == BYTE_NOTED_FIRST || content == BYTE_NOTED_REST;
}

/* The same in every run of a case. */
static uint64_t pointer_hash(const Pointer *pointer) {
    const Object *object = pointer->object;
    return object ? hash_mix(hash_mix((uintptr_t)object->buffer, object->plan ? (uintptr_t)object->plan->var : 0),
                             pointer->offset)
                  : 0;
}

uint64_t result_fingerprint(Machine *m) {
    uint64_t hash = printing_fingerprint(m);
    size_t buffers = m->c->buffers.count;
    for (size_t i = 0; i < buffers + m->code->objects.count; i++) {
        const Object *object = i < buffers ? &m->buffers[i] : m->statics[i - buffers];
        if (!object || object->space != SPACE_GLOBAL) continue;
        if (!object->irregular) hash = hash_mix(hash, hash_bytes(object->bytes, object->size));
        for (size_t at = 0; object->irregular && at < object->size; at++) {
            OpenValue open;
            bool exact = has_exact_bits(object->states[at]);
            hash = hash_mix(hash, exact ? object->bytes[at] : (unsigned)content_of(object->states[at]) << 8);
            if (content_of(object->states[at]) == BYTE_POINTER_FIRST)
                hash = hash_mix(hash, pointer_hash(&note_of(object, at)->pointer));
            if (!open_value_at(m, object, at, &open)) continue;
            hash = hash_mix(hash, scalar_from_real(SCALAR_DOUBLE, open.low) + open.may_be_nan);
            hash = hash_mix(hash, scalar_from_real(SCALAR_DOUBLE, open.high));
        }
        m->steps += object->size / 16;
    }
    return hash;
}

static void describe_irregular(Machine *m, const Object *object, Allowed *allowed) {
    for (size_t at = 0; at < object->size; at++) {
        OpenValue open;
        size_t size = open_value_at(m, object, at, &open);
        Content content = content_of(object->states[at]);
        if (!size && has_exact_bits(object->states[at])) continue;
        if (size) {
            list_reserve(m->results, &allowed->open, object->notes.count);
            list_push(m->results, &allowed->open, open);
            at += size - 1;
        } else if (content == BYTE_UNSET && object->written && object->written[at] && m->unset_output.kind) {
            /* Without such a copy, these are lanes of a `noinit` buffer beside one that was stored. */
            stop_with(m, CHECK_UNDEFINED, m->unset_output);
        } else if (content == BYTE_POINTER_FIRST || content == BYTE_POINTER_REST) {
            m->node = object->shadow.writes
                          ? m->c->program->nodes.at[object->shadow.writes[at >> object->shadow.shift].node]
                          : NULL;
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s ends up holding a pointer",
                 place_name(m, object, at));
        } else {
            if (!allowed->ignored) allowed->ignored = NEW_ARRAY(m->results, bool, object->size);
            allowed->ignored[at] = true;
        }
    }
}

static void count_elements(const Object *object, const Allowed *allowed, Check *out) {
    size_t size = scalar_size(object->buffer->scalar);
    const OpenValue *open = allowed->open.at, *end = open ? open + allowed->open.count : NULL;
    for (size_t start = 0; start < object->size; start += size) {
        if (!word_get((const uint8_t *)object->written + start, size)) continue;
        bool has_value = !allowed->ignored && open == end, bounded = has_value;
        for (size_t at = start; at < start + size && !bounded; at++) {
            while (open != end && open->offset + scalar_size(open->scalar) <= at) open++;
            has_value |= content_of(object->states[at]) == BYTE_UNKNOWN;
            if (!object->written[at] || (allowed->ignored && allowed->ignored[at])) continue;
            has_value = true;
            bounded = open == end || open->offset > at || !open_value_is_unbounded(open);
        }
        out->elements += has_value;
        out->compared += bounded;
    }
}

Allowed *result_allowed(Machine *m) {
    Allowed *allowed = NEW_ARRAY(m->results, Allowed, m->c->buffers.count);
    for (size_t i = 0; i < m->c->buffers.count; i++) {
        Object *object = &m->buffers[i];
        if (buffer_is_image(object->buffer)) transfer_read_back_image(object);
        allowed[i] = (Allowed){.size = object->size, .bytes = object->bytes, .writer = object->writer};
        if (object->irregular) describe_irregular(m, object, &allowed[i]);
        if (object->written) count_elements(object, &allowed[i], m->out);
    }
    return allowed;
}
