/* cldiverge check */
#include "tests/support/support.h"

#include <string.h>

#define CASES "tests/check/cases/"

static void a_race_shows_both_accesses_and_their_values(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", CASES "undefined/race-mixed-widths.cl");
    assert_status(ran, 3);
    assert_contains(ran.out, "race-mixed-widths.cl:8: undefined: work-item 1 writes 2 to out[3]");
    assert_contains(ran.out, "work-item 0 writes 0 to it");
    assert_contains(ran.out, "7 |     if (get_global_id(0) == 0)");
    assert_contains(ran.out, "8 |     else");
    assert_contains(ran.out, "The kernel is at fault");
}

static void json_gives_a_line_for_each_case_and_the_gravest_status(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", "--json", CASES "defined/union-pun.cl", CASES "undefined/div-zero.cl",
                  CASES "not-comparable/atomic-order.cl");
    assert_status(ran, 3);
    json_t *rows = test_json_lines(ran.out), *undefined = json_array_get(rows, 1);
    assert_int_equal(json_array_size(rows), 3);
    assert_string_equal(test_json_string(json_array_get(rows, 0), "verdict"), "defined");
    assert_string_equal(test_json_string(undefined, "case"), CASES "undefined/div-zero.cl");
    assert_string_equal(test_json_string(undefined, "kind"), "division-by-zero");
    assert_int_equal(test_json_integer(undefined, "line"), 8);
    assert_string_equal(test_json_string(json_array_get(rows, 2), "verdict"), "not-comparable");
}

static void only_an_undefined_case_is_blamed(void **state) {
    (void)state;
    const char *guessed =
        test_file("bare.cl", "kernel void k(global int *out) { int x; if (out[0] == 77) x = 1; out[0] = x; }\n");
    const char *unsupported =
        test_file("print.cl", "//@ run k() global 1\nkernel void k(void) {\n    __builtin_trap();\n}\n");
    const char *doubtful = CASES "not-comparable/atomic-order.cl";
    const char *const paths[] = {guessed, unsupported, doubtful};
    const char *const parts[] = {"the guess may be at fault", "print.cl:3: unsupported: ", "may be valid"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Ran ran = RUN("cldiverge", "check", paths[i]);
        assert_status(ran, 4);
        assert_contains(ran.out, parts[i]);
        assert_null(strstr(ran.out, "kernel is at fault"));
    }
}

static void an_unmet_expectation_is_a_finding(void **state) {
    (void)state;
    Ran ran =
        RUN("cldiverge", "check",
            test_file("wrong.cl", "//@ buffer out int[2]\n//@ run k(out) global 2\n//@ expect out = 0 5\n"
                                  "kernel void k(global int *out) { out[get_global_id(0)] = get_global_id(0); }\n"));
    assert_status(ran, 1);
    assert_contains(ran.out, "wrong.cl:3: expected out[1] = 5, but the kernel gives 1");
}

static Ran check_roots(const char *lines, const char *body, bool json) {
    const char *path = test_file(
        "roots.cl",
        string_format(test_arena(),
                      "//@ buffer x float[4] = 4\n//@ run k(x) global 1\n%skernel void k(global float *x) { %s }\n",
                      lines, body));
    return json ? RUN("cldiverge", "check", "--json", path) : RUN("cldiverge", "check", path);
}

static void an_unbounded_result_is_never_called_right(void **state) {
    (void)state;
    const char *native = "x[0] = native_sqrt(x[0]);";
    Ran ran = check_roots("//@ expect x = -7 4 4 4\n", native, false);
    assert_status(ran, 1);
    assert_contains(ran.out, "expected x[0] = -7, but the kernel gives 2 by IEEE 754");
    assert_status(
        check_roots("//@ options -cl-fast-relaxed-math\n//@ expect x = 12345 4 4 4\n", "x[0] /= 3.0f;", false), 1);
    ran = check_roots("//@ expect x = 2 4 4 4\n", native, false);
    assert_status(ran, 4);
    assert_contains(ran.out, "nothing is compared");
    assert_contains(ran.out, "no device can be held to 1 of the `expect` values");

    ran = check_roots("", "x[0] = native_sqrt(x[0]); x[1] = sqrt(x[1]); x[2] = 4;", true);
    assert_status(ran, 0);
    assert_int_equal(test_json_integer(json_array_get(test_json_lines(ran.out), 0), "compared"), 2);
    assert_int_equal(test_json_integer(json_array_get(test_json_lines(ran.out), 0), "elements"), 3);
}

