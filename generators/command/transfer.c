/* (anywhere)  =>  write host at 3 to a at 127 size 65 */
#include "generators/command/list.h"

static bool apply(Edit *edit, Node *site) {
    static const CommandKind kinds[] = {COMMAND_READ, COMMAND_WRITE, COMMAND_COPY};
    (void)site;
    size_t place = list_draw_place(edit);
    HostCommand command = list_new_command(edit, RNG_PICK(edit->rng, kinds));
    Region own = list_draw_linear(edit, place, 1, true);
    size_t size = command.size[0] = 1 + draw_edge(edit->rng, region_bytes(edit, &own) - 1);
    Region other =
        command.kind == COMMAND_COPY ? list_draw_linear(edit, place, size, true) : list_draw_host(edit, size);
    region_draw_offset(edit, &own, size, 1);
    region_draw_offset(edit, &other, size, 1);
    command.from = command.kind == COMMAND_READ ? own : other;
    command.to = command.kind == COMMAND_READ ? other : own;
    list_add(edit, &place, command);
    return list_mend_order(edit);
}

COMMAND_MUTATION(transfer, "transfer", 4, "Adds a read, write or copy of some bytes");
