#include "core/lang/type.h"

#include <stdlib.h>
#include <string.h>

#define VECTOR_OF(element, count) [count] = {.kind = TYPE_VECTOR, .scalar = (element), .lanes = (count)}
#define SCALAR_OF(element) [1] = {.kind = TYPE_SCALAR, .scalar = (element), .lanes = 1}
#define SHAPES_OF(e)                                                                                                   \
    [e] = {SCALAR_OF(e), VECTOR_OF(e, 2), VECTOR_OF(e, 3), VECTOR_OF(e, 4), VECTOR_OF(e, 8), VECTOR_OF(e, 16)}

/* By scalar and lanes. The gaps are zeros, which is TYPE_INVALID. */
static const Type numeric[SCALAR_COUNT][MAX_LANES + 1] = {
    [SCALAR_BOOL] = {SCALAR_OF(SCALAR_BOOL)},
    SHAPES_OF(SCALAR_CHAR),
    SHAPES_OF(SCALAR_UCHAR),
    SHAPES_OF(SCALAR_SHORT),
    SHAPES_OF(SCALAR_USHORT),
    SHAPES_OF(SCALAR_INT),
    SHAPES_OF(SCALAR_UINT),
    SHAPES_OF(SCALAR_LONG),
    SHAPES_OF(SCALAR_ULONG),
    SHAPES_OF(SCALAR_HALF),
    SHAPES_OF(SCALAR_FLOAT),
    SHAPES_OF(SCALAR_DOUBLE),
};

const Type *const type_invalid = &(const Type){.kind = TYPE_INVALID};
const Type *const type_void = &(const Type){.kind = TYPE_VOID};
const Type *const type_bool = &numeric[SCALAR_BOOL][1];
const Type *const type_int = &numeric[SCALAR_INT][1];
const Type *const type_uint = &numeric[SCALAR_UINT][1];
const Type *const type_long = &numeric[SCALAR_LONG][1];
const Type *const type_ulong = &numeric[SCALAR_ULONG][1];
const Type *const type_float = &numeric[SCALAR_FLOAT][1];
const Type *const type_size_t =
    &(const Type){.kind = TYPE_SCALAR, .scalar = SCALAR_ULONG, .lanes = 1, .address_sized = true};
const Type *const type_ptrdiff_t =
    &(const Type){.kind = TYPE_SCALAR, .scalar = SCALAR_LONG, .lanes = 1, .address_sized = true};
const Type *const type_sampler = &(const Type){.kind = TYPE_SAMPLER};
const Type *const type_event = &(const Type){.kind = TYPE_EVENT};

const Type *type_scalar(Scalar scalar) {
    return &numeric[scalar][1];
}

const Type *type_vector(Scalar scalar, unsigned lanes) {
    return lanes <= MAX_LANES && numeric[scalar][lanes].kind != TYPE_INVALID ? &numeric[scalar][lanes] : type_invalid;
}

const Type *type_atomic(Scalar scalar) {
    static const Type atomics[] = {{.kind = TYPE_ATOMIC, .scalar = SCALAR_INT},
                                   {.kind = TYPE_ATOMIC, .scalar = SCALAR_UINT}};
    return scalar == SCALAR_INT || scalar == SCALAR_UINT ? &atomics[scalar == SCALAR_UINT] : type_invalid;
}

const Type *type_image(bool writable) {
    static const Type images[] = {{.kind = TYPE_IMAGE}, {.kind = TYPE_IMAGE, .writable = true}};
    return &images[writable];
}

const Type *type_image_of_slices(Slices slices) {
    static const Type images[] = {{.kind = TYPE_IMAGE, .slices = SLICES_OF_3D},
                                  {.kind = TYPE_IMAGE, .slices = SLICES_OF_ARRAY}};
    return slices == SLICES_NONE ? type_image(false) : &images[slices - SLICES_OF_3D];
}

const Type *type_read_write_image(void) {
    static const Type image = {.kind = TYPE_IMAGE, .writable = true, .read_write = true};
    return &image;
}

static const Type *derived(Arena *arena, Type type) {
    return type.target && type.target->kind == TYPE_INVALID ? type_invalid : arena_copy(arena, &type, sizeof type);
}

const Type *type_pointer(Arena *arena, const Type *target, Space space, Qualifiers qualifiers) {
    return derived(arena, (Type){.kind = TYPE_POINTER, .target = target, .space = space, .qualifiers = qualifiers});
}

