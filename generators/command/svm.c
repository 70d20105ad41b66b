/* buffer a int[16]  =>  svm a int[16] fine */
#include "generators/command/list.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Case *c = edit->c;
    commands_spell_out(edit->arena, c);
    size_t index = list_draw_linear(edit, 0, 1, false).buffer;
    unsigned flags = rng_one_in(edit->rng, 2) ? HOST_FINE_GRAIN : 0;
    for (size_t i = 0; i < c->buffers.count; i++) {
        /* No call copies between shared memory and a buffer, so both sides change. */
        bool changes = i == index;
        for (const HostCommand *copy = c->commands.at; copy < c->commands.at + c->commands.count; copy++)
            changes |= copy->kind == COMMAND_COPY && ((copy->from.buffer == index && copy->to.buffer == i) ||
                                                      (copy->from.buffer == i && copy->to.buffer == index));
        if (!changes) continue;
        c->buffers.at[i].kind = BUFFER_SVM;
        c->buffers.at[i].host_flags = flags;
        c->buffers.at[i].readonly = c->buffers.at[i].writeonly = false;
    }
    return list_mend_order(edit);
}

COMMAND_MUTATION(svm, "svm", 1, "Turns a buffer into shared virtual memory");
