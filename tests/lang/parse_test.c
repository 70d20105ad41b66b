/* The importer: programs mean what they say, printing loses nothing, and what the tree cannot hold is named. */
#include "core/base/file.h"
#include "core/case/link.h"
#include "tests/support/support.h"

#include <pthread.h>
#include <string.h>

static void assert_meets_expectations(const Case *c, const char *path) {
    Check check = test_check(c);
    if (check.verdict != CHECK_DEFINED) fail_msg("%s:%u: %s", path, check.problem.line, check.problem.message);
    Differences differences = check_expectations(test_arena(), c, &check);
    if (differences.total > 0) fail_msg("%s: element %zu is not as expected", path, differences.first.at[0].index);
}

static void programs_give_their_expected_values(void **state) {
    (void)state;
    StringList paths = test_files("tests/lang/programs", ".cl");
    for (size_t i = 0; i < paths.count; i++) {
        const Case *c = test_load(paths.at[i]);
        assert_meets_expectations(c, paths.at[i]);
        assert_meets_expectations(test_parse(case_print(test_arena(), c)), paths.at[i]);
    }
}

static void printing_then_parsing_is_a_fixed_point(void **state) {
    (void)state;
    static const char *const folders[] = {"seeds", "tests"};
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        StringList paths = test_files(folders[f], ".cl");
        for (size_t i = 0; i < paths.count; i++) {
            const Case *c = test_load(paths.at[i]);
            if (c->unsupported) continue;
            const char *printed = case_print(test_arena(), c);
            const Case *again = test_parse(printed);
            if (!again->source_portable && !case_is_linked(c)) fail_msg("%s is not portable once printed", paths.at[i]);
            assert_string_equal(case_print(test_arena(), again), printed);
        }
    }
}

static Case *with_body(const char *before, const char *body) {
    return test_parse(string_format(
        test_arena(), "//@ buffer o int[1]\n//@ run k(o) global 1\n%s\nkernel void k(global int *o) {\n%s\n}\n", before,
        body));
}

static void unsupported_constructs_are_named_with_their_line(void **state) {
    (void)state;
    static const struct {
        const char *before, *body, *construct;
        uint32_t line;
    } rows[] = {
        {"", "__builtin_trap();", "the function __builtin_trap", 5},
        {"", "o[0] = 1LL;", "long long", 5},
        {"", "o[0] = o[0] ?: 1;", "the expression that starts with 'o'", 5},
        {"", "switch (o[0]) { case 1 ... 3:; }", "a range", 5},
        {"", "int a[2][4] = {[0 ... 1] = 2};", "a range", 4},
        {"", "__asm(\"\");", "the statement that starts with '__asm'", 5},
        {"void f(image3d_t i) {} void g(void) { __builtin_trap(); }", "g();", "the function __builtin_trap", 3},
        {"int missing(void);", "missing();", "the function missing", 5},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Case *c = with_body(rows[i].before, rows[i].body);
        assert_null(c->program);
        assert_contains(c->unsupported, rows[i].construct);
        assert_int_equal(c->unsupported_line, rows[i].line);
    }
}

