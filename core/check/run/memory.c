/* Loads and stores of scalars, vectors and pointers. */
#include "core/check/run/machine.h"

Access access_to(Scalar scalar, size_t count) {
    size_t size = scalar_size(scalar);
    return (Access){.type = type_scalar(scalar), .size = size * count, .alignment = (uint32_t)size};
}

static void tell_listeners(Machine *m, const Pointer *pointer, const Access *access, Use use) {
    const Object *object = pointer->object;
    bool writes = use_writes(use);
    if (object->hooks) {
        transfers_access(m, object, pointer->offset, access->size, writes);
        restrict_access(m, pointer, access->size, writes);
        handover_access(m, pointer, access->size, use);
    }
    if (!m->item->logging || access->unlogged || object->read_only) return;
    log_access(m, object, object->generation, pointer->offset, access, writes);
    if (object->shared) log_space(m, object->space, false);
}

static void require_changeable_member(Machine *m, const Object *object, size_t offset) {
    if (!(layout_member(object->layout, offset).qualifiers & QUAL_CONST)) return;
    stop(m, CHECK_UNDEFINED, "write-to-read-only", "%s writes to %s, which is const", quoted(m, m->node),
         place_name(m, object, offset));
}

/* C99 6.7.3 is about lvalues. Built-ins such as vload4 use none, and have no volatile forms. A struct that is copied
 * whole is accessed with the qualifiers of its own members. */
static void require_volatile(Machine *m, const Object *object, size_t offset, const Access *access) {
    if (access->is_volatile || access->named || access->initialises || m->node->kind == NODE_BUILTIN) return;
    Qualifiers declared = object->plan->var->qualifiers;
    if (!access->type->record) declared |= layout_member(object->layout, offset).qualifiers;
    if (declared & QUAL_VOLATILE)
        stop(m, CHECK_UNDEFINED, "volatile-dropped", "%s accesses %s, which is volatile, through a pointer that is not",
             quoted(m, m->node), place_name(m, object, offset));
}

static inline void begin(Machine *m, const Pointer *pointer, const Access *access, Use use) {
    Object *object = pointer->object;
    if (!pointer_reaches(pointer, access->size, access->alignment))
        stop_for_access(m, pointer, access->size, access->alignment);
    if (object->has_volatile) require_volatile(m, object, pointer->offset, access);
    if (object->write_only && use != USE_WRITE && !access->for_store)
        stop(m, CHECK_UNDEFINED, "read-of-write-only", "%s reads %s, which is a write-only buffer", quoted(m, m->node),
             object->name);
    if (use_writes(use)) {
        if (object->read_only && !access->initialises)
            stop(m, CHECK_UNDEFINED, "write-to-read-only", "%s writes to %s, which %s", quoted(m, m->node),
                 object->name, object->why_read_only);
        if (object->layout && object->layout->record && !access->named && !access->initialises)
            require_changeable_member(m, object, pointer->offset);
        if (m->paths.active) journal_store(m, object, pointer->offset, access->size, access->type);
        object->stored_to = true;
        if (object->written) memset(object->written + pointer->offset, true, access->size);
        for (size_t i = 0; object->writer && i < access->size; i++)
            object->writer[pointer->offset + i] = m->item->linear_id + 1;
    }
    if (object->hooks | m->item->logging) tell_listeners(m, pointer, access, use);
    if (access->view) require_view(m, object, pointer->offset, access, use);
    if (object->shared && !access->for_store) race_access(m, object, pointer->offset, access->size, use);
}

void memory_begin(Machine *m, const Pointer *pointer, const Access *access, Use use) {
    begin(m, pointer, access, use);
}

static void get_lane(Machine *m, const Object *object, size_t offset, const Access *access, Lane *out) {
    if (access->half_bits) require_stored_as(m, object, offset, scalar_size(SCALAR_HALF), TAG_HALF_BITS);
    Content content = content_get(m, object, offset, access->type->scalar, access->untyped || access->half_bits, out);
    if (content != BYTE_EXACT) report_unset(m, object, offset, content);
}

uint64_t memory_load_integer(Machine *m, const Pointer *pointer, const Access *access, Scalar scalar) {
    begin(m, pointer, access, USE_READ);
    const Object *object = pointer->object;
    size_t size = access->size;
    uint64_t states = word_get(object->states + pointer->offset, size);
    if (states != word_of_states(tag_of(scalar), size) && (states || object->layout)) {
        Lane lane;
        get_lane(m, object, pointer->offset, access, &lane);
        return lane.bits;
    }
    uint64_t bits = word_get(object->bytes + pointer->offset, size), sign = UINT64_C(1) << (8 * size - 1);
    return scalar_is_signed(scalar) ? (bits ^ sign) - sign : bits;
}

void memory_store_integer(Machine *m, const Pointer *pointer, const Access *access, Scalar scalar, uint64_t bits) {
    begin(m, pointer, access, USE_WRITE);
    Object *object = pointer->object;
    size_t size = access->size, offset = pointer->offset;
    uint64_t typed = word_of_states(tag_of(scalar), size);
    if (object->layout && !access->named && word_get(object->states + offset, size) != typed)
        require_declared_as(m, object, offset, size, tag_of(scalar));
    word_put(object->bytes + offset, size, bits);
    word_put(object->states + offset, size, typed);
    memory_end(m, pointer, access);
}

