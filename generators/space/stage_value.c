/* out[i] = x + 1  =>  slots[local id] = x + 1;  barrier(CLK_LOCAL_MEM_FENCE);  out[i] = slots[local id] */
#include "generators/kit/geometry.h"
#include "generators/space/move.h"

static bool applies(const Edit *edit, const Node *site) {
    if (!site_is_value(site) || !space_is_plain_data(site->type)) return false;
    /* A whole right-hand side, or a load; any part of any expression would mostly pick literals. */
    NodeKind above = site->parent->kind;
    if (above != NODE_ASSIGN && above != NODE_DECLARE && !site_is_access(site)) return false;
    return site_can_hoist(site) && kit_convergent_site(edit, node_statement(site));
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Kit kit = kit_open(edit, site);
    Node *member = kit_member(&kit);
    Var *slots = kit_local_memory(&kit, "slots", site->type, kit_member_bound(&kit));
    Node *slot = node_index(arena, node_var(arena, slots), member);
    node_replace(site, node_clone(arena, slot));
    kit_emit(&kit, node_assign(arena, OP_NONE, slot, site));
    kit_emit(&kit, node_barrier(arena, rng_one_in(edit->rng, 4) ? FENCE_LOCAL | FENCE_GLOBAL : FENCE_LOCAL));
    return kit_close(&kit);
}

const Mutation mutation_space_stage_value = {
    .name = "space-stage-value",
    .summary = "Passes a value through the work-item's slot in __local memory, with a barrier between",
    .weight = 7,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
