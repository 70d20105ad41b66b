/* Values that pass from one work-item to another, in an object that a restrict pointer reaches across a barrier.
 *
 * Each work-item has a pointer of its own, so by the letter of C99 6.7.3.1 the others break its promise, and compilers
 * do keep such values in registers across the barrier. OpenCL does not say whether that letter holds. */
#include "core/check/run/machine.h"

/* What is known of a byte. Above these bits stands 1 + the index of the first work-item that accessed it. */
enum { SEVERAL = 1, CHANGED = 2, NOT_ATOMIC = 4, HANDED_OVER = SEVERAL | CHANGED | NOT_ATOMIC, FLAG_BITS = 3 };

/* Of one object in one launch. The two halves of the doubt may turn up in either order. */
struct Handover {
    uint32_t *bytes;
    const Var *pointer;
    Problem first; /* the first handover, once it has a kind */
};

static void begin(Machine *m, Object *object) {
    if (!(m->code->spaces_restricted >> object->space & 1)) return;
    if (!object->handover) object->hooks++;
    object->handover = NEW(m->arena, Handover);
}

void handover_begin_launch(Machine *m) {
    for (size_t i = 0; i < m->c->buffers.count; i++) begin(m, &m->buffers[i]);
    for (size_t i = 0; i < m->locals.count; i++) begin(m, m->locals.at[i]);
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
    uint32_t how = (use != USE_READ ? CHANGED : 0U) | (use != USE_ATOMIC ? NOT_ATOMIC : 0U);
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
