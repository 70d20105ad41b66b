/* buffer a int[16]  =>  buffer a int[16] use_host_ptr */
#include "generators/command/list.h"

static bool apply(Edit *edit, Node *site) {
    static const unsigned flags[] = {HOST_USE_PTR,   HOST_USE_PTR,    HOST_USE_PTR,     HOST_ALLOC_PTR,
                                     HOST_ALLOC_PTR, HOST_ONLY_READS, HOST_ONLY_WRITES, HOST_NO_ACCESS};
    (void)site;
    commands_spell_out(edit->arena, edit->c);
    Buffer *chosen = NULL;
    for (size_t i = 0, seen = 0; i < edit->c->buffers.count; i++)
        if (edit->c->buffers.at[i].kind == BUFFER_OBJECT && rng_one_in(edit->rng, ++seen))
            chosen = &edit->c->buffers.at[i];
    if (!chosen) return false;
    unsigned before = chosen->host_flags;
    chosen->host_flags |= RNG_PICK(edit->rng, flags);
    return chosen->host_flags != before && list_mend_order(edit);
}

COMMAND_MUTATION(host_flags, "host-flags", 2, "Creates a buffer or an image with other flags for the host");
