/* Passes that remove a variable, or make it a plainer one. */
#include "reducer/passes/toolkit.h"

/* The whole access that starts at a use: a[i].x for `a`. */
static Node *access_of(Node *use) {
    Node *access = use;
    while (access->parent->operand == access && node_named_var(access->parent) == use->var) access = access->parent;
    return access;
}

static bool is_stored_to(const Node *access) {
    return node_changed_var(access->parent) && access->parent->left == access;
}

static void remove_global(Program *program, const Node *declaration) {
    size_t index = 0;
    while (program->globals.at[index] != declaration) index++;
    list_remove(&program->globals, index);
}

/* drop-variable: its stores go, and constants stand for its reads. */

static bool is_droppable(const Node *node) {
    if (node->kind != NODE_DECLARE || node->var->address_taken) return false;
    return node->var->uses == 0 || !node->parent || node->parent->kind != NODE_FOR;
}

static void list_dead(Listing *listing, const Node *node) {
    if (is_droppable(node) && !listing->matters[node->id])
        listing_add(listing, (Reduction){.node = node, .chance = 0.96});
}

static void list_variable(Listing *listing, const Node *node) {
    if (!is_droppable(node) || !listing->matters[node->id]) return;
    if (node->var->uses > 0 && !type_is_numeric(type_element(node->var->type)) && !node->var->type->record) return;
    NodeList uses = variable_uses(listing->arena, listing->c->program, node->var);
    uint64_t gain = size_of_node(node);
    for (size_t i = 0; i < uses.count; i++) {
        const Node *access = access_of(uses.at[i]);
        gain += size_of_node(is_stored_to(access) ? access->parent : access);
    }
    listing_add(listing, (Reduction){.node = node,
                                     .forms = VALUE_FORMS,
                                     .gain = gain,
                                     .chance = 0.7 * listing_chance(listing, gain, 3)});
}

static bool drop_variable(const Site *site) {
    Node *declaration = site->node;
    if (declaration->var->address_taken) return false;
    NodeList uses = variable_uses(site->arena, site->c->program, declaration->var);
    for (size_t i = 0; i < uses.count; i++) {
        Node *access = access_of(uses.at[i]), *store = access->parent;
        if (!is_stored_to(access)) {
            node_replace(access, site_constant(site, access, site->form));
        } else if (store->kind == NODE_ASSIGN && (!value_is_discarded(store) || node_has_effects(store->right))) {
            node_replace(store, store->right);
        } else {
            node_replace(store, value_is_discarded(store) ? NULL : site_constant(site, store, site->form));
        }
    }
    Node *init = declaration->init;
    if (declaration->parent) {
        node_replace(declaration, init && init->kind != NODE_INIT_LIST && node_has_effects(init) ? init : NULL);
    } else {
        remove_global(site->c->program, declaration);
    }
    return true;
}

const Pass pass_drop_dead_variable = {"drop-dead-variable", "drop a variable that has no effect", TIER_BULK,
                                      .list_at = list_dead, .apply = drop_variable};
const Pass pass_drop_variable = {"drop-variable", "replace a variable by a constant", TIER_STATEMENT,
                                 .list_at = list_variable, .apply = drop_variable};

/* inline-variable: int x = E; ... x  =>  ... E;  and  int x; ... x = E;  =>  ... int x = E; */

enum { INLINE_BARE, INLINE_CONVERTED, INLINE_DECLARATION };

static void list_inline(Listing *listing, const Node *node) {
    if (node->kind != NODE_DECLARE || !node_is_statement(node) || node->var->uses == 0) return;
    const Var *var = node->var;
    if (var->assigned)
        listing_add(listing, (Reduction){.node = node, .choice = INLINE_DECLARATION, .chance = 0.8, .gain = 35});
    if (var->assigned || var->address_taken || !node->init || node->init->kind == NODE_INIT_LIST) return;
    bool converts = var->type->kind == TYPE_SCALAR && !type_equal(var->type, node->init->type);
    listing_add(listing, (Reduction){.node = node, .choice = INLINE_BARE, .chance = converts ? 0.75 : 0.9, .gain = 36});
    if (converts)
        listing_add(listing, (Reduction){.node = node, .choice = INLINE_CONVERTED, .chance = 0.38, .gain = 30});
}

