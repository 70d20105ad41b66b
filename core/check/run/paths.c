/* Follows every way that open values can send a work-item.
 *
 * Where a comparison or a conversion has several outcomes, the work-item takes the usual one and runs on to its end, or
 * to a barrier. Then its stores are undone, and it goes back for the next outcome. So no integer that is computed with
 * is ever open, and each path is checked by the rules that hold for any run. At last memory gets the join of what the
 * paths left there (journal.c). Registers are not joined: a work-item waits at a barrier with all its frames, and goes
 * on from each.
 *
 * Ranges are wider than what a device can compute, so some paths are impossible. That costs nothing if all are
 * defined. If one is not, run.c asks whether the usual one is. */
#include "core/check/run/machine.h"

struct Snapshot {
    WorkItem item; /* owns its frame and its log */
    uint32_t identities;
    size_t stores; /* in the journal */
};

static void copy_state(Machine *m, WorkItem *to, const WorkItem *from) {
    memcpy(to->frame, from->frame, m->code->frame_size);
    to->next = from->next;
    to->waiting = from->waiting;
    to->trips = from->trips;
    to->logging = from->logging;
    to->log.count = 0;
    for (size_t i = 0; i < from->log.count; i++) list_push(m->arena, &to->log, from->log.at[i]);
    m->steps += m->code->frame_size / 128 + from->log.count;
}

static Snapshot *take_snapshot(Machine *m, Snapshots *snapshots) {
    if (snapshots->count == snapshots->made.count) {
        memory_reserve(m, m->code->frame_size);
        Snapshot *made = NEW(m->arena, Snapshot);
        made->item.frame = NEW_ARRAY(m->arena, uint8_t, m->code->frame_size);
        list_push(m->arena, &snapshots->made, made);
    }
    Snapshot *snapshot = snapshots->made.at[snapshots->count++];
    copy_state(m, &snapshot->item, m->item);
    snapshot->identities = m->identities;
    snapshot->stores = m->paths.journal.before.count;
    return snapshot;
}

/* A private object's generation is that of the pointer to it in the frame. */
static void restore(Machine *m, const Snapshot *snapshot) {
    copy_state(m, m->item, &snapshot->item);
    for (size_t i = 0; i < m->code->objects.count; i++) {
        const Pointer *address = pointer_at(m->item->frame, m->code->objects.at[i].pointer);
        if (!m->statics[i]) address->object->generation = address->generation;
    }
}

Problem paths_cause(Machine *m, const char *consequence) {
    Problem problem = m->paths.cause;
    problem.message = string_format(m->arena, "%s, and %s", m->paths.why.message, consequence);
    return problem;
}

void paths_give_up(Machine *m, const char *consequence) {
    stop_with(m, CHECK_NOT_COMPARABLE, paths_cause(m, consequence));
}

void paths_require_one(Machine *m) {
    if (m->paths.active) paths_give_up(m, string_format(m->arena, "%s may depend on that", quoted(m, m->node)));
}

/* The journal does not hold what a watch has seen. */
static void require_no_watch(Machine *m) {
    for (size_t i = 0; i < m->item->watches.count; i++)
        if (m->item->watches.at[i].object)
            paths_give_up(m, "the checker cannot follow that while a restrict pointer has a rival");
}

static void count_paths(Machine *m, uint64_t more) {
    if (more > m->limits.paths - m->paths.count)
        paths_give_up(m, string_format(m->arena, "the work-item has more than %llu paths (--max-paths)",
                                       (unsigned long long)m->limits.paths));
    m->paths.count += more;
}

static void begin(Machine *m) {
    Paths *paths = &m->paths;
    paths->active = paths->forked = true;
    paths->count = 1;
    paths->most_trips = 0;
    paths->first_identity = paths->last_identity = m->identities;
    paths->last_instruction = NULL;
}

/* An instruction runs twice only after a loop's trip or a call, and both settle the count of steps. */
static void add_fork(Machine *m, uint64_t outcomes) {
    Paths *paths = &m->paths;
    const Instruction *in = m->instruction;
    if (in->opcode == I_COLLECTIVE || in->opcode == I_SPLIT || in->opcode == I_FINISH)
        paths_give_up(m, "the whole group depends on that");
    if (in->opcode == I_PRINTF) paths_require_one(m);
    require_no_watch(m);
    count_paths(m, outcomes - 1);
    bool starts_instruction = in != paths->last_instruction || m->steps != paths->last_step;
    if (starts_instruction) take_snapshot(m, &paths->at_forks)->item.next = (uint32_t)(in - m->code->instructions.at);
    list_push(m->arena, &paths->forks, (Fork){.count = outcomes, .starts_instruction = starts_instruction});
}

uint64_t paths_choose(Machine *m, const ValueError *error) {
    Paths *paths = &m->paths;
    Outcomes outcomes = error->outcomes;
    if (!outcomes.count || m->limits.paths < 2 || !m->position.running) stop_for_value_error(m, error);
    if (paths->usual_only) return outcomes.usual;
    if (!paths->active) {
        begin(m);
        paths->why = *error;
        paths->cause = problem_here(m, error->kind, "%s", ""); /* its words are put in when they are needed */
    }
    if (paths->next_fork == paths->forks.count) add_fork(m, outcomes.count);
    paths->last_instruction = m->instruction;
    paths->last_step = m->steps;
    uint64_t taken = paths->forks.at[paths->next_fork++].taken;
    if (!taken) return outcomes.usual;
    return outcomes.first + taken - (taken <= outcomes.usual - outcomes.first);
}

