/* The largest steps: drop some of the outputs, and with them, in the same candidate, all that served only them. A
 * mutant is many independent computations, and a short stretch of one of them is usually enough. */
#include "reducer/influence.h"
#include "reducer/passes/toolkit.h"

static bool drop_dead_statements(const Site *site) {
    Program *program = site->c->program;
    const bool *matters = influence_find(site->arena, program);
    bool dropped = false;
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (matters[id] || !node_is_statement(node)) continue;
        node_replace(node, NULL);
        dropped = true;
    }
    for (size_t i = program->globals.count; i-- > 0;) {
        if (matters[program->globals.at[i]->id]) continue;
        list_remove(&program->globals, i);
        dropped = true;
    }
    return dropped;
}

static bool drop_unused_names(const Site *site) {
    Program *program = site->c->program;
    bool dropped = false;
    for (size_t i = 0; i < program->vars.count; i++) {
        const Var *var = program->vars.at[i];
        if (var->declaration || var->uses > 0) continue;
        parameter_drop(site->arena, site->c, var);
        dropped = true;
    }
    for (size_t i = program->functions.count; i-- > 0;) {
        if (program->functions.at[i]->calls > 0 || program->functions.at[i]->is_kernel) continue;
        list_remove(&program->functions, i);
        dropped = true;
    }
    return dropped;
}

static bool sweep(const Site *site) {
    do {
        if (case_resolve(site->arena, site->c, NULL) != STATUS_OK) return false;
    } while (drop_dead_statements(site) || drop_unused_names(site));
    for (size_t i = site->c->buffers.count; i-- > 0;)
        if (!buffer_is_passed(site->c, i)) case_remove_buffer(site->c, i);
    return true;
}

/* sweep: all that is dead at once. If that cures the fault, it is tried again when the case has halved. */

static void list_sweep(Listing *listing) {
    uint64_t magnitude = 64 - (uint64_t)__builtin_clzll(listing->program_size | 1);
    listing_add(listing, (Reduction){.choice = magnitude, .chance = 0.9, .gain = listing->program_size});
}

const Pass pass_sweep = {"sweep", "drop all that has no effect", TIER_BULK, .list = list_sweep, .apply = sweep};

/* slice: keep the stores to the buffer that was wrong, or one half of all stores. */

enum { KEEP_BUFFER, KEEP_FIRST_HALF, KEEP_SECOND_HALF, KEEP_KINDS, FEWEST_TO_HALVE = 4 };

/* The pointer through which a statement stores to global memory; NULL if it is no such statement. */
static const Var *output_pointer(const Node *node) {
    if (!node_is_statement(node)) return NULL;
    if (node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT)
        return node_space(node->left) == SPACE_GLOBAL ? node_base_var(node->left) : NULL;
    if (node->kind != NODE_BUILTIN || node->items.count == 0) return NULL;
    BuiltinGroup group = builtin_info(node->builtin)->group;
    if (group != GROUP_LOAD_STORE && group != GROUP_ATOMIC) return NULL;
    const Node *pointer = node->items.at[group == GROUP_ATOMIC ? 0 : node->items.count - 1];
    return pointer->used_as->space == SPACE_GLOBAL ? node_base_var(pointer) : NULL;
}

static NodeList output_stores(Arena *arena, const Program *program) {
    NodeList stores = {0};
    for (size_t id = 1; id < program->nodes.count; id++)
        if (output_pointer(program->nodes.at[id])) list_push(arena, &stores, program->nodes.at[id]);
    return stores;
}

/* False only where the store is known to go elsewhere. */
static bool may_store_to(const Case *c, const Node *store, const char *buffer) {
    const Var *pointer = output_pointer(store);
    if (pointer->declaration || pointer->assigned || !pointer->function->is_kernel || pointer->function->calls)
        return true;
    for (size_t i = 0; i < c->launches.count; i++) {
        const Argument *argument = parameter_argument(&c->launches.at[i], pointer);
        if (argument && argument->kind == ARGUMENT_BUFFER && string_equal(c->buffers.at[argument->buffer].name, buffer))
            return true;
    }
    return false;
}

