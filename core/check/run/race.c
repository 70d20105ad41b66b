/* Data races, whatever the schedule (3.3.1 of the API specification, and 6.12.8).
 *
 * Two accesses are ordered if one work-item makes both, if a barrier of their group that fences their address space
 * lies between them, or if a launch ends between them. So time is cut into epochs, and each work-item has a stamp
 * in each: the epoch's first stamp plus its index in the group. Stamps only grow, and comparing one with the first
 * stamps of the present epoch, group and launch tells how it is ordered. A group's first epoch belongs to its
 * async copies, which are ordered before all that follows their wait.
 *
 * A sub-group's barrier begins an epoch for that sub-group alone: what its own work-items did in earlier ones
 * happens before, and what the others did since the group's last barrier does not. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

static const unsigned fence_flags[FENCE_KINDS] = {FENCE_GLOBAL, FENCE_LOCAL, FENCE_IMAGE};

static const Window *window_of(const Machine *m, Space space) {
    return &m->races.windows[space == SPACE_LOCAL ? FENCES_LOCAL : FENCES_GLOBAL];
}

static uint32_t new_epoch(Machine *m) {
    if (m->races.next_stamp > UINT32_MAX - m->position.full_size)
        stop(m, CHECK_NOT_COMPARABLE, "step-limit", "the case passes more barriers than the checker can count");
    m->races.next_stamp += m->position.full_size;
    return m->races.next_stamp - m->position.full_size;
}

void race_begin_launch(Machine *m) {
    if (!m->races.next_stamp) m->races.next_stamp = 1; /* 0 is no access */
    m->races.launch_stamp = m->races.next_stamp;
    m->races.group_stamps.count = 0;
    for (size_t i = 0; i < FENCE_KINDS; i++) m->races.sub_epochs[i] = NEW_ARRAY(m->arena, uint32_t, sub_group_count(m));
}

void race_begin_group(Machine *m) {
    m->races.group_stamp = new_epoch(m);
    list_push(m->arena, &m->races.group_stamps, m->races.group_stamp);
    m->races.windows[FENCES_GLOBAL].strangers = m->races.windows[FENCES_IMAGES].strangers = m->races.launch_stamp;
    m->races.windows[FENCES_LOCAL].strangers = m->races.group_stamp; /* each group has its own local memory */
    race_fence(m, FENCE_ALL);
}

void race_fence(Machine *m, unsigned flags) {
    uint32_t epoch = new_epoch(m);
    for (size_t i = 0; i < FENCE_KINDS; i++)
        if (flags & fence_flags[i]) m->races.windows[i].epoch = epoch;
}

void race_fence_sub_group(Machine *m, unsigned flags) {
    if (m->position.group_size == 1) {
        race_fence(m, flags);
        return;
    }
    uint32_t epoch = new_epoch(m), sub_group = sub_group_of(m, m->item->index);
    for (size_t i = 0; i < FENCE_KINDS; i++)
        if (flags & fence_flags[i]) m->races.sub_epochs[i][sub_group] = epoch;
}

void race_act_as_item(Machine *m) {
    for (size_t i = 0; i < FENCE_KINDS; i++) {
        Window *window = &m->races.windows[i];
        window->sub_epoch = m->sub_groups.dealing.size ? m->races.sub_epochs[i][sub_group_of(m, m->item->index)] : 0;
        window->own = window->stamp =
            (window->sub_epoch > window->epoch ? window->sub_epoch : window->epoch) + m->item->index;
    }
}

void race_act_as_copy(Machine *m) {
    for (Window *window = m->races.windows; window < m->races.windows + FENCE_KINDS; window++) {
        window->own = m->position.group_size == 1 ? window->epoch : 0;
        window->stamp = m->races.group_stamp;
        window->sub_epoch = 0;
    }
}

uint32_t race_stamp(const Machine *m, Space space) {
    return window_of(m, space)->stamp;
}

