/* Passes that remove functions and parameters. */
#include "reducer/influence.h"
#include "reducer/passes/toolkit.h"

/* drop-function: a helper that nothing calls, or a kernel that nothing launches. */

static void list_unused(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->calls == 0 && !function_is_launched(listing->c, function))
            listing_add(listing, (Reduction){.node = function->body, .chance = function->is_kernel ? 0.8 : 0.96});
    }
}

static bool drop_function(const Site *site) {
    const Function *function = site->node->function;
    list_remove(&site->c->program->functions, function->id);
    return function->calls == 0 && site->c->program->functions.count > 0;
}

const Pass pass_drop_function = {"drop-function", "drop an unused function", TIER_BULK, .list = list_unused,
                                 .apply = drop_function};

/* drop-parameter: one that is unused, with its argument in every call and launch. */

static void list_parameters(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t i = 0; i < program->vars.count; i++) {
        const Var *var = program->vars.at[i];
        if (var->declaration || var->uses > 0) continue;
        Reduction reduction = reduction_of_variable(var);
        reduction.chance = 0.94;
        listing_add(listing, reduction);
    }
}

static bool drop_parameter(const Site *site) {
    const Var *parameter = site_variable(site);
    if (!parameter || parameter->uses > 0) return false;
    parameter_drop(site->arena, site->c, parameter);
    return true;
}

const Pass pass_drop_parameter = {"drop-parameter", "drop an unused parameter", TIER_BULK, .list = list_parameters,
                                  .apply = drop_parameter};

/* drop-result: a helper whose value no call uses becomes void. */

static bool result_is_unused(Arena *arena, const Program *program, const Function *function) {
    if (function->result->kind == TYPE_VOID) return false;
    NodeList calls = function_calls(arena, program, function);
    for (size_t i = 0; i < calls.count; i++)
        if (!value_is_discarded(calls.at[i])) return false;
    return true;
}

static void list_results(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t i = 0; i < program->functions.count; i++)
        if (result_is_unused(listing->arena, program, program->functions.at[i]))
            listing_add(listing,
                        (Reduction){.node = program->functions.at[i]->body, .name = "", .chance = 0.8, .gain = 40});
}

static bool drop_result(const Site *site) {
    Function *function = site->node->function;
    if (!result_is_unused(site->arena, site->c->program, function)) return false;
    NodeList nodes = node_list_all(site->arena, function->body);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_RETURN) nodes.at[i]->operand = NULL;
    function->result = type_void;
    return true;
}

const Pass pass_drop_result = {"drop-result", "make a function void", TIER_STATEMENT, .list = list_results,
                               .apply = drop_result};

/* inline-function: the body goes before each statement that calls it, and the last `return` takes the call's place.
 * Arguments are put in for parameters as they stand; where that changes the meaning, the checker has the last word. */

static void list_inline(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->calls > 0 && !function_is_launched(listing->c, function))
            listing_add(listing, (Reduction){.node = function->body, .name = "", .chance = 0.8, .gain = 150});
    }
}

static void bind_parameter(Arena *arena, Node *body, const Var *parameter, Node *argument) {
    if (parameter->assigned || parameter->address_taken) {
        Var *copy = var_new(arena, parameter->name, parameter->type, SPACE_PRIVATE);
        node_substitute(arena, body, parameter, node_var(arena, copy));
        block_insert(arena, body, 0, node_declare(arena, copy, argument));
    } else {
        bool converts = type_is_numeric(parameter->type);
        node_substitute(arena, body, parameter, converts ? node_coerce(arena, parameter->type, argument) : argument);
    }
}

/* if (c) return a; B  =>  if (c) return a; else B */
static void move_rest_to_else(Arena *arena, Node *block) {
    for (size_t i = 0; i + 1 < block->items.count; i++) {
        Node *item = block->items.at[i];
        if (item->kind != NODE_IF || item->otherwise || !node_ends_in_return(item->then)) continue;
        Node *rest = node_block(arena, nodes_from(arena, block->items.at + i + 1, block->items.count - i - 1));
        move_rest_to_else(arena, rest);
        block->items.count = i + 1;
        node_replace(item, node_if(arena, item->cond, item->then, rest));
    }
}

/* Each return becomes a store of the result, and in a loop a break too. Returns what holds the result. */
static Node *remove_returns(Arena *arena, Node *body, const Type *result) {
    move_rest_to_else(arena, body);
    NodeList nodes = node_list_all(arena, body), returns = {0};
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_RETURN) list_push(arena, &returns, nodes.at[i]);
    if (returns.count == 1 && node_ends_in_return(body)) {
        node_replace(returns.at[0], NULL);
        return returns.at[0]->operand ? node_coerce(arena, result, returns.at[0]->operand) : NULL;
    }
    Var *value = result->kind == TYPE_VOID ? NULL : var_new(arena, "result", result, SPACE_PRIVATE);
    for (size_t i = 0; i < returns.count; i++) {
        Node *leave = returns.at[i];
        Node *store = value ? node_assign(arena, OP_NONE, node_var(arena, value), leave->operand) : NULL;
        Node *jump = node_enclosing_loop(leave) ? node_new(arena, NODE_BREAK) : NULL;
        node_replace_with_all(arena, leave, NODES(arena, store, jump));
    }
    if (value) block_insert(arena, body, 0, node_declare(arena, value, NULL));
    return value ? node_var(arena, value) : NULL;
}

static bool inline_call(Arena *arena, Node *call) {
    const Function *callee = call->callee;
    Node *body = node_clone(arena, callee->body), *statement = node_statement(call);
    for (size_t i = 0; i < callee->parameters.count; i++)
        bind_parameter(arena, body, callee->parameters.at[i], call->items.at[i]);
    Node *value = remove_returns(arena, body, callee->result);
    for (size_t i = 0; i < body->items.count; i++) node_insert_before(arena, statement, body->items.at[i]);
    if (!value && !value_is_discarded(call)) return false;
    node_replace(call, value);
    return true;
}

static bool inline_function(const Site *site) {
    const Function *function = site->node->function;
    NodeList calls = function_calls(site->arena, site->c->program, function);
    for (size_t i = 0; i < calls.count; i++)
        if (!inline_call(site->arena, calls.at[i])) return false;
    list_remove(&site->c->program->functions, function->id);
    return true;
}

const Pass pass_inline_function = {"inline-function", "inline a function", TIER_STATEMENT, .list = list_inline,
                                   .apply = inline_function};