static bool declare_at_first_store(const Site *site) {
    Var *var = site->node->var;
    NodeList uses = variable_uses(site->arena, site->c->program, var);
    if (uses.count == 0 || var->space != SPACE_PRIVATE) return false;
    Node *first = uses.at[uses.count - 1], *store = first->parent;
    if (store->kind != NODE_ASSIGN || store->op != OP_NONE || store->left != first) return false;
    if (!node_is_statement(store) || node_uses(store->right, var)) return false;
    for (size_t i = 0; i < uses.count; i++)
        if (!node_is_within(uses.at[i], store->parent)) return false;
    node_replace(site->node, NULL);
    node_replace(store, node_declare(site->arena, var, store->right));
    return true;
}

static bool inline_variable(const Site *site) {
    Node *node = site->node, *value = node->init;
    if (site->choice == INLINE_DECLARATION) return declare_at_first_store(site);
    if (!value || node->var->assigned || node_uses(value, node->var)) return false;
    if (site->choice == INLINE_CONVERTED || node->var->type->kind == TYPE_VECTOR)
        value = node_coerce(site->arena, node->var->type, value);
    node_replace(node, NULL);
    node_substitute(site->arena, node->function->body, node->var, value);
    return true;
}

const Pass pass_inline_variable = {"inline-variable", "replace a variable by its value", TIER_EXPRESSION,
                                   .list_at = list_inline, .apply = inline_variable};

/* small-array: int a[8]; a[i]  =>  int a; a;  or the shortest length that keeps it in bounds. */

enum { ARRAY_TO_ELEMENT, ARRAY_SHORTER };

static void list_array(Listing *listing, const Node *node) {
    if (node->kind != NODE_DECLARE || node->var->type->kind != TYPE_ARRAY) return;
    size_t length = node->var->type->length;
    if (!node->var->address_taken)
        listing_add(
            listing,
            (Reduction){.node = node, .choice = ARRAY_TO_ELEMENT, .chance = 0.55, .gain = 20 * node->var->uses + 6});
    if (length > 1)
        listing_add(
            listing,
            (Reduction){
                .node = node, .choice = ARRAY_SHORTER, .forms = forms_below(length), .chance = 0.85, .gain = 2});
}

static bool small_array(const Site *site) {
    Node *node = site->node, *init = node->init;
    Var *var = node->var;
    if (var->type->kind != TYPE_ARRAY || (init && init->kind != NODE_INIT_LIST)) return false;
    if (site->choice == ARRAY_SHORTER) {
        size_t length = size_for_form(site->form);
        var->type = type_array(site->arena, var->type->target, length);
        if (init && init->items.count > length) init->items.count = length;
        return true;
    }
    NodeList uses = variable_uses(site->arena, site->c->program, var);
    for (size_t i = 0; i < uses.count; i++) {
        if (uses.at[i]->parent->kind != NODE_INDEX) return false;
        node_replace(uses.at[i]->parent, uses.at[i]);
    }
    var->type = var->type->target;
    if (init) node->init = init->items.count ? init->items.at[0] : node_zero(site->arena, var->type);
    return true;
}

const Pass pass_small_array = {"small-array", "shorten an array", TIER_EXPRESSION, .list_at = list_array,
                               .apply = small_array};

/* private-variable: a __local variable, or a __constant or __global one that one function uses  =>  a private one. */

static void list_private(Listing *listing, const Node *node) {
    if (node->kind == NODE_DECLARE && node->var->space != SPACE_PRIVATE && node->var->uses > 0)
        listing_add(listing, (Reduction){.node = node, .chance = 0.6, .gain = 10});
}

static bool private_variable(const Site *site) {
    Node *node = site->node;
    Program *program = site->c->program;
    node->var->space = SPACE_PRIVATE;
    if (node->parent) return true;
    NodeList uses = variable_uses(site->arena, program, node->var);
    for (size_t i = 0; i < uses.count; i++)
        if (!uses.at[i]->function || uses.at[i]->function != uses.at[0]->function) return false;
    if (uses.count == 0) return false;
    remove_global(program, node);
    block_insert(site->arena, uses.at[0]->function->body, 0, node);
    return true;
}

const Pass pass_private_variable = {"private-variable", "make a variable private", TIER_POLISH, .list_at = list_private,
                                    .apply = private_variable};