uint32_t race_image_stamp(const Machine *m) {
    return m->races.windows[FENCES_IMAGES].stamp;
}

/* For a stamp of the present group. */
static uint32_t sub_group_at(const Machine *m, uint32_t stamp) {
    return sub_group_of(m, (stamp - m->races.group_stamp) % m->position.full_size);
}

static inline bool is_concurrent(const Machine *m, const Window *window, uint32_t stamp) {
    if (stamp >= window->epoch)
        return stamp != window->own &&
               (stamp >= window->sub_epoch || sub_group_at(m, stamp) != sub_group_at(m, window->own));
    return stamp >= window->strangers && stamp < m->races.group_stamp;
}

static inline const Witness *concurrent_among(const Machine *m, const Window *window, const Witnesses *witnesses) {
    if (is_concurrent(m, window, witnesses->one.stamp)) return &witnesses->one;
    return is_concurrent(m, window, witnesses->other.stamp) ? &witnesses->other : NULL;
}

/* A barrier of their sub-group would order both, so one of them must give way to an access of another. */
static bool share_another_sub_group(const Machine *m, const Window *window, const Witnesses *witnesses) {
    uint32_t one = witnesses->one.stamp, other = witnesses->other.stamp;
    return m->sub_groups.dealing.size && one >= window->epoch && other >= window->epoch &&
           window->stamp >= window->epoch && sub_group_at(m, one) == sub_group_at(m, other) &&
           sub_group_at(m, one) != sub_group_at(m, window->stamp);
}

static inline void remember(const Machine *m, const Window *window, Witnesses *witnesses) {
    Witness present = {window->stamp, m->node->id};
    if (!is_concurrent(m, window, witnesses->one.stamp))
        witnesses->one = present;
    else if (!is_concurrent(m, window, witnesses->other.stamp) || share_another_sub_group(m, window, witnesses))
        witnesses->other = present;
}

const Witness *race_concurrent(const Machine *m, Space space, const Witnesses *witnesses) {
    return concurrent_among(m, window_of(m, space), witnesses);
}

void race_remember(const Machine *m, Space space, Witnesses *witnesses) {
    remember(m, window_of(m, space), witnesses);
}

bool race_is_of_another_group(const Machine *m, Witness witness) {
    return witness.stamp < m->races.group_stamp;
}

bool race_still_matters(const Machine *m, Space space, const Witnesses *witnesses) {
    return witnesses->one.stamp >= (space == SPACE_LOCAL ? window_of(m, space)->epoch : m->races.launch_stamp);
}

bool race_identify(const Machine *m, Witness witness, uint64_t *group, uint32_t *index) {
    *group = m->races.group_stamps.count - 1;
    while (m->races.group_stamps.at[*group] > witness.stamp) --*group;
    uint32_t since = witness.stamp - m->races.group_stamps.at[*group];
    *index = since % m->position.full_size;
    return since >= m->position.full_size;
}

static size_t cell_count(const Object *object) {
    return ((size_t)object->size >> object->shadow.shift) + 1;
}

static void *split_cells(Machine *m, const void *cells, size_t count, size_t size, unsigned by) {
    if (!cells) return NULL;
    uint8_t *finer = arena_alloc(m->arena, count << by, size);
    for (size_t i = 0; i < count << by; i++) memcpy(finer + i * size, (const uint8_t *)cells + (i >> by) * size, size);
    return finer;
}

