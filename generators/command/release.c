/* copy a to b on q1  =>  copy a to b on q1; release a */
#include "generators/command/list.h"

static bool uses_buffer(const Case *c, const HostCommand *command, size_t buffer) {
    if (command->kind == COMMAND_UNMAP) command = command_making(c, command->handle);
    const Region *regions[2];
    bool uses = false;
    for (size_t side = command_regions(command, regions); side-- > 0;)
        uses |= regions[side]->buffer == buffer && !regions[side]->view;
    const Launch *launch = command->kind == COMMAND_RUN ? command_launch(c, command) : NULL;
    for (size_t i = 0; launch && i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        uses |= argument->kind == ARGUMENT_BUFFER && argument->buffer == buffer && !argument->view;
    }
    return uses;
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Case *c = edit->c;
    commands_spell_out(edit->arena, c);
    HostCommand release = {.kind = COMMAND_RELEASE};
    if (c->buffers.count == 0) return false;
    if (c->handles.count > 0 && !rng_one_in(edit->rng, 3))
        release.handle = (Handle)(1 + rng_below(edit->rng, c->handles.count));
    else
        release.to.buffer = rng_below(edit->rng, c->buffers.count);
    size_t place = c->commands.count;
    for (; place > 0; place--) {
        const HostCommand *last = &c->commands.at[place - 1];
        if (release.handle ? command_uses(c, last, release.handle) || last == command_making(c, release.handle)
                           : uses_buffer(c, last, release.to.buffer))
            break;
    }
    if (place == 0) return false;
    list_add(edit, &place, release);
    return list_mend_order(edit);
}

COMMAND_MUTATION(release, "release", 2,
                 "Releases a buffer, a queue or an event just after its last use, which may still be pending");
