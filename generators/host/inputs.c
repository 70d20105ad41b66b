/* New input data, rich in the edges of each type. Data that was small mostly stays small: it is likely to be a size
 * or an index, or a float whose arithmetic is exact. */
#include "generators/host/inputs.h"

#include "generators/kit/constant.h"
#include "generators/site.h"

#include <math.h>
#include <string.h>

static bool is_small(Scalar scalar, uint64_t bits) {
    if (scalar_is_floating(scalar)) return fabs(scalar_to_real(scalar, bits)) <= 1024;
    return bits <= 64 || (scalar_is_signed(scalar) && bits >= (uint64_t)-64);
}

static ValueRange range_like(Scalar scalar, const uint8_t *data, size_t count, Rng *rng) {
    for (size_t i = 0; i < count; i++)
        if (!is_small(scalar, scalar_load(scalar, data + i * scalar_size(scalar)))) return RANGE_FULL;
    return rng_one_in(rng, scalar_is_floating(scalar) ? 5 : 3) ? RANGE_FULL : RANGE_SMALL;
}

static void change_some(Scalar scalar, uint8_t *data, size_t count, ValueRange range, Rng *rng) {
    for (size_t left = 1 + rng_below(rng, (count + 3) / 4); left > 0; left--) {
        uint8_t *element = data + rng_below(rng, count) * scalar_size(scalar);
        uint64_t bits = kit_bits(rng, scalar, range);
        if (!scalar_is_floating(scalar) && rng_one_in(rng, 3))
            bits = scalar_load(scalar, element) + (uint64_t)rng_between(rng, -2, 2);
        scalar_store(scalar, element, bits);
    }
}

bool inputs_change_buffers(Arena *arena, Case *c, const Check *check, unsigned odds, Rng *rng) {
    bool changed = false;
    for (size_t i = 0; i < c->buffers.count; i++) {
        Buffer *buffer = &c->buffers.at[i];
        if (buffer->scalar == SCALAR_HALF) continue;
        if (!rng_one_in(rng, buffer_is_written(c, check, buffer) ? odds * 4 : odds)) continue;
        const uint8_t *old = buffer->data;
        buffer->data = arena_copy(arena, old, buffer_size(buffer));
        ValueRange range = range_like(buffer->scalar, old, buffer->count, rng);
        if (rng_one_in(rng, buffer->count <= 12 ? 2 : 6))
            change_some(buffer->scalar, buffer->data, buffer->count, range, rng);
        else
            kit_fill(rng, buffer, range);
        changed |= memcmp(old, buffer->data, buffer_size(buffer)) != 0;
    }
    return changed;
}

bool inputs_change_argument(Arena *arena, Case *c, Rng *rng) {
    LIST(Argument *) values = {0};
    for (size_t i = 0; i < c->launches.count; i++)
        for (size_t a = 0; a < c->launches.at[i].arguments.count; a++)
            if (c->launches.at[i].arguments.at[a].kind == ARGUMENT_VALUE)
                list_push(arena, &values, &c->launches.at[i].arguments.at[a]);
    if (!values.count) return false;
    Argument *argument = values.at[rng_below(rng, values.count)];
    const Type *type = argument->type;
    const uint8_t *old = argument->bytes;
    argument->bytes = arena_copy(arena, old, argument->size);
    change_some(type->scalar, argument->bytes, type->lanes, range_like(type->scalar, old, type->lanes, rng), rng);
    return memcmp(old, argument->bytes, argument->size) != 0;
}