/* Cells start as large as the first access, and are split when one does not cover whole cells. */
static void fit_cells(Machine *m, Object *object, uint64_t offset_and_size) {
    Shadow *shadow = &object->shadow;
    unsigned shift = (unsigned)__builtin_ctzll(offset_and_size | 1U << WIDEST_CELL_SHIFT);
    if (shadow->started) {
        size_t count = cell_count(object);
        shadow->writes = split_cells(m, shadow->writes, count, sizeof(Witness), shadow->shift - shift);
        shadow->replaced = split_cells(m, shadow->replaced, count, sizeof(Witness), shadow->shift - shift);
        shadow->reads = split_cells(m, shadow->reads, count, sizeof(Witnesses), shadow->shift - shift);
        shadow->rewrites = split_cells(m, shadow->rewrites, count, sizeof(Witnesses), shadow->shift - shift);
        shadow->atomic_loads = split_cells(m, shadow->atomic_loads, count, sizeof(Witnesses), shadow->shift - shift);
        shadow->atomics = split_cells(m, shadow->atomics, count, sizeof(Witnesses), shadow->shift - shift);
    }
    shadow->started = true;
    shadow->shift = shift;
}

bool race_cell_is_exact(const Object *object, size_t offset) {
    for (size_t at = offset; at < offset + ((size_t)1 << object->shadow.shift); at++)
        if (content_of(object->states[at]) != BYTE_EXACT && content_of(object->states[at]) != BYTE_PADDING)
            return false;
    return true;
}

static void add_clash(Machine *m, Object *object, size_t offset, Witness rival) {
    Shadow *shadow = &object->shadow;
    Clash clash = {.offset = (uint32_t)offset, .rival = rival, .was_exact = race_cell_is_exact(object, offset)};
    memcpy(clash.before, object->bytes + offset, (size_t)1 << shadow->shift);
    if (!shadow->rewrites) shadow->rewrites = NEW_ARRAY(m->arena, Witnesses, cell_count(object));
    race_remember(m, object->space, &shadow->rewrites[offset >> shadow->shift]);
    list_push(m->arena, &m->races.clashes, clash);
}

static const Node *node_of(const Machine *m, Witness witness) {
    return m->c->program->nodes.at[witness.node];
}

static bool is_variable(const Node *node, const void *context) {
    (void)context;
    return node->kind != NODE_LITERAL && node->kind != NODE_CAST && node->kind != NODE_UNARY &&
           node->kind != NODE_BINARY;
}

/* The constant that the access assigns to a scalar, as in `*changed = 1`; else NULL. */
static const Node *flag_value(const Node *access) {
    const Node *store = access->kind == NODE_ASSIGN ? access : access->parent;
    if (!store || store->kind != NODE_ASSIGN || store->op != OP_NONE || store->type->kind != TYPE_SCALAR) return NULL;
    if (store != access && store->left != access) return NULL;
    return node_find(store->right, is_variable, NULL) ? NULL : store->right;
}

/* A store that comes later in this schedule may come before, in another, the one that is now being replaced. */
static void note_replaced(Machine *m, Object *object, size_t cell) {
    Shadow *shadow = &object->shadow;
    const Node *before = flag_value(node_of(m, shadow->writes[cell])), *now = flag_value(m->node);
    if (!now || (before && node_equal(before, now))) return;
    if (!shadow->replaced) shadow->replaced = NEW_ARRAY(m->arena, Witness, cell_count(object));
    shadow->replaced[cell] = shadow->writes[cell];
}

/* From OpenCL C 2.0 on, only CLK_IMAGE_MEM_FENCE orders accesses to images. */
static bool needs_image_fence(const Machine *m, const Object *object) {
    return m->out->needs.language >= 200 && object->buffer && buffer_is_image(object->buffer);
}

