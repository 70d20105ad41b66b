/* fill a ...; copy a to b  =>  userevent go1; fill a ... after go1; copy a to b; signal go1 */
#include "generators/command/list.h"

static bool can_wait(const Case *c, const HostCommand *command) {
    (void)c;
    return command_has(command, PART_EVENT) && !command_blocks(command);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Case *c = edit->c;
    HostCommand *held = list_draw_command(edit, can_wait);
    if (!held) return false;
    Handle event = case_add_handle(edit->arena, c, "go");
    list_push(edit->arena, &held->waits, event);
    size_t start = list_index(edit, held), end = start + 1;
    bool may_block = rng_one_in(edit->rng, 4); /* on another queue, if the list is to be admitted */
    while (end < c->commands.count && (may_block || can_wait(c, &c->commands.at[end])) && !rng_one_in(edit->rng, 5))
        end++;
    if (rng_one_in(edit->rng, 3)) list_add(edit, &end, (HostCommand){.kind = COMMAND_FLUSH, .queue = held->queue});
    list_add(edit, &end, (HostCommand){.kind = COMMAND_SIGNAL, .handle = event});
    list_add(edit, &start, (HostCommand){.kind = COMMAND_USER_EVENT, .handle = event});
    return list_mend_order(edit);
}

COMMAND_MUTATION(user_event, "user-event", 2, "Holds a command back with a user event, while later ones are enqueued");
