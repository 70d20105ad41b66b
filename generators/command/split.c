/* copy a to b size 64  =>  copy a at 17 to b at 17 size 47; copy a to b size 17 */
#include "generators/command/list.h"

static bool can_split(const Case *c, const HostCommand *command) {
    (void)c;
    return command_has(command, PART_EVENT) && command_has(command, PART_SIZE) && command->kind != COMMAND_MAP &&
           command->size[0] * command->size[1] * command->size[2] > 1;
}

/* A pitch of 0 would follow the smaller size. */
static void advance(const Case *c, const HostCommand *whole, const Region *side, unsigned d, size_t by, Region *first,
                    Region *second) {
    Box box = command_box(c, whole, side);
    if (whole->flags & HOST_RECT) {
        first->pitch[0] = second->pitch[0] = box.row_pitch;
        first->pitch[1] = second->pitch[1] = box.slice_pitch;
    }
    if (whole->flags & HOST_RECT || buffer_is_image(&c->buffers.at[side->buffer]))
        second->origin[d] += by;
    else
        second->origin[0] += by * (d == 2 ? box.slice_pitch : d == 1 ? box.row_pitch : box.width / whole->size[0]);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    HostCommand *command = list_draw_command(edit, can_split);
    if (!command) return false;
    HostCommand first = *command, second = *command;
    unsigned d = command->size[2] > 1 ? 2 : command->size[1] > 1 ? 1 : 0;
    size_t unit = command->kind == COMMAND_FILL && !command_image(edit->c, command) ? command->pattern.size : 1;
    if (command->size[d] == unit) return false;
    first.size[d] = unit * (1 + draw_edge(edit->rng, command->size[d] / unit - 2));
    second.size[d] -= first.size[d];
    second.event = 0;
    list_copy(edit->arena, &second.waits, &first.waits);
    advance(edit->c, command, &command->to, d, first.size[d], &first.to, &second.to);
    if (command_has(command, PART_FROM))
        advance(edit->c, command, &command->from, d, first.size[d], &first.from, &second.from);
    *command = first;
    list_add(edit, &(size_t){list_index(edit, command) + rng_below(edit->rng, 2)}, second);
    return list_mend_order(edit);
}

COMMAND_MUTATION(split, "split", 2, "Cuts a transfer or a fill in two");
