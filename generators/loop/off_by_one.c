/* i < n  =>  i <= n,  i < n - 1,  i != n;  i = 0  =>  i = 1 */
#include "generators/loop/counted.h"

static bool is_integer_test(const Node *cond) {
    return cond->kind == NODE_BINARY && op_is_comparison(cond->op) && type_is_scalar_integer(cond->left->type) &&
           type_is_scalar_integer(cond->right->type);
}

/* A comparison in a loop's condition. */
static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (!is_integer_test(site)) return false;
    const Node *statement = node_statement(site);
    return statement && node_is_loop(statement) && statement->cond && node_is_within(site, statement->cond);
}

static Op with_other_end(Op op) {
    switch (op) {
    case OP_LT: return OP_LE;
    case OP_GT: return OP_GE;
    case OP_GE: return OP_GT;
    default: return OP_LT;
    }
}

static bool apply(Edit *edit, Node *site) {
    Counted counted;
    bool is_counted = counted_match(node_statement(site), &counted) && counted.loop->cond == site;
    size_t way = rng_below(edit->rng, 5);
    if (way == 0 && is_counted && counted.start)
        node_replace(counted.start, site_plus(edit->arena, counted.start, 1));
    else if (way == 1 && is_counted && counted.stride == 1)
        site->op = OP_NE;
    else if (way == 2)
        site->op = with_other_end(site->op);
    else
        node_replace(site->right, site_plus(edit->arena, site->right, rng_one_in(edit->rng, 2) ? 1 : -1));
    return true;
}

const Mutation mutation_loop_off_by_one = {
    .name = "loop-off-by-one",
    .summary = "Moves a loop's start or bound by one, or changes its comparison",
    .weight = 6,
    .applies = applies,
    .apply = apply,
};
