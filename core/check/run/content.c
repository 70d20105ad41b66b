/* What bytes hold, and what they may be read as. */
#include "core/check/run/machine.h"
#include "core/lang/print.h"

static const char *tag_name(unsigned tag) {
    static const char *const names[] = {"char",  "bool",   "short",     "int",  "long",
                                        "float", "double", "a pointer", "half", "half"};
    return names[tag];
}

static bool may_alias(unsigned known, unsigned tag) {
    unsigned other = known == TAG_HALF_BITS ? tag : tag == TAG_HALF_BITS ? known : TAG_NONE;
    return known == tag || known == TAG_ANY || other == TAG_SHORT || other == TAG_HALF;
}

/* 6.1.8, and C99 6.5 paragraph 7 */
void require_declared_as(Machine *m, const Object *object, size_t offset, size_t size, Tag tag) {
    const Layout *layout = object->layout;
    if (!layout || tag == TAG_NONE) return;
    for (size_t i = 0; i < size; i++) {
        unsigned declared = layout->declared[(offset + i) % layout->size] & TAG_MASK;
        if (may_alias(declared, tag)) continue;
        stop(m, CHECK_UNDEFINED, "strict-aliasing", "%s treats %s as %s, but it is declared as %s", quoted(m, m->node),
             place_name(m, object, offset + i), tag_name(tag), tag_name(declared));
    }
}

void require_stored_as(Machine *m, const Object *object, size_t offset, size_t size, Tag tag) {
    if (tag == TAG_NONE) return;
    for (size_t i = 0; i < size; i++) {
        unsigned stored = object->states[offset + i] & TAG_MASK;
        if (stored == TAG_NONE) require_declared_as(m, object, offset + i, 1, tag);
        if (stored == TAG_NONE || may_alias(stored, tag)) continue;
        stop(m, CHECK_UNDEFINED, "strict-aliasing", "%s reads %s as %s, but it was stored as %s", quoted(m, m->node),
             place_name(m, object, offset + i), tag_name(tag), tag_name(stored));
    }
}

static bool record_holds(const Record *outer, const Record *inner) {
    if (outer == inner) return true;
    for (size_t i = 0; i < outer->fields.count; i++) {
        const Record *member = type_element(outer->fields.at[i]->type)->record;
        if (member && record_holds(member, inner)) return true;
    }
    return false;
}

static void require_related(Machine *m, const Object *object, const Record *known, const Record *view) {
    if (!known || known == view || record_holds(known, view) || record_holds(view, known)) return;
    stop(m, CHECK_UNDEFINED, "strict-aliasing", "%s treats %s as struct %s, but it holds a struct %s",
         quoted(m, m->node), object->name, view->name ? view->name : "", known->name ? known->name : "");
}

static void require_member(Machine *m, const Object *object, size_t offset, const Field *known, const Field *field) {
    if (!known || !field || known == field) return;
    stop(m, CHECK_UNDEFINED, "strict-aliasing", "%s treats %s as the member %s, but it holds another member, %s",
         quoted(m, m->node), place_name(m, object, offset), field->name, known->name);
}

/* Two different members do not alias, of one struct or of two, even if their own types are the same. */
void require_view(Machine *m, Object *object, size_t offset, const Access *access, Use use) {
    if (access->untyped || access->named) return;
    if (object->plan) {
        require_related(m, object, type_element(object->plan->type)->record, access->view);
        require_member(m, object, offset, layout_member(object->layout, offset).field, access->field);
    } else if (use == USE_WRITE) {
        if (!object->views) object->views = NEW_ARRAY(m->arena, const Access *, object->size);
        for (size_t i = 0; i < access->size; i++) object->views[offset + i] = access;
    } else if (object->views && object->views[offset]) {
        require_related(m, object, object->views[offset]->view, access->view);
        require_member(m, object, offset, object->views[offset]->field, access->field);
    }
}

static bool is_whole(const uint8_t *states, size_t size, Content first) {
    uint64_t contents = word_get(states, size) & word_of_states(CONTENT_MASK, size);
    return contents == states_of_noted(first, TAG_NONE, size);
}

