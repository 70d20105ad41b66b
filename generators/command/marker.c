/* copy a to b after e1  =>  barrier on q1 after e1 event e2; copy a to b after e2 */
#include "generators/command/list.h"

static bool takes_waits(const Case *c, const HostCommand *command) {
    (void)c;
    return command_has(command, PART_WAITS);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    HostCommand *command = list_draw_command(edit, takes_waits);
    if (!command) return false;
    size_t place = list_index(edit, command);
    HostCommand fence = {.kind = rng_one_in(edit->rng, 2) ? COMMAND_MARKER : COMMAND_BARRIER, .queue = command->queue};
    list_copy(edit->arena, &fence.waits, &command->waits);
    command->waits.count = 0;
    list_push(edit->arena, &command->waits, list_event_of(edit, &fence));
    if (rng_one_in(edit->rng, 2)) fence.queue = list_draw_queue(edit, &place);
    list_add(edit, &place, fence);
    return list_mend_order(edit);
}

COMMAND_MUTATION(marker, "marker", 1, "Puts a marker or a barrier before a command, which then waits through it");
