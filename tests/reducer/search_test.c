/* The search, with no driver: a case "fails" while its text holds certain words. */
#include "core/base/clock.h"
#include "core/base/map.h"
#include "core/base/random.h"
#include "core/lang/query.h"
#include "reducer/influence.h"
#include "reducer/narrowing.h"
#include "reducer/reducer.h"
#include "tests/support/support.h"

#include <string.h>

typedef struct {
    const char *words; /* separated by | */
    bool (*also)(const Candidate *candidate);
    bool crashes; /* so the output is of no account */
    size_t batch;
    Symptom symptom;
    size_t calls_left; /* if not 0, the last of them is interrupted */
    Arena arena;
    Map seen;
    size_t asked, improvements;
    const char *last_best;
} Fault;

static bool shows(Arena *arena, const Fault *fault, const Candidate *candidate) {
    const char *text = case_print(arena, candidate->c);
    StringList words = string_split(arena, fault->words, "|");
    for (size_t i = 0; i < words.count; i++)
        if (!strstr(text, words.at[i])) return false;
    return !fault->also || fault->also(candidate);
}

static Status still_fails(void *context, const Candidate *candidates, size_t count, bool *fails, Error *error) {
    Fault *fault = context;
    if (fault->calls_left && --fault->calls_left == 0) return fail(error, STATUS_INTERRUPTED, "stopped");
    assert_in_range(count, 1, fault->batch);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(candidates[i].check->verdict, CHECK_DEFINED);
        uint64_t hash = hash_string(case_print(&fault->arena, candidates[i].c));
        assert_true(map_add(&fault->arena, &fault->seen, hash));
        fails[i] = shows(&fault->arena, fault, &candidates[i]);
    }
    fault->asked += count;
    return STATUS_OK;
}

static void improved(void *context, const Case *best, const ReduceProgress *progress) {
    Fault *fault = context;
    assert_int_equal(progress->accepted, ++fault->improvements);
    fault->last_best = case_print(test_arena(), best);
}

typedef struct {
    Status status;
    const Case *c;
    const char *text;
    ReduceProgress progress;
} Reduced;

static Reduced reduce(const Case *start, Fault *fault, double deadline) {
    if (fault->batch == 0) fault->batch = 16;
    ReduceOptions options = {still_fails,
                             improved,
                             fault,
                             fault->batch,
                             deadline,
                             DEFAULT_LIMITS,
                             .wrong_result = !fault->crashes,
                             .symptom = fault->symptom};
    Reduced reduced = {0};
    Case *out = NULL;
    Error error;
    reduced.status = reduce_case(test_arena(), start, &options, &out, &reduced.progress, &error);
    arena_free(&fault->arena);
    reduced.c = out;
    reduced.text = case_print(test_arena(), out);
    assert_int_equal(test_check(test_parse(reduced.text)).verdict, CHECK_DEFINED);
    assert_int_equal(reduced.progress.candidates, fault->asked);
    if (fault->improvements) assert_string_equal(reduced.text, fault->last_best);
    return reduced;
}

static Reduced reduce_file(const char *name, Fault fault) {
    Reduced reduced = reduce(test_load(string_format(test_arena(), "tests/reducer/cases/%s.cl", name)), &fault, 0);
    assert_int_equal(reduced.status, STATUS_OK);
    assert_true(reduced.progress.finished);
    return reduced;
}

static void a_case_keeps_only_the_language_that_its_fault_needs(void **state) {
    (void)state;
    Reduced reduced = reduce_file("later", (Fault){.words = "barrier(|_add", .crashes = true});
    if (strstr(reduced.text, "-cl-std")) fail_msg("%s", reduced.text);
    assert_contains(reduced.text, "atomic_add(");
    assert_contains(reduce_file("later", (Fault){.words = "to_global", .crashes = true}).text, "-cl-std=CL3.0");
    assert_contains(reduce_file("later", (Fault){.words = "%#", .crashes = true}).text, "printf(\"%#x\", ");
}

static void different_cases_with_one_fault_end_alike(void **state) {
    (void)state;
    const char *names[] = {"control", "data", "image"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Reduced reduced = reduce_file(names[i], (Fault){.words = ""});
        assert_contains(reduced.text, "//@ buffer out int[1]\n//@ run k(out) global 1 local 1\n");
        assert_in_range(reduced.progress.lines, 3, 4);
        assert_in_range(reduced.progress.candidates, 1, 100);
    }
}