void race_access(Machine *m, Object *object, uint32_t offset, uint64_t size, Use use) {
    Shadow *shadow = &object->shadow;
    if (!shadow->started || (offset | size) & ((1U << shadow->shift) - 1)) fit_cells(m, object, offset | size);
    if (use == USE_WRITE && !shadow->writes) shadow->writes = NEW_ARRAY(m->arena, Witness, cell_count(object));
    Witnesses **alike = use == USE_READ ? &shadow->reads : use == USE_ATOMIC ? &shadow->atomics : &shadow->atomic_loads;
    if (use != USE_WRITE && !*alike) *alike = NEW_ARRAY(m->arena, Witnesses, cell_count(object));

    const Window *window =
        needs_image_fence(m, object) ? &m->races.windows[FENCES_IMAGES] : window_of(m, object->space);
    for (size_t cell = offset >> shadow->shift; cell < (offset + size) >> shadow->shift; cell++) {
        const Witness *other = NULL;
        size_t at = cell << shadow->shift;
        if (use_writes(use) && shadow->reads && (other = concurrent_among(m, window, &shadow->reads[cell])))
            race_report(m, object, at, use, *other, USE_READ);
        if (use == USE_WRITE && shadow->atomic_loads &&
            (other = concurrent_among(m, window, &shadow->atomic_loads[cell])))
            race_report(m, object, at, use, *other, USE_ATOMIC_LOAD);
        if ((use == USE_READ || use == USE_WRITE) && shadow->atomics &&
            (other = concurrent_among(m, window, &shadow->atomics[cell])))
            race_report(m, object, at, use, *other, USE_ATOMIC);
        other = shadow->rewrites ? concurrent_among(m, window, &shadow->rewrites[cell]) : NULL;
        if (shadow->writes && is_concurrent(m, window, shadow->writes[cell].stamp)) other = &shadow->writes[cell];
        if (other) {
            if (use == USE_WRITE)
                add_clash(m, object, at, *other);
            else
                race_report(m, object, at, use, *other, USE_WRITE);
        } else if (use == USE_WRITE) {
            if (m->admits_same_value && shadow->writes[cell].stamp >= window->strangers) note_replaced(m, object, cell);
            shadow->writes[cell] = (Witness){window->stamp, m->node->id};
        }
        if (use != USE_WRITE) remember(m, window, &(*alike)[cell]);
    }
}

/* Words a race, with both of its accesses, and tells the harmful ones from those that only leave a doubt. */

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

static const char *side_text(Machine *m, Side side, const char *place) {
    const char *verb = !use_writes(side.use) ? "reads" : side.use == USE_WRITE ? "writes" : "atomically updates";
    if (side.value) verb = string_format(m->arena, "writes %s to", side.value);
    const Node *node = node_of(m, side.witness);
    return string_format(m->arena, "%s %s %s (%s, line %u)", witness_name(m, side.witness), verb, place,
                         quoted(m, node), line_of(node));
}

static const char *why_unordered(const Machine *m, const Object *object, Witness other) {
    if (other.stamp < m->races.group_stamp)
        return m->launch->driver_picks_local ? "and nothing orders the two" : "and nothing orders two groups";
    if (needs_image_fence(m, object)) return "with no barrier(CLK_IMAGE_MEM_FENCE) between";
    return object->space == SPACE_LOCAL ? "with no barrier(CLK_LOCAL_MEM_FENCE) between"
                                        : "with no barrier(CLK_GLOBAL_MEM_FENCE) between";
}

/* The problem stands at the later of the two lines, since that is where a barrier is missing. */
static Problem describe_race(Machine *m, const char *kind, const char *place, Side own, Side other,
                             const char *remark) {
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
    if (side.use != USE_ATOMIC || builtin_info(node->builtin)->combiner != COMBINE_COMPARE_EXCHANGE) return false;
    while (node && !node_is_loop(node)) node = node->parent;
    return node != NULL;
}

/* OpenCL 1.2 has no atomic load, so a compare-and-swap loop takes its first guess with a plain one. */
static bool is_guess(const Machine *m, Side read, Side exchange) {
    return read.use == USE_READ && is_retried_exchange(m, exchange) &&
           node_of(m, read.witness)->function == node_of(m, exchange.witness)->function;
}

/* How the values of two racing stores compare. Constants are the same for all data; other values only with this. */
typedef enum { VALUES_DIFFER, VALUES_MAY_BE_SAME, VALUES_SAME_CONSTANT } Likeness;

