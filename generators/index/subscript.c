/* What the index mutations share. */
#include "generators/index/subscript.h"

static bool is_in_group(const Node *node, BuiltinGroup group) {
    return node && node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == group;
}

static bool is_subscript(const Node *site) {
    const Node *parent = site->parent;
    if (!parent || !site->function || !node_is_expression(site) || !type_is_scalar_integer(site->type)) return false;
    switch (parent->kind) {
    case NODE_INDEX: return site == parent->right && parent->left->type->kind != TYPE_VECTOR;
    case NODE_BINARY: return parent->op == OP_ADD && parent->type->kind == TYPE_POINTER;
    case NODE_VECTOR: return parent->type->lanes == 2 && is_in_group(parent->parent, GROUP_IMAGE);
    default: return is_in_group(parent, GROUP_LOAD_STORE) && site == parent->items.at[parent->items.count - 2];
    }
}

bool subscript_is_small(const Edit *edit, const Node *site) {
    int64_t low = 0, high = 0;
    return is_subscript(site) && site_is_value(site) && !node_has_effects(site) &&
           site_range(edit, site, &low, &high) && low >= 0;
}

bool subscript_depends_on(const Node *site) {
    for (const Node *node = site; node; node = node->parent) {
        if (is_subscript(node)) return true;
        if (node->kind == NODE_DECLARE) return subscript_uses(node->var);
    }
    return false;
}

static bool is_use_in_subscript(const Node *node, const void *context) {
    const Var *var = context;
    return node->kind == NODE_VAR && node->var == var &&
           !(var->declaration && node_is_within(node, var->declaration)) && subscript_depends_on(node);
}

bool subscript_uses(const Var *var) {
    return var->function && type_is_scalar_integer(var->type) &&
           node_find(var->function->body, is_use_in_subscript, var);
}

Node *subscript_name(Edit *edit, Node *site) {
    if (node_count(site) <= 2 || !site_can_hoist(site)) return site;
    Node *statement = node_statement(site);
    Var *at = var_new(edit->arena, "at", site->type, SPACE_PRIVATE);
    Node *use = node_var(edit->arena, at);
    node_replace(site, use);
    node_insert_before(edit->arena, statement, node_declare(edit->arena, at, site));
    return use;
}

const Type *subscript_other_type(Rng *rng, const Type *type, int64_t low, int64_t high) {
    const Type *chosen = type_long;
    size_t seen = 0;
    for (Scalar scalar = SCALAR_CHAR; scalar <= SCALAR_ULONG; scalar++) {
        bool holds = low >= (int64_t)scalar_min(scalar) && (high < 0 || (uint64_t)high <= scalar_max(scalar));
        if (holds && scalar != type->scalar && rng_one_in(rng, ++seen)) chosen = type_scalar(scalar);
    }
    return chosen;
}
