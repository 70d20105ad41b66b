/* Passes that remove functions and parameters. */
#include "reducer/passes/toolkit.h"

static bool is_launched(const Case *c, const Function *function) {
    for (size_t i = 0; function->is_kernel && i < c->launches.count; i++)
        if (string_equal(c->launches.at[i].kernel, function->name)) return true;
    return false;
}

/* Inner calls first. */
static NodeList calls_of(Arena *arena, const Program *program, const Function *function) {
    NodeList calls = {0};
    for (size_t id = program->nodes.count; id-- > 1;) {
        Node *node = program->nodes.at[id];
        if (node->kind == NODE_CALL && node->callee == function) list_push(arena, &calls, node);
    }
    return calls;
}

/* drop-function: a helper that nothing calls, or a kernel that nothing launches. */

static void list_unused(Survey *survey) {
    const Program *program = survey->c->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->calls == 0 && !is_launched(survey->c, function))
            survey_offer(survey, (Edit){.node = function->body, .chance = function->is_kernel ? 0.8 : 0.96});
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

static void list_parameters(Survey *survey) {
    const Program *program = survey->c->program;
    for (size_t i = 0; i < program->vars.count; i++) {
        const Var *var = program->vars.at[i];
        if (var->declaration || var->uses > 0) continue;
        Edit edit = edit_of_variable(var);
        edit.chance = 0.94;
        survey_offer(survey, edit);
    }
}

static bool drop_parameter(const Site *site) {
    const Var *parameter = site_variable(site);
    if (!parameter || parameter->uses > 0) return false;
    Function *function = parameter->function;
    size_t index = parameter_position(parameter);
    NodeList calls = calls_of(site->arena, site->c->program, function);
    for (size_t i = 0; i < calls.count; i++) list_remove(&calls.at[i]->items, index);
    for (size_t i = 0; i < site->c->launches.count; i++) {
        Launch *launch = &site->c->launches.at[i];
        if (parameter_argument(launch, parameter)) list_remove(&launch->arguments, index);
    }
    list_remove(&function->parameters, index);
    return true;
}

const Pass pass_drop_parameter = {"drop-parameter", "drop an unused parameter", TIER_BULK, .list = list_parameters,
                                  .apply = drop_parameter};

/* inline-function: the body goes before each statement that calls it, and the last `return` takes the call's place.
 * Arguments are put in for parameters as they stand; where that changes the meaning, the checker has the last word. */

static void list_inline(Survey *survey) {
    const Program *program = survey->c->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->calls > 0 && !is_launched(survey->c, function))
            survey_offer(survey, (Edit){.node = function->body, .name = "", .chance = 0.8, .gain = 150});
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

/* Earlier returns jump to the end, having stored the result if there is one. Returns what holds the result. */
static Node *remove_returns(Arena *arena, Node *body, const Type *result) {
    NodeList nodes = node_list_all(arena, body), returns = {0};
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_RETURN) list_push(arena, &returns, nodes.at[i]);
    if (returns.count == 0) return NULL;
    Node *last = body->items.at[body->items.count - 1];
    if (returns.count == 1 && returns.at[0] == last) {
        node_replace(last, NULL);
        return last->operand ? node_coerce(arena, result, last->operand) : NULL;
    }
    Var *value = result->kind == TYPE_VOID ? NULL : var_new(arena, "result", result, SPACE_PRIVATE);
    const char *end = string_format(arena, "end%u", body->line);
    for (size_t i = 0; i < returns.count; i++) {
        Node *exit = returns.at[i];
        Node *store = value ? node_assign(arena, OP_NONE, node_var(arena, value), exit->operand) : NULL;
        node_replace_with_all(arena, exit,
                              NODES(arena, store, exit == last ? NULL : node_label(arena, NODE_GOTO, end)));
    }
    block_insert(arena, body, body->items.count, node_label(arena, NODE_LABEL, end));
    if (value) block_insert(arena, body, 0, node_declare(arena, value, NULL));
    return value ? node_var(arena, value) : NULL;
}

static bool inline_call(Arena *arena, Node *call) {
    const Function *callee = call->callee;
    Node *body = node_clone(arena, callee->body), *statement = node_statement(call);
    body->line = call->line;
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
    NodeList calls = calls_of(site->arena, site->c->program, function);
    for (size_t i = 0; i < calls.count; i++)
        if (!inline_call(site->arena, calls.at[i])) return false;
    list_remove(&site->c->program->functions, function->id);
    return true;
}

const Pass pass_inline_function = {"inline-function", "inline a function", TIER_STATEMENT, .list = list_inline,
                                   .apply = inline_function};