static void list_slices(Listing *listing) {
    const Case *c = listing->c;
    NodeList stores = output_stores(listing->arena, c->program);
    if (listing->symptom.known && listing->symptom.buffer < c->buffers.count) {
        const char *buffer = c->buffers.at[listing->symptom.buffer].name;
        size_t kept = 0;
        for (size_t i = 0; i < stores.count; i++) kept += may_store_to(c, stores.at[i], buffer);
        if (kept < stores.count)
            listing_add(listing, (Reduction){.name = buffer, .chance = 0.7, .gain = 4 * listing->program_size});
    }
    for (uint64_t half = KEEP_FIRST_HALF; stores.count >= FEWEST_TO_HALVE && half <= KEEP_SECOND_HALF; half++)
        listing_add(listing, (Reduction){.choice = half + (KEEP_KINDS * stores.count),
                                         .chance = 0.39,
                                         .gain = 3 * listing->program_size});
}

static bool slice(const Site *site) {
    NodeList stores = output_stores(site->arena, site->c->program);
    uint64_t keep = site->choice % KEEP_KINDS;
    if (keep != KEEP_BUFFER && stores.count != site->choice / KEEP_KINDS) return false;
    for (size_t i = 0; i < stores.count; i++) {
        bool stays = keep == KEEP_BUFFER ? may_store_to(site->c, stores.at[i], site->name)
                                         : (i < stores.count / 2) == (keep == KEEP_FIRST_HALF);
        if (!stays) node_replace(stores.at[i], NULL);
    }
    return sweep(site);
}

const Pass pass_slice = {"slice", "drop some of the outputs", TIER_BULK, .list = list_slices, .apply = slice};

/* cut-after: out[i] = last;  =>  out[i] = earlier;  with the buffer in the earlier variable's type. Variables are tried
 * at even steps along the way, all in one batch, which bisects a long computation. */

enum { CUTS = 6, MOST_STORES_TO_CUT = 2 };

static bool is_computed(const Var *var) {
    const Node *init = var->declaration ? var->declaration->init : NULL;
    if (!init || !var->function || !type_is_numeric(var->type) || var->type->scalar == SCALAR_BOOL) return false;
    return !var->type->address_sized && (var->assigned || (node_child_count(init) > 0 && init->kind != NODE_INDEX));
}

static void list_cuts_after(Listing *listing) {
    NodeList stores = output_stores(listing->arena, listing->c->program);
    for (size_t s = 0; s < stores.count && stores.count <= MOST_STORES_TO_CUT; s++) {
        const Node *store = stores.at[s];
        if (!store_sole_output(listing->c, store)) continue;
        VarList scope = node_scope(listing->arena, listing->c->program, store), earlier = {0};
        for (size_t i = 0; i < scope.count; i++)
            if (is_computed(scope.at[i]) && scope.at[i] != store->right->var)
                list_push(listing->arena, &earlier, scope.at[i]);
        for (size_t i = 0; i < earlier.count; i += 1 + earlier.count / CUTS)
            listing_add(listing, (Reduction){.node = store,
                                             .name = "value",
                                             .choice = earlier.at[i]->declaration->line,
                                             .chance = 0.28,
                                             .gain = listing->program_size * (i + earlier.count) / earlier.count});
    }
}

static bool cut_after(const Site *site) {
    Node *store = site->node;
    Var *earlier = NULL;
    VarList scope = node_scope(site->arena, site->c->program, store);
    for (size_t i = 0; i < scope.count; i++)
        if (scope.at[i]->declaration && scope.at[i]->declaration->line == site->choice) earlier = scope.at[i];
    if (!store_sole_output(site->c, store) || !earlier || !type_is_numeric(earlier->type)) return false;
    output_retype(site->arena, site->c, store, earlier->type);
    store->right = node_var(site->arena, earlier);
    return sweep(site);
}

const Pass pass_cut_after = {"cut-after", "store an earlier value", TIER_STATEMENT, .list = list_cuts_after,
                             .apply = cut_after};

