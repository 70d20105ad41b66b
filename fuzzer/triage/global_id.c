#include "fuzzer/triage/global_id.h"

#include "core/lang/build.h"
#include "core/lang/query.h"
#include "fuzzer/triage/confirm.h"

static Node *definition(Arena *arena, unsigned dimension) {
    Node *start = node_binary(arena, OP_MUL, node_work_item(arena, BUILTIN_get_group_id, dimension),
                              node_work_item(arena, BUILTIN_get_local_size, dimension));
    Node *place = node_binary(arena, OP_ADD, start, node_work_item(arena, BUILTIN_get_local_id, dimension));
    return node_binary(arena, OP_ADD, place, node_work_item(arena, BUILTIN_get_global_offset, dimension));
}

bool global_id_write_out(Arena *arena, Limits limits, Trial *trial) {
    for (size_t i = 0; i < trial->c->launches.count; i++)
        if (launch_is_non_uniform(&trial->c->launches.at[i])) return false;
    Case *c = case_derive(arena, trial->c);
    bool changed = false;
    for (size_t id = c->program->nodes.count; id-- > 1;) {
        Node *node = c->program->nodes.at[id];
        uint64_t dimension = 0;
        if (!node_is_builtin(node, BUILTIN_get_global_id) || !node_constant(node->items.at[0], &dimension) ||
            dimension > 2)
            continue;
        node_replace(node, definition(arena, (unsigned)dimension));
        changed = true;
    }
    return changed && confirm_edited(arena, c, limits, trial);
}
