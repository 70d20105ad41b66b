/* What mutations and the reducer steer by. */
#include "core/lang/build.h"
#include "core/lang/print.h"
#include "core/lang/query.h"
#include "tests/support/support.h"

typedef struct {
    Case *c;
    Check check;
} Traced;

static Traced traced(const char *launch, const char *helpers, const char *body) {
    Traced t = {test_parse(string_format(test_arena(),
                                         "//@ buffer out int[8]\n//@ run k(out) %s\n%s\n"
                                         "__kernel void k(__global int *out) {\n"
                                         "    int g = get_global_id(0), n = 0;\n%s\n}\n",
                                         launch, helpers, body)),
                {0}};
    t.check = test_check(t.c);
    assert_string_equal(check_verdict_name(t.check.verdict), "defined");
    return t;
}

/* Of the first expression that is spelled so. */
static const NodeTrace *trace_of(const Traced *t, const char *spelling) {
    const NodeList *nodes = &t->c->program->nodes;
    for (size_t id = 1; id < nodes->count; id++)
        if (node_is_expression(nodes->at[id]) && string_equal(print_expression(test_arena(), nodes->at[id]), spelling))
            return &t->check.trace[id];
    fail_msg("no expression %s", spelling);
    return NULL;
}

static void counts_runs_and_trips(void **state) {
    (void)state;
    Traced t = traced("global 4 local 2", "",
                      "for (int i = 0; i < g; i++) n += 1;\n"
                      "if (g > 9) n += 2;\n"
                      "if (g < 1 && n - 3) return;\n"
                      "n += 4;");
    assert_int_equal(trace_of(&t, "i < g")->runs, 10);
    assert_int_equal(trace_of(&t, "n += 1")->runs, 6);
    assert_int_equal(trace_of(&t, "n += 2")->runs, 0);
    assert_int_equal(trace_of(&t, "n - 3")->runs, 1);
    assert_int_equal(trace_of(&t, "n += 4")->runs, 3);
    assert_int_equal(t.check.longest_work_item, 3);
}

static void knows_the_values(void **state) {
    (void)state;
    Traced t = traced("global 4 local 2", "",
                      "int2 v = (int2)(g - 2, 7);\n"
                      "float f = 1.0f / (g + 3), e = n + 0.5f;\n"
                      "out[g] = g / 4;");
    const NodeTrace *signed_value = trace_of(&t, "g - 2"), *vector = trace_of(&t, "(int2)(g - 2, 7)");
    assert_true(signed_value->has_value && !signed_value->constant);
    assert_int_equal((int64_t)signed_value->low, -2);
    assert_int_equal(signed_value->high, 1);
    assert_int_equal(vector->first[1], 7);
    assert_int_equal(vector->high, 7);
    assert_true(trace_of(&t, "g / 4")->constant);
    assert_true(trace_of(&t, "7")->constant);
    assert_true(trace_of(&t, "1.0f / (g + 3)")->inexact);
    assert_true(trace_of(&t, "n + 0.5f")->constant && !trace_of(&t, "n + 0.5f")->inexact);
    assert_false(trace_of(&t, "out[g]")->has_value);
}

static const char *const branching = "for (int i = 0; i < 4; i++) { n += 1; if (i == g % 4) n += 2; }\n"
                                     "for (int i = 0; i < g % 4; i++) n += 3;\n"
                                     "n += 4;\n"
                                     "if (g < 4) n += 5;\n"
                                     "if (g % 2) n += one(n); else n -= one(n);\n"
                                     "n += two(n);\n"
                                     "again: n += 6; if (n % 3) { n++; goto again; }\n"
                                     "n += 7;\n"
                                     "if (g == 7) return;\n"
                                     "n += 8;";
static const char *const helpers = "int one(int x) { return x & 1; }\nint two(int x) { return x & 2; }";

static void convergence_takes_the_same_trips_and_calls(void **state) {
    (void)state;
    Traced t = traced("global 8 local 4", helpers, branching);
    const char *const convergent[] = {"n += 1", "n += 4", "n += 5", "x & 2", "n += 7"};
    const char *const divergent[] = {"n += 2", "n += 3", "x & 1", "n += 6", "n += 8"};
    for (size_t i = 0; i < COUNT_OF(convergent); i++) {
        if (!trace_of(&t, convergent[i])->convergent) fail_msg("%s is convergent", convergent[i]);
        if (trace_of(&t, divergent[i])->convergent) fail_msg("%s is not convergent", divergent[i]);
    }
}

static void without_a_local_size_any_two_may_share_a_group(void **state) {
    (void)state;
    Traced t = traced("global 8", helpers, branching);
    assert_true(trace_of(&t, "n += 4")->convergent);
    assert_false(trace_of(&t, "n += 5")->convergent);
}

/* The promise itself: a barrier may stand before a statement exactly if the statement is convergent. */
static void a_barrier_fits_where_it_is_convergent(void **state) {
    (void)state;
    Arena *arena = test_arena();
    Traced t = traced("global 8 local 4", helpers, branching);
    for (size_t id = 1; id < t.c->program->nodes.count; id++) {
        const Node *original = t.c->program->nodes.at[id];
        if (!node_is_statement(original) || original->kind == NODE_LABEL) continue;
        Case *c = case_derive(arena, t.c);
        Node *site = c->program->nodes.at[id];
        Node *barrier = node_builtin(arena, BUILTIN_barrier, NODES(arena, node_literal(arena, type_uint, FENCE_LOCAL)));
        list_insert(arena, &site->parent->items, node_index_in_parent(site), barrier);
        assert_int_equal(case_resolve(arena, c, NULL), STATUS_OK);
        if ((test_check(c).verdict == CHECK_DEFINED) != t.check.trace[id].convergent)
            fail_msg("the trace is wrong about line %u", original->line);
    }
}

static void knows_who_wrote_each_byte(void **state) {
    (void)state;
    Traced t = traced("global 4 local 2", "", "out[7 - g] = n;");
    assert_int_equal(t.check.allowed[0].writer[0], 0);
    assert_int_equal(t.check.allowed[0].writer[4 * 4], 4);
    assert_int_equal(t.check.allowed[0].writer[7 * 4 + 3], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(counts_runs_and_trips),
                                       cmocka_unit_test(knows_the_values),
                                       cmocka_unit_test(convergence_takes_the_same_trips_and_calls),
                                       cmocka_unit_test(without_a_local_size_any_two_may_share_a_group),
                                       cmocka_unit_test(a_barrier_fits_where_it_is_convergent),
                                       cmocka_unit_test(knows_who_wrote_each_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