static void racing_stores_of_one_constant_only_draw_a_warning(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "check", CASES "not-comparable/race-same-value.cl");
    assert_status(ran, 4);
    assert_contains(ran.out, "work-item 1 writes 3 to out[0]");
    static const struct {
        const char *body;
        int status;
    } rows[] = {{"*x = 1; barrier(CLK_LOCAL_MEM_FENCE); if (!get_local_id(0)) *x = 2;", 3},
                {"*x = exp(1.5f);", 4},
                {"*x = -1.5f;", 0},
                {"if (get_local_id(0)) *x = 1; else x[0] = 1;", 0},
                {"*x = 1; x[0] = 1;", 0},
                {"if (!get_local_id(0)) *x = 1; barrier(CLK_GLOBAL_MEM_FENCE); *x = 2;", 0},
                {"if (!get_local_id(0)) *x = 1; *x = 2;", 4},
                {"*x = get_local_id(0) / 2;", 4}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = string_format(
            test_arena(),
            "//@ buffer x float[1]\n//@ run k(x) global 2 local 2\nkernel void k(global float *x) { %s }\n",
            rows[i].body);
        ran = RUN("cldiverge", "check", test_file("race.cl", text));
        assert_status(ran, rows[i].status);
        assert_contains(ran.out, rows[i].status ? "[race-" : "warning: work-item 1 writes");
    }
}

static void it_says_what_a_driver_would_not_get_as_written(void **state) {
    (void)state;
    assert_contains(check_roots("#ifdef cl_khr_fp16\n#endif\n", "*x = 1;", false).out,
                    "since it tests or uses cl_khr_fp16");
    assert_contains(
        check_roots("__attribute__((const, noinline)) float f(global float *p) { return *p; }\n", "*x = f(x);", false)
            .out,
        "since it has the attribute const");
    assert_contains(check_roots("inline float f(void) { return 1; }\n", "*x = f();", false).out,
                    "write `static inline`");
}

