/* The largest steps: drop some of the outputs, and with them, in the same candidate, all that served only them. A
 * fuzzer's mutant is many independent strands, and one of them is usually enough. */
#include "reducer/influence.h"
#include "reducer/passes/toolkit.h"

static bool drop_idle_statements(const Site *site) {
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
    } while (drop_idle_statements(site) || drop_unused_names(site));
    for (size_t i = site->c->buffers.count; i-- > 0;)
        if (!buffer_is_passed(site->c, i)) case_remove_buffer(site->c, i);
    return true;
}

/* sweep: all that is idle at once. If that cures the fault, it is tried again when the case has halved. */

static void list_sweep(Survey *survey) {
    uint64_t magnitude = 64 - (uint64_t)__builtin_clzll(survey->program_size);
    survey_offer(survey, (Reduction){.choice = magnitude, .chance = 0.9, .gain = survey->program_size});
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

static void list_slices(Survey *survey) {
    const Case *c = survey->c;
    NodeList stores = output_stores(survey->arena, c->program);
    if (survey->symptom.known && survey->symptom.buffer < c->buffers.count) {
        const char *buffer = c->buffers.at[survey->symptom.buffer].name;
        size_t kept = 0;
        for (size_t i = 0; i < stores.count; i++) kept += may_store_to(c, stores.at[i], buffer);
        if (kept < stores.count)
            survey_offer(survey, (Reduction){.name = buffer, .chance = 0.7, .gain = 4 * survey->program_size});
    }
    for (uint64_t half = KEEP_FIRST_HALF; stores.count >= FEWEST_TO_HALVE && half <= KEEP_SECOND_HALF; half++)
        survey_offer(survey, (Reduction){.choice = half + (KEEP_KINDS * stores.count),
                                         .chance = 0.39,
                                         .gain = 3 * survey->program_size});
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

/* drop-users: a variable that no constant can stand for (an event, a pointer), with every statement that needs it. */

static void list_users(Survey *survey, const Node *node) {
    if (node->kind != NODE_DECLARE || !node_is_statement(node) || node->var->uses == 0) return;
    TypeKind kind = node->var->type->kind;
    if (!node->var->address_taken && kind != TYPE_POINTER && kind != TYPE_EVENT) return;
    uint64_t gain = size_of_node(node) * (1 + node->var->uses);
    survey_offer(survey, (Reduction){.node = node, .gain = gain, .chance = survey_chance(survey, gain, 4)});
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
