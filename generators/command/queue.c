/* fill a ...; read a ...  =>  queue q1; fill a ... on q1 event e1; read a ... after e1 */
#include "generators/command/list.h"

static bool is_enqueued(const Case *c, const HostCommand *command) {
    (void)c;
    return command_has(command, PART_EVENT);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    const HostCommand *first = list_draw_command(edit, is_enqueued);
    if (!first) return false;
    size_t start = list_index(edit, first), count = 1 + draw_edge(edit->rng, 8);
    Handle queue = list_draw_queue(edit, &start);
    for (size_t i = start; i < start + count && i < edit->c->commands.count; i++) {
        HostCommand *command = &edit->c->commands.at[i];
        if (!is_enqueued(edit->c, command)) continue;
        command->queue = queue;
        command->flags |= command_info(command->kind)->flags & HOST_NONBLOCKING;
    }
    return list_mend_order(edit);
}

COMMAND_MUTATION(queue, "queue", 3, "Moves commands to another queue, in order or not, behind events");
