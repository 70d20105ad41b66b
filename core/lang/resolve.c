/* One walk that numbers, links and types the tree, and applies the constraints that are not about one expression:
 * scopes, jumps, and the restrictions of OpenCL C 1.2, sections 6.5 and 6.9. */
#include "core/base/map.h"
#include "core/base/random.h"
#include "core/lang/build.h"
#include "core/lang/query.h"
#include "core/lang/records.h"
#include "core/lang/typing.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Program *program;
    Function *function;
    VarList scope;
    LIST(bool) visible; /* by variable id */
    NodeList labels, gotos;
    Map cases;
    bool rewrote; /* so the ids have to be given out again */
    Error *error;
} Resolver;

static Status refuse(const Resolver *resolver, const Node *node, const char *why) {
    while (node->parent && !node->line) node = node->parent;
    return fail(resolver->error, STATUS_INVALID, "line %u: %s", node->line, why);
}

static Status refuse_function(Error *error, const Function *function, const char *why) {
    return fail(error, STATUS_INVALID, "line %u: %s %s", function->line, function->name, why);
}

static bool is_declared(const Resolver *resolver, const Var *var) {
    return var->id < resolver->program->vars.count && resolver->program->vars.at[var->id] == var;
}

static void declare(Resolver *resolver, Var *var, Node *declaration) {
    var->id = (uint32_t)resolver->program->vars.count;
    var->function = resolver->function;
    var->declaration = declaration;
    var->uses = 0;
    var->assigned = var->address_taken = false;
    if (type_element(var->type)->kind != TYPE_POINTER) var->qualifiers &= ~(Qualifiers)QUAL_RESTRICT;
    list_push(resolver->arena, &resolver->program->vars, var);
    list_push(resolver->arena, &resolver->scope, var);
    list_push(resolver->arena, &resolver->visible, true);
}

static void leave_scope(Resolver *resolver, size_t depth) {
    while (resolver->scope.count > depth) resolver->visible.at[resolver->scope.at[--resolver->scope.count]->id] = false;
}

/* NULL if the declaration is allowed where it stands. */
static const char *declaration_fault(const Node *node) {
    const Var *var = node->var;
    bool outermost = node->function && node->function->is_kernel && node->parent == node->function->body;
    if (var->type->kind == TYPE_SAMPLER)
        return node->init && var->space != SPACE_LOCAL ? NULL : "a sampler needs an initialiser";
    if (!type_is_storable(var->type)) return "a variable cannot have this type";
    if (var->space != SPACE_LOCAL && var->space != SPACE_GLOBAL && type_element(var->type)->kind == TYPE_ATOMIC)
        return "an atomic must be in global or local memory";
    switch (var->space) {
    case SPACE_GENERIC: return "a variable cannot be generic";
    case SPACE_GLOBAL:
        if (node->parent && node->parent->kind != NODE_BLOCK) return "a static variable stands in a block";
        if (type_element(var->type)->kind == TYPE_EVENT) return "an event cannot be __global";
        return !node->init || node_is_static_initialiser(node->init)
                   ? NULL
                   : "a __global variable needs a constant initialiser";
    case SPACE_PRIVATE: return node->function ? NULL : "a program-scope variable must be __constant or __global";
    case SPACE_LOCAL:
        return outermost && !node->init
                   ? NULL
                   : "a __local variable stands in a kernel's outermost block, with no initialiser";
    default:
        if (node->function && !outermost)
            return "a __constant variable stands at program scope or in a kernel's outermost block";
        return node->init && node_is_static_initialiser(node->init)
                   ? NULL
                   : "a __constant variable needs a constant initialiser";
    }
}

/* An edit may have removed a body or replaced it with a single statement. */
static void mend_bodies(Arena *arena, Node *node) {
    if (node->kind == NODE_IF) node->then = node_as_block(arena, node->then);
    bool needs_body = node_is_loop(node) || node->kind == NODE_SWITCH || node->kind == NODE_STATEMENT_VALUE;
    if (needs_body || (node->kind == NODE_IF && node->otherwise)) node->body = node_as_block(arena, node->body);
}

static bool has_its_parts(const Node *node) {
    switch (node->kind) {
    case NODE_BINARY:
    case NODE_ASSIGN:
    case NODE_INDEX: return node->left && node->right;
    case NODE_CONDITIONAL: return node->cond && node->then && node->otherwise;
    case NODE_IF:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_SWITCH: return node->cond;
    case NODE_UNARY:
    case NODE_INCREMENT:
    case NODE_COMPOUND_LITERAL: return node->operand;
    case NODE_INIT_LIST: return node->items.count > 0;
    default: return node->kind < NODE_ADDRESS || node->kind > NODE_REINTERPRET || node->operand;
    }
}

