/* What the dense family promises: bare operations, values that vary and reach an output, and inputs on boundaries. */
#include "tests/support/support.h"

#include "generators/dense/dataflow.h"
#include "generators/engine/step.h"

enum { MUTANTS = 12 };

static const Mutation *find(const char *name) {
    for (size_t i = 0; i < mutation_count; i++)
        if (string_equal(mutations[i]->name, name)) return mutations[i];
    fail_msg("no mutation is called %s", name);
}

static Step step_of(const char *name, uint64_t seed) {
    const Case *c = test_load("seeds/memset0_32-working.cl");
    Check check = test_check(c);
    CheckedCase parent = checked_case_of(test_arena(), c, &check);
    Step step;
    step_take(test_arena(), &parent, find(name), NULL, &(Rng){seed}, &step);
    return step;
}

/* So the evaluator and the checker agree on what is defined. */
static void every_mutant_is_admitted(void **state) {
    (void)state;
    for (size_t i = 0; i < mutation_count; i++) {
        for (uint64_t seed = 0; seed < MUTANTS && string_starts_with(mutations[i]->name, "dense-"); seed++) {
            Step step = step_of(mutations[i]->name, seed);
            if (step.outcome != STEP_ADMITTED)
                fail_msg("%s, seed %d: %s", mutations[i]->name, (int)seed, step.why.text);
        }
    }
}

static void every_operation_can_be_written_for_some_type(void **state) {
    (void)state;
    static const Operation rows[] = {
#define OPERATION(kind, text) {OPERATION_##kind, text},
#include "generators/dense/operations.def"
    };
    Arena *arena = test_arena();
    Rng rng = {1};
    Kit kit = {.arena = arena, .rng = &rng};
    Lane lanes[MAX_LANES] = {{.bits = 1}};
    Dataflow flow = {.kit = &kit, .arena = arena, .rng = &rng, .floating = SCALAR_FLOAT, .defined = UINT64_MAX};
    for (size_t i = 0; i < SAMPLES; i++) flow.samples[i] = lanes;
    list_push(arena, &flow.scalars, SCALAR_INT);
    list_push(arena, &flow.values, (DenseValue){.var = var_new(arena, "v", type_int, SPACE_PRIVATE)});
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        const Operation *row = &rows[i / 2];
        flow.lanes = i % 2 || row->kind == OPERATION_VECTOR ? 4 : 1;
        unsigned valid = 0;
        for (int tries = 0; tries < 8; tries++) valid += type_is_numeric(operation_write(&flow, row)->type);
        if (valid < 4) fail_msg("%s is mostly invalid with %u lanes", row->text, flow.lanes);
    }
}

typedef struct {
    unsigned values, constant, dead;
    unsigned signed_sums, divisions;
    unsigned shorts, least_shorts; /* results that cover most of their type; those that reach its very end */
} Census;

static void count(Census *census, const CheckedCase *checked, const Node *node) {
    const NodeTrace *trace = &checked->check.trace[node->id];
    if (node->kind == NODE_BINARY && node->left->kind == NODE_VAR && node->right->kind == NODE_VAR) {
        census->signed_sums += (node->op == OP_ADD || node->op == OP_SUB) && node->left->type == type_int;
        census->divisions += node->op == OP_DIV || node->op == OP_REM;
    }
    if (node->parent && node->parent->kind == NODE_DECLARE && node->kind != NODE_INDEX) {
        census->values++;
        census->constant += trace->constant;
        census->dead += !checked->reaches[node->id];
        bool is_wide =
            node->type->scalar == SCALAR_SHORT && (int64_t)trace->low < -30000 && (int64_t)trace->high > 30000;
        census->shorts += is_wide;
        census->least_shorts += is_wide && (int64_t)trace->low == INT16_MIN;
    }
}

static void values_are_live_unguarded_and_reach_their_limits(void **state) {
    (void)state;
    Census census = {0};
    for (uint64_t seed = 0; seed < 4 * MUTANTS; seed++) {
        Step step = step_of("dense-chain", seed);
        const Case *c = step.checked.c;
        assert_int_equal(c->buffers.at[c->buffers.count - 1].count, 256);
        for (size_t id = 1; id < c->program->nodes.count; id++) count(&census, &step.checked, c->program->nodes.at[id]);
    }
    assert_in_range(census.values, 4 * MUTANTS * 30, UINT32_MAX);
    assert_in_range(census.constant, 0, census.values / 200);
    assert_in_range(census.dead, 0, census.values / 50);
    assert_true(census.signed_sums >= 3 && census.divisions >= 3);
    /* Of 256 even draws, one is the least short once in 256 times. */
    assert_in_range(census.least_shorts, 1 + census.shorts / 2, census.shorts);
}

static void the_toolkit_leaves_signed_operations_bare_where_they_are_defined(void **state) {
    (void)state;
    unsigned bare = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Step step = step_of("arith-operators", seed);
        if (step.outcome != STEP_ADMITTED) continue;
        NodeList nodes = step.checked.c->program->nodes;
        for (size_t id = 1; id < nodes.count; id++) {
            const Node *node = nodes.at[id];
            assert_true(node->line < BARE_OPERATION_LINE);
            if (node->kind != NODE_BINARY || node->left->kind != NODE_INDEX) continue;
            bare += (node->op == OP_SUB || node->op == OP_MUL) && type_is_integer(node->type) &&
                    scalar_is_signed(node->type->scalar) && type_equal(node->type, node->left->type);
        }
    }
    assert_true(bare > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mutant_is_admitted),
        cmocka_unit_test(every_operation_can_be_written_for_some_type),
        cmocka_unit_test(values_are_live_unguarded_and_reach_their_limits),
        cmocka_unit_test(the_toolkit_leaves_signed_operations_bare_where_they_are_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