/* For bytes that are not one value with a Note: they must be plain bits. */
static Content require_bits(Machine *m, const Object *object, size_t offset, size_t size) {
    Content worst = BYTE_EXACT;
    for (size_t at = offset; at < offset + size; at++) {
        Content content = content_of(object->states[at]);
        if (content == BYTE_UNSET || (content == BYTE_PADDING && worst == BYTE_EXACT)) worst = content;
        if (content == BYTE_UNKNOWN)
            stop(m, CHECK_NOT_COMPARABLE, "open-value", "%s reads %s, of which an inexact float leaves nothing known",
                 quoted(m, m->node), place_name(m, object, at));
        if (content == BYTE_OPEN_FIRST || content == BYTE_OPEN_REST)
            stop(m, CHECK_NOT_COMPARABLE, "float-bits",
                 "%s reads the bits of a number in %s that may have more than one value", quoted(m, m->node),
                 object->name);
        if (content == BYTE_POINTER_FIRST || content == BYTE_POINTER_REST ||
            object->states[at] == (BYTE_EXACT | (int)TAG_POINTER))
            stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s reads the bits of a pointer in %s",
                 quoted(m, m->node), object->name);
    }
    return worst;
}

static uint64_t magnitude_bits(Scalar scalar, uint64_t bits) {
    return bits & ~(UINT64_C(1) << (scalar_bits(scalar) - 1));
}

/* Products that round to the same magnitude cannot be told apart later, so they share one lane. */
void lane_note_bits_taken(Machine *m, Scalar scalar, const Lane *lane) {
    if (scalar < SCALAR_HALF || !lane->tracked) return;
    MapEntry *entry = map_entry(m->arena, &m->products[scalar - SCALAR_HALF], magnitude_bits(scalar, lane->bits));
    if (!entry->pointer) {
        memory_reserve(m, sizeof *lane);
        entry->pointer = arena_copy(m->arena, lane, sizeof *lane);
    }
    lane_inherit_unrounded(m->mode, scalar, entry->pointer, lane);
}

Lane lane_from_bits(const Machine *m, Scalar scalar, uint64_t bits) {
    const MapEntry *entry =
        scalar < SCALAR_HALF ? NULL : map_find(&m->products[scalar - SCALAR_HALF], magnitude_bits(scalar, bits));
    if (!entry) return (Lane){.bits = bits};
    Lane product = *(const Lane *)entry->pointer;
    ValueError error;
    if (product.bits == bits || lane_unary(m->mode, OP_NEGATE, scalar, &product, &product, &error)) return product;
    return (Lane){.bits = bits};
}

Content content_get(Machine *m, const Object *object, size_t offset, Scalar scalar, bool untyped, Lane *out) {
    size_t size = scalar_size(scalar);
    if (m->paths.forked) journal_settle_integers(m, (Object *)object, offset, size);
    const uint8_t *states = object->states + offset;
    uint64_t word = word_get(states, size), typed = word_of_states(tag_of(scalar), size);
    bool plain = word == typed || (word == 0 && !object->layout);
    if (!plain) {
        if (!untyped && (word & word_of_states(TAG_MASK, size)) != typed)
            require_stored_as(m, object, offset, size, tag_of(scalar));
        bool noted = size > 1 && (is_whole(states, size, BYTE_NOTED_FIRST) || is_whole(states, size, BYTE_OPEN_FIRST));
        if (noted && note_of(object, offset)->scalar == scalar) {
            *out = note_of(object, offset)->lane;
            return BYTE_EXACT;
        }
        Content content = require_bits(m, object, offset, size);
        if (content != BYTE_EXACT) {
            *out = (Lane){0};
            return content;
        }
        if (noted) lane_note_bits_taken(m, note_of(object, offset)->scalar, &note_of(object, offset)->lane);
    }
    if (scalar == SCALAR_BOOL && object->bytes[offset] > 1)
        stop(m, CHECK_UNDEFINED, "invalid-bool", "%s reads the byte %u as a bool", quoted(m, m->node),
             object->bytes[offset]);
    uint64_t bits = scalar_load(scalar, object->bytes + offset);
    *out = plain ? (Lane){.bits = bits} : lane_from_bits(m, scalar, bits);
    return BYTE_EXACT;
}

bool lane_is_open(const Machine *m, Scalar scalar, const Lane *lane) {
    if (scalar < SCALAR_HALF) return lane->open;
    OpenValue unused;
    bool relaxed = m->mode.no_signed_zeros || m->mode.finite_only;
    return (lane->tracked || relaxed) && lane_allowed(m->mode, scalar, lane, &unused);
}

static void mark_noted(Object *object, size_t offset, size_t size, Content first, Tag tag) {
    word_put(object->states + offset, size, states_of_noted(first, tag, size));
}