void memory_load_lanes(Machine *m, const Pointer *pointer, const Access *access, size_t count, Lane *lanes) {
    begin(m, pointer, access, USE_READ);
    size_t size = scalar_size(access->type->scalar);
    for (size_t i = 0; i < count; i++) get_lane(m, pointer->object, pointer->offset + i * size, access, &lanes[i]);
}

static void put_lane(Machine *m, Object *object, size_t offset, const Access *access, const Lane *lane) {
    Scalar scalar = access->type->scalar;
    size_t size = scalar_size(scalar);
    Tag tag = access->half_bits ? TAG_HALF_BITS : tag_of(scalar);
    bool same_type = (object->states[offset] & TAG_MASK) == tag;
    if (!access->untyped && !access->named && !same_type) require_declared_as(m, object, offset, size, tag);
    content_put(m, object, offset, scalar, tag, lane);
}

void memory_store_lanes(Machine *m, const Pointer *pointer, const Access *access, size_t count, const Lane *lanes) {
    begin(m, pointer, access, USE_WRITE);
    size_t size = scalar_size(access->type->scalar);
    for (size_t i = 0; i < count; i++) put_lane(m, pointer->object, pointer->offset + i * size, access, &lanes[i]);
    content_mark(pointer->object, pointer->offset + count * size, access->size - count * size, BYTE_PADDING);
    memory_end(m, pointer, access);
}

static void load_vector(Machine *m, const Pointer *pointer, const Access *access, Vector *vector) {
    begin(m, pointer, access, USE_READ);
    const Object *object = pointer->object;
    const Type *type = access->type;
    size_t size = scalar_size(type->scalar);
    vector->gaps = (Gaps){.space = object->space};
    for (unsigned i = 0; i < type->lanes; i++) {
        Content content =
            content_get(m, object, pointer->offset + i * size, type->scalar, access->untyped, &vector->lane[i]);
        if (content != BYTE_EXACT) vector->gaps.unset |= (uint16_t)(1U << i);
        if (content == BYTE_PADDING) vector->gaps.padding |= (uint16_t)(1U << i);
    }
    if (vector->gaps.unset && m->held != HOLDS_UNSET_LOCAL) m->suspect = object;
    if (!access->lanes && vector->gaps.unset == (1U << type->lanes) - 1)
        require_lanes(m, vector->gaps, vector->gaps.unset);
}

/* 6.1.5: a 3-vector is as large as a 4-vector, and a store may write all of it. */
static void store_vector(Machine *m, const Pointer *pointer, const Access *access, const Vector *vector) {
    unsigned lanes = access->type->lanes;
    unsigned meant = access->lanes ? access->lanes : UINT16_MAX;
    bool subscripted = access->lanes == UINT16_MAX && m->node->kind == NODE_INDEX; /* and so given a scalar */
    if (pointer->object && pointer->object->buffer && !subscripted)
        require_lanes(m, vector->gaps, meant & ((1U << lanes) - 1));
    memory_store_lanes(m, pointer, access, lanes, vector->lane);
    size_t size = scalar_size(access->type->scalar);
    for (unsigned i = 0; vector->gaps.unset && i < lanes; i++) {
        if (!(vector->gaps.unset >> i & 1)) continue;
        content_mark(pointer->object, pointer->offset + i * size, size,
                     vector->gaps.padding >> i & 1 ? BYTE_PADDING : BYTE_UNSET);
    }
}

/* An event is kept as a ulong. */
static Access as_integer(const Access *access) {
    Access integer = *access;
    if (access->type->kind != TYPE_SCALAR) integer.type = type_ulong;
    return integer;
}

void memory_load(Machine *m, const Pointer *pointer, const Access *access, void *value) {
    if (access->type->kind == TYPE_VECTOR) {
        load_vector(m, pointer, access, value);
    } else if (access->type->kind == TYPE_POINTER) {
        begin(m, pointer, access, USE_READ);
        *(Pointer *)value = content_get_pointer(m, pointer->object, pointer->offset, access);
    } else if (type_is_floating(access->type)) {
        memory_load_lanes(m, pointer, access, 1, value);
    } else {
        Access integer = as_integer(access);
        Lane lane;
        memory_load_lanes(m, pointer, &integer, 1, &lane);
        *(uint64_t *)value = lane.bits;
    }
}

static void store_pointer(Machine *m, const Pointer *pointer, const Access *access, const Pointer *value) {
    begin(m, pointer, access, USE_WRITE);
    Object *object = pointer->object;
    if (!access->untyped) require_declared_as(m, object, pointer->offset, access->size, TAG_POINTER);
    content_put_pointer(m, object, pointer->offset, access, value);
    memory_end(m, pointer, access);
}

void memory_store(Machine *m, const Pointer *pointer, const Access *access, const void *value) {
    if (access->type->kind == TYPE_VECTOR) {
        store_vector(m, pointer, access, value);
    } else if (access->type->kind == TYPE_POINTER) {
        store_pointer(m, pointer, access, value);
    } else if (type_is_floating(access->type)) {
        memory_store_lanes(m, pointer, access, 1, value);
    } else {
        Access integer = as_integer(access);
        memory_store_lanes(m, pointer, &integer, 1, &(Lane){.bits = *(const uint64_t *)value});
    }
}
