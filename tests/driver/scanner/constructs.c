/* One test on the tree for each construct. None looks at a name. */
#include "tests/driver/scanner/constructs.h"

#include "core/lang/query.h"
#include "tests/driver/scan.h"

static bool calls(const Node *node, const void *builtin) {
    return node_is_builtin(node, *(const Builtin *)builtin);
}

static bool is_do_loop(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_DO;
}

static bool is_store(const Node *node) {
    return node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT;
}

static bool is_narrow_store(const Node *node, const void *unused) {
    (void)unused;
    return is_store(node) && node_space(node->left) == SPACE_GLOBAL && type_size(node->left->type) < 4;
}

static bool is_vload4(const Node *node, const void *unused) {
    (void)unused;
    return node_is_builtin(node, BUILTIN_vload) && node->lanes == 4;
}

static bool counts_in_array(const Node *node, const void *unused) {
    (void)unused;
    return is_store(node) && node->op != OP_NONE && (node->left->kind == NODE_INDEX || node->left->kind == NODE_DEREF);
}

static bool is_vload_histogram(const Node *node, const void *unused) {
    return node_is_loop(node) && node_find(node->body, is_vload4, unused) &&
           node_find(node->body, counts_in_array, unused);
}

static const Node *uncast(const Node *node) {
    while (node->kind == NODE_CAST) node = node->operand;
    return node;
}

static bool is_binary(const Node *node, Op op) {
    return node->kind == NODE_BINARY && node->op == op;
}

static bool is_group_start(const Node *node) {
    node = uncast(node);
    return is_binary(node, OP_MUL) && (node_is_builtin(uncast(node->left), BUILTIN_get_group_id) ||
                                       node_is_builtin(uncast(node->right), BUILTIN_get_group_id));
}

static bool is_group_id_index(const Node *node, const void *unused) {
    (void)unused;
    return is_binary(node, OP_ADD) &&
           ((is_group_start(node->left) && node_is_builtin(uncast(node->right), BUILTIN_get_local_id)) ||
            (is_group_start(node->right) && node_is_builtin(uncast(node->left), BUILTIN_get_local_id)));
}

/* Whether `copy` is `original`, from the loop's body, with the loop's own variables replaced. */
static bool is_copy(const Node *copy, const Node *original, const Node *loop) {
    if (original->kind == NODE_VAR) {
        const Var *var = original->var;
        return (copy->kind == NODE_VAR && copy->var == var) ||
               (var->declaration && node_is_within(var->declaration, loop)) ||
               (loop->kind == NODE_FOR && loop->step && node_may_change(loop->step, var));
    }
    if (copy->kind != original->kind || copy->op != original->op || copy->bits != original->bits ||
        copy->callee != original->callee || copy->builtin != original->builtin ||
        node_child_count(copy) != node_child_count(original))
        return false;
    for (size_t i = 0; i < node_child_count(copy); i++)
        if (!is_copy(node_child(copy, i), node_child(original, i), loop)) return false;
    return true;
}

static bool precedes_as_copy(const Node *node, const void *context) {
    const Node *original = context, *loop = node_enclosing_loop(original);
    return node->id < loop->id && node_is_statement(node) && node_enclosing_loop(node) == node_enclosing_loop(loop) &&
           is_copy(node, original, loop);
}

static bool was_peeled(const Node *node, const void *context) {
    const Node *loop = context;
    return node_is_statement(node) && is_store(node) && node_enclosing_loop(node) == loop &&
           node_find(loop->parent, precedes_as_copy, node);
}

bool construct_is_peeled_loop(const Node *node, const void *unused) {
    (void)unused;
    return node_is_loop(node) && node_find(node->body, was_peeled, node);
}

static bool takes_constant_pointer(const Function *kernel) {
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Type *type = kernel->parameters.at[i]->type;
        if (type->kind == TYPE_POINTER && type->space == SPACE_CONSTANT) return true;
    }
    return false;
}

unsigned constructs_of(const Function *kernel) {
    const Node *body = kernel->body;
    bool do_loop = node_find_reachable(body, is_do_loop, NULL);
    const bool has[CONSTRUCT_COUNT] = {
        [CONSTRUCT_ANY] = true,
        [CONSTRUCT_CONSTANT_ARGUMENT] = takes_constant_pointer(kernel),
        [CONSTRUCT_PEELED_LOOP] = node_find_reachable(body, construct_is_peeled_loop, NULL),
        [CONSTRUCT_VLOAD_HISTOGRAM] = node_find_reachable(body, is_vload_histogram, NULL),
        [CONSTRUCT_GROUP_ID_INDEX] = node_find_reachable(body, is_group_id_index, NULL),
        [CONSTRUCT_NARROW_STORE] = node_find_reachable(body, is_narrow_store, NULL),
        [CONSTRUCT_DO_LOOP] = do_loop,
        [CONSTRUCT_DO_LOOP_AND_MAD24] = do_loop && node_find_reachable(body, calls, &(Builtin){BUILTIN_mad24}),
        [CONSTRUCT_BARRIER] = node_find_reachable(body, calls, &(Builtin){BUILTIN_barrier}),
    };
    unsigned constructs = 0;
    for (unsigned i = 0; i < CONSTRUCT_COUNT; i++) constructs |= (unsigned)has[i] << i;
    return constructs;
}
