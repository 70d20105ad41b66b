/* Passes that put something simpler in the place of an expression. */
#include "reducer/passes/toolkit.h"

static bool replace(const Site *site, Node *replacement) {
    if (replacement) node_replace(site->node, replacement);
    return replacement != NULL;
}

static double chance_within(const Listing *listing, const Node *node, double chance) {
    return chance * listing_chance(listing, size_of_node(node), 2);
}

/* use-operand: a + b  =>  a;  f(a, b)  =>  b;  *&x  =>  x;  x = f(y);  =>  f(y); */

/* An operand, or what it wraps if only that has a fitting type. */
static Node *fitting_operand(const Node *node, size_t index) {
    Node *operand = node_child(node, index);
    if (value_is_discarded(node)) return node_has_effects(operand) ? operand : NULL;
    if (node->kind == NODE_DEREF && operand->kind == NODE_ADDRESS) return operand->operand;
    if (node->kind == NODE_ADDRESS && operand->kind == NODE_DEREF) return operand->operand;
    if (node->kind == NODE_ADDRESS && operand->kind == NODE_INDEX) return operand->left;
    if (node->kind == NODE_SWIZZLE && operand->kind == NODE_VECTOR && node->lanes == 1)
        return operand->items.at[node->lane[0] < operand->items.count ? node->lane[0] : 0];
    if (node->kind == NODE_COMPOUND_LITERAL && operand->items.count > 0) operand = operand->items.at[0];
    if (node->kind == NODE_STATEMENT_VALUE && operand->items.count == 1) operand = operand->items.at[0];
    if (!node_is_expression(operand) || operand->kind == NODE_INIT_LIST) return NULL;
    /* Constants are use-value's business. */
    if (value_is_literal(operand) || (!node_is_read(node) && node_is_lvalue(node))) return NULL;
    return may_stand_in(node->type, operand->type) ? operand : NULL;
}

static void list_operand(Listing *listing, const Node *node) {
    if (!node_is_expression(node) || node->kind == NODE_INIT_LIST || !node->parent) return;
    size_t count = node_child_count(node);
    for (size_t i = 0; i < count; i++) {
        const Node *operand = fitting_operand(node, i);
        if (!operand) continue;
        uint64_t gain = size_of_node(node) - size_of_node(operand);
        double chance = node->kind == NODE_CAST ? 0.75 : node->kind == NODE_INDEX ? 0.4 : 0.7;
        listing_add(
            listing,
            (Reduction){.node = node, .choice = i, .gain = gain, .chance = chance * listing_chance(listing, gain, 2)});
    }
}

static bool use_operand(const Site *site) {
    const Node *node = site->node;
    Node *operand = site->choice < node_child_count(node) ? fitting_operand(node, site->choice) : NULL;
    return operand && replace(site, value_is_discarded(node) ? operand : stand_in(site->arena, node->type, operand));
}

const Pass pass_use_operand = {"use-operand", "replace an expression by one of its operands", TIER_EXPRESSION,
                               .list_at = list_operand, .apply = use_operand};

/* use-value: an expression  =>  the value that it always had, or 1;  {a, b, c}  =>  {0}. */

static bool is_loop_counter(const Node *node) {
    const Node *declaration = node->kind == NODE_VAR ? node->var->declaration : NULL;
    const Node *loop = declaration ? declaration->parent : NULL;
    return loop && loop->kind == NODE_FOR && !node_is_within(node, loop->body);
}

/* A constant condition is another spelling of unwrapping or dropping its statement. */
static bool is_condition(const Node *node) {
    return node == node->parent->cond && (!node_is_expression(node->parent) || node->parent->kind == NODE_CONDITIONAL);
}

static bool is_open_to_values(const Node *node) {
    return value_is_replaceable(node) && !value_is_literal(node) && !is_loop_counter(node);
}

static void list_value(Listing *listing, const Node *node) {
    if (node->kind == NODE_INIT_LIST && node->items.count > 1)
        listing_add(listing, (Reduction){.node = node, .chance = 0.7});
    bool is_vector_literal = node->kind == NODE_VECTOR && node->items.count > 1 && value_is_literal(node);
    if (is_vector_literal) listing_add(listing, (Reduction){.node = node, .chance = 0.5});
    if (!is_open_to_values(node) || is_condition(node)) return;
    const NodeTrace *trace = &listing->check->trace[node->id];
    double chance = trace->constant || trace->runs == 0 ? 0.65 : 0.5;
    listing_add(listing, (Reduction){.node = node,
                                     .forms = VALUE_FORMS,
                                     .chance = chance_within(listing, node, chance),
                                     .erases = true});
}

static bool use_value(const Site *site) {
    Node *node = site->node;
    if (node->kind != NODE_INIT_LIST && !value_is_literal(node))
        return replace(site, site_constant(site, node, site->form));
    if (node->items.count > 1) node->items.count = 1;
    return true;
}

const Pass pass_use_value = {"use-value", "replace an expression by a constant", TIER_EXPRESSION, .list_at = list_value,
                             .apply = use_value};

