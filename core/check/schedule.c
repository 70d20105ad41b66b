/* Follows the host through the file. A command gets its place in the order once all that it waits for has one, which
 * is at once unless a user event holds it back. */
#include "core/check/schedule.h"

#include "core/case/command.h"

#include <string.h>

typedef LIST(size_t) IndexList;

typedef struct {
    IndexList needs; /* the commands that must be complete first; for a user event, its `signal` */
    size_t previous; /* 1 + the command before it in its queue, or 0 */
    bool placed;
} Entry;

typedef struct {
    Arena *scratch;
    const Case *c;
    Schedule *schedule;
    Entry *entries;
    size_t *completer; /* by handle: the command that completes the event */
    IndexList *queues; /* by handle: the commands so far */
    uint64_t *known;   /* by the host, now */
    IndexList held;    /* issued, and not yet placed */
    size_t placed;
} Scheduler;

static bool set_has(const uint64_t *set, size_t index) {
    return set[index / 64] >> index % 64 & 1;
}

bool schedule_precedes(const Schedule *schedule, size_t first, size_t second) {
    return set_has(schedule->waits + second * schedule->words, first);
}

bool schedule_host_has_seen(const Schedule *schedule, size_t first, size_t second) {
    return set_has(schedule->known + second * schedule->words, first);
}

/* Adds a command, and all that precedes it. */
static void set_add(const Schedule *schedule, uint64_t *set, size_t index) {
    for (size_t i = 0; i < schedule->words; i++) set[i] |= schedule->waits[index * schedule->words + i];
    set[index / 64] |= UINT64_C(1) << index % 64;
}

static void find_needs(Scheduler *s, size_t index) {
    const HostCommand *command = &s->c->commands.at[index], *maker = command_making(s->c, command->queue);
    Entry *entry = &s->entries[index];
    IndexList *queue = &s->queues[command->queue];
    for (size_t i = 0; i < command->waits.count; i++)
        list_push(s->scratch, &entry->needs, s->completer[command->waits.at[i]]);
    if (!command_has(command, PART_EVENT) && command->kind != COMMAND_FINISH) return;

    bool is_fence = command->kind == COMMAND_MARKER || command->kind == COMMAND_BARRIER;
    bool needs_all = command->kind == COMMAND_FINISH || (is_fence && command->waits.count == 0);
    bool in_order = !maker || !(maker->flags & HOST_OUT_OF_ORDER);
    for (size_t i = queue->count; i-- > 0;) {
        if (in_order || needs_all || s->c->commands.at[queue->at[i]].kind == COMMAND_BARRIER)
            list_push(s->scratch, &entry->needs, queue->at[i]);
        if (in_order) break;
    }
    if (queue->count > 0) entry->previous = 1 + queue->at[queue->count - 1];
    if (command->kind != COMMAND_FINISH) list_push(s->scratch, queue, index);
}

/* An out-of-order queue need not let a command overtake, so none is placed before an earlier one of its queue. */
static bool is_ready(const Scheduler *s, const Entry *entry) {
    for (size_t i = 0; i < entry->needs.count; i++)
        if (!s->entries[entry->needs.at[i]].placed) return false;
    return !entry->previous || s->entries[entry->previous - 1].placed;
}

static void place(Scheduler *s, size_t index) {
    Schedule *schedule = s->schedule;
    Entry *entry = &s->entries[index];
    uint64_t *waits = schedule->waits + index * schedule->words;
    memcpy(waits, schedule->known + index * schedule->words, schedule->words * sizeof *waits);
    for (size_t i = 0; i < entry->needs.count; i++) set_add(schedule, waits, entry->needs.at[i]);
    entry->placed = true;
    schedule->order[s->placed++] = index;
}

/* Only a `signal` is needed by earlier commands, and it is placed first; so one pass is enough. */
static void place_held(Scheduler *s) {
    size_t left = 0;
    for (size_t i = 0; i < s->held.count; i++) {
        if (is_ready(s, &s->entries[s->held.at[i]]))
            place(s, s->held.at[i]);
        else
            s->held.at[left++] = s->held.at[i];
    }
    s->held.count = left;
}