static void only_the_needed_construct_stays(void **state) {
    (void)state;
    const struct {
        const char *file, *words, *gone;
        size_t most_lines;
    } rows[] = {
        {"control", "barrier(", "for|while|switch|goto|__constant|options|volatile", 3},
        {"control", "switch", "for|while|goto|barrier|__local", 3},
        {"control", "while (|/", "for|switch|goto|barrier", 7},
        {"control", "goto", "for|while|switch|barrier", 4},
        {"control", "__constant int *|-cl-mad-enable", "for|while|switch|barrier", 3},
        {"data", "mad_sat(", "struct|union|rotate|vload|atomic|long|short|char|float", 3},
        {"data", "mad_sat(|long", "struct|union|rotate|vload|atomic|short|char|float", 3},
        {"data", "vload", "struct|union|rotate|atomic|mad_sat|vload8", 4},
        {"data", "packed", "union|rotate|atomic|mad_sat|vload", 9},
        {"independent", "popcount(", "async|event|__local|rotate|clz|hadd", 3},
        {"image", "read_image", "for|offset|8x8", 6},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Reduced reduced = reduce_file(rows[i].file, (Fault){.words = rows[i].words, .crashes = true});
        StringList gone = string_split(test_arena(), rows[i].gone, "|");
        for (size_t w = 0; w < gone.count; w++)
            if (strstr(reduced.text, gone.at[w]))
                fail_msg("%s: %s stayed in\n%s", rows[i].words, gone.at[w], reduced.text);
        if (reduced.progress.lines > rows[i].most_lines || reduced.progress.candidates > 150)
            fail_msg("%s: %zu candidates gave\n%s", rows[i].words, reduced.progress.candidates, reduced.text);
    }
}

static void a_helper_never_loses_only_its_return(void **state) {
    (void)state;
    Reduced reduced = reduce_file("helper", (Fault){.words = "atomic_inc|noinline"});
    assert_contains(reduced.text, "void f(");
}

static bool stores_42(const Candidate *candidate) {
    const Case *c = candidate->c;
    for (size_t i = 0; i < c->buffers.count; i++)
        if (allowed_is_written(&candidate->check->allowed[i]) && candidate->check->allowed[i].bytes[0] == 42)
            return true;
    return false;
}

static void a_buffer_shrinks_to_the_elements_that_are_read(void **state) {
    (void)state;
    Reduced reduced = reduce_file("helper", (Fault){.words = "hadd(in[|, in[", .also = stores_42});
    assert_contains(reduced.text, "buffer in int[2] = ");
}

static bool has_two_launches(const Candidate *candidate) {
    return candidate->c->launches.count == 2;
}

static void a_fault_may_need_an_earlier_launch(void **state) {
    (void)state;
    Reduced reduced = reduce_file("control", (Fault){.words = "", .also = has_two_launches, .batch = 1});
    assert_int_equal(reduced.c->launches.count, 2);
    assert_in_range(reduced.progress.lines, 3, 7);
}

static bool loops_long(const Candidate *candidate) {
    return candidate->check->longest_work_item > 1000;
}

static void a_bound_closes_in_on_a_threshold(void **state) {
    (void)state;
    const Case *start = test_parse("//@ buffer out uint[1]\n//@ run f(out, uint(30000)) global 1\n"
                                   "kernel void f(global uint *out, uint n) {\n"
                                   "    uint left = n; while (left != 0) { out[0] += 3; left--; } }");
    Reduced reduced = reduce(start, &(Fault){.words = "", .also = loops_long}, 0);
    assert_contains(reduced.text, "for (int i = 0; i < 1024; i++)");
}

/* As on a driver whose mad_sat is wrong for one product, unless the compiler folds it. */
static bool misses_work_item_five(const Candidate *candidate) {
    const Case *c = candidate->c;
    Check check = test_check(c);
    for (size_t id = 1; id < c->program->nodes.count; id++) {
        const Node *node = c->program->nodes.at[id];
        if (node->kind != NODE_BUILTIN || node->builtin != BUILTIN_mad_sat) continue;
        const NodeTrace *first = &check.trace[node->items.at[0]->id];
        if (node->items.at[0]->kind == NODE_LITERAL || first->high != 777) return false;
        *candidate->symptom = (Symptom){true, 0, c->buffers.at[0].count > 5 ? 5 : 0};
        return true;
    }
    return false;
}

