/* Atomics (6.12.11). Concurrent ones are no race, but the result may depend on their order. It does not if they
 * commute and nobody looks at what they return, or if none of them changes the value. */
#include "core/check/run/machine.h"

/* Atomics of one family commute; exchanges only if they have the same operands too. */
typedef enum {
    FAMILY_ADD,
    FAMILY_MIN,
    FAMILY_MAX,
    FAMILY_AND,
    FAMILY_OR,
    FAMILY_XOR,
    FAMILY_EXCHANGE,
    FAMILY_COMPARE_EXCHANGE,
    FAMILY_MIXED, /* many that were merged; it commutes with nothing */
} Family;

typedef struct {
    Family family;
    Scalar scalar;
    uint32_t offset;
    uint64_t operand, replacement; /* of exchanges */
    bool observed, changed;
    Witnesses by;
} Update;

/* The kinds of update made to one aligned word of 8 bytes. */
typedef LIST(Update) History;

enum { LONGEST_HISTORY = 16 };

static Family family_of(Builtin builtin) {
    switch (builtin) {
    case BUILTIN_atomic_min:
    case BUILTIN_atom_min: return FAMILY_MIN;
    case BUILTIN_atomic_max:
    case BUILTIN_atom_max: return FAMILY_MAX;
    case BUILTIN_atomic_and:
    case BUILTIN_atom_and: return FAMILY_AND;
    case BUILTIN_atomic_or:
    case BUILTIN_atom_or: return FAMILY_OR;
    case BUILTIN_atomic_xor:
    case BUILTIN_atom_xor: return FAMILY_XOR;
    case BUILTIN_atomic_xchg:
    case BUILTIN_atom_xchg: return FAMILY_EXCHANGE;
    case BUILTIN_atomic_cmpxchg:
    case BUILTIN_atom_cmpxchg: return FAMILY_COMPARE_EXCHANGE;
    default: return FAMILY_ADD;
    }
}

static bool subtracts(Builtin builtin) {
    return builtin == BUILTIN_atomic_sub || builtin == BUILTIN_atom_sub || builtin == BUILTIN_atomic_dec ||
           builtin == BUILTIN_atom_dec;
}

static uint64_t apply(Builtin builtin, Scalar scalar, uint64_t old, uint64_t operand, uint64_t replacement) {
    bool less = scalar_is_signed(scalar) ? (int64_t)operand < (int64_t)old : operand < old;
    switch (family_of(builtin)) {
    case FAMILY_MIN: return less ? operand : old;
    case FAMILY_MAX: return less ? old : operand;
    case FAMILY_AND: return old & operand;
    case FAMILY_OR: return old | operand;
    case FAMILY_XOR: return old ^ operand;
    case FAMILY_EXCHANGE: return operand;
    case FAMILY_COMPARE_EXCHANGE: return old == operand ? replacement : old;
    default: return scalar_wrap(scalar, subtracts(builtin) ? old - operand : old + operand);
    }
}

static bool overlap(const Update *a, const Update *b) {
    return a->offset < b->offset + scalar_size(b->scalar) && b->offset < a->offset + scalar_size(a->scalar);
}

static bool commute(const Update *a, const Update *b) {
    bool signs_matter = a->family == FAMILY_MIN || a->family == FAMILY_MAX;
    bool same_type = signs_matter ? a->scalar == b->scalar : scalar_size(a->scalar) == scalar_size(b->scalar);
    return a->family == b->family && a->family != FAMILY_MIXED && same_type && a->offset == b->offset &&
           a->operand == b->operand && a->replacement == b->replacement;
}

static void report(Machine *m, const Object *object, const Update *update, const Update *rival) {
    Witness other = *race_concurrent(m, object->space, &rival->by);
    const Node *node = m->c->program->nodes.at[other.node];
    Problem problem =
        problem_here(m, "atomic-order", "%s (%s, line %u) and %s (%s, line %u) may update %s in either order, and %s",
                     present_work_item_name(m, m->item->index), quoted(m, m->node), line_of(m->node),
                     witness_name(m, other), quoted(m, node), line_of(node), place_name(m, object, update->offset),
                     update->observed || rival->observed ? "the value returned is used" : "they do not commute");
    problem.other_line = line_of(node);
    hold(m, HOLDS_ATOMIC_ORDER, problem);
}