/* In a result, any NaN may stand for another; a Note remembers that these bytes were stored as one. */
static bool is_nan(Scalar floating, uint64_t bits) {
    if (floating == SCALAR_FLOAT) return (bits & INT32_MAX) > 0x7f800000;
    return floating == SCALAR_HALF ? (bits & INT16_MAX) > 0x7c00 : (bits & INT64_MAX) > UINT64_C(0x7ff) << 52;
}

void content_put(Machine *m, Object *object, size_t offset, Scalar scalar, Tag tag, const Lane *lane) {
    size_t size = scalar_size(scalar);
    word_put(object->bytes + offset, size, lane->bits);
    bool open = lane->open_integer || lane_is_open(m, scalar, lane);
    if (!open && (scalar < SCALAR_HALF || !(lane->tracked || is_nan(scalar, lane->bits)))) {
        word_put(object->states + offset, size, word_of_states(tag, size));
        return;
    }
    *object_note(m, object, offset) = (Note){.scalar = scalar, .lane = *lane};
    mark_noted(object, offset, size, open ? BYTE_OPEN_FIRST : BYTE_NOTED_FIRST, tag);
}

/* 3.3: private memory is not visible to another work-item. */
static Pointer require_own(Machine *m, Pointer pointer) {
    if (!pointer.object || !pointer.object->owner || pointer.object->owner == m->item) return pointer;
    stop(m, CHECK_UNDEFINED, "foreign-pointer", "%s points at %s, which is private to another work-item",
         quoted(m, m->node), pointer.object->name);
}

/* C99 6.5 paragraph 7. Clang's alias analysis tells pointers apart by what they point at. */
static void require_pointer_type(Machine *m, const Object *object, size_t offset, const Type *known,
                                 const Access *access) {
    if (known->kind != TYPE_POINTER) return;
    if (known->space == access->type->space && (access->untyped || type_equal(known->target, access->type->target)))
        return;
    stop(m, CHECK_UNDEFINED, "strict-aliasing", "%s treats %s as %s, but it holds %s", quoted(m, m->node),
         place_name(m, object, offset), print_type(m->arena, access->type), print_type(m->arena, known));
}

Pointer content_get_pointer(Machine *m, const Object *object, size_t offset, const Access *access) {
    size_t size = sizeof(uint64_t);
    if (!access->untyped) require_stored_as(m, object, offset, size, TAG_POINTER);
    if (is_whole(object->states + offset, size, BYTE_POINTER_FIRST)) {
        require_pointer_type(m, object, offset, note_of(object, offset)->type, access);
        return require_own(m, note_of(object, offset)->pointer);
    }
    bool left_out_of_initialiser = word_get(object->states + offset, size) == word_of_states(TAG_POINTER, size);
    if (left_out_of_initialiser) return (Pointer){0};
    Content content = require_bits(m, object, offset, size);
    if (content != BYTE_EXACT) report_unset(m, object, offset, content);
    if (word_get(object->bytes + offset, size) || !null_is_zero_in(access->type->space))
        stop(m, CHECK_NOT_COMPARABLE, "address-dependent", "%s reads a pointer from bytes that were not stored as one",
             quoted(m, m->node));
    return (Pointer){0};
}

void content_put_pointer(Machine *m, Object *object, size_t offset, const Access *access, const Pointer *pointer) {
    if (object->plan && !access->named) {
        const Field *member = layout_member(object->layout, offset).field;
        require_pointer_type(m, object, offset, type_element(member ? member->type : object->plan->type), access);
    }
    word_put(object->bytes + offset, sizeof(uint64_t), pointer->offset);
    *object_note(m, object, offset) = (Note){.type = access->type, .pointer = *pointer};
    mark_noted(object, offset, sizeof(uint64_t), BYTE_POINTER_FIRST, TAG_POINTER);
    object->held_pointer = true;
}

void content_mark(Object *object, size_t offset, size_t size, Content content) {
    memset(object->states + offset, content, size);
    object->irregular |= size > 0;
}

/* Whole structs and unions. A copy carries each byte's state along, so members without a value are no fault yet. */

static void require_no_overlap(Machine *m, const Pointer *to, const Pointer *from, uint64_t size) {
    uint64_t apart = to->offset > from->offset ? to->offset - from->offset : from->offset - to->offset;
    if (to->object != from->object || apart == 0 || apart >= size) return;
    /* C99 6.5.16.1 */
    stop(m, CHECK_UNDEFINED, "overlapping-copy", "%s is assigned from bytes of %s that partly overlap it",
         quoted(m, m->node), to->object->name);
}

