/* Places, events and queues in a list of commands. */
#include "generators/command/list.h"

size_t draw_edge(Rng *rng, size_t most) {
    size_t power = (size_t)1 << rng_below(rng, 64 - (size_t)__builtin_clzll(most | 1));
    size_t choices[] = {0, 1, most, most - 1, power, power - 1, power + 1, rng_below(rng, most + 1)};
    size_t chosen = rng_one_in(rng, 4) ? choices[COUNT_OF(choices) - 1] : RNG_PICK(rng, choices);
    return chosen < most ? chosen : most;
}

size_t list_draw_place(Edit *edit) {
    commands_spell_out(edit->arena, edit->c);
    size_t count = edit->c->commands.count;
    return rng_one_in(edit->rng, 2) ? count : rng_below(edit->rng, count + 1);
}

HostCommand *list_draw_command(Edit *edit, bool (*test)(const Case *c, const HostCommand *command)) {
    commands_spell_out(edit->arena, edit->c);
    HostCommand *chosen = NULL;
    for (size_t i = 0, seen = 0; i < edit->c->commands.count; i++)
        if (test(edit->c, &edit->c->commands.at[i]) && rng_one_in(edit->rng, ++seen)) chosen = &edit->c->commands.at[i];
    return chosen;
}

size_t list_index(const Edit *edit, const HostCommand *command) {
    return (size_t)(command - edit->c->commands.at);
}

HostCommand list_new_command(Edit *edit, CommandKind kind) {
    unsigned flags = rng_one_in(edit->rng, 2) ? command_info(kind)->flags & HOST_NONBLOCKING : 0;
    return (HostCommand){.kind = kind, .flags = flags, .size = {1, 1, 1}};
}

void list_add(Edit *edit, size_t *place, HostCommand command) {
    list_insert(edit->arena, &edit->c->commands, (*place)++, command);
}

Handle list_event_of(Edit *edit, HostCommand *command) {
    if (!command->event) command->event = case_add_handle(edit->arena, edit->c, "e");
    return command->event;
}

Handle list_draw_queue(Edit *edit, size_t *place) {
    Handle chosen = 0;
    for (size_t i = 0, seen = 0; i < *place; i++) {
        const HostCommand *command = &edit->c->commands.at[i];
        if (command->kind == COMMAND_QUEUE && rng_one_in(edit->rng, ++seen)) chosen = command->handle;
    }
    if (chosen && !rng_one_in(edit->rng, 4)) return chosen;
    HostCommand queue = {.kind = COMMAND_QUEUE, .handle = case_add_handle(edit->arena, edit->c, "q")};
    if (rng_one_in(edit->rng, 2)) queue.flags |= HOST_OUT_OF_ORDER;
    if (rng_one_in(edit->rng, 6)) queue.flags |= HOST_PROFILING;
    list_add(edit, &(size_t){0}, queue);
    ++*place;
    return queue.handle;
}