static void the_failing_work_item_and_its_values_are_kept(void **state) {
    (void)state;
    const Case *start =
        test_parse("//@ buffer o int[8]\n//@ buffer v int[8] = 1 2 3 4 5 259 7 8\n//@ buffer idle int[8]\n"
                   "//@ run f(o, v) global 8 local 4\n"
                   "kernel void f(global int *o, global int *v) {\n"
                   "    size_t g = get_global_id(0); o[g] = mad_sat(v[g] * 3, 5, 7) + 1; }");
    Reduced reduced = reduce(start, &(Fault){.words = "", .also = misses_work_item_five}, 0);
    assert_contains(reduced.text, "//@ run k(out, int(777)) global 1 local 1\n");
}

/* As on a driver whose hadd is wrong for the least short, when that was just narrowed from a run-time value. */
static bool mishandles_least_short(const Candidate *candidate) {
    const Case *c = candidate->c;
    Check check = test_check(c);
    const bool *matters = influence_find(test_arena(), c->program);
    bool narrows = false, fails = false;
    for (size_t id = 1; id < c->program->nodes.count; id++) {
        const Node *node = c->program->nodes.at[id];
        if (!matters[id]) continue;
        narrows |= node->kind == NODE_CAST && type_size(node->type) == 2 && type_size(node->operand->type) == 4 &&
                   !node_constant(node, &(uint64_t){0}) && check.trace[node->operand->id].high >= 0x8000;
        fails |= node_is_builtin(node, BUILTIN_hadd) && !node_constant(node->items.at[0], &(uint64_t){0}) &&
                 node->type->scalar == SCALAR_SHORT && check.trace[node->items.at[0]->id].low == (uint64_t)INT16_MIN;
    }
    *candidate->symptom = (Symptom){true, c->buffers.count - 1, c->buffers.at[0].count == 64 ? 41 : 0};
    return narrows && fails;
}

static void a_long_data_flow_ends_as_two_operations_and_one_input(void **state) {
    (void)state;
    Reduced reduced =
        reduce_file("dataflow", (Fault){.words = "", .also = mishandles_least_short, .symptom = {true, 3, 41}});
    assert_contains(reduced.text, "//@ run k(out, uint(32768)) global 1 local 1\n");
    assert_contains(reduced.text, "out[0] = hadd(as_short((ushort)a), (short)");
    assert_in_range(reduced.progress.candidates, 1, 120);
}

