/* Atomics (6.12.11). Concurrent ones are no race, but the result may depend on their order. It does not if they
 * commute and nobody looks at what they return, or if none of them changes the value.
 *
 * So an acquire that takes its value from a concurrent release already makes a case not comparable, and no result
 * that is admitted rests on the order that the two give other accesses. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

/* In global memory, those of OpenCL C 1.2 are taken to reach the whole device, but not to mix with the later ones. */
typedef enum { REACH_LEGACY, REACH_SUB_GROUP, REACH_GROUP, REACH_DEVICE, REACH_ALL_DEVICES } Reach;

typedef struct {
    Combiner family; /* COMBINE_NONE commutes with nothing, and stands for many that were merged */
    Scalar scalar;
    uint32_t offset;
    uint64_t operand, replacement; /* of exchanges */
    Reach reach;
    bool observed, changed;
    Witnesses by;
} Update;

/* The kinds of update made to one aligned word of 8 bytes. */
typedef LIST(Update) History;

/* What the additions to one int may bring it to, in any order. */
typedef struct {
    uint64_t greatest, moved; /* the magnitudes of the values seen, and the sum of those of the steps */
    bool by_operator;         /* some were made by a + that may not overflow */
} Drift;

enum { LONGEST_HISTORY = 16 };

/* Atomics of one family commute; exchanges only if they have the same operands too. */
static Combiner family_of(Combiner combiner) {
    return combiner == COMBINE_SUB ? COMBINE_ADD : combiner;
}

static bool overlap(const Update *a, const Update *b) {
    return a->offset < b->offset + scalar_size(b->scalar) && b->offset < a->offset + scalar_size(a->scalar);
}