Lane paths_defer(Machine *m, Scalar scalar, const ValueError *error) {
    Lane lane;
    if (m->limits.paths < 2 || m->paths.usual_only || !lane_from_outcomes(scalar, error->outcomes, &lane))
        return (Lane){.bits = paths_choose(m, error)};
    m->paths.forked = true;
    return lane;
}

void paths_settle_lanes(Machine *m, Lane *lanes, unsigned mask) {
    for (unsigned i = 0; mask >> i; i++) {
        if (!(mask >> i & 1) || !lanes[i].open_integer) continue;
        ValueError error;
        lane_refuse_open_integer(&lanes[i], "a vector", &error);
        lanes[i] = (Lane){.bits = paths_choose(m, &error)};
    }
}

static bool same_word(const WorkItem *a, const WorkItem *b, Register where) {
    return *word_at(a->frame, where) == *word_at(b->frame, where);
}

static bool same_state(const Machine *m, const WorkItem *a, const WorkItem *b) {
    return !a->logging && !b->logging && memcmp(a->frame, b->frame, m->code->frame_size) == 0;
}

/* Only a barrier can be made with several frames: it reads a few words of them, and writes none. */
static void require_same_barrier(Machine *m, const WorkItem *usual) {
    const WorkItem *item = m->item;
    const Instruction *call = usual->waiting;
    if (call->opcode != I_COLLECTIVE) paths_give_up(m, "that may decide which work-items of a sub-group take a branch");
    bool same = item->waiting == call && same_word(item, usual, call->a) && !item->logging && !usual->logging &&
                builtin_info(call->node->builtin)->group == GROUP_SYNC;
    for (size_t i = 0; same && i < call->node->items.count; i++) same = same_word(item, usual, call->arguments[i]);
    if (!same)
        paths_give_up(m, string_format(m->arena, "the %s at line %u may depend on that",
                                       builtin_info(call->node->builtin)->name, line_of(call->node)));
}

/* Keeps the frame with which the work-item waits, unless an earlier path gave the same. */
static void keep_frame(Machine *m) {
    WorkItem *item = m->item;
    Snapshots *frames = &item->frames;
    if (frames->count)
        require_same_barrier(m, &frames->made.at[0]->item);
    else if (item->waiting && m->paths.journal.paths)
        paths_give_up(m, string_format(m->arena, "that decides whether line %u is reached", line_of(m->node)));
    if (!item->waiting) return;
    require_no_watch(m);
    spend(m, frames->count * (1 + m->code->frame_size / 512));
    for (size_t i = 0; i < frames->count; i++)
        if (same_state(m, item, &frames->made.at[i]->item)) return;
    take_snapshot(m, frames);
}

static void end_path(Machine *m) {
    Paths *paths = &m->paths;
    keep_frame(m);
    journal_end_path(m, m->item->waiting != NULL);
    if (m->identities > paths->last_identity) paths->last_identity = m->identities;
    if (m->item->trips > paths->most_trips) paths->most_trips = m->item->trips;
    paths->last_instruction = NULL;
}

/* Goes back to the start of the last instruction that has an outcome left. Identities are given out anew, so that
 * paths that come to the same values also come to the same frame. */
static bool backtrack(Machine *m) {
    Paths *paths = &m->paths;
    for (; paths->forks.count; paths->forks.count--) {
        Fork *fork = &paths->forks.at[paths->forks.count - 1];
        if (++fork->taken == fork->count) {
            paths->at_forks.count -= fork->starts_instruction;
            continue;
        }
        while (!fork->starts_instruction) fork--;
        paths->next_fork = (size_t)(fork - paths->forks.at);
        const Snapshot *snapshot = paths->at_forks.made.at[paths->at_forks.count - 1];
        journal_undo(m, snapshot->stores);
        restore(m, snapshot);
        m->identities = snapshot->identities;
        return true;
    }
    paths->next_fork = 0;
    return false;
}

/* Takes the next of the frames with which the work-item waited. It holds the first already. */
static bool restart(Machine *m) {
    Paths *paths = &m->paths;
    if (paths->starts.count < 2) return false;
    journal_undo(m, 0);
    restore(m, paths->starts.made.at[--paths->starts.count]);
    m->identities = paths->first_identity;
    return true;
}

void paths_execute(Machine *m) {
    Paths *paths = &m->paths;
    WorkItem *item = m->item;
    if (item->frames.count > 1) {
        Snapshots spare = paths->starts;
        paths->starts = item->frames;
        item->frames = spare;
        begin(m);
        count_paths(m, paths->starts.count - 1);
    }
    item->frames.count = 0;
    execute(m);
    if (!paths->active) return;
    for (end_path(m); backtrack(m) || restart(m); end_path(m)) execute(m);

    journal_join(m, item->waiting != NULL);
    if (item->waiting) restore(m, item->frames.made.at[0]);
    item->trips = paths->most_trips;
    m->identities = paths->last_identity;
    paths->starts.count = 0;
    paths->active = false;
}
