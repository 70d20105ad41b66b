/* Adds what a list needs to have one result, and no more: a driver can only get the order wrong where the list leaves
 * it some freedom. This guesses at what commands touch; the checker has the last word. */
#include "core/check/schedule.h"
#include "generators/command/list.h"

enum { MOST_REPAIRS = 32 };

typedef struct {
    size_t command, buffer, low, high;
    bool writes;
    bool needs_host; /* the host itself must have waited for what comes before */
} Touch;
typedef LIST(Touch) TouchList;

static void add_touch(Arena *arena, const Case *c, size_t index, const Region *region, bool writes, TouchList *out) {
    const HostCommand *command = &c->commands.at[index];
    bool maps = command->kind == COMMAND_MAP || command->kind == COMMAND_UNMAP;
    bool is_host_array = c->buffers.at[region->buffer].kind == BUFFER_HOST;
    Box box = is_host_array ? command_box(c, command, region) : view_box(c, region->buffer, maps ? 0 : region->view);
    list_push(
        arena, out,
        (Touch){index, region->buffer, box.start, box.end, writes, is_host_array || !command_has(command, PART_EVENT)});
}

static TouchList touches_of(Arena *arena, const Case *c) {
    TouchList touches = {0};
    for (size_t i = 0; i < c->commands.count; i++) {
        const HostCommand *command = &c->commands.at[i];
        const HostCommand *subject = command->kind == COMMAND_UNMAP ? command_making(c, command->handle) : command;
        const Region *regions[2];
        for (size_t side = command_regions(subject, regions); side-- > 0;) {
            bool waits_for_none =
                command->kind == COMMAND_SUB_BUFFER ||
                (command->kind == COMMAND_RELEASE && c->buffers.at[command->to.buffer].kind != BUFFER_SVM);
            bool writes = regions[side] == &subject->to || (command->kind == COMMAND_MEMCPY && regions[side]->view);
            if (!waits_for_none) add_touch(arena, c, i, regions[side], writes, &touches);
        }
        const Launch *launch = command->kind == COMMAND_RUN ? command_launch(c, command) : NULL;
        for (size_t a = 0; launch && a < launch->arguments.count; a++) {
            const Argument *argument = &launch->arguments.at[a];
            if (argument->kind != ARGUMENT_BUFFER) continue;
            add_touch(arena, c, i, &(Region){.buffer = argument->buffer, .view = argument->view},
                      !c->buffers.at[argument->buffer].readonly, &touches);
        }
    }
    return touches;
}

static bool needs_order(const Case *c, const Schedule *schedule, const Touch *first, const Touch *second) {
    if (first->needs_host && command_blocks(&c->commands.at[first->command])) return false;
    if (first->buffer != second->buffer || first->command == second->command || !(first->writes || second->writes) ||
        first->high <= second->low || second->high <= first->low)
        return false;
    return !(second->needs_host ? schedule_host_has_seen : schedule_precedes)(schedule, first->command,
                                                                              second->command);
}

static void add_order(Edit *edit, size_t first, size_t second, bool by_host) {
    HostCommand *commands = edit->c->commands.at;
    Handle queue = commands[first].queue;
    HostCommand between = {.queue = queue};
    switch (rng_below(edit->rng, 8)) {
    case 0: between.kind = COMMAND_FINISH; break;
    case 1: between.kind = queue == commands[second].queue && !by_host ? COMMAND_BARRIER : COMMAND_MARKER; break;
    default: between = (HostCommand){.kind = COMMAND_WAIT}; break;
    }
    Handle event = between.kind == COMMAND_MARKER ? list_event_of(edit, &between)
                   : between.kind == COMMAND_WAIT ? list_event_of(edit, &commands[first])
                                                  : 0;
    if (event && !by_host) list_push(edit->arena, &commands[second].waits, event);
    if (between.kind != COMMAND_WAIT) list_add(edit, &second, between);
    if (!event || !by_host) return;
    HostCommand wait = {.kind = COMMAND_WAIT};
    list_push(edit->arena, &wait.waits, event);
    list_add(edit, &second, wait);
}

/* The nearest pair first, since that often orders the others too. */
static bool mend_one_pair(Edit *edit, const Schedule *schedule, TouchList touches) {
    for (size_t second = 1; second < touches.count; second++) {
        for (size_t first = second; first-- > 0;) {
            if (!needs_order(edit->c, schedule, &touches.at[first], &touches.at[second])) continue;
            add_order(edit, touches.at[first].command, touches.at[second].command, touches.at[second].needs_host);
            return true;
        }
    }
    return false;
}

bool list_mend_order(Edit *edit) {
    Arena *arena = edit->arena;
    for (unsigned repairs = 0; repairs < MOST_REPAIRS; repairs++) {
        Schedule schedule;
        if (commands_validate(arena, edit->c, &(uint32_t){0}, NULL) != STATUS_OK ||
            !schedule_commands(arena, arena, edit->c, &schedule, &(Check){0}))
            return false;
        if (!mend_one_pair(edit, &schedule, touches_of(arena, edit->c))) return true;
    }
    return false;
}