static bool commute(const Update *a, const Update *b) {
    bool signs_matter = a->family == COMBINE_MIN || a->family == COMBINE_MAX;
    bool same_type = signs_matter ? a->scalar == b->scalar : scalar_size(a->scalar) == scalar_size(b->scalar);
    return a->family == b->family && a->family != COMBINE_NONE && same_type && a->offset == b->offset &&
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

static Scalar scalar_of(const Node *call) {
    return call->items.at[0]->used_as->target->scalar;
}

static Reach reach_of(const AtomicEffect *effect) {
    if (!node_is_c11_atomic(effect->call)) return effect->object->space == SPACE_LOCAL ? REACH_GROUP : REACH_LEGACY;
    static const Reach of_scope[SCOPE_COUNT] = {[SCOPE_SUB_GROUP] = REACH_SUB_GROUP,
                                                [SCOPE_WORK_GROUP] = REACH_GROUP,
                                                [SCOPE_DEVICE] = REACH_DEVICE,
                                                [SCOPE_ALL_DEVICES] = REACH_ALL_DEVICES};
    return of_scope[node_memory_scope(effect->call)];
}

/* Whether a scope takes in both the present work-item and the other. */
static bool reaches(const Machine *m, Reach reach, Witness other) {
    if (reach != REACH_SUB_GROUP && reach != REACH_GROUP) return true;
    if (race_is_of_another_group(m, other)) return false;
    uint64_t group = 0;
    uint32_t index = 0;
    race_identify(m, other, &group, &index);
    return reach == REACH_GROUP || sub_group_of(m, index) == sub_group_of(m, m->item->index);
}

/* The API's "Memory Model": atomics whose scopes are not inclusive race like plain accesses. Only from OpenCL 3.1 on
 * can two different scopes be inclusive. */
static void require_inclusive_scope(Machine *m, const Object *object, const Update *update, const Update *past,
                                    Witness other) {
    if (update->family == COMBINE_LOAD && past->family == COMBINE_LOAD) return;
    bool apart = !reaches(m, update->reach, other) || !reaches(m, past->reach, other);
    if (!apart && update->reach == past->reach) return;
    const Node *node = m->c->program->nodes.at[other.node];
    Problem problem =
        problem_here(m, "atomic-scope", "%s (%s, line %u) and %s (%s, line %u) access %s in no defined order, %s",
                     present_work_item_name(m, m->item->index), quoted(m, m->node), line_of(m->node),
                     witness_name(m, other), quoted(m, node), line_of(node), place_name(m, object, update->offset),
                     apart ? "and the scope of one does not take in the other" : "with different scopes");
    problem.other_line = line_of(node);
    if (apart) stop_with(m, CHECK_UNDEFINED, problem);
    hold(m, HOLDS_DOUBT, problem);
}

static bool is_idle(const Update *update) {
    return update->family == COMBINE_LOAD && !update->observed;
}

static void compare_with_history(Machine *m, const Object *object, const History *history, const Update *update) {
    const Update *rival = NULL;
    bool changed = update->changed;
    for (const Update *past = history->at; past < history->at + history->count; past++) {
        const Witness *other = overlap(past, update) ? race_concurrent(m, object->space, &past->by) : NULL;
        if (!other) continue;
        require_inclusive_scope(m, object, update, past, *other);
        if (is_idle(past) || is_idle(update)) continue;
        changed |= past->changed;
        if (past->observed || update->observed || !commute(past, update)) rival = past;
    }
    if (rival && changed) report(m, object, update, rival);
}

static void add_to_history(Machine *m, const Object *object, History *history, Update update) {
    for (size_t i = history->count; i-- > 0;)
        if (!race_still_matters(m, object->space, &history->at[i].by)) list_remove(history, i);
    if (history->count >= LONGEST_HISTORY)
        update = (Update){.family = COMBINE_NONE,
                          .scalar = update.scalar,
                          .offset = update.offset,
                          .reach = update.reach,
                          .changed = true};
    for (Update *past = history->at; past < history->at + history->count; past++) {
        if (past->reach != update.reach) continue;
        bool both_mixed = past->family == COMBINE_NONE && update.family == COMBINE_NONE &&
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

static void check_order(Machine *m, const AtomicEffect *effect, bool observed) {
    if (m->held != HOLDS_NOTHING) return;
    m->node = effect->call;
    Update update = {.family = effect->open ? COMBINE_NONE : family_of(effect->combiner),
                     .scalar = scalar_of(effect->call),
                     .reach = reach_of(effect),
                     .offset = effect->offset,
                     .observed = observed,
                     .changed = effect->changed};
    if (update.family == COMBINE_EXCHANGE || update.family == COMBINE_COMPARE_EXCHANGE) {
        update.operand = effect->operand;
        update.replacement = effect->replacement;
    }
    /* An object's states are a byte for each of its own, so their addresses name the words. */
    MapEntry *entry =
        map_entry(m->arena, &m->atomics.histories, (uintptr_t)(effect->object->states + update.offset / 8 * 8));
    if (!entry->pointer) entry->pointer = NEW(m->arena, History);
    History *history = entry->pointer;
    if (history->count) compare_with_history(m, effect->object, history, &update);
    add_to_history(m, effect->object, history, update);
}

/* Of one word: who spins on it, and who changes it in another way than by such spinning. */
typedef struct {
    Witnesses spinners, changers;
    uint32_t last_stamp, repeats; /* of the last spinner, with no change between */
    uint64_t last_trip;
} Wait;

static void report_wait(Machine *m, const AtomicEffect *effect, const char *waiter, const Node *spin) {
    m->node = spin;
    hold(m, HOLDS_WAIT,
         problem_here(m, "waits-for-work-item",
                      "%s spins on %s until another work-item changes %s, but nothing promises that the other runs "
                      "meanwhile, so the kernel may hang",
                      waiter, quoted(m, spin), place_name(m, effect->object, effect->offset)));
}

/* 3.2: work-items need not make progress independently, so one that waits for another may wait for ever. */
static void check_wait(Machine *m, const AtomicEffect *effect) {
    enum { STUCK = 100 }; /* trips; nothing else runs while a work-item spins here */
    Space space = effect->object->space;
    MapEntry *entry = map_entry(m->arena, &m->atomics.waits, (uintptr_t)(effect->object->states + effect->offset));
    if (!entry->pointer) entry->pointer = NEW(m->arena, Wait);
    Wait *wait = entry->pointer;
    if (m->code->spins[effect->call->id]) {
        uint32_t stamp = race_stamp(m, space);
        bool again = stamp == wait->last_stamp && !effect->changed && m->item->trips == wait->last_trip + 1;
        wait->repeats = again ? wait->repeats + 1 : 0;
        wait->last_stamp = stamp;
        wait->last_trip = m->item->trips;
        bool stuck = wait->repeats > STUCK && launch_work_items(m->launch) > 1;
        race_remember(m, space, &wait->spinners);
        if (m->held < HOLDS_WAIT && (stuck || race_concurrent(m, space, &wait->changers)))
            report_wait(m, effect, present_work_item_name(m, m->item->index), effect->call);
        if (stuck) longjmp(m->stop, 1);
    } else if (effect->changed) {
        race_remember(m, space, &wait->changers);
        const Witness *spinner = m->held < HOLDS_WAIT ? race_concurrent(m, space, &wait->spinners) : NULL;
        if (spinner) report_wait(m, effect, witness_name(m, *spinner), m->c->program->nodes.at[spinner->node]);
    }
}

static uint64_t magnitude(uint64_t bits) {
    int64_t value = (int32_t)bits;
    return (uint64_t)(value < 0 ? -value : value);
}

/* A loop that adds with a signed + may meet any partial sum, where the atomic that it stands for would wrap. */
static void check_drift(Machine *m, const AtomicEffect *effect, uint64_t before, uint64_t after, bool by_operator) {
    MapEntry *entry = map_entry(m->arena, &m->atomics.drifts, (uintptr_t)(effect->object->states + effect->offset));
    if (!entry->pointer) entry->pointer = NEW(m->arena, Drift);
    Drift *drift = entry->pointer;
    if (magnitude(before) > drift->greatest) drift->greatest = magnitude(before);
    drift->moved += magnitude(after - before);
    drift->by_operator |= by_operator;
    if (drift->by_operator && drift->greatest + drift->moved > INT32_MAX)
        hold(m, HOLDS_DOUBT,
             problem_here(m, "collective-overflow", "in some order, a loop that adds to %s may overflow int",
                          place_name(m, effect->object, effect->offset)));
}

/* What a compare-exchange amounts to. A weak one "may fail spuriously". */
static Combiner exchanges_as(Machine *m, bool succeeds) {
    Builtin builtin = m->node->builtin;
    Combiner retried = m->code->retried_as ? m->code->retried_as[m->node->id] : COMBINE_NONE;
    bool weak =
        builtin == BUILTIN_atomic_compare_exchange_weak || builtin == BUILTIN_atomic_compare_exchange_weak_explicit;
    if (weak && succeeds && !retried)
        hold(m, HOLDS_ATOMIC_ORDER,
             problem_here(m, "spurious-failure",
                          "%s may fail although the values are equal, and no loop just tries again",
                          quoted(m, m->node)));
    if (!retried || retried == COMBINE_COMPARE_EXCHANGE) return COMBINE_COMPARE_EXCHANGE;
    return succeeds ? retried : COMBINE_LOAD;
}

static AtomicEffect *effect_at(const Machine *m, Register where) {
    return (AtomicEffect *)(void *)(m->item->frame + where);
}

/* Fills in the operands. C11's compare-exchange has the value that it expects behind a pointer. */
static Lane read_operands(Machine *m, const Instruction *in, AtomicEffect *effect) {
    const Node *call = in->node;
    uint8_t *frame = m->item->frame;
    Access access = access_to(scalar_of(call), 1);
    Lane operand = {.bits = 1};
    if (builtin_letter(call->builtin, 1) == 'g')
        operand = *lanes_get(m, in->arguments[1], scalar_of(call), 1, &operand);
    if (builtin_letter(call->builtin, 1) == 'G')
        operand.bits = memory_load_integer(m, pointer_at(frame, in->arguments[1]), &access, scalar_of(call));
    if (builtin_letter(call->builtin, 2) == 'g') effect->replacement = *word_at(frame, in->arguments[2]);
    effect->operand = operand.bits;
    return operand;
}

void run_atomic(Machine *m, const Instruction *in) {
    const Node *call = in->node;
    Scalar scalar = scalar_of(call);
    Combiner combiner = builtin_info(call->builtin)->combiner;
    const Pointer *pointer = pointer_at(m->item->frame, in->arguments[0]);
    AtomicEffect effect = {.call = call, .object = pointer->object, .offset = pointer->offset};
    Lane old, result = read_operands(m, in, &effect);
    Access access = access_to(scalar, 1);
    if (effect.object && effect.object->space == SPACE_PRIVATE) /* "Restrictions" of the atomic functions */
        stop(m, CHECK_UNDEFINED, "wrong-address-space", "%s is an atomic on %s, which is private", quoted(m, call),
             effect.object->name);
    if (call->builtin == BUILTIN_atomic_init) {
        memory_store_integer(m, pointer, &access, scalar, result.bits);
        return;
    }

    memory_begin(m, pointer, &access, combiner == COMBINE_LOAD ? USE_ATOMIC_LOAD : USE_ATOMIC);
    /* A compiler cannot see into an atomic, so types do not matter. */
    Content content = content_get(m, effect.object, effect.offset, scalar, true, &old);
    if (content != BYTE_EXACT && (combiner != COMBINE_EXCHANGE || in->op || in->c))
        report_unset(m, effect.object, effect.offset, content);
    if (combiner == COMBINE_COMPARE_EXCHANGE)
        result.bits = old.bits == effect.operand ? effect.replacement : old.bits;
    else
        result.bits = integers_combine(combiner, scalar, old.bits, effect.operand);
    if (combiner != COMBINE_LOAD) content_put(m, effect.object, effect.offset, scalar, TAG_NONE, &result);

    bool reports_back = builtin_letter(call->builtin, 1) == 'G';
    effect.changed = result.bits != old.bits || content != BYTE_EXACT || old.tracked || result.tracked;
    effect.open = lane_is_open(m, scalar, &result);
    effect.combiner = reports_back ? exchanges_as(m, old.bits == effect.operand) : combiner;
    bool is_one_update = effect.combiner != combiner;
    if (m->code->retried_as && family_of(effect.combiner) == COMBINE_ADD)
        check_drift(m, &effect, old.bits, result.bits, is_one_update && scalar_is_signed(scalar));
    check_order(m, &effect, (in->op || reports_back) && !is_one_update);
    if (m->code->spins) check_wait(m, &effect);
    if (in->c) *effect_at(m, in->c) = effect;
    if (reports_back && old.bits != effect.operand)
        memory_store_integer(m, pointer_at(m->item->frame, in->arguments[1]), &access, scalar, old.bits);
    lanes_put(m, in->to, scalar, 1, reports_back ? &(Lane){.bits = old.bits == effect.operand} : &old);
}

/* No barrier has been passed since, so it is as if the atomic were made again, and this time observed. */
void run_use_atomic(Machine *m, const Instruction *in) {
    if (*word_at(m->item->frame, in->b)) check_order(m, effect_at(m, in->a), true);
}