static bool may_stand_here(const Node *node) {
    const Node *parent = node->parent;
    if (node->string) return parent && node_is_builtin(parent, BUILTIN_printf);
    if (!parent) return true;
    if (node->kind == NODE_INIT_LIST)
        return parent->kind == NODE_DECLARE || parent->kind == NODE_INIT_LIST || parent->kind == NODE_COMPOUND_LITERAL;
    if (node_is_expression(node) || parent->kind == NODE_BLOCK) return true;
    if (node->kind == NODE_DECLARE) return parent->kind == NODE_FOR && parent->init == node;
    return node->kind == NODE_BLOCK &&
           (parent->kind == NODE_IF ? node != parent->cond
                                    : parent->kind >= NODE_STATEMENT_VALUE && node == parent->body);
}

static Node *enclosing(const Node *node, bool loops, bool switches) {
    for (; node->parent; node = node->parent) {
        const Node *above = node->parent;
        if (node == above->body && ((loops && node_is_loop(above)) || (switches && above->kind == NODE_SWITCH)))
            return node->parent;
    }
    return NULL;
}

/* False if its switch has such a label already. */
static bool add_case(Resolver *resolver, Node *node) {
    uint64_t key = hash_mix(hash_mix(node->target->id, node->kind), node->kind == NODE_CASE ? node->bits : 0);
    for (;; key++) {
        MapEntry *entry = map_entry(resolver->arena, &resolver->cases, key);
        const Node *other = entry->pointer;
        if (!other) {
            entry->pointer = node;
            return true;
        }
        if (other->target == node->target && other->kind == node->kind &&
            (node->kind == NODE_DEFAULT || other->bits == node->bits))
            return false;
    }
}

static Status resolve_case(Resolver *resolver, Node *node) {
    node->target = enclosing(node, false, true);
    if (!node->target) return refuse(resolver, node, "a case label stands outside a switch");
    const Type *cond = node->target->cond->type;
    if (type_is_scalar_integer(cond))
        node->bits = scalar_wrap(cond->scalar < SCALAR_INT ? SCALAR_INT : cond->scalar, node->bits);
    return add_case(resolver, node) ? STATUS_OK : refuse(resolver, node, "a case label is repeated");
}

static Status resolve_call(const Resolver *resolver, const Node *node) {
    Function *callee = node->callee;
    if (callee->id >= resolver->program->functions.count || resolver->program->functions.at[callee->id] != callee)
        return refuse(resolver, node, "the function called is not in the program");
    callee->calls++;
    return STATUS_OK;
}

static void require_language(Program *program, Feature feature) {
    if (feature_info(feature)->language > program->language) program->language = feature_info(feature)->language;
}

/* What can be settled on the way down. */
static Status enter(Resolver *resolver, Node *node) {
    switch (node->kind) {
    case NODE_VAR:
        if (!is_declared(resolver, node->var) || !resolver->visible.at[node->var->id])
            return refuse(resolver, node, "a variable is used outside its scope");
        node->var->uses++;
        return STATUS_OK;
    case NODE_DECLARE:
        if (is_declared(resolver, node->var)) return refuse(resolver, node, "a variable is declared twice");
        declare(resolver, node->var, node);
        resolver->program->has_state |= node->var->space == SPACE_GLOBAL;
        return STATUS_OK;
    case NODE_BUILTIN:
        require_language(resolver->program, builtin_info(node->builtin)->feature);
        resolver->program->prints |= node->builtin == BUILTIN_printf;
        return STATUS_OK;
    case NODE_CALL: return resolve_call(resolver, node);
    case NODE_BREAK:
    case NODE_CONTINUE:
        node->target = enclosing(node, true, node->kind == NODE_BREAK);
        return node->target ? STATUS_OK : refuse(resolver, node, "break or continue stands outside a loop");
    case NODE_CASE:
    case NODE_DEFAULT: return resolve_case(resolver, node);
    case NODE_LABEL: list_push(resolver->arena, &resolver->labels, node); return STATUS_OK;
    case NODE_GOTO: list_push(resolver->arena, &resolver->gotos, node); return STATUS_OK;
    default: return STATUS_OK;
    }
}

/* An overloaded call must match exactly; offsets, dimensions and flags have one type in every overload. */
static bool needs_cast(const Node *call, size_t index, const Node *argument) {
    const Type *wanted = argument->used_as;
    if (!type_is_numeric(wanted) || type_equal(argument->type, wanted) || node_is_builtin(call, BUILTIN_printf))
        return false;
    if (call->kind != NODE_BUILTIN) return call->kind == NODE_CONVERT;
    char letter = builtin_letter(call->builtin, index);
    return letter == '*' ? wanted->kind == TYPE_VECTOR : !strchr("zd", letter);
}