static void compare_with_history(Machine *m, const Object *object, const History *history, const Update *update) {
    const Update *rival = NULL;
    bool changed = update->changed;
    for (const Update *past = history->at; past < history->at + history->count; past++) {
        if (!overlap(past, update) || !race_concurrent(m, object->space, &past->by)) continue;
        changed |= past->changed;
        if (past->observed || update->observed || !commute(past, update)) rival = past;
    }
    if (rival && changed) report(m, object, update, rival);
}

static void add_to_history(Machine *m, const Object *object, History *history, Update update) {
    for (size_t i = history->count; i-- > 0;)
        if (!race_still_matters(m, object->space, &history->at[i].by)) list_remove(history, i);
    if (history->count >= LONGEST_HISTORY)
        update = (Update){.family = FAMILY_MIXED, .scalar = update.scalar, .offset = update.offset, .changed = true};
    for (Update *past = history->at; past < history->at + history->count; past++) {
        bool both_mixed = past->family == FAMILY_MIXED && update.family == FAMILY_MIXED &&
                          past->offset == update.offset && past->scalar == update.scalar;
        if (both_mixed ||
            (commute(past, &update) && past->observed == update.observed && past->changed == update.changed)) {
            race_remember(m, object->space, &past->by);
            return;
        }
    }
    race_remember(m, object->space, &update.by);
    list_push(m->arena, history, update);
}

static void check_order(Machine *m, const Ticket *ticket, bool observed) {
    if (m->held != HOLDS_NOTHING) return;
    m->node = ticket->call;
    Update update = {.family = ticket->open ? FAMILY_MIXED : family_of(ticket->call->builtin),
                     .scalar = ticket->call->type->scalar,
                     .offset = ticket->offset,
                     .observed = observed,
                     .changed = ticket->changed};
    if (update.family == FAMILY_EXCHANGE || update.family == FAMILY_COMPARE_EXCHANGE) {
        update.operand = ticket->operand;
        update.replacement = ticket->replacement;
    }
    /* An object's states are a byte for each of its own, so their addresses name the words. */
    MapEntry *entry = map_entry(m->arena, &m->atomics, (uintptr_t)(ticket->object->states + update.offset / 8 * 8));
    if (!entry->pointer) entry->pointer = NEW(m->arena, History);
    History *history = entry->pointer;
    if (history->count) compare_with_history(m, ticket->object, history, &update);
    add_to_history(m, ticket->object, history, update);
}

static Ticket *ticket_at(const Machine *m, Register where) {
    return (Ticket *)(void *)(m->item->frame + where);
}

void run_atomic(Machine *m, const Instruction *in) {
    const Node *call = in->node;
    Scalar scalar = call->type->scalar;
    const Pointer *pointer = pointer_at(m->item->frame, in->arguments[0]);
    Lane spare, old, result = {.bits = 1};
    if (call->items.count > 1) result = *lanes_get(m, in->arguments[1], scalar, 1, &spare);
    Ticket ticket = {.call = call, .object = pointer->object, .offset = pointer->offset, .operand = result.bits};
    if (call->items.count > 2) ticket.replacement = *word_at(m->item->frame, in->arguments[2]);

    Access access = access_to(scalar, 1);
    memory_begin(m, pointer, &access, USE_ATOMIC);
    /* A compiler cannot see into an atomic, so types do not matter. */
    Content content = content_get(m, ticket.object, ticket.offset, scalar, true, &old);
    if (content != BYTE_EXACT && (family_of(call->builtin) != FAMILY_EXCHANGE || in->op || in->c))
        report_unset(m, ticket.object, ticket.offset, content);
    result.bits = apply(call->builtin, scalar, old.bits, ticket.operand, ticket.replacement);
    content_put(m, ticket.object, ticket.offset, scalar, TAG_NONE, &result);

    ticket.changed = result.bits != old.bits || content != BYTE_EXACT || old.tracked || result.tracked;
    ticket.open = lane_is_open(m, scalar, &result);
    check_order(m, &ticket, in->op);
    if (in->c) *ticket_at(m, in->c) = ticket;
    lanes_put(m, in->to, scalar, 1, &old);
}

/* No barrier has been passed since, so it is as if the atomic were made again, and this time observed. */
void run_use_atomic(Machine *m, const Instruction *in) {
    if (*word_at(m->item->frame, in->b)) check_order(m, ticket_at(m, in->a), true);
}
