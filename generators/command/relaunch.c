/* run k(a, b)  =>  run k(a, b); run k(a2, b) clone */
#include "generators/command/list.h"

static bool is_run(const Case *c, const HostCommand *command) {
    (void)c;
    return command->kind == COMMAND_RUN;
}

static void change_argument(Edit *edit, Argument *argument) {
    if (argument->kind == ARGUMENT_LOCAL) argument->size *= 2;
    if (argument->kind == ARGUMENT_VALUE) {
        *argument = argument_copy(edit->arena, *argument);
        argument->bytes[0] ^= (uint8_t)(1U << rng_below(edit->rng, 2));
    }
    if (argument->kind != ARGUMENT_BUFFER || argument->view) return;
    Buffer twin = edit->c->buffers.at[argument->buffer];
    argument->buffer = case_add_buffer(edit->arena, edit->c, twin.name, twin.scalar, twin.count);
    twin.name = edit->c->buffers.at[argument->buffer].name;
    edit->c->buffers.at[argument->buffer] = twin;
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Case *c = edit->c;
    const HostCommand *model = list_draw_command(edit, is_run);
    if (!model) return false;
    Launch launch = *command_launch(c, model);
    list_copy(edit->arena, &launch.arguments, &command_launch(c, model)->arguments);
    if (launch.arguments.count > 0)
        change_argument(edit, &launch.arguments.at[rng_below(edit->rng, launch.arguments.count)]);
    size_t place = list_index(edit, model), earlier = 0;
    place += rng_below(edit->rng, c->commands.count - place + 1);
    for (size_t i = 0; i < place; i++) earlier += is_run(c, &c->commands.at[i]);
    list_insert(edit->arena, &c->launches, earlier, launch);
    list_add(edit, &place, (HostCommand){.kind = COMMAND_RUN, .flags = rng_one_in(edit->rng, 3) ? HOST_CLONE : 0});
    return list_mend_order(edit);
}

COMMAND_MUTATION(relaunch, "relaunch", 2, "Launches a kernel again with one argument changed, perhaps from a clone");