/* Gives each null pointer and each argument that needs converting the one form that the parser gives it. */
static void spell_out_conversions(Resolver *resolver, Node *node) {
    for (size_t i = 0; i < node_child_count(node); i++) {
        Node *child = node_child(node, i), *spelled = NULL;
        uint64_t bits = 1;
        bool cast_to_pointer = child->kind == NODE_CAST && child->type->kind == TYPE_POINTER;
        if (child->used_as->kind == TYPE_POINTER && node_constant(cast_to_pointer ? child->operand : child, &bits) &&
            bits == 0)
            spelled = node_literal(resolver->arena, cast_to_pointer ? child->type : child->used_as, 0);
        else if (needs_cast(node, i, child))
            spelled = node_cast(resolver->arena, child->used_as, child);
        if (!spelled) continue;
        spelled->line = child->line;
        node_replace(child, spelled);
        resolver->rewrote = true;
    }
}

/* What needs the children's types. */
static Status leave(Resolver *resolver, Node *node) {
    if (node_retype(resolver->arena, node)->type->kind == TYPE_INVALID) {
        const char *what = node->kind == NODE_BUILTIN ? builtin_info(node->builtin)->name : node_kind_name(node->kind);
        return refuse(resolver, node,
                      string_format(resolver->arena, "the types do not fit this %s%s%s", what, node->op ? " " : "",
                                    op_spelling(node->op)));
    }
    if (node_uses_sub_groups(node)) require_language(resolver->program, FEATURE_SUB_GROUPS);
    if (node_changed_var(node)) node_changed_var(node)->assigned = true;
    for (size_t i = 0; i < node_child_count(node); i++) {
        Var *exposed = node_exposed_var(node, node_child(node, i));
        if (exposed) exposed->address_taken = true;
    }
    spell_out_conversions(resolver, node);
    if (node->kind == NODE_DECLARE && declaration_fault(node)) return refuse(resolver, node, declaration_fault(node));
    if (node->kind != NODE_RETURN) return STATUS_OK;
    const Type *result = resolver->function ? resolver->function->result : type_invalid;
    bool fits = node->operand && result->kind != TYPE_VOID ? typing_convert(resolver->arena, node->operand, result)
                                                           : !node->operand && result->kind == TYPE_VOID;
    return fits ? STATUS_OK : refuse(resolver, node, "the value returned does not fit the function");
}

static Status resolve_node(Resolver *resolver, Node *node, Node *parent) {
    NodeList *nodes = &resolver->program->nodes;
    if (node->id < nodes->count && nodes->at[node->id] == node)
        return refuse(resolver, node, "a node stands in two places");
    node->id = (uint32_t)nodes->count;
    node->parent = parent;
    node->function = resolver->function;
    node->target = NULL;
    list_push(resolver->arena, nodes, node);

    mend_bodies(resolver->arena, node);
    if (node->kind == NODE_INIT_LIST && node->items.count == 0 && node->type->kind != TYPE_VOID) {
        node->items = node_zero(resolver->arena, node->type)->items;
        node->field = NULL;
    }
    if (!has_its_parts(node) || !may_stand_here(node))
        return refuse(resolver, node, "a construct is incomplete or out of place");

    size_t depth = resolver->scope.count;
    TRY(enter(resolver, node));
    for (size_t i = 0; i < NODE_PARTS; i++)
        if (node->part[i]) TRY(resolve_node(resolver, node->part[i], node));
    for (size_t i = 0; i < node->items.count; i++) TRY(resolve_node(resolver, node->items.at[i], node));
    if (node->kind != NODE_DECLARE) leave_scope(resolver, depth);
    return leave(resolver, node);
}

/* A key that two labels share leads to neither. */
static void index_label(Arena *arena, Map *labels, uint64_t key, Node *label) {
    bool is_new = map_add(arena, labels, key);
    map_entry(arena, labels, key)->pointer = is_new ? label : NULL;
}

/* A goto aims at the label whose name has the same address, else at the only one whose name reads the same. */
static Status link_gotos(Resolver *resolver) {
    Map by_address = {0}, by_text = {0};
    for (size_t i = 0; i < resolver->labels.count; i++) {
        Node *label = resolver->labels.at[i];
        index_label(resolver->arena, &by_address, (uintptr_t)label->label, label);
        index_label(resolver->arena, &by_text, hash_string(label->label), label);
    }
    for (size_t i = 0; i < resolver->gotos.count; i++) {
        Node *jump = resolver->gotos.at[i];
        const MapEntry *found = map_find(&by_address, (uintptr_t)jump->label);
        if (!found || !found->pointer) found = map_find(&by_text, hash_string(jump->label));
        jump->target = found ? found->pointer : NULL;
        if (!jump->target) return refuse(resolver, jump, "a goto has no single label");
        jump->label = jump->target->label;
        for (const Node *above = jump->target; above; above = above->parent)
            if (above->kind == NODE_STATEMENT_VALUE && !node_is_within(jump, above))
                return refuse(resolver, jump, "a goto enters a statement expression");
    }
    resolver->gotos.count = resolver->labels.count = 0;
    return STATUS_OK;
}