static void text_is_sent_only_if_every_device_reads_it_alike(void **state) {
    (void)state;
    static const struct {
        const char *before, *body;
        bool portable, extended;
    } rows[] = {
        {"#define N 1\n#if N\n#endif", "o[0] = N + isinf(INFINITY) + isnan(NAN);", true, false},
        {"#pragma OPENCL EXTENSION cl_khr_fp64 : enable", "o[0] = 1.5;", true, false},
        {"#ifdef cl_khr_fp64\n#endif", "", false, false},
        {"#ifdef VENDOR\n#endif", "", false, false},
        {"", "o[0] = __OPENCL_VERSION__;", false, false},
        {"struct __attribute__((aligned)) S { char c; };", "o[0] = sizeof(struct S);", false, false},
        {"typedef double unused;", "", false, false},
        {"kernel void other(void) { __builtin_trap(); }", "", false, false},
        {"struct __attribute__((packed, aligned(2 * (4)))) S { char c; };", "", true, false},
        {"", "#pragma unroll\nfor (int i = 0; i < 2; i++) o[0]++;", true, false},
        {"__attribute__((noinline, const)) int next(global int *p) { return ++*p; }", "next(o);", false, false},
        {"#pragma float_control(precise, off)", "", false, false},
        {"typedef int __attribute__((aligned(16))) wide;", "*(global wide *)o = 1;", false, false},
        {"int first(global int a[static 4]) { return a[0]; }", "first(o);", false, false},
        {"#define X VENDOR\n#if X\n#endif", "", false, false},
        {"#if 0x7fffffffffffffff * 2 < 0\n#endif", "", false, false},
        {"#if 'a' == 97\n#endif", "", false, false},
        {"", "o[0] = __SIZEOF_POINTER__;", false, false},
        {"", "o[0] = ({ 1; });", true, true},
        {"", "int2 v = 1; o[0] = v[1];", true, true},
        {"", "int2 v = 1; o[0] = v.r;", true, true},
        {"", "global uint *p = o;", true, true},
        {"uint rotate(uint a, uint n) { return a << n; }", "o[0] = rotate(1, 2);", true, true},
        {"int min(int a, int b);", "o[0] = min(1, 2);", true, true},
        {"inline int f(void) { return 1; }", "o[0] = f();", true, true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Case *c = with_body(rows[i].before, rows[i].body);
        assert_non_null(c->program);
        if (c->source_portable != rows[i].portable || c->source_extended != rows[i].extended) fail_msg("row %zu", i);
    }
}

static void contraction_is_off_only_where_that_is_certain(void **state) {
    (void)state;
    assert_true(with_body("#pragma OPENCL FP_CONTRACT OFF", "")->program->contraction_off);
    assert_false(with_body("#if 0\n#pragma OPENCL FP_CONTRACT OFF\n#endif", "")->program->contraction_off);
    assert_false(with_body("void f(void) {}\n#pragma OPENCL FP_CONTRACT OFF", "")->program->contraction_off);
    assert_false(
        with_body("#pragma OPENCL FP_CONTRACT OFF", "#pragma OPENCL FP_CONTRACT ON")->program->contraction_off);
}

static void sizes_of_addresses_are_noted(void **state) {
    (void)state;
    assert_false(with_body("", "o[0] = sizeof(long) * sizeof *o;")->program->assumes_64_bit);
    assert_true(with_body("", "o[0] = sizeof o;")->program->assumes_64_bit);
    assert_true(with_body("enum { N = sizeof(global int *) };", "o[0] = N;")->program->assumes_64_bit);
    assert_true(with_body("struct S { size_t n; };", "o[0] = sizeof(struct S);")->program->assumes_64_bit);
}

static void includes_and_defines_do_not_reach_the_printed_case(void **state) {
    (void)state;
    const char *header = test_file("my header.h", "\n\n\n\n\n\n\n\nint divide(int n) { return SCALE / n; }\n");
    const Case *c = test_parse(
        string_format(test_arena(),
                      "//@ options -D SCALE=84 -w -I \"%s\"\n//@ buffer o int[2] = 2 0\n//@ run k(o) global 2\n"
                      "#include <my header.h>\n"
                      "kernel void k(global int *o) { o[get_global_id(0)] = divide(o[get_global_id(0)]); }\n",
                      path_folder(test_arena(), header)));
    assert_string_equal(c->options, "-w");
    assert_false(c->source_portable);
    assert_contains(case_print(test_arena(), c), "return 84 / n;");
    assert_int_equal(test_check(c).problem.line, 4);
}

static void *parse_often(void *text) {
    bool all_parsed = true;
    for (int i = 0; i < 10; i++) {
        Arena arena = {0};
        Case *c = NULL;
        all_parsed &= case_parse(&arena, "a.cl", string_bytes(text), NULL, &c, NULL) == STATUS_OK && c->program;
        arena_free(&arena);
    }
    return all_parsed ? text : NULL;
}

/* Text with macros is rehearsed in a child, which must not inherit another thread's locks. */
static void threads_parse_at_once(void **state) {
    (void)state;
    const char *texts[] = {test_read("tests/lang/programs/macros.cl"), test_read("tests/lang/programs/builtins.cl")};
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, parse_often, (void *)texts[i % 2]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_give_their_expected_values),
        cmocka_unit_test(printing_then_parsing_is_a_fixed_point),
        cmocka_unit_test(unsupported_constructs_are_named_with_their_line),
        cmocka_unit_test(text_is_sent_only_if_every_device_reads_it_alike),
        cmocka_unit_test(contraction_is_off_only_where_that_is_certain),
        cmocka_unit_test(sizes_of_addresses_are_noted),
        cmocka_unit_test(includes_and_defines_do_not_reach_the_printed_case),
        cmocka_unit_test(threads_parse_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
