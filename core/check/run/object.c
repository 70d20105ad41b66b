/* Makes objects, and works out the layouts of their types. */
#include "core/check/run/machine.h"

static void fill_states(uint8_t *states, const Type *type, bool zeroed);

static void fill_record(uint8_t *states, const Record *record, bool zeroed) {
    if (record->is_union && !zeroed) {
        memset(states, TAG_ANY, record->size);
        return;
    }
    memset(states, BYTE_PADDING | TAG_ANY, record->size);
    /* C99 6.7.8: of a union, only the first member is set to zero. */
    for (size_t i = 0; i < record->fields.count && !(record->is_union && i > 0); i++)
        fill_states(states + record->fields.at[i]->offset, record->fields.at[i]->type, zeroed);
}

static void fill_states(uint8_t *states, const Type *type, bool zeroed) {
    size_t size = type_size(type);
    if (type->kind == TYPE_RECORD) {
        fill_record(states, type->record, zeroed);
    } else if (type->kind == TYPE_ARRAY) {
        size_t element = type_size(type->target);
        if (size) fill_states(states, type->target, zeroed);
        for (size_t at = element; at < size; at += element) memcpy(states + at, states, element);
    } else if (type_is_numeric(type)) {
        size_t used = type->lanes * scalar_size(type->scalar);
        memset(states, tag_of(type->scalar), used);
        memset(states + used, (int)BYTE_PADDING | (int)tag_of(type->scalar), size - used);
    } else if (type->kind == TYPE_ATOMIC) {
        memset(states, tag_of(type->scalar), size);
    } else {
        memset(states, type->kind == TYPE_POINTER ? TAG_POINTER : TAG_LONG, size);
    }
}

const Field *field_at(const Record *record, size_t offset) {
    size_t index = record->fields.count - 1;
    while (record->fields.at[index]->offset > offset) index--;
    return record->fields.at[index];
}

Holder layout_member(const Layout *layout, size_t offset) {
    Holder holder = {0};
    for (const Record *record = layout->record; record; record = type_element(holder.field->type)->record) {
        if (record->is_union) return (Holder){.qualifiers = holder.qualifiers};
        offset %= record->size;
        holder.field = field_at(record, offset);
        offset -= holder.field->offset;
        if (offset < type_size(holder.field->type)) holder.qualifiers |= holder.field->qualifiers;
    }
    return holder;
}

const Layout *layout_of(Machine *m, const Type *type) {
    type = type_element(type);
    MapEntry *entry = map_entry(m->arena, &m->layouts, type->record ? (uintptr_t)type->record : (uintptr_t)type);
    if (entry->pointer) return entry->pointer;
    Layout *layout = entry->pointer = NEW(m->arena, Layout);
    layout->record = type->record;
    layout->size = type_size(type);
    layout->declared = NEW_ARRAY(m->arena, uint8_t, layout->size);
    layout->zeroed = NEW_ARRAY(m->arena, uint8_t, layout->size);
    fill_states(layout->declared, type, false);
    fill_states(layout->zeroed, type, true);
    return layout;
}

void memory_reserve(Machine *m, uint64_t bytes) {
    uint64_t limit = m->limits.buffer_bytes;
    if (bytes > limit - m->memory || bytes > INT32_MAX)
        stop(m, CHECK_UNSUPPORTED, "memory-limit", "running one group takes more than %llu bytes (--max-buffer-bytes)",
             (unsigned long long)(bytes > limit - m->memory ? limit : INT32_MAX));
    m->memory += bytes;
}

Object *object_new(Machine *m, const char *name, Space space, size_t size, size_t alignment) {
    memory_reserve(m, size);
    Object *object = NEW(m->arena, Object);
    object->bytes = NEW_ARRAY(m->arena, uint8_t, 2 * size);
    object->states = object->bytes + size;
    object->size = (uint32_t)size;
    object->alignment = (uint32_t)alignment;
    object->space = space;
    object->shared = space == SPACE_LOCAL;
    object->name = name;
    object_forget(m, object);
    return object;
}

static bool has_volatile_member(const Type *type) {
    const Record *record = type_element(type)->record;
    for (size_t i = 0; record && i < record->fields.count; i++)
        if (record->fields.at[i]->qualifiers & QUAL_VOLATILE || has_volatile_member(record->fields.at[i]->type))
            return true;
    return false;
}

Object *object_from_plan(Machine *m, const ObjectPlan *plan) {
    const Var *var = plan->var;
    size_t alignment = type_alignment(plan->type);
    if (var && var->aligned > alignment) alignment = var->aligned;
    if (var) m->node = var->declaration;
    Object *object = object_new(m, var ? var->name : "a temporary", plan->space, type_size(plan->type), alignment);
    object->plan = plan;
    object->layout = layout_of(m, plan->type);
    object->read_only = var ? var->space == SPACE_CONSTANT || var->qualifiers & QUAL_CONST : plan->is_const;
    object->may_be_merged = var ? var->is_string : plan->is_const;
    object->has_volatile = var && (var->qualifiers & QUAL_VOLATILE || has_volatile_member(plan->type));
    object->why_read_only = "is const";
    return object;
}

/* A pointer that it kept from an earlier launch still holds only if it leads to a variable of the program. */
void object_expire_pointers(Object *object) {
    for (size_t at = 0; object->held_pointer && at < object->size; at++) {
        if (content_of(object->states[at]) != BYTE_POINTER_FIRST) continue;
        Pointer *pointer = &object->notes.at[*note_slot(object, at) - 1].pointer;
        const Object *target = pointer->object;
        if (target && (!target->plan || target->space == SPACE_PRIVATE || target->space == SPACE_LOCAL))
            pointer->generation = target->generation - 1;
    }
}

void object_forget(Machine *m, Object *object) {
    m->steps += object->size / 64;
    if (m->paths.active) journal_forget(m, object);
    content_mark(object, 0, object->size, BYTE_UNSET);
}

Pointer object_address(Object *object) {
    return (Pointer){.object = object, .generation = object->generation, .high = object->size};
}

Note *object_note(Machine *m, Object *object, size_t offset) {
    enum { MANY_NOTES = 1 << 16 };
    if (!object->note_at) object->note_at = NEW_ARRAY(m->arena, uint32_t, object->size + 4);
    uint32_t *index = note_slot(object, offset);
    if (!*index) {
        if (object->notes.count == MANY_NOTES) list_reserve(m->arena, &object->notes, object->size / sizeof(float));
        list_push(m->arena, &object->notes, (Note){0});
        *index = (uint32_t)object->notes.count;
    }
    object->irregular = true;
    return &object->notes.at[*index - 1];
}