/* 6.9.k: what the host hands over must have the same size there. */
static bool host_can_pass(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->kind == TYPE_RECORD && i < type->record->fields.count; i++)
        if (!host_can_pass(type->record->fields.at[i]->type)) return false;
    return type->kind != TYPE_POINTER && type->kind != TYPE_EVENT && !type->address_sized &&
           !type_equal(type, type_bool);
}

static bool parameter_fits(const Function *function, const Var *parameter) {
    const Type *type = parameter->type;
    if (parameter->space != SPACE_PRIVATE || type->kind == TYPE_ARRAY || type->kind == TYPE_ATOMIC) return false;
    if (type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER) return true;
    if (!function->is_kernel || !type_is_storable(type)) return type_is_storable(type);
    return type->kind == TYPE_POINTER
               ? type->space != SPACE_PRIVATE && type->space != SPACE_GENERIC && type->target->kind != TYPE_POINTER
               : host_can_pass(type);
}

static Status resolve_function(Resolver *resolver, Function *function) {
    const Type *result = function->result;
    if (result->kind != TYPE_VOID &&
        (function->is_kernel || result->kind == TYPE_ARRAY || result->kind == TYPE_ATOMIC || !type_is_storable(result)))
        return refuse_function(resolver->error, function, "cannot return this type");
    if (function->is_kernel && program_function(resolver->program, function->name) != function)
        return refuse_function(resolver->error, function, "is the name of two kernels");

    size_t depth = resolver->scope.count;
    resolver->function = function;
    if (function->is_kernel && function->required_sub_group) require_language(resolver->program, FEATURE_SUB_GROUPS);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Var *parameter = function->parameters.at[i];
        if (is_declared(resolver, parameter) || !parameter_fits(function, parameter))
            return refuse_function(resolver->error, function,
                                   string_format(resolver->arena, "cannot take its parameter %zu", i + 1));
        declare(resolver, parameter, NULL);
    }
    function->body = node_as_block(resolver->arena, function->body);
    TRY(resolve_node(resolver, function->body, NULL));
    leave_scope(resolver, depth);
    return link_gotos(resolver);
}

static Status resolve_all(Arena *arena, Program *program, Error *error) {
    Resolver resolver = {.arena = arena, .program = program, .error = error};
    size_t expected = program->nodes.count + 64;
    program->nodes = (NodeList){NEW_ARRAY(arena, Node *, expected), 1, expected};
    program->vars = (VarList){0};
    program->language = 120;
    program->prints = program->has_state = false;
    for (size_t i = 0; i < program->functions.count; i++) {
        program->functions.at[i]->id = (uint32_t)i;
        program->functions.at[i]->calls = 0;
    }
    for (size_t i = 0; i < program->globals.count; i++) TRY(resolve_node(&resolver, program->globals.at[i], NULL));
    for (size_t i = 0; i < program->functions.count; i++) TRY(resolve_function(&resolver, program->functions.at[i]));
    return resolver.rewrote ? resolve_all(arena, program, error) : STATUS_OK;
}

/* 6.9.i. Functions that nobody calls are peeled off until none is left, or until only a cycle and its callees are. */
static Status refuse_recursion(Arena *arena, const Program *program, Error *error) {
    unsigned *callers = NEW_ARRAY(arena, unsigned, program->functions.count);
    NodeList peeled = {0};
    for (size_t i = 0; i < program->functions.count; i++) {
        callers[i] = program->functions.at[i]->calls;
        if (callers[i] == 0) list_push(arena, &peeled, program->functions.at[i]->body);
    }
    for (size_t i = 0; i < peeled.count && peeled.count < program->functions.count; i++) {
        const Node *body = peeled.at[i];
        for (size_t id = body->id; id < program->nodes.count && program->nodes.at[id]->function == body->function;
             id++) {
            const Node *node = program->nodes.at[id];
            if (node->kind == NODE_CALL && --callers[node->callee->id] == 0)
                list_push(arena, &peeled, node->callee->body);
        }
    }
    for (size_t i = program->functions.count; i-- > 0;)
        if (callers[i])
            return refuse_function(error, program->functions.at[i],
                                   "is reached by recursive calls, which OpenCL C forbids");
    return STATUS_OK;
}

Status program_resolve(Arena *arena, Program *program, Error *error) {
    TRY(resolve_all(arena, program, error));
    TRY(refuse_recursion(arena, program, error));
    TRY(records_collect(arena, program, error));
    if (program->has_generic) require_language(program, FEATURE_GENERIC);
    if (program->has_state) require_language(program, FEATURE_PROGRAM_VARIABLES);
    return STATUS_OK;
}
