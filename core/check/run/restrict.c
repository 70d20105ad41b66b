/* C99 6.7.3.1: while a restrict pointer lives, a byte that is accessed through it and changes at all may not be
 * accessed in another way. Few restrict pointers have a rival, and only those are watched. */
#include "core/check/run/machine.h"

enum { THROUGH_IT = 1, OTHERWISE = 2, CHANGED = 4, BROKEN = THROUGH_IT | OTHERWISE | CHANGED };
enum { MOST_BYTES_WATCHED = 1 << 21 };

static bool is_based_on(const Machine *m, const Pointer *pointer, uint32_t restriction) {
    uint32_t ancestor = pointer->restriction;
    while (ancestor > restriction) ancestor = m->based_on.at[ancestor - 1];
    return ancestor == restriction;
}

bool restrict_may_be_cast_away(const Machine *m, const Var *var) {
    return m->code->drops_const && var->type->qualifiers & QUAL_CONST;
}

void restrict_watch(Machine *m, WatchList *watches, const Var *var, Register owner, Pointer *pointer) {
    if (!pointer->object || pointer->object->read_only) return;
    for (const Watch *watch = watches->at; owner && watch && watch < watches->at + watches->count; watch++) {
        if (watch->owner != owner || watch->object != pointer->object) continue;
        if (!is_based_on(m, pointer, watch->restriction)) pointer->restriction = watch->restriction;
        return;
    }
    size_t slot = 0;
    while (slot < watches->count && watches->at[slot].object) slot++;
    if (slot == watches->count) list_push(m->arena, watches, (Watch){0});
    Watch *watch = &watches->at[slot];
    if (watch->bytes.count) {
        m->steps += watch->bytes.capacity / 8;
        memset(watch->bytes.entries, 0, watch->bytes.capacity * sizeof(MapEntry));
        watch->bytes.count = 0;
    }
    list_push(m->arena, &m->based_on, pointer->restriction);
    watch->restriction = pointer->restriction = (uint32_t)m->based_on.count;
    watch->object = pointer->object;
    watch->var = var;
    watch->owner = owner;
    pointer->object->hooks++;
}

static void end_watch(Watch *watch) {
    if (watch->object) watch->object->hooks--;
    watch->object = NULL;
}

void restrict_end_all(WatchList *watches) {
    for (size_t i = 0; i < watches->count; i++) end_watch(&watches->at[i]);
}

static void tell_watches(Machine *m, WatchList *watches, const Pointer *pointer, uint64_t size, bool writes) {
    for (size_t i = 0; i < watches->count; i++) {
        Watch *watch = &watches->at[i];
        if (watch->object != pointer->object) continue;
        unsigned how = (is_based_on(m, pointer, watch->restriction) ? THROUGH_IT : OTHERWISE) | (writes ? CHANGED : 0);
        if (how == (THROUGH_IT | CHANGED) && watch->var->type->qualifiers & QUAL_CONST)
            stop(m, CHECK_UNDEFINED, "restrict", "%s is written through %s, a restrict pointer to const",
                 place_name(m, watch->object, pointer->offset), watch->var->name);
        m->steps += size;
        if (watch->bytes.count + size > MOST_BYTES_WATCHED)
            stop(m, CHECK_UNSUPPORTED, "memory-limit", "too much of %s is accessed to check the restrict pointer %s",
                 watch->object->name, watch->var->name);
        for (uint64_t at = pointer->offset; at < pointer->offset + size; at++) {
            MapEntry *byte = map_entry(m->arena, &watch->bytes, at);
            byte->number |= how;
            if (byte->number != BROKEN) continue;
            stop(m, CHECK_UNDEFINED, "restrict",
                 "%s changes, and is accessed both through the restrict pointer %s and in another way",
                 place_name(m, watch->object, at), watch->var->name);
        }
    }
}

void restrict_access(Machine *m, const Pointer *pointer, uint64_t size, bool writes) {
    tell_watches(m, &m->watches, pointer, size, writes);
    tell_watches(m, &m->item->watches, pointer, size, writes);
}

static bool holds_pointer(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->record && i < type->record->fields.count; i++)
        if (holds_pointer(type->record->fields.at[i]->type)) return true;
    return type->kind == TYPE_POINTER;
}

/* A function can reach an object that it did not declare only through its parameters. */
static bool has_rival(const Machine *m, const Var *var, const Object *object) {
    if (var->declaration || var->assigned || restrict_may_be_cast_away(m, var)) return true;
    const Routine *routine = &m->code->routines[var->function->id];
    uint8_t *frame = m->item->frame;
    if (*word_at(frame, routine->return_address) == m->code->finish) return false; /* the launch watches these */
    for (size_t i = 0; i < var->function->parameters.count; i++) {
        const Var *other = var->function->parameters.at[i];
        bool is_pointer = other->type->kind == TYPE_POINTER;
        if (holds_pointer(is_pointer ? other->type->target : other->type)) return true;
        if (is_pointer && other != var && pointer_at(frame, routine->parameters[i])->object == object) return true;
    }
    return false;
}

void run_restrict(Machine *m, const Instruction *in) {
    WatchList *watches = &m->item->watches;
    if (in->opcode == I_UNRESTRICT) {
        for (size_t i = 0; i < watches->count; i++)
            if (watches->at[i].owner == in->b) end_watch(&watches->at[i]);
        return;
    }
    const Var *var = m->c->program->vars.at[in->number];
    Pointer *pointer = pointer_at(m->item->frame, in->to);
    if (in->op && pointer->object) handover_restrict(m, pointer->object, var);
    if (has_rival(m, var, pointer->object)) restrict_watch(m, watches, var, in->b, pointer);
}
