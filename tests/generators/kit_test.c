/* What the toolkit promises, held against the checker in launches of each shape. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"
#include "tests/support/support.h"

#include <math.h>

static const char *const geometries[] = {"global 12 local 4", "global 4x6 local 2x3 offset 3x1",
                                         "global 2x2x4 local 2x1x2", "global 10", "global 3 local 1"};

/* New code goes before the last statement of `function`. */
static const char source[] = "int twice(int x) { return 2 * x; }\n"
                             "kernel void k(int n) {\n"
                             "    int unset, lane = get_local_size(1) > 99, id = get_global_id(0);\n"
                             "    uint group = n + 1;\n"
                             "    unset = twice(lane) + id + group;\n"
                             "}\n";

typedef struct {
    Case *c;
    Check check;
} Result;

static Result build(Arena *arena, uint64_t seed, const char *function, void (*write)(Kit *kit)) {
    static Result parents[COUNT_OF(geometries)];
    size_t shape = seed % COUNT_OF(geometries);
    Result *parent = &parents[shape];
    if (!parent->c) {
        parent->c = test_parse(string_format(test_arena(), "//@ run k(int(3)) %s\n%s", geometries[shape], source));
        parent->check = test_check(parent->c);
    }
    Rng rng = {seed};
    Edit edit = {.guarded = UINT64_MAX,
                 .arena = arena,
                 .c = case_derive(arena, parent->c),
                 .check = &parent->check,
                 .rng = &rng};
    NodeList items = program_function(edit.c->program, function)->body->items;
    Kit kit = kit_open(&edit, items.at[items.count - 1]);
    write(&kit);
    kit_close(&kit);

    Error error;
    if (case_resolve(arena, edit.c, &error) != STATUS_OK) fail_msg("seed %zu: %s", (size_t)seed, error.text);
    Result result = {.c = edit.c};
    check_case(arena, edit.c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = true}, &result.check);
    if (result.check.verdict != CHECK_DEFINED)
        fail_msg("seed %zu: %s\n%s", (size_t)seed, result.check.problem.message, case_print(arena, edit.c));
    return result;
}

static void for_seeds(unsigned count, const char *function, void (*write)(Kit *kit), void (*verify)(const Result *)) {
    for (uint64_t seed = 0; seed < count; seed++) {
        Arena arena = {0};
        Result result = build(&arena, seed, function, write);
        if (verify) verify(&result);
        arena_free(&arena);
    }
}

/* The ints that the work-items stored to the kit's one output, in the order of their ids. */
static HashList outputs(const Result *result) {
    HashList values = {0};
    for (size_t b = 0; b < result->c->buffers.count; b++) {
        const Allowed *allowed = &result->check.allowed[b];
        for (size_t at = 0; at < allowed->size; at += sizeof(int32_t))
            if (allowed->writer[at]) list_push(test_arena(), &values, scalar_load(SCALAR_INT, allowed->bytes + at));
    }
    return values;
}

static void assert_each_item_stored_one(const Result *result) {
    HashList values = outputs(result);
    assert_int_equal(values.count, launch_work_items(&result->c->launches.at[0]));
    for (size_t i = 0; i < values.count; i++) assert_int_equal(values.at[i], 1);
}

static void write_always(Kit *kit) {
    kit_sink(kit, node_unary(kit->arena, OP_NOT, node_unary(kit->arena, OP_NOT, kit_condition(kit, TRUTH_ALWAYS))));
}

static void write_never(Kit *kit) {
    kit_sink(kit, node_unary(kit->arena, OP_NOT, kit_condition(kit, TRUTH_NEVER)));
}

static void known_conditions_have_their_outcome_in_every_work_item(void **state) {
    (void)state;
    for_seeds(200, "k", write_always, assert_each_item_stored_one);
    for_seeds(200, "k", write_never, assert_each_item_stored_one);
}

static void write_barrier_under_uniform_condition(Kit *kit) {
    kit_member_bound(kit);
    kit_emit(kit, node_if(kit->arena, kit_condition(kit, TRUTH_UNIFORM), node_barrier(kit->arena, FENCE_LOCAL), NULL));
}

