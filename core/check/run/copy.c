/* Whole structs and unions. A copy carries each byte's state along, so members without a value are no fault yet. */
#include "core/check/run/machine.h"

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
    m->unset_output = problem_here(m, from->space == SPACE_LOCAL ? "uninitialised-local" : "uninitialised-private",
                                   "%s leaves %s without a value: what it copies has not been given one",
                                   quoted(m, m->node), place_name(m, to, offset));
}

static void copy_byte(Machine *m, Object *to, size_t at, const Object *from, size_t source, unsigned tag) {
    Content content = content_of(from->states[source]);
    to->bytes[at] = from->bytes[source];
    to->states[at] = tag == TAG_ANY ? from->states[source] : (uint8_t)(content | tag);
    if (content == BYTE_EXACT) return;
    to->irregular = true;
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

void memory_spoil(const Pointer *record, const Member *member) {
    const Record *whole = member->record;
    size_t filled = whole->is_union ? type_size(member->field->type) : 0;
    for (size_t i = 0; !whole->is_union && i < whole->fields.count; i++) {
        const Field *field = whole->fields.at[i];
        content_mark(record->object, record->offset + filled, field->offset - filled, BYTE_PADDING);
        filled = field->offset + type_size(field->type);
    }
    content_mark(record->object, record->offset + filled, whole->size - filled, BYTE_PADDING);
}
