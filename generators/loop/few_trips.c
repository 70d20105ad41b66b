/* for (i = 0; i < n; i++)  =>  for (i = 0; i < 2; i++);  while (c)  =>  while (c && trips++ < 2) */
#include "generators/kit/operand.h"
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return loop_is_plain(site) && site->cond;
}

static Node *trip_count(Edit *edit, Node *loop) {
    static const int counts[] = {0, 1, 1, 1, 2, 2, 2, 3};
    int count = RNG_PICK(edit->rng, counts);
    /* A loop that is seen never to run is simply deleted. */
    if (count > 0 && !rng_one_in(edit->rng, 3)) return node_int(edit->arena, count);
    Kit kit = kit_open(edit, loop);
    Node *argument = kit_argument(&kit, type_int, (uint64_t)count);
    kit_close(&kit);
    return argument;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted;
    bool is_counted = counted_match(site, &counted) && counted.start;
    Node *count = trip_count(edit, site);
    if (is_counted) {
        node_replace(counted.bound, counted_after(arena, &counted, count));
        return true;
    }
    Var *trips = var_new(arena, "trips", type_int, SPACE_PRIVATE);
    Node *test = node_binary(arena, OP_LT, counted_step(arena, trips, 1), count);
    block_insert(arena, loop_lift_init(arena, site), 0, node_declare(arena, trips, node_int(arena, 0)));
    node_replace(site->cond, node_binary(arena, OP_LOGICAL_AND, site->cond, test));
    return true;
}

const Mutation mutation_loop_few_trips = {
    .name = "loop-few-trips",
    .summary = "Ends a loop after 0, 1, 2 or 3 trips",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