/* Whether a held command waits for a signal itself, and is not merely behind one that does. */
static bool needs_signal(const Scheduler *s, size_t index) {
    bool *needs = NEW_ARRAY(s->scratch, bool, index + 1);
    for (size_t i = 0; i <= index; i++) {
        const Entry *entry = &s->entries[i];
        for (size_t n = 0; n < entry->needs.count && !entry->placed; n++)
            needs[i] |= entry->needs.at[n] > index || needs[entry->needs.at[n]];
    }
    return needs[index];
}

static bool refuse(Check *check, CheckVerdict verdict, Problem problem) {
    check->verdict = verdict;
    check->problem = problem;
    return false;
}

static bool issue(Scheduler *s, Arena *results, size_t index, Check *check) {
    Schedule *schedule = s->schedule;
    const HostCommand *command = &s->c->commands.at[index];
    Problem problem = {.line = command->line, .in_command = true};
    if (s->held.count > 0) problem.other_line = s->c->commands.at[s->held.at[0]].line;
    memcpy(schedule->known + index * schedule->words, s->known, schedule->words * sizeof *s->known);
    find_needs(s, index);

    bool host_waits = !command_has(command, PART_EVENT) || command_blocks(command);
    if (is_ready(s, &s->entries[index])) {
        place(s, index);
    } else if (!host_waits) {
        list_push(s->scratch, &s->held, index);
    } else {
        bool is_sure = needs_signal(s, index);
        problem.kind = is_sure ? "deadlock" : "queue-progress";
        problem.message = string_format(results, "`%s` waits for %s, which only a later line signals",
                                        command_text(s->scratch, s->c, command),
                                        is_sure ? "a user event" : "a queue that may be held up by a user event");
        return refuse(check, is_sure ? CHECK_UNDEFINED : CHECK_NOT_COMPARABLE, problem);
    }
    /* OpenCL 1.2 lets a blocking write return once it has copied the data, and drivers still do. */
    if (host_waits && command->kind != COMMAND_WRITE) set_add(schedule, s->known, index);
    if (command->kind == COMMAND_SIGNAL) place_held(s);

    /* The note on clSetUserEventStatus. */
    const HostCommand *maker = command_making(s->c, command->handle);
    bool is_event = maker && (maker->event == command->handle || maker->kind == COMMAND_USER_EVENT);
    if (command->kind != COMMAND_RELEASE || is_event || s->held.count == 0) return true;
    problem.kind = "release-before-signal";
    problem.message = "only events may be released while a command waits for a user event";
    return refuse(check, CHECK_UNDEFINED, problem);
}

bool schedule_commands(Arena *results, Arena *scratch, const Case *c, Schedule *out, Check *check) {
    size_t count = c->commands.count, words = count / 64 + 1;
    *out = (Schedule){.order = NEW_ARRAY(scratch, size_t, count),
                      .waits = NEW_ARRAY(scratch, uint64_t, count * words),
                      .known = NEW_ARRAY(scratch, uint64_t, count * words),
                      .words = words};
    Scheduler s = {.scratch = scratch,
                   .c = c,
                   .schedule = out,
                   .entries = NEW_ARRAY(scratch, Entry, count),
                   .completer = NEW_ARRAY(scratch, size_t, c->handles.count + 1),
                   .queues = NEW_ARRAY(scratch, IndexList, c->handles.count + 1),
                   .known = NEW_ARRAY(scratch, uint64_t, words)};
    for (size_t i = 0; i < count; i++) {
        const HostCommand *command = &c->commands.at[i];
        s.completer[command->kind == COMMAND_SIGNAL ? command->handle : command->event] = i;
    }
    for (size_t i = 0; i < count; i++)
        if (!issue(&s, results, i, check)) return false;
    return true;
}
