/* (anywhere)  =>  copy a at (1, 2) pitch 9 to b pitch (8, 32) size 5x3x2 */
#include "generators/command/list.h"

/* Draws the pitches and the origin, and returns the bytes that the side then needs. */
static size_t draw_layout(Rng *rng, const size_t size[3], Region *region) {
    size_t *origin = region->origin;
    bool has_row_pitch = !rng_one_in(rng, 4), has_slice_pitch = rng_one_in(rng, 2);
    origin[0] = has_row_pitch || rng_one_in(rng, 4) ? draw_edge(rng, 9) : 0;
    origin[1] = draw_edge(rng, 3);
    origin[2] = size[2] > 1 ? draw_edge(rng, 2) : 0;
    size_t row = has_row_pitch ? origin[0] + size[0] + draw_edge(rng, 8) : size[0];
    size_t slice = row * (has_slice_pitch ? origin[1] + size[1] + draw_edge(rng, 2) : size[1]);
    region->pitch[0] = has_row_pitch ? row : 0;
    region->pitch[1] = has_slice_pitch ? slice : 0;
    return (origin[2] + size[2] - 1) * slice + (origin[1] + size[1] - 1) * row + origin[0] + size[0];
}

static void draw_side(Edit *edit, size_t place, HostCommand *command, Region *side, bool on_host) {
    size_t bytes = draw_layout(edit->rng, command->size, side);
    Region memory = on_host ? list_draw_host(edit, bytes) : list_draw_linear(edit, place, bytes, false);
    side->buffer = memory.buffer;
    side->view = memory.view;
}

static bool apply(Edit *edit, Node *site) {
    static const CommandKind kinds[] = {COMMAND_READ, COMMAND_WRITE, COMMAND_COPY};
    (void)site;
    Rng *rng = edit->rng;
    size_t place = list_draw_place(edit);
    HostCommand command = list_new_command(edit, RNG_PICK(rng, kinds));
    command.flags |= HOST_RECT;
    command.size[0] += draw_edge(rng, 32);
    command.size[1] += draw_edge(rng, 4);
    command.size[2] += draw_edge(rng, 2);
    draw_side(edit, place, &command, &command.from, command.kind == COMMAND_WRITE);
    draw_side(edit, place, &command, &command.to, command.kind == COMMAND_READ);
    if (command.from.buffer == command.to.buffer && command.from.view == command.to.view) {
        /* Within one buffer, the two rectangles lie side by side. */
        command.to = command.from;
        unsigned d = (unsigned)rng_below(rng, 3);
        command.to.origin[d] += command.size[d];
        if (d == 0) command.from.pitch[0] = command.to.pitch[0] = command.to.origin[0] + command.size[0];
        if (d < 2) command.from.pitch[1] = command.to.pitch[1] = 0;
    }
    list_add(edit, &place, command);
    return list_mend_order(edit);
}

COMMAND_MUTATION(rect, "rect", 3, "Adds a rectangular read, write or copy");