/* use-id: an integer that varies  =>  get_global_id(0), or get_local_id(0) where that is not defined. */

static void list_id(Listing *listing, const Node *node) {
    const NodeTrace *trace = &listing->check->trace[node->id];
    if (!is_open_to_values(node) || !node->function || !type_is_scalar_integer(node->type)) return;
    if (!trace->has_value || trace->constant || value_is_id(node) || node->kind == NODE_VAR) return;
    if (node_is_loop(node->parent)) return;
    listing_add(listing, (Reduction){.node = node, .forms = 2, .chance = chance_within(listing, node, 0.4)});
}

static bool use_id(const Site *site) {
    Node *id = node_work_item(site->arena, site->form ? BUILTIN_get_local_id : BUILTIN_get_global_id, 0);
    return replace(site, id);
}

const Pass pass_use_id = {"use-id", "replace an expression by an id", TIER_EXPRESSION, .list_at = list_id,
                          .apply = use_id};

/* use-argument: an expression of one value  =>  a new argument, for bugs that folding a literal would cure. */

static bool may_be_argument(const Listing *listing, const Node *node) {
    const NodeTrace *trace = &listing->check->trace[node->id];
    if (!is_open_to_values(node) || !node->function || !node->function->is_kernel || node->function->calls)
        return false;
    return node->kind != NODE_VAR && (trace->constant || trace->runs == 0) && !node_is_loop(node->parent);
}

static void list_argument(Listing *listing, const Node *node) {
    /* After use-value has had its turn. */
    if (may_be_argument(listing, node))
        listing_add(listing, (Reduction){.node = node, .chance = chance_within(listing, node, 0.38)});
}

static bool use_argument(const Site *site) {
    return type_is_numeric(site->node->type) && replace(site, node_var(site->arena, site_argument(site, site->node)));
}

const Pass pass_use_argument = {"use-argument", "pass a value as an argument", TIER_EXPRESSION,
                                .list_at = list_argument, .apply = use_argument};

/* share-argument: the same for all copies of an expression at once, since an idiom such as `a + b < a` is lost when
 * only one of them changes. */

static NodeList copies_of(Arena *arena, const Node *node) {
    NodeList all = node_list_all(arena, node->function->body), copies = {0};
    for (size_t i = 0; i < all.count; i++)
        if (node_equal(all.at[i], node) && value_is_replaceable(all.at[i])) list_push(arena, &copies, all.at[i]);
    return copies;
}

static void list_shared(Listing *listing, const Node *node) {
    enum { MOST_NODES = 200 }; /* it is for the last touches, and takes quadratic time */
    if (listing->c->program->nodes.count > MOST_NODES || !may_be_argument(listing, node) || value_is_id(node)) return;
    NodeList copies = copies_of(listing->arena, node);
    if (copies.count > 1 && copies.at[0] == node)
        listing_add(listing, (Reduction){.node = node, .chance = 0.6, .gain = copies.count * size_of_node(node)});
}

static bool share_argument(const Site *site) {
    if (!type_is_numeric(site->node->type)) return false;
    NodeList copies = copies_of(site->arena, site->node);
    Var *parameter = site_argument(site, site->node);
    for (size_t i = 0; i < copies.count; i++) node_replace(copies.at[i], node_var(site->arena, parameter));
    return true;
}

const Pass pass_share_argument = {"share-argument", "pass a repeated value as an argument", TIER_EXPRESSION,
                                  .list_at = list_shared, .apply = share_argument};

/* use-variable: out[i] = E;  =>  out[i] = x;  which cuts off whatever stood between x and the output. */

enum { MOST_VARIABLES = 3 };

static void list_variable(Listing *listing, const Node *node) {
    if (node->kind != NODE_ASSIGN || node_space(node->left) != SPACE_GLOBAL || !type_is_numeric(node->type)) return;
    if (node->right->kind == NODE_VAR || value_is_literal(node->right)) return;
    VarList scope = node_scope(listing->arena, listing->c->program, node);
    for (size_t i = 0, offered = 0; i < scope.count && offered < MOST_VARIABLES; i++) {
        const Var *var = scope.at[i];
        if (!var->declaration || !var->assigned || var->type->lanes != node->type->lanes) continue;
        if (var->declaration->parent && var->declaration->parent->kind == NODE_FOR) continue;
        listing_add(listing, (Reduction){.node = node->right, .choice = var->declaration->line, .chance = 0.35});
        offered++;
    }
}

static bool use_variable(const Site *site) {
    VarList scope = node_scope(site->arena, site->c->program, site->node);
    for (size_t i = 0; i < scope.count; i++)
        if (scope.at[i]->declaration && scope.at[i]->declaration->line == site->choice)
            return replace(site, stand_in(site->arena, site->node->type, node_var(site->arena, scope.at[i])));
    return false;
}

const Pass pass_use_variable = {"use-variable", "store a variable in place of an expression", TIER_STATEMENT,
                                .list_at = list_variable, .apply = use_variable};
