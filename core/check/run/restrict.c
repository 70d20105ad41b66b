/* C99 6.7.3.1: while a restrict pointer lives, a byte that is accessed through it and changes at all may not be
 * accessed in another way. Few restrict pointers have a rival, and only those are watched. */
#include "core/check/run/machine.h"

enum { THROUGH_IT = 1, OTHERWISE = 2, CHANGED = 4, BROKEN = THROUGH_IT | OTHERWISE | CHANGED };
enum { MOST_BYTES_WATCHED = 1 << 21 };

static bool is_based_on(const Machine *m, const Pointer *pointer, uint32_t restriction) {
    uint32_t ancestor = pointer->restriction;
    while (ancestor > restriction) ancestor = m->restricts.based_on.at[ancestor - 1];
    return ancestor == restriction;
}

/* Whether the program could write through this pointer to const, which restrict forbids. */
static bool may_lose_const(const Machine *m, const Var *var) {
    return m->code->drops_const && var->type->qualifiers & QUAL_CONST;
}

void restrict_watch(Machine *m, WatchList *watches, const Var *var, Register owner, Pointer *pointer) {
    if (!pointer->object || pointer->object->read_only) return;
    for (size_t i = 0; owner && i < watches->count; i++) {
        const Watch *watch = &watches->at[i];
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
    list_push(m->arena, &m->restricts.based_on, pointer->restriction);
    watch->restriction = pointer->restriction = (uint32_t)m->restricts.based_on.count;
    watch->object = pointer->object;
    watch->var = var;
    watch->owner = owner;
    pointer->object->hooks++;
}

void restrict_end(WatchList *watches, Register owner) {
    for (size_t i = 0; i < watches->count; i++) {
        Watch *watch = &watches->at[i];
        if (!watch->object || watch->owner != owner) continue;
        watch->object->hooks--;
        watch->object = NULL;
    }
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
    tell_watches(m, &m->restricts.watches, pointer, size, writes);
    tell_watches(m, &m->item->watches, pointer, size, writes);
}

static bool holds_pointer(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->record && i < type->record->fields.count; i++)
        if (holds_pointer(type->record->fields.at[i]->type)) return true;
    return type->kind == TYPE_POINTER;
}

/* A function can reach an object that it did not declare only through its parameters, or the program's variables. */
static bool has_rival(const Machine *m, const Var *var, const Object *object) {
    if (var->declaration || var->assigned || may_lose_const(m, var)) return true;
    const Routine *routine = &m->code->routines[var->function->id];
    uint8_t *frame = m->item->frame;
    if (*word_at(frame, routine->return_address) == m->code->finish) return false; /* the launch watches these */
    if (m->c->program->has_state) return true;
    for (size_t i = 0; i < var->function->parameters.count; i++) {
        const Var *other = var->function->parameters.at[i];
        bool is_pointer = other->type->kind == TYPE_POINTER;
        if (holds_pointer(is_pointer ? other->type->target : other->type)) return true;
        const Object *target = is_pointer ? pointer_at(frame, routine->parameters[i])->object : NULL;
        if (target && (target->held_pointer || (other != var && target == object))) return true;
    }
    return false;
}

void run_restrict(Machine *m, const Instruction *in) {
    WatchList *watches = &m->item->watches;

    const Var *var = m->c->program->vars.at[in->number];
    Pointer *pointer = pointer_at(m->item->frame, in->to);
    if (in->op && pointer->object) handover_restrict(m, pointer->object, var);
    if (has_rival(m, var, pointer->object)) restrict_watch(m, watches, var, in->b, pointer);
}

/* Values that pass from one work-item to another, in an object that a restrict pointer reaches across a barrier.
 *
 * Each work-item has a pointer of its own, so by the letter of C99 6.7.3.1 the others break its promise, and compilers
 * do keep such values in registers across the barrier. OpenCL does not say whether that letter holds. */

/* What is known of a byte. Above these bits stands 1 + the index of the first work-item that accessed it. */
enum { SEVERAL = 1, NOT_ATOMIC = 2, HANDED_OVER = SEVERAL | CHANGED | NOT_ATOMIC, FLAG_BITS = 3 };

/* Of one object in one launch. The two halves of the doubt may turn up in either order. */
struct Handover {
    uint32_t *bytes;
    const Var *pointer;
    Problem first; /* the first handover, once it has a kind */
};

static void handover_begin(Machine *m, Object *object) {
    if (!(m->code->spaces_restricted >> object->space & 1)) return;
    if (!object->handover) object->hooks++;
    object->handover = NEW(m->arena, Handover);
}

void handover_begin_launch(Machine *m) {
    for (size_t i = 0; i < m->c->buffers.count; i++) handover_begin(m, &m->buffers[i]);
    for (size_t i = 0; i < m->host.views.count; i++) handover_begin(m, m->host.views.at[i].object);
    for (size_t i = 0; i < m->locals.count; i++) handover_begin(m, m->locals.at[i]);
    for (size_t i = 0; i < m->code->objects.count; i++)
        if (m->code->objects.at[i].space == SPACE_GLOBAL) handover_begin(m, m->statics[i]);
}

static void hold_if_both(Machine *m, const Handover *handover) {
    if (!handover->pointer || !handover->first.kind) return;
    Problem problem = handover->first;
    problem.message = string_format(m->arena, "%s, but restrict on %s lets a compiler keep such values in registers",
                                    problem.message, handover->pointer->name);
    hold(m, HOLDS_DOUBT, problem);
}

void handover_restrict(Machine *m, Object *object, const Var *pointer) {
    if (!object->handover || object->handover->pointer) return;
    object->handover->pointer = pointer;
    hold_if_both(m, object->handover);
}

void handover_access(Machine *m, const Pointer *pointer, uint64_t size, Use use) {
    const Object *object = pointer->object;
    Handover *handover = object->handover;
    if (!handover || !object->shared || handover->first.kind) return;
    if (!handover->bytes) handover->bytes = NEW_ARRAY(m->arena, uint32_t, object->size);
    uint32_t user = (m->item->index + 1) << FLAG_BITS;
    uint32_t how = (use_writes(use) ? CHANGED : 0U) | (use == USE_READ || use == USE_WRITE ? NOT_ATOMIC : 0U);
    for (size_t at = pointer->offset; at < pointer->offset + size; at++) {
        uint32_t *byte = &handover->bytes[at];
        if (!*byte) *byte = user;
        *byte |= how | ((*byte ^ user) >> FLAG_BITS ? SEVERAL : 0U);
        if ((*byte & HANDED_OVER) != HANDED_OVER) continue;
        handover->first =
            problem_here(m, "restrict-across-barrier", "work-items pass a value through %s", place_name(m, object, at));
        hold_if_both(m, handover);
        return;
    }
}