static void conversions_that_wrap_are_spelled_out(void **state) {
    (void)state;
    const char *rows[][2] = {
        {"*out = (short)n;", "as_short((ushort)n)"},
        {"*out = (short)(n / 4);", NULL},
        {"char c = n; *out = c;", "char c = as_char((uchar)n)"},
        {"*out = n * 50000u;", "as_int(n * 50000u)"},
        {"*out = (char)200;", "(char)-56"},
        {"*out = convert_char_sat(n);", NULL},
        {"*out = convert_short2((int2)(n)).y;", "as_short2(convert_ushort2("},
        {"short s = 1; s += n; s -= 1; *out = s;", "s = as_short((ushort)(s + n));\n    s -= 1;"},
        {"char c = 127; c++; *out = c;", "c = as_char((uchar)(c + 1))"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Case *c = test_parse(string_format(test_arena(),
                                           "//@ buffer out int[1]\n//@ run k(out, int(50000)) global 1\n"
                                           "kernel void k(global int *out, int n) { %s }",
                                           rows[i][0]));
        Check before = test_check(c);
        assert_int_equal(narrowing_spell_out(test_arena(), c, DEFAULT_LIMITS), rows[i][1] != NULL);
        assert_int_equal(case_resolve(test_arena(), c, NULL), STATUS_OK);
        const char *text = case_print(test_arena(), c);
        if (rows[i][1]) assert_contains(text, rows[i][1]);
        assert_memory_equal(test_check(test_parse(text)).allowed[0].bytes, before.allowed[0].bytes, sizeof(int));
    }
}

static void the_wrong_buffer_is_singled_out_in_the_first_candidate(void **state) {
    (void)state;
    Fault fault = {.words = "popcount(", .batch = 1, .calls_left = 2, .symptom = {.known = true, .buffer = 1}};
    Reduced reduced = reduce(test_load("tests/reducer/cases/independent.cl"), &fault, 0);
    assert_int_equal(reduced.progress.candidates, 1);
    assert_null(strstr(reduced.text, "first"));
    assert_null(strstr(reduced.text, "rotate"));
}

static bool fails_by_chance(const Candidate *candidate) {
    Arena arena = {0};
    uint64_t hash = hash_string(case_print(&arena, candidate->c));
    arena_free(&arena);
    return hash % 3 == 0;
}

/* Answers with no pattern lead through reductions that no sensible fault would. */
static void any_answers_end_in_a_defined_case(void **state) {
    (void)state;
    StringList paths = test_files("tests/reducer/cases", ".cl");
    for (size_t i = 0; i < paths.count; i++) {
        Reduced reduced = reduce(test_load(paths.at[i]), &(Fault){.words = "", .also = fails_by_chance}, 0);
        assert_true(reduced.progress.finished);
        assert_true(reduced.progress.accepted > 0);
    }
}

static void an_interrupt_leaves_the_best_so_far(void **state) {
    (void)state;
    Fault fault = {.words = "barrier(", .calls_left = 3};
    Reduced reduced = reduce(test_load("tests/reducer/cases/control.cl"), &fault, 0);
    assert_int_equal(reduced.status, STATUS_INTERRUPTED);
    assert_false(reduced.progress.finished);
    assert_true(fault.improvements > 0);
    assert_contains(reduced.text, "barrier(");
}

static void a_past_deadline_leaves_the_start(void **state) {
    (void)state;
    const Case *start = test_load("tests/reducer/cases/data.cl");
    Reduced reduced = reduce(start, &(Fault){.words = ""}, clock_now() - 1);
    assert_int_equal(reduced.status, STATUS_OK);
    assert_false(reduced.progress.finished);
    assert_string_equal(reduced.text, case_print(test_arena(), case_derive(test_arena(), start)));
}

static void neighbours_are_defined_distinct_and_near(void **state) {
    (void)state;
    const Case *start = test_load("tests/reducer/cases/control.cl");
    NeighbourList near = reduce_neighbours(test_arena(), start, 5, DEFAULT_LIMITS);
    assert_int_equal(near.count, 5);
    StringList texts = {0};
    list_push(test_arena(), &texts, case_print(test_arena(), case_derive(test_arena(), start)));
    for (size_t i = 0; i < near.count; i++) {
        const char *text = case_print(test_arena(), near.at[i].candidate.c);
        assert_int_equal(near.at[i].candidate.check->verdict, CHECK_DEFINED);
        assert_false(strings_contain(texts, text));
        assert_true(strlen(text) + 60 > strlen(texts.at[0]));
        list_push(test_arena(), &texts, text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(different_cases_with_one_fault_end_alike),
        cmocka_unit_test(a_case_keeps_only_the_language_that_its_fault_needs),
        cmocka_unit_test(only_the_needed_construct_stays),
        cmocka_unit_test(a_helper_never_loses_only_its_return),
        cmocka_unit_test(a_buffer_shrinks_to_the_elements_that_are_read),
        cmocka_unit_test(a_fault_may_need_an_earlier_launch),
        cmocka_unit_test(a_bound_closes_in_on_a_threshold),
        cmocka_unit_test(the_failing_work_item_and_its_values_are_kept),
        cmocka_unit_test(a_long_data_flow_ends_as_two_operations_and_one_input),
        cmocka_unit_test(conversions_that_wrap_are_spelled_out),
        cmocka_unit_test(the_wrong_buffer_is_singled_out_in_the_first_candidate),
        cmocka_unit_test(any_answers_end_in_a_defined_case),
        cmocka_unit_test(an_interrupt_leaves_the_best_so_far),
        cmocka_unit_test(a_past_deadline_leaves_the_start),
        cmocka_unit_test(neighbours_are_defined_distinct_and_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