const Type *type_array(Arena *arena, const Type *element, size_t length) {
    return derived(arena, (Type){.kind = TYPE_ARRAY, .target = element, .length = length});
}

const Type *type_record(Arena *arena, Record *record) {
    return derived(arena, (Type){.kind = TYPE_RECORD, .record = record});
}

const Type *type_named(const char *name) {
    if (string_equal(name, "size_t")) return type_size_t;
    if (string_equal(name, "ptrdiff_t")) return type_ptrdiff_t;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        if (!string_starts_with(name, scalar_name(scalar))) continue;
        const char *digits = name + strlen(scalar_name(scalar));
        if (!*digits) return type_scalar(scalar);
        char *end = NULL;
        unsigned long lanes = *digits > '0' && *digits <= '9' ? strtoul(digits, &end, 10) : 0;
        if (lanes < 2 || lanes > MAX_LANES || *end) return NULL;
        return numeric[scalar][lanes].kind == TYPE_VECTOR ? &numeric[scalar][lanes] : NULL;
    }
    return NULL;
}

bool type_equal(const Type *a, const Type *b) {
    if (a->kind != b->kind) return false;
    switch (a->kind) {
    case TYPE_ATOMIC:
    case TYPE_SCALAR:
    case TYPE_VECTOR: return a->scalar == b->scalar && a->lanes == b->lanes;
    case TYPE_POINTER:
        return a->space == b->space && a->qualifiers == b->qualifiers && type_equal(a->target, b->target);
    case TYPE_ARRAY: return a->length == b->length && type_equal(a->target, b->target);
    case TYPE_RECORD: return a->record == b->record;
    case TYPE_IMAGE: return a->writable == b->writable && a->read_write == b->read_write && a->slices == b->slices;
    default: return true;
    }
}

size_t type_size(const Type *type) {
    switch (type->kind) {
    case TYPE_INVALID:
    case TYPE_VOID: return 0;
    case TYPE_SCALAR:
    case TYPE_VECTOR: return scalar_size(type->scalar) * (type->lanes == 3 ? 4 : type->lanes);
    case TYPE_ATOMIC: return scalar_size(type->scalar);
    case TYPE_ARRAY: return type->length * type_size(type->target);
    case TYPE_RECORD: return type->record->size;
    default: return sizeof(uint64_t);
    }
}

size_t type_alignment(const Type *type) {
    type = type_element(type);
    size_t alignment = type->kind == TYPE_RECORD ? type->record->alignment : type_size(type);
    return alignment ? alignment : 1;
}

bool type_is_numeric(const Type *type) {
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR;
}

bool type_is_integer(const Type *type) {
    return type_is_numeric(type) && !scalar_is_floating(type->scalar);
}

bool type_is_floating(const Type *type) {
    return type_is_numeric(type) && scalar_is_floating(type->scalar);
}

bool type_is_scalar_integer(const Type *type) {
    return type->kind == TYPE_SCALAR && !scalar_is_floating(type->scalar);
}

const Type *type_element(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->target;
    return type;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

void record_lay_out(Record *record) {
    size_t end = 0, alignment = larger(record->aligned, 1);
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = record->fields.at[i];
        size_t wanted = larger(field->aligned, record->packed || field->packed ? 1 : type_alignment(field->type));
        field->offset = record->is_union ? 0 : round_up(end, wanted);
        end = larger(end, field->offset + type_size(field->type));
        alignment = larger(alignment, wanted);
    }
    record->alignment = alignment;
    record->size = round_up(end, alignment);
}

Field *record_add_field(Arena *arena, Record *record, const char *name, const Type *type) {
    Field *field = NEW(arena, Field);
    *field = (Field){.name = name, .type = type};
    list_push(arena, &record->fields, field);
    return field;
}

size_t record_field_index(const Record *record, const Field *field) {
    size_t index = 0;
    while (index < record->fields.count && record->fields.at[index] != field) index++;
    return index;
}

const char *space_name(Space space) {
    static const char *const names[] = {[SPACE_PRIVATE] = "private",
                                        [SPACE_GLOBAL] = "global",
                                        [SPACE_LOCAL] = "local",
                                        [SPACE_CONSTANT] = "constant",
                                        [SPACE_GENERIC] = "generic"};
    return names[space];
}