static void text_that_a_device_may_read_otherwise_is_parsed(void **state) {
    (void)state;
    static const struct {
        const char *before, *body, *why;
    } rows[] = {
        {"enum E { A }; struct S { enum E e; char c; };\n", "*x = sizeof(struct S);", "size of an enum"},
        {"enum E { A };\n", "*x = *(global enum E *)(x + 1);", "size of an enum"},
        {"enum E { A };\n", "enum E a[2]; *x = sizeof a;", "size of an enum"},
        {"enum E { A }; int f(enum E e) { return e; }\n", "enum E e = A; *x = f(e);", NULL},
        {"", "*x = sizeof(bool);", "applies sizeof"},
        {"", "*x = sizeof(int *[2]);", "applies sizeof"},
        {"", "*x = __alignof__(local int *);", "applies __alignof__"},
        {"", "bool b[2]; *x = sizeof b;", "size of a type"},
        {"#define SIZE(t) sizeof(t)\n", "*x = SIZE(local int *);", "size of a type"},
        {"", "*x = sizeof(get_global_id(0));", "size of a type"},
        {"", "*x = sizeof(1.0);", "size of a type"},
        {"#define COUNT(a) sizeof(a) / sizeof(*a)\n", "long a[2]; *x = COUNT(a) + sizeof(long) + sizeof(*x * 2);",
         NULL},
        {"", "__typeof__(get_global_id(0)) i = 1; *x = i;", "hide a size_t"},
        {"", "enum { M = (int)16777217.0 }; *x = M;", "from a double"},
        {"", "*x = CLK_ADDRESS_CLAMP;", "CLK_ADDRESS_CLAMP"},
        {"", "sampler_t s = 18; *x = 1;", "the number 18"},
        {"", "sampler_t s = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST; *x = CLK_RGBA;", NULL},
        {"#define N 0x7fffffffffffffff\n#if N + 1\n#endif\n", "*x = 1;", "uses N"},
        {"#if -8 >> 70\n#endif\n", "*x = 1;", "may overflow"},
        {"#if 0\n#define N 1\n#endif\n#ifdef N\n#endif\n", "*x = 1;", "uses N"},
        {"#define N 7\n#define M (4 * N)\n#if N + 1 > 2\n#endif\n", "*x = M;", NULL},
        {"#define N 1\n#undef N\n#if N\n#endif\n", "*x = 1;", "uses N"},
        {"%:ifdef N\n%:endif\n", "*x = 1;", "digraph"},
        {"", "*x = \"?\?!\"[0];", "trigraph"},
        {"#define TEXT(a) #a\n", "*x = sizeof TEXT(1);", "spells out"},
        {"#define JOIN(a, b) a##b\n", "*x = JOIN(1, 2);", NULL},
        {"[[gnu::const]] int f(void) { return 1; }\n", "*x = f();", "attribute in [["},
        {"#define unused const\n__attribute__((unused)) int f(void) { return 1; }\n", "*x = f();", "attribute unused"},
        {"//@ options -cl-std=CL2.0\n", "int a = 1; private int *p = &a; *x = *p;", "private memory"},
        {"", "int a = 1; private int *p = &a; *x = *p;", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Case *c = test_parse(string_format(
            test_arena(),
            "//@ buffer x float[2]\n//@ run k(x) global 1 local 1\n%skernel void k(global float *x) { %s }\n",
            rows[i].before, rows[i].body));
        assert_non_null(c->program);
        if (!rows[i].why != !c->why_not_portable)
            fail_msg("%s%s: %s", rows[i].before, rows[i].body, rows[i].why ? "sent as written" : c->why_not_portable);
        if (rows[i].why) assert_contains(c->why_not_portable, rows[i].why);
    }
}

static void irreducible_control_flow_draws_a_warning(void **state) {
    (void)state;
    assert_contains(check_roots("", "goto in; while (*x < 5) { in: ++*x; }", false).out, "enters a loop in the middle");
    assert_null(strstr(check_roots("", "while (*x < 5) { goto in; in: ++*x; }", false).out, "warning"));
}

static void a_sim_file_keeps_wo_and_noinit(void **state) {
    (void)state;
    const char *program = test_file("copy.cl", "kernel void k(global int *a, global int *b) { b[0] = a[0]; }\n");
    static const char *const rows[][2] = {{"fill=1 wo", "read-of-write-only"}, {"noinit", "uninitialised-global"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *folder = test_folder(),
                   *text = string_format(test_arena(), "%s\nk\n1 1 1\n1 1 1\n<size=4 %s>\n<size=4 fill=0>\n", program,
                                         rows[i][0]);
        assert_status(RUN("cldiverge", "import", test_file("copy.sim", text), "-o", folder), 0);
        Ran ran = RUN("cldiverge", "check", folder);
        assert_status(ran, 3);
        assert_contains(ran.out, rows[i][1]);
    }
}

static void the_budget_has_a_flag(void **state) {
    (void)state;
    const char *path = CASES "defined/reduce-loop.cl";
    assert_status(RUN("cldiverge", "check", path), 0);
    Ran ran = RUN("cldiverge", "check", "--max-steps", "50", path);
    assert_status(ran, 4);
    assert_contains(ran.out, "--max-steps");
}

static void an_unreadable_file_does_not_stop_the_rest(void **state) {
    (void)state;
    const char *path = CASES "defined/union-pun.cl";
    Ran ran = RUN("cldiverge", "check", "missing.cl", path);
    assert_status(ran, 2);
    assert_contains(ran.err, "missing.cl");
    assert_contains(ran.out, "union-pun.cl: defined");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_race_shows_both_accesses_and_their_values),
                                       cmocka_unit_test(json_gives_a_line_for_each_case_and_the_gravest_status),
                                       cmocka_unit_test(only_an_undefined_case_is_blamed),
                                       cmocka_unit_test(an_unmet_expectation_is_a_finding),
                                       cmocka_unit_test(an_unbounded_result_is_never_called_right),
                                       cmocka_unit_test(racing_stores_of_one_constant_only_draw_a_warning),
                                       cmocka_unit_test(it_says_what_a_driver_would_not_get_as_written),
                                       cmocka_unit_test(text_that_a_device_may_read_otherwise_is_parsed),
                                       cmocka_unit_test(irreducible_control_flow_draws_a_warning),
                                       cmocka_unit_test(a_sim_file_keeps_wo_and_noinit),
                                       cmocka_unit_test(the_budget_has_a_flag),
                                       cmocka_unit_test(an_unreadable_file_does_not_stop_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
