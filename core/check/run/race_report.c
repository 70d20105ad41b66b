/* Words a race, with both of its accesses, and tells the harmful ones from those that only leave a doubt. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

typedef struct {
    Witness witness;
    Use use;
    const char *value; /* that it writes, or NULL */
} Side;

const char *witness_name(Machine *m, Witness witness) {
    uint64_t group = 0;
    uint32_t index = 0;
    if (race_identify(m, witness, &group, &index)) return work_item_name(m, group, index);
    return string_format(m->arena, "an async copy of group %llu", (unsigned long long)group);
}

static const Node *node_of(const Machine *m, Witness witness) {
    return m->c->program->nodes.at[witness.node];
}

static const char *side_text(Machine *m, Side side, const char *place) {
    const char *verb = side.use == USE_READ ? "reads" : side.use == USE_WRITE ? "writes" : "atomically updates";
    if (side.value) verb = string_format(m->arena, "writes %s to", side.value);
    const Node *node = node_of(m, side.witness);
    return string_format(m->arena, "%s %s %s (%s, line %u)", witness_name(m, side.witness), verb, place,
                         quoted(m, node), line_of(node));
}

static const char *why_unordered(const Machine *m, const Object *object, Witness other) {
    if (other.stamp < m->group_stamp)
        return m->launch->driver_picks_local ? "and nothing orders the two" : "and nothing orders two groups";
    return object->space == SPACE_LOCAL ? "with no barrier(CLK_LOCAL_MEM_FENCE) between"
                                        : "with no barrier(CLK_GLOBAL_MEM_FENCE) between";
}

/* The problem stands at the later of the two lines, since that is where a barrier is missing. */
static Problem describe(Machine *m, const char *kind, const char *place, Side own, Side other, const char *remark) {
    bool swap = line_of(node_of(m, other.witness)) > line_of(m->node);
    Side first = swap ? other : own, second = swap ? own : other;
    Problem problem =
        problem_here(m, kind, "%s, and %s, %s", side_text(m, first, place), side_text(m, second, "it"), remark);
    problem.line = line_of(node_of(m, first.witness));
    problem.other_line = line_of(node_of(m, second.witness));
    uint64_t group = 0;
    uint32_t index = 0;
    race_identify(m, first.witness, &group, &index);
    global_id_of(m, group, index, problem.work_item);
    return problem;
}

static bool means_other_lanes(const Machine *m, Witness other) {
    uint16_t own = selected_lanes(m->node), others = selected_lanes(node_of(m, other));
    return own && others && (!(own & others) || own == UINT16_MAX || others == UINT16_MAX);
}

static bool is_retried_exchange(const Machine *m, Side side) {
    const Node *node = node_of(m, side.witness);
    if (side.use != USE_ATOMIC || (node->builtin != BUILTIN_atomic_cmpxchg && node->builtin != BUILTIN_atom_cmpxchg))
        return false;
    while (node && !node_is_loop(node)) node = node->parent;
    return node != NULL;
}

/* OpenCL 1.2 has no atomic load, so a compare-and-swap loop takes its first guess with a plain one. */
static bool is_guess(const Machine *m, Side read, Side exchange) {
    return read.use == USE_READ && is_retried_exchange(m, exchange) &&
           node_of(m, read.witness)->function == node_of(m, exchange.witness)->function;
}

/* How the values of two racing stores compare. */
typedef enum { VALUES_DIFFER, VALUES_MAY_BE_SAME, VALUES_SAME } Likeness;

static void report(Machine *m, const Object *object, size_t offset, Side own, Side other, Likeness likeness) {
    bool same_value = likeness != VALUES_DIFFER;
    bool other_lanes = means_other_lanes(m, other.witness);
    own.witness = (Witness){m->windows[object->space == SPACE_LOCAL].stamp, m->node->id};
    bool guess = is_guess(m, own, other) || is_guess(m, other, own);
    if ((other_lanes || same_value || guess) && m->held != HOLDS_NOTHING) return;
    const char *place = place_name(m, object, offset);
    if (other_lanes) {
        hold(m, HOLDS_DOUBT,
             describe(m, "race-vector-lanes", string_format(m->arena, "the vector at %s", place),
                      (Side){own.witness, own.use, NULL}, (Side){other.witness, other.use, NULL},
                      "and a store to one lane may rewrite them all"));
    } else if (guess) {
        hold(m, HOLDS_ATOMIC_ORDER, describe(m, "atomic-order", place, own, other, "in either order"));
    } else if (likeness == VALUES_SAME && m->admits_same_value) {
        warn_of(m, describe(m, "race-same-value", place, own, other, "in no defined order"));
    } else if (same_value) {
        hold(m, HOLDS_DOUBT, describe(m, "race-same-value", place, own, other, "in no defined order"));
    } else {
        if (m->held == HOLDS_UNSET_LOCAL && m->suspect == object) m->held = HOLDS_NOTHING;
        const char *kind = own.use == USE_READ || other.use == USE_READ ? "race-read-write" : "race-write-write";
        Problem problem = describe(m, kind, place, own, other, why_unordered(m, object, other.witness));
        if (other.witness.stamp < m->group_stamp && !m->launch->driver_picks_local) stop_for_race_of_groups(m, problem);
        stop_with(m, CHECK_UNDEFINED, problem);
    }
}

void race_report(Machine *m, const Object *object, size_t offset, Use use, Witness other, Use other_use) {
    report(m, object, offset, (Side){.use = use}, (Side){other, other_use, NULL}, VALUES_DIFFER);
}

/* The first byte of the cell that the write changed; the cell's size if there is none. */
static size_t first_change(const Object *object, const Clash *clash) {
    size_t at = 0;
    for (; at < (size_t)1 << object->shadow.shift; at++) {
        bool padding = content_of(object->states[clash->offset + at]) == BYTE_PADDING;
        if (!padding && clash->before[at] != object->bytes[clash->offset + at]) break;
    }
    return at;
}

void race_report_clashes(Machine *m, const Object *object, const Type *stored) {
    size_t cell = (size_t)1 << object->shadow.shift;
    bool has_value = type_is_numeric(stored) && stored->scalar != SCALAR_HALF && scalar_size(stored->scalar) <= cell;
    size_t size = has_value ? scalar_size(stored->scalar) : 1;
    for (size_t i = 0; i < m->clashes.count; i++) {
        const Clash *clash = &m->clashes.at[i];
        size_t change = first_change(object, clash), at = change % cell / size * size;
        bool exact = clash->was_exact && race_cell_is_exact(object, clash->offset);
        /* A store to some lanes writes back the others as it found them, which proves nothing. */
        exact = exact && !selected_lanes(m->node) && !selected_lanes(node_of(m, clash->rival));
        Likeness likeness = change < cell ? VALUES_DIFFER : exact ? VALUES_SAME : VALUES_MAY_BE_SAME;
        if (likeness != VALUES_DIFFER && m->held != HOLDS_NOTHING) continue;
        if (likeness == VALUES_SAME && m->out->warning.kind) continue;
        Side own = {.use = USE_WRITE}, other = {clash->rival, USE_WRITE, NULL};
        if (has_value) {
            Scalar scalar = stored->scalar;
            own.value = scalar_text(m->arena, scalar, scalar_load(scalar, object->bytes + clash->offset + at));
            other.value = scalar_text(m->arena, scalar, scalar_load(scalar, clash->before + at));
        }
        report(m, object, clash->offset + at, own, other, likeness);
    }
    m->clashes.count = 0;
}