/* cut-before: T x = E;  =>  T x = argument;  where E has one value, and all that served only E goes. A fault may need a
 * value that could differ between work-items, so the second choice is a load at the work-item's id. */

enum { CUT_TO_ARGUMENT, CUT_TO_LOAD };

static void list_cuts_before(Listing *listing, const Node *node) {
    if (node->kind != NODE_DECLARE || !is_computed(node->var) || !node_is_statement(node)) return;
    if (!node->function->is_kernel || node->function->calls || !listing->matters[node->id]) return;
    if (!listing->check->trace[node->init->id].constant || node_has_effects(node->init)) return;
    /* Most of the code before it is likely to go, and the fault is as likely to be there as after it. */
    double before = (double)node_index_in_parent(node) / (double)node->parent->items.count;
    Reduction reduction = {.node = node, .chance = 0.9 - 0.7 * before};
    reduction.gain = size_of_node(node) + (uint64_t)(before * (double)listing->program_size / 2);
    listing_add(listing, reduction);
    reduction.choice = CUT_TO_LOAD;
    reduction.chance /= 3;
    listing_add(listing, reduction);
}

static Node *load_of_argument(const Site *site, Var *parameter) {
    Case *c = site->c;
    const Type *type = parameter->type;
    Launch *launch = &c->launches.at[0];
    if (c->launches.count > 1 || launch->offset[0] || !string_equal(launch->kernel, site->node->function->name))
        return NULL;
    Argument *argument = &launch->arguments.at[launch->arguments.count - 1];
    size_t scalars = type_size(type) / scalar_size(type->scalar);
    size_t buffer = case_add_buffer(site->arena, c, "in", type->scalar, scalars);
    c->buffers.at[buffer].data = argument->bytes;
    buffer_resize(site->arena, &c->buffers.at[buffer], scalars * launch->global[0]);
    *argument = (Argument){.kind = ARGUMENT_BUFFER, .buffer = buffer};
    parameter->type = type_pointer(site->arena, type, SPACE_GLOBAL, 0);
    return node_index(site->arena, node_var(site->arena, parameter),
                      node_work_item(site->arena, BUILTIN_get_global_id, 0));
}

static bool cut_before(const Site *site) {
    Node *init = site->node->init;
    if (!init || !type_is_numeric(init->type)) return false;
    Var *parameter = site_argument(site, init);
    site->node->init =
        site->choice == CUT_TO_LOAD ? load_of_argument(site, parameter) : node_var(site->arena, parameter);
    return site->node->init && sweep(site);
}

const Pass pass_cut_before = {"cut-before", "pass a computed value in", TIER_STATEMENT, .list_at = list_cuts_before,
                              .apply = cut_before};

/* drop-users: a variable that no constant can stand for (an event, a pointer), with every statement that needs it. */

static void list_users(Listing *listing, const Node *node) {
    if (node->kind != NODE_DECLARE || !node_is_statement(node) || node->var->uses == 0) return;
    TypeKind kind = node->var->type->kind;
    if (!node->var->address_taken && kind != TYPE_POINTER && kind != TYPE_EVENT) return;
    uint64_t gain = size_of_node(node) * (1 + node->var->uses);
    listing_add(listing, (Reduction){.node = node, .gain = gain, .chance = listing_chance(listing, gain, 4)});
}

static void drop_with_users(const Site *site, Node *statement, bool *dropped) {
    if (!statement || dropped[statement->id]) return;
    dropped[statement->id] = true;
    node_replace(statement, NULL);
    if (statement->kind != NODE_DECLARE) return;
    NodeList uses = variable_uses(site->arena, site->c->program, statement->var);
    for (size_t i = 0; i < uses.count; i++) drop_with_users(site, node_statement(uses.at[i]), dropped);
}

static bool drop_users(const Site *site) {
    drop_with_users(site, site->node, NEW_ARRAY(site->arena, bool, site->c->program->nodes.count));
    return true;
}

const Pass pass_drop_users = {"drop-users", "drop a variable with the statements that use it", TIER_STATEMENT,
                              .list_at = list_users, .apply = drop_users};
