/* run k(a)  =>  subbuffer part1 of a at 256 size 64; run k(part1), with other bytes around the old ones in a.
 * Or one command reaches its bytes through a sub-buffer, while the others still use the parent. */
#include "generators/command/list.h"

#include <string.h>

static Handle add_sub_buffer(Edit *edit, size_t place, size_t buffer, size_t origin, size_t size) {
    HostCommand command = {
        .kind = COMMAND_SUB_BUFFER, .to = {.buffer = buffer, .origin = {origin}}, .size = {size, 1, 1}};
    command.handle = case_add_handle(edit->arena, edit->c, "part");
    list_add(edit, &place, command);
    return command.handle;
}

static void redirect(Case *c, size_t buffer, Handle view) {
    for (size_t i = 0; i < c->launches.count; i++) {
        for (size_t a = 0; a < c->launches.at[i].arguments.count; a++) {
            Argument *argument = &c->launches.at[i].arguments.at[a];
            if (argument->kind == ARGUMENT_BUFFER && argument->buffer == buffer && !argument->view)
                argument->view = view;
        }
    }
    for (size_t i = 0; i < c->commands.count; i++) {
        const Region *regions[2];
        if (c->commands.at[i].kind == COMMAND_RELEASE || c->commands.at[i].kind == COMMAND_SUB_BUFFER) continue;
        for (size_t side = command_regions(&c->commands.at[i], regions); side-- > 0;)
            if (regions[side]->buffer == buffer && !regions[side]->view) ((Region *)regions[side])->view = view;
    }
}

static bool embed(Edit *edit) {
    size_t index = list_draw_linear(edit, 0, 1, false).buffer;
    Buffer *buffer = &edit->c->buffers.at[index];
    const uint8_t *old = buffer->data;
    size_t size = buffer_size(buffer), origin = SUB_BUFFER_ALIGNMENT * draw_edge(edit->rng, 8);
    size_t after = draw_edge(edit->rng, 64);
    buffer_resize(edit->arena, buffer, buffer->count + origin / scalar_size(buffer->scalar) + after);
    for (size_t i = 0; i < buffer_size(buffer); i++) buffer->data[i] = (uint8_t)(i % 61 + 1);
    memcpy(buffer->data + origin, old, size);
    redirect(edit->c, index, add_sub_buffer(edit, 0, index, origin, size));
    return list_mend_order(edit);
}

static bool is_plain_side(const Case *c, const HostCommand *command, const Region *region) {
    const Buffer *buffer = &c->buffers.at[region->buffer];
    return command_has(command, region == &command->to ? PART_TO : PART_FROM) && !region->view &&
           buffer->kind == BUFFER_OBJECT && !buffer_is_image(buffer);
}

static bool has_plain_side(const Case *c, const HostCommand *command) {
    return command_has(command, PART_EVENT) && command_has(command, PART_SIZE) &&
           (is_plain_side(c, command, &command->from) || is_plain_side(c, command, &command->to));
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Rng *rng = edit->rng;
    HostCommand *command = list_draw_command(edit, has_plain_side);
    if (!command || rng_one_in(rng, 3)) return embed(edit);
    bool takes_from = is_plain_side(edit->c, command, &command->from) &&
                      (!is_plain_side(edit->c, command, &command->to) || rng_one_in(rng, 2));
    Region *region = takes_from ? &command->from : &command->to;
    Box box = command_box(edit->c, command, region);
    size_t index = list_index(edit, command),
           origin = SUB_BUFFER_ALIGNMENT * draw_edge(rng, region->origin[0] / SUB_BUFFER_ALIGNMENT);
    size_t size = box.end - origin + draw_edge(rng, box.high - box.end);
    region->origin[0] -= origin;
    Handle view = add_sub_buffer(edit, rng_one_in(rng, 2) ? 0 : index, box.buffer, origin, size);
    command = &edit->c->commands.at[index + 1];
    (takes_from ? &command->from : &command->to)->view = view;
    return list_mend_order(edit);
}

COMMAND_MUTATION(sub_buffer, "sub-buffer", 3, "Sends a launch or a command through a sub-buffer");