static void a_uniform_condition_may_guard_a_barrier(void **state) {
    (void)state;
    for_seeds(300, "k", write_barrier_under_uniform_condition, NULL);
}

static void write_small(Kit *kit) {
    uint64_t most = rng_below(kit->rng, 10);
    Node *small = node_cast(kit->arena, type_ulong, kit_small(kit, most, MAY_VARY));
    kit_sink(kit, node_binary(kit->arena, OP_LE, small, kit_uint(kit, most)));
}

static void small_values_keep_their_bound(void **state) {
    (void)state;
    for_seeds(300, "k", write_small, assert_each_item_stored_one);
}

static void write_expression(Kit *kit) {
    kit->rich = true;
    const Type *type = kit_type(kit);
    Node *expression = kit_expression(kit, type, MAY_VARY, 3);
    assert_true(type_equal(expression->type, type));
    kit_sink(kit, expression);
}

static void expressions_have_their_type_and_are_defined(void **state) {
    (void)state;
    for_seeds(400, "k", write_expression, NULL);
}

static void write_nest(Kit *kit) {
    Mix mix = kit_mix(kit, true);
    kit_state(kit);
    kit_statements(kit, &mix, 16);
}

static void nests_with_barriers_are_defined_in_kernels_and_helpers(void **state) {
    (void)state;
    for_seeds(300, "k", write_nest, NULL);
    for_seeds(100, "twice", write_nest, NULL);
}

static void write_record(Kit *kit) {
    Node *object = kit_object(kit, "s", kit_record_type(kit, true));
    kit_update(kit, object);
    kit_sink(kit, object);
}

static void records_are_initialised_throughout(void **state) {
    (void)state;
    for_seeds(200, "k", write_record, NULL);
}

static void write_after_checking_scope(Kit *kit) {
    StringList names = {0};
    for (size_t i = 0; i < kit->values.count; i++) {
        const KitValue *value = &kit->values.at[i];
        list_push(kit->arena, &names, string_format(kit->arena, "%s%s", value->var->name, value->uniform ? "=" : "~"));
    }
    strings_sort(names);
    assert_string_equal(strings_join(kit->arena, names, " "), "group= id~ lane= n=");
}

static void the_scope_holds_initialised_variables_and_knows_the_uniform_ones(void **state) {
    (void)state;
    for_seeds(1, "k", write_after_checking_scope, NULL);
}

static void wild_values_reach_the_edges_of_each_type(void **state) {
    (void)state;
    Rng rng = {1};
    for (Scalar scalar = SCALAR_CHAR; scalar <= SCALAR_ULONG; scalar++) {
        unsigned least = 0, greatest = 0;
        for (int i = 0; i < 1000; i++) {
            uint64_t bits = kit_bits(&rng, scalar, RANGE_FULL);
            assert_int_equal(bits, scalar_wrap(scalar, bits));
            least += bits == scalar_min(scalar);
            greatest += bits == scalar_max(scalar);
        }
        assert_in_range(least, 10, 300);
        assert_in_range(greatest, 10, 300);
    }
    unsigned infinite = 0, nan = 0;
    for (int i = 0; i < 1000; i++) {
        double real = scalar_to_real(SCALAR_FLOAT, kit_bits(&rng, SCALAR_FLOAT, RANGE_FULL));
        infinite += isinf(real) != 0;
        nan += isnan(real) != 0;
    }
    assert_in_range(infinite, 3, 100);
    assert_in_range(nan, 3, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_conditions_have_their_outcome_in_every_work_item),
        cmocka_unit_test(a_uniform_condition_may_guard_a_barrier),
        cmocka_unit_test(small_values_keep_their_bound),
        cmocka_unit_test(expressions_have_their_type_and_are_defined),
        cmocka_unit_test(nests_with_barriers_are_defined_in_kernels_and_helpers),
        cmocka_unit_test(records_are_initialised_throughout),
        cmocka_unit_test(the_scope_holds_initialised_variables_and_knows_the_uniform_ones),
        cmocka_unit_test(wild_values_reach_the_edges_of_each_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