static void report(Machine *m, const Object *object, size_t offset, Side own, Side other, Likeness likeness) {
    bool same_value = likeness != VALUES_DIFFER;
    bool other_lanes = means_other_lanes(m, other.witness);
    own.witness = (Witness){race_stamp(m, object->space), m->node->id};
    bool guess = is_guess(m, own, other) || is_guess(m, other, own);
    if ((other_lanes || same_value || guess) && m->held != HOLDS_NOTHING) return;
    const char *place = place_name(m, object, offset);
    if (other_lanes) {
        hold(m, HOLDS_DOUBT,
             describe_race(m, "race-vector-lanes", string_format(m->arena, "the vector at %s", place),
                           (Side){own.witness, own.use, NULL}, (Side){other.witness, other.use, NULL},
                           "and a store to one lane may rewrite them all"));
    } else if (guess) {
        hold(m, HOLDS_ATOMIC_ORDER, describe_race(m, "atomic-order", place, own, other, "in either order"));
    } else if (likeness == VALUES_SAME_CONSTANT && m->admits_same_value) {
        warn_of(m, describe_race(m, "race-same-value", place, own, other, "in no defined order"));
    } else if (same_value) {
        hold(m, HOLDS_DOUBT, describe_race(m, "race-same-value", place, own, other, "in no defined order"));
    } else {
        if (m->held == HOLDS_UNSET_LOCAL && m->suspect == object) m->held = HOLDS_NOTHING;
        const char *kind = !use_writes(own.use) || !use_writes(other.use) ? "race-read-write" : "race-write-write";
        Problem problem = describe_race(m, kind, place, own, other, why_unordered(m, object, other.witness));
        if (other.witness.stamp < m->races.group_stamp && !m->launch->driver_picks_local)
            stop_for_race_of_groups(m, problem);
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

/* Whether all the stores that race for the cell assign a constant, and the same one. */
static bool sets_flag(const Machine *m, const Object *object, const Clash *clash) {
    const Node *rival = node_of(m, clash->rival);
    const Witness *replaced = object->shadow.replaced;
    if (!clash->was_exact || !race_cell_is_exact(object, clash->offset)) return false;
    /* A store to some lanes writes back the others as it found them, which proves nothing. */
    if (selected_lanes(m->node) || selected_lanes(rival) || !flag_value(m->node) || !flag_value(rival)) return false;
    return !replaced ||
           !is_concurrent(m, window_of(m, object->space), replaced[clash->offset >> object->shadow.shift].stamp);
}

void race_report_clashes(Machine *m, const Object *object, const Type *stored) {
    size_t cell = (size_t)1 << object->shadow.shift;
    bool has_value = type_is_numeric(stored) && scalar_size(stored->scalar) <= cell;
    size_t size = has_value ? scalar_size(stored->scalar) : 1;
    for (size_t i = 0; i < m->races.clashes.count; i++) {
        const Clash *clash = &m->races.clashes.at[i];
        size_t change = first_change(object, clash), at = change % cell / size * size;
        Likeness likeness = change < cell                 ? VALUES_DIFFER
                            : sets_flag(m, object, clash) ? VALUES_SAME_CONSTANT
                                                          : VALUES_MAY_BE_SAME;
        if (likeness != VALUES_DIFFER && m->held != HOLDS_NOTHING) continue;
        if (likeness == VALUES_SAME_CONSTANT && m->out->warning.kind) continue;
        Side own = {.use = USE_WRITE}, other = {clash->rival, USE_WRITE, NULL};
        if (has_value) {
            Scalar scalar = stored->scalar;
            own.value = scalar_text(m->arena, scalar, scalar_load(scalar, object->bytes + clash->offset + at));
            other.value = scalar_text(m->arena, scalar, scalar_load(scalar, clash->before + at));
        }
        report(m, object, clash->offset + at, own, other, likeness);
    }
    m->races.clashes.count = 0;
}