/* C11 6.3.2.1: a variable that could live in a register may not even be copied while no part of it has a value. */
static void require_some_value(Machine *m, const Object *object, const Access *source) {
    const Var *var = object->plan ? object->plan->var : NULL;
    if (!source->named || !var || !var->declaration || var->declaration->init || var->address_taken) return;
    if (var->type->kind != TYPE_RECORD || source->type->record != var->type->record) return;
    for (size_t i = 0; i < object->size; i++)
        if (content_of(object->states[i]) != BYTE_UNSET && content_of(object->states[i]) != BYTE_PADDING) return;
    stop(m, CHECK_UNDEFINED, "uninitialised-private", "`%s` is copied before any part of it has been given a value",
         var->name);
}

static void note_unset_output(Machine *m, const Object *to, const Object *from, size_t offset) {
    if (!to->buffer || m->unset_output.kind) return;
    m->unset_output =
        problem_here(m, unset_kind(from->space), "%s leaves %s without a value: what it copies has not been given one",
                     quoted(m, m->node), place_name(m, to, offset));
}

static void copy_byte(Machine *m, Object *to, size_t at, const Object *from, size_t source, unsigned tag) {
    Content content = content_of(from->states[source]);
    /* Plain bytes do not become a pointer by being copied as one. */
    if (tag == TAG_POINTER && (from->states[source] & TAG_MASK) != TAG_POINTER) tag = TAG_NONE;
    to->bytes[at] = from->bytes[source];
    to->states[at] = tag == TAG_ANY ? from->states[source] : (uint8_t)(content | tag);
    if (content == BYTE_EXACT) return;
    to->irregular = true;
    to->held_pointer |= content == BYTE_POINTER_FIRST;
    if (content == BYTE_UNSET) note_unset_output(m, to, from, at);
    if (content == BYTE_NOTED_FIRST || content == BYTE_OPEN_FIRST || content == BYTE_POINTER_FIRST) {
        Note note = *note_of(from, source);
        *object_note(m, to, at) = note;
    }
}

void memory_copy(Machine *m, const Pointer *to, const Access *access, const Pointer *from, const Access *source) {
    memory_begin(m, from, source, USE_READ);
    memory_begin(m, to, access, USE_WRITE);
    require_no_overlap(m, to, from, access->size);
    require_some_value(m, from->object, source);
    spend(m, access->size / 4);

    const Layout *layout = layout_of(m, access->type);
    for (size_t i = 0, k = 0; i < access->size; i++, k = k + 1 == layout->size ? 0 : k + 1) {
        size_t at = to->offset + i, at_source = from->offset + i;
        if (content_of(layout->declared[k]) == BYTE_PADDING) {
            content_mark(to->object, at, 1, BYTE_PADDING);
            continue;
        }
        Tag tag = layout->declared[k] & TAG_MASK;
        if (tag != TAG_ANY && !source->untyped && (from->object->states[at_source] & TAG_MASK) != tag)
            require_stored_as(m, from->object, at_source, 1, tag);
        if (tag != TAG_ANY && !access->untyped && !access->named) require_declared_as(m, to->object, at, 1, tag);
        copy_byte(m, to->object, at, from->object, at_source, tag);
    }
    memory_end(m, to, access);
}

void memory_zero(Machine *m, const Pointer *pointer, const Access *access) {
    memory_begin(m, pointer, access, USE_WRITE);
    spend(m, access->size / 16);
    const Layout *layout = layout_of(m, access->type);
    Object *object = pointer->object;
    memset(object->bytes + pointer->offset, 0, access->size);
    for (size_t at = 0; at < access->size; at += layout->size)
        memcpy(object->states + pointer->offset + at, layout->zeroed, layout->size);
}

static void spoil_bytes(Machine *m, const Pointer *record, size_t from, size_t to) {
    if (m->paths.active) journal_store(m, record->object, record->offset + from, to - from, NULL);
    content_mark(record->object, record->offset + from, to - from, BYTE_PADDING);
}

void memory_spoil(Machine *m, const Pointer *record, const Member *member) {
    const Record *whole = member->record;
    size_t filled = whole->is_union ? type_size(member->field->type) : 0;
    for (size_t i = 0; !whole->is_union && i < whole->fields.count; i++) {
        const Field *field = whole->fields.at[i];
        spoil_bytes(m, record, filled, field->offset);
        filled = field->offset + type_size(field->type);
    }
    spoil_bytes(m, record, filled, whole->size);
}
