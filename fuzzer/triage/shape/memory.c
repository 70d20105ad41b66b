/* The traits of a case's data: every way of holding a value other than a plain variable or a global buffer. */
#include "core/lang/query.h"
#include "fuzzer/triage/shape/search.h"

static void note_record(TraitSearch *search, const Record *record, Node *site) {
    if (record->packed || record->aligned) trait_add(search, TRAIT_MEMORY, "a packed or aligned struct", site);
    for (size_t i = 0; i < record->fields.count; i++) {
        const Type *type = record->fields.at[i]->type;
        if (type_element(type)->kind == TYPE_POINTER) trait_add(search, TRAIT_MEMORY, "a pointer in a struct", site);
        if (type->kind == TYPE_ARRAY) trait_add(search, TRAIT_CONTEXT, "an array in a struct", site);
    }
    trait_add(search, record->is_union ? TRAIT_MEMORY : TRAIT_CONTEXT, record->is_union ? "a union" : "a struct", site);
}

/* `site` is a use of it, or NULL. */
static void note_parameter(TraitSearch *search, const Var *parameter, Node *site) {
    const Type *type = parameter->type;
    bool of_kernel = parameter->function->is_kernel;
    if (type->kind == TYPE_RECORD)
        trait_add(search, TRAIT_MEMORY, of_kernel ? "a struct passed to a kernel" : "a struct passed to a helper",
                  site);
    if (of_kernel && type->kind == TYPE_POINTER && type->space == SPACE_CONSTANT)
        trait_add(search, TRAIT_MEMORY, "a __constant argument", NULL);
}

/* A call that reduction could not inline has a calling convention, in which these types are special. */
static void note_passed(TraitSearch *search, const Type *type, Node *call) {
    if (type->kind == TYPE_IMAGE) trait_add(search, TRAIT_RARE, "an image passed to a helper", call);
    if (type->lanes == 3) trait_add(search, TRAIT_RARE, "a 3-lane vector passed to or from a helper", call);
}

static void note_call(TraitSearch *search, Node *call) {
    note_passed(search, call->callee->result, call);
    for (size_t i = 0; i < call->callee->parameters.count; i++)
        note_passed(search, call->callee->parameters.at[i]->type, call);
}

static void note_access(TraitSearch *search, Node *node) {
    const Var *base = node_base_var(node);
    Space space = node_space(node);
    if (node->kind == NODE_VAR && !node->var->declaration) note_parameter(search, node->var, node);
    if (node->kind == NODE_MEMBER) note_record(search, node->operand->type->record, node);
    if (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_SAMPLER) return;
    if (node_qualifiers(node) & QUAL_VOLATILE) trait_add(search, TRAIT_MEMORY, "a volatile access", node);
    if (space == SPACE_LOCAL) trait_add(search, TRAIT_CONTEXT, "local memory", node);
    if (space == SPACE_CONSTANT)
        trait_add(search, TRAIT_MEMORY,
                  base && base->space == SPACE_CONSTANT ? "a __constant table" : "a __constant argument", node);
    if (space != SPACE_PRIVATE || (node->kind != NODE_INDEX && node->kind != NODE_DEREF)) return;
    if (node->left->type->kind == TYPE_ARRAY) trait_add(search, TRAIT_MEMORY, "a private array", node);
    if (node->left->type->kind == TYPE_POINTER) trait_add(search, TRAIT_MEMORY, "a pointer to private memory", node);
}

static void note_declaration(TraitSearch *search, Node *node) {
    const Var *var = node->var;
    const Type *element = type_element(var->type);
    if (var->type->kind == TYPE_ARRAY && var->space == SPACE_PRIVATE)
        trait_add(search, TRAIT_MEMORY, "a private array", node);
    if (var->space == SPACE_CONSTANT && var->type->kind != TYPE_SAMPLER)
        trait_add(search, TRAIT_MEMORY, "a __constant table", node);
    if (var->space == SPACE_GLOBAL && element->kind == TYPE_POINTER)
        trait_add(search, TRAIT_RARE, "a program-scope pointer", node);
    else if (var->space == SPACE_GLOBAL)
        trait_add(search, TRAIT_MEMORY, var->function ? "a static variable" : "a program-scope variable", node);
    if (element->kind == TYPE_RECORD) note_record(search, element->record, node);
    if (node->init && node->init->kind == NODE_INIT_LIST) trait_add(search, TRAIT_CONTEXT, "an initialiser list", node);
}

static bool is_tested(const Node *node) {
    const Node *parent = node->parent;
    if (!parent) return false;
    if (parent->kind == NODE_IF || parent->kind == NODE_CONDITIONAL || node_is_loop(parent))
        return parent->cond == node;
    return (parent->kind == NODE_UNARY && parent->op == OP_NOT) ||
           (parent->kind == NODE_BINARY && (parent->op == OP_LOGICAL_AND || parent->op == OP_LOGICAL_OR));
}

/* Outside global memory, address 0 may be in use, and the null pointer has a value of its own. */
static void note_address(TraitSearch *search, Node *node, Space space) {
    if (space == SPACE_GENERIC) trait_add(search, TRAIT_MEMORY, "a generic pointer", node);
    if ((space == SPACE_LOCAL || space == SPACE_PRIVATE) && is_tested(node))
        trait_add(search, TRAIT_RARE, "a __local or private pointer tested for null", node);
}

/* A struct is passed by address, and a driver has to make the copy that the callee may change. */
static void note_change(TraitSearch *search, Node *node) {
    const Var *var = node_changed_var(node);
    if (var && !var->declaration && var->type->kind == TYPE_RECORD)
        trait_add(search, TRAIT_RARE,
                  var->function->is_kernel ? "a kernel that changes its struct argument"
                                           : "a helper that changes its struct argument",
                  node);
}

static void note_store(TraitSearch *search, Node *node) {
    if (node->type->kind == TYPE_RECORD) trait_add(search, TRAIT_MEMORY, "a struct copied whole", node);
    if (node_space(node->left) == SPACE_GLOBAL && type_size(node->type) < 4)
        trait_add(search, TRAIT_CONTEXT, "a store of 8 or 16 bits", node);
}

void find_memory_traits(TraitSearch *search) {
    const Program *program = search->c->program;
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (node->type->lanes == 3) trait_add(search, TRAIT_CONTEXT, "a 3-lane vector", node);
        if (node->type->kind == TYPE_VECTOR) trait_add(search, TRAIT_CONTEXT, "a vector", node);
        if (node->type->kind == TYPE_POINTER) note_address(search, node, node->type->space);
        if (node->type->kind == TYPE_ARRAY && is_tested(node)) note_address(search, node, node_space(node));
        if (node_is_lvalue(node)) note_access(search, node);
        if (node->kind == NODE_CALL) note_call(search, node);
        if (node->kind == NODE_DECLARE) note_declaration(search, node);
        note_change(search, node);
        if (node->kind == NODE_ASSIGN) note_store(search, node);
    }
    for (size_t i = 0; i < program->vars.count; i++)
        if (!program->vars.at[i]->declaration) note_parameter(search, program->vars.at[i], NULL);
}
