/* Passes that take a case back towards OpenCL C 1.2. Once nothing later is left, drop-option removes its -cl-std. */
#include "reducer/passes/toolkit.h"

/* plain-call: work_group_barrier(flags, scope)  =>  barrier(flags);  to_global(p)  =>  (global T *)p;  a linear id or
 * a lane  =>  an id of the first dimension;  a non-uniform reduction or scan  =>  that of the core functions. */

static bool is_core_twin(Builtin builtin, const BuiltinInfo *of) {
    const BuiltinInfo *info = builtin_info(builtin);
    return info->feature == FEATURE_SUB_GROUPS && info->group == of->group && info->combiner == of->combiner;
}

/* NULL if there is none. */
static Node *plainer_call(Arena *arena, const Node *call) {
    switch (call->builtin) {
    case BUILTIN_sub_group_barrier:
    case BUILTIN_work_group_barrier:
        return node_builtin(arena, BUILTIN_barrier, NODES(arena, node_clone(arena, call->items.at[0])));
    case BUILTIN_get_global_linear_id: return node_work_item(arena, BUILTIN_get_global_id, 0);
    case BUILTIN_get_sub_group_local_id:
    case BUILTIN_get_local_linear_id: return node_work_item(arena, BUILTIN_get_local_id, 0);
    case BUILTIN_get_enqueued_local_size:
        return node_builtin(arena, BUILTIN_get_local_size, NODES(arena, node_clone(arena, call->items.at[0])));
    default: break;
    }
    const BuiltinInfo *info = builtin_info(call->builtin);
    if (info->group == GROUP_SPACE) return node_cast(arena, call->type, node_clone(arena, call->items.at[0]));
    for (Builtin builtin = 0; info->peers == PEERS_JOINS_ACTIVE && call->items.count && builtin < BUILTIN_COUNT;
         builtin++)
        if (is_core_twin(builtin, info) && info->combiner != COMBINE_NONE)
            return node_builtin(arena, builtin, NODES(arena, node_clone(arena, call->items.at[0])));
    return NULL;
}

static void list_call(Listing *listing, const Node *node) {
    if (node->kind == NODE_BUILTIN && plainer_call(listing->arena, node))
        listing_add(listing, (Reduction){.node = node, .chance = 0.6, .gain = 10});
}

static bool plain_call(const Site *site) {
    Node *plainer = plainer_call(site->arena, site->node);
    if (plainer) node_replace(site->node, plainer);
    return plainer != NULL;
}

const Pass pass_plain_call = {"plain-call", "use the older form of a built-in", TIER_EXPRESSION, .list_at = list_call,
                              .apply = plain_call};

/* plain-atomics: all atomics of C11  =>  those of OpenCL C 1.2, and plain loads and stores. */

static const Type *without_atomic(Arena *arena, const Type *type, const void *unused) {
    (void)arena;
    (void)unused;
    return type->kind == TYPE_ATOMIC ? type_scalar(type->scalar) : type;
}

static Node *legacy_atomic(Arena *arena, const Node *call) {
    Combiner combiner = builtin_info(call->builtin)->combiner;
    Node *const *arguments = call->items.at;
    if (combiner == COMBINE_LOAD) return node_deref(arena, arguments[0]);
    if (call->type->kind == TYPE_VOID)
        return node_assign(arena, OP_NONE, node_deref(arena, arguments[0]), arguments[1]);
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT && combiner != COMBINE_COMPARE_EXCHANGE; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        if (info->group == GROUP_ATOMIC && info->feature == FEATURE_CL12 && info->combiner == combiner)
            return node_builtin(arena, builtin, NODES(arena, arguments[0], arguments[1]));
    }
    return NULL;
}

static void list_atomics(Listing *listing) {
    const Program *program = listing->c->program;
    size_t uses = 0;
    for (size_t id = 1; id < program->nodes.count; id++) uses += node_is_c11_atomic(program->nodes.at[id]);
    for (size_t i = 0; i < program->vars.count; i++) {
        const Type *type = program->vars.at[i]->type;
        uses += !type_equal(type, changed_type(listing->arena, type, without_atomic, NULL));
    }
    if (uses) listing_add(listing, (Reduction){.choice = uses, .chance = 0.6, .gain = 30});
}

static bool plain_atomics(const Site *site) {
    Program *program = site->c->program;
    for (size_t id = program->nodes.count; id-- > 1;) {
        Node *node = program->nodes.at[id];
        if (!node_is_c11_atomic(node)) continue;
        Node *legacy = legacy_atomic(site->arena, node);
        if (!legacy) return false;
        node_replace(node, legacy);
    }
    change_types(site->arena, program, without_atomic, NULL);
    return true;
}

const Pass pass_plain_atomics = {"plain-atomics", "use the atomics of OpenCL C 1.2", TIER_EXPRESSION,
                                 .list = list_atomics, .apply = plain_atomics};

/* named-space: all generic pointers  =>  pointers into the one address space that they all lead to. */

static const Type *in_space(Arena *arena, const Type *type, const void *space) {
    bool is_generic = type->kind == TYPE_POINTER && type->space == SPACE_GENERIC;
    return is_generic ? type_pointer(arena, type->target, *(const Space *)space, type->qualifiers) : type;
}

static void list_spaces(Listing *listing) {
    if (listing->c->program->has_generic)
        listing_add(listing, (Reduction){.forms = SPACE_LOCAL + 1, .chance = 0.6, .gain = 30});
}

static bool named_space(const Site *site) {
    NodeList nodes = site->c->program->nodes;
    for (size_t id = nodes.count; id-- > 1;)
        if (nodes.at[id]->kind == NODE_BUILTIN && builtin_info(nodes.at[id]->builtin)->group == GROUP_SPACE)
            node_replace(nodes.at[id], nodes.at[id]->items.at[0]);
    change_types(site->arena, site->c->program, in_space, &(Space){(Space)site->form});
    return true;
}

const Pass pass_named_space = {"named-space", "name the address space of generic pointers", TIER_EXPRESSION,
                               .list = list_spaces, .apply = named_space};

/* any-sub-group-size: no intel_reqd_sub_group_size. */

static void list_required_size(Listing *listing, const Node *node) {
    if (node->function && node == node->function->body && node->function->required_sub_group)
        listing_add(listing, (Reduction){.node = node, .chance = 0.6, .gain = 30});
}

static bool any_sub_group_size(const Site *site) {
    site->node->function->required_sub_group = 0;
    return true;
}

const Pass pass_any_sub_group_size = {"any-sub-group-size", "leave the size of sub-groups to the device",
                                      TIER_STATEMENT, .list_at = list_required_size, .apply = any_sub_group_size};
