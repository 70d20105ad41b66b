/* for (i = 0; i < 12; i++) a[i]++;  =>  for (i = 0; i < 2049; i++) a[i % 12]++;
 * If that is too many steps in all, the launch shrinks, or only the work-items in its first column get the trips. */
#include "generators/host/geometry.h"
#include "generators/kit/operand.h"
#include "generators/loop/counted.h"

enum { FEW_TRIPS = 100, AFFORDABLE_STEPS = STEP_BUDGET / 2 };

static bool applies(const Edit *edit, const Node *site) {
    Counted counted;
    return counted_match(site, &counted) && scalar_size(counted.counter->type->scalar) > 1 &&
           loop_trips(edit, site) < FEW_TRIPS;
}

/* The steps that `root` takes each time, given that it ran `runs` times. */
static uint64_t cost_of(const Edit *edit, const Node *root, uint64_t runs) {
    NodeList nodes = node_list_all(edit->arena, root);
    uint64_t total = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.at[i];
        uint64_t each = 1;
        if (node->kind == NODE_CALL)
            each += cost_of(edit, node->callee->body, edit_trace(edit, node->callee->body)->runs);
        total += each * edit_trace(edit, node)->runs;
    }
    return runs ? total / runs : nodes.count;
}

/* Keeps the counter, as the body sees it, among the values that it had. */
static void wrap_counter(Edit *edit, const Counted *counted, const Node *first) {
    Arena *arena = edit->arena;
    Node *body = counted->loop->body;
    if (!node_uses(body, counted->counter)) return;
    uint64_t trips = loop_trips(edit, counted->loop), zero = 1;
    Node *span = node_int(arena, (int)(trips ? trips : 1) * (int)counted->stride);
    Node *value = node_var(arena, counted->counter);
    if (node_constant(first, &zero) && zero == 0) {
        value = node_binary(arena, OP_REM, value, span);
    } else {
        value = node_binary(arena, OP_REM, node_binary(arena, OP_SUB, value, node_clone(arena, first)), span);
        value = node_binary(arena, OP_ADD, node_clone(arena, first), value);
    }
    Var *wrapped = var_new(arena, "wrapped", counted->counter->type, SPACE_PRIVATE);
    node_substitute(arena, body, counted->counter, node_var(arena, wrapped));
    block_insert(arena, body, 0, node_declare(arena, wrapped, value));
}

/* Cuts every kernel's launches to about one in `factor` of their work-items. False if one has too few. */
static bool shrink_launches(Edit *edit, uint64_t factor) {
    const Program *program = edit->c->program;
    for (size_t f = 0; f < program->functions.count; f++) {
        Function *kernel = program->functions.at[f];
        if (!geometry_is_fixed(edit, kernel->body)) continue;
        Launch shape = geometry_of(edit, kernel);
        size_t most = launch_work_items(&shape) / factor;
        if (!most) return false;
        for (unsigned d = 0; d < shape.dimensions; d++) {
            if (shape.global[d] > most) shape.global[d] = most;
            if (shape.local[d] > most) shape.local[d] = most;
            shape.global[d] -= shape.global[d] % shape.local[d];
            most /= shape.global[d];
        }
        geometry_set(edit, kernel, &shape);
    }
    return true;
}

static bool apply(Edit *edit, Node *site) {
    static const int thresholds[] = {128, 256, 1024, 2048, 2048, 2048, 2560, 3000, 4096, 4096};
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    int64_t low = 0, high = 0;
    if (!counted.start && !site_range(edit, site->cond->left, &low, &high)) return false;
    Node *first = counted.start ? counted.start : node_int(arena, (int)low);

    int64_t trips = RNG_PICK(edit->rng, thresholds);
    trips += rng_between(edit->rng, -1, 2);
    uint64_t each = (uint64_t)trips * (cost_of(edit, site->body, edit_trace(edit, site->body)->runs) + 16);
    uint64_t excess = (each * edit_trace(edit, site)->runs + edit->check->steps) / AFFORDABLE_STEPS;
    bool for_all = !excess || node_synchronises(site) || !rng_one_in(edit->rng, 4);
    if (each > AFFORDABLE_STEPS || (excess && for_all && !shrink_launches(edit, excess + 1))) return false;

    wrap_counter(edit, &counted, first);
    Node *bound = site_plus(arena, first, trips * counted.stride);
    if (bound->kind == NODE_LITERAL && rng_one_in(edit->rng, 2)) {
        Kit kit = kit_open(edit, site);
        bound = kit_argument(&kit, type_scalar(bound->type->scalar), bound->bits);
        kit_close(&kit);
    }
    if (!for_all) {
        Node *is_first = node_binary(arena, OP_EQ, node_work_item(arena, BUILTIN_get_global_id, 0), node_int(arena, 0));
        bound = node_conditional(arena, is_first, bound, node_clone(arena, counted.bound));
    }
    node_replace(counted.bound, bound);
    return true;
}

const Mutation mutation_loop_many_trips = {
    .name = "loop-many-trips",
    .summary = "Gives a loop hundreds or thousands of trips, on either side of a power of two",
    .weight = 10,
    .applies = applies,
    .apply = apply,
};
