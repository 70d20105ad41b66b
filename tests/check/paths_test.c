/* Following every outcome of an open comparison or conversion. */
#include "core/base/random.h"
#include "tests/support/support.h"

#include <string.h>

static Check check_paths(Arena *arena, const Case *c) {
    Check check;
    check_case(arena, c, &(CheckOptions){.limits = own_case_limits()}, &check);
    return check;
}

/* `third * 3` is within a few ulps of 1, on either side. */
static const Case *with_body(const char *body) {
    return test_parse(string_format(test_arena(),
                                    "//@ buffer out int[4]\n//@ run k(out, float(1)) global 2 local 2\n"
                                    "kernel void k(global int *out, float one) {\n"
                                    "    float near = one / 3 * 3; int i = get_global_id(0);\n%s\n}\n",
                                    body));
}

static bool allows(const Case *c, const Check *check, const int32_t values[4]) {
    return !check_compare(test_arena(), c, check, &(Bytes){(const uint8_t *)values, 4 * sizeof *values}).total;
}

static void an_open_integer_has_a_range_and_the_rest_is_exact(void **state) {
    (void)state;
    const Case *c = with_body("out[i] = i ? 7 : (int)(near * 5) - 9; out[2 + i] = near < 1 ? 3 : 3;");
    Check check = check_paths(test_arena(), c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_int_equal(check.compared, 4);
    assert_true(allows(c, &check, (int32_t[]){-4, 7, 3, 3}));
    assert_true(allows(c, &check, (int32_t[]){-5, 7, 3, 3}));
    assert_false(allows(c, &check, (int32_t[]){-6, 7, 3, 3}));
    assert_false(allows(c, &check, (int32_t[]){-3, 7, 3, 3}));
    assert_false(allows(c, &check, (int32_t[]){-4, 7, 3, 4}));
    assert_int_equal(test_check(c).verdict, CHECK_NOT_COMPARABLE); /* a campaign follows one path */
}

static void what_no_range_can_say_is_not_counted_as_compared(void **state) {
    (void)state;
    Check check = check_paths(test_arena(), with_body("out[i] = i || near < 1 ? INT_MIN : INT_MAX;"));
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_int_equal(check.elements, 2);
    assert_int_equal(check.compared, 1);
}

static void a_converted_vector_forks_only_where_it_is_used(void **state) {
    (void)state;
    const char *any = "uchar4 v = convert_uchar4_sat((float4)(native_sin((float3)(one)) * 255, 9));";
    const Case *c = with_body(string_format(test_arena(), "%s vstore4(v, i, (global uchar *)out);", any));
    Check check = check_paths(test_arena(), c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_true(allows(c, &check, (int32_t[]){0x09ff0012, 0x09000000, 0, 0}));
    assert_false(allows(c, &check, (int32_t[]){0x08ff0012, 0x09000000, 0, 0}));
    check = check_paths(test_arena(), with_body(string_format(test_arena(), "%s out[i] = 1 / v.x;", any)));
    assert_int_equal(check.verdict, CHECK_NOT_COMPARABLE);
}

static void only_a_fault_on_the_usual_path_is_the_kernels(void **state) {
    (void)state;
    static const struct {
        const char *body, *answer;
    } rows[] = {
        {"out[i] = 1; if (near >= 1) out[i + 4] = 1;", "undefined out-of-bounds-global"},
        {"out[i] = 1; if (near < 1) out[i + 4] = 1;", "not-comparable float-comparison"},
        {"out[i] = 1 / (int)near;", "not-comparable float-conversion"},
        {"out[i] = near < 1; out[3] = i;", "undefined race-write-write"},
        {"out[near < 1 ? 3 : i] = i;", "not-comparable float-comparison"},
        {"if (near < 1) barrier(CLK_LOCAL_MEM_FENCE);", "not-comparable float-comparison"},
        {"if (near >= 1) barrier(CLK_LOCAL_MEM_FENCE);", "not-comparable float-comparison"},
        {"printf(\"%d\", near < 1);", "not-comparable float-comparison"},
        {"int a[1]; if (near >= 1) a[0] = 1; barrier(0); out[i] = a[0];", "not-comparable open-value"},
        {"for (int t = 0; t < 20; t++) out[i] += near < 1;", "not-comparable float-comparison"},
        {"for (int t = 0; t < 20; t++) out[i] += near < 1; out[9] = 0;", "undefined out-of-bounds-global"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Check check = check_paths(test_arena(), with_body(rows[i].body));
        const char *answer =
            string_format(test_arena(), "%s %s", check_verdict_name(check.verdict), check.problem.kind);
        if (!string_equal(answer, rows[i].answer)) fail_msg("%s: %s", rows[i].body, answer);
    }
}

/* A random kernel, in which OPEN stands for a comparison. The same text is checked with comparisons that are open, and
 * run with ones that a hash decides. */
static const char *const operands[] = {"a",        "b",       "l",       "OPEN",     "(a + OPEN)",
                                       "p[a & 1]", "s.m",     "out[i]",  "bytes[i]", "v.y",
                                       "2",        "(b - a)", "tile[l]", "OPEN2.x",  "twice(a, dice, near)"};
static const char *const places[] = {"a", "b", "p[b & 1]", "p[0]", "s.m", "out[i]", "bytes[i]", "v.y", "tile[l]"};
static const char *const statements[] = {
    "@ = #;",
    "@ += #;",
    "@ = # ? # : #;",
    "if (OPEN) { $ }",
    "if (#) { $ } else { $ }",
    "for (int t = 0, n = # & 3; t < n; t++) { $ }",
    "barrier(CLK_LOCAL_MEM_FENCE); a = tile[l ^ 1]; barrier(CLK_LOCAL_MEM_FENCE);",
    "barrier(CLK_LOCAL_MEM_FENCE);",
    "v += OPEN2;",
    "v = CONVERTED;",
    "v.yx = CONVERTED; b = as_short4(v).z;",
    "vstore2(CONVERTED, i, wide); a = wide[2 * i];",
    "real[i] = # * 0.1f + real[i];",
    "if (OPEN) real[i] = 0.25f;",
    "atomic_add(out + 2, # & 1);",
    "pairs[i] = s;",
    "s = pairs[i];",
    "pairs[i].n = (char)#;",
    "{ int q[2]; q[0] = 1; if (OPEN) q[1] = 2; b = q[OPEN && OPEN]; }",
    "b = 6 / (# + 1);",
    "out[i + OPEN * (l == 1)] = #;",
    "if (OPEN && a > 1) return;",
    "tile[(l + OPEN) & 1] = 1;",
    "out[i] = ((global short *)bytes)[i + 1] + ((global uchar *)(out + i))[0];",
};

static void add_statement(Text *out, Rng *rng, unsigned depth) {
    size_t count = depth ? COUNT_OF(statements) : 3;
    size_t pick = rng_below(rng, rng_one_in(rng, 2) || !depth ? count : 18);
    for (const char *at = statements[pick]; *at; at++) {
        if (*at == '$')
            add_statement(out, rng, depth - 1);
        else if (*at == '@')
            text_add(out, places[rng_below(rng, COUNT_OF(places))]);
        else if (*at == '#')
            text_add(out, operands[rng_below(rng, COUNT_OF(operands))]);
        else
            text_format(out, "%c", *at);
    }
}

static const char kernel_frame[] =
    "//@ buffer out int[3] = 1\n//@ buffer bytes uchar[8] = 1\n//@ buffer real float[2] = 1\n"
    "//@ buffer pairs int[4] = 1\n//@ buffer wide int[4]\n"
    "//@ run k(out, bytes, real, pairs, wide, float(1), uint(0)) global 2 local 2\n"
    "//@ run again(out, bytes) global 1\n"
    "#define DRAW (dice ? (int)((dice * (2 * __COUNTER__ + 2654435761u) + (l + a * 2) * 0x9e3779b9u) * dice >> 31)"
    " : near < 1)\n"
    "#define OPEN DRAW\n"
    "#define OPEN2 (dice ? -(int2)(DRAW, DRAW) : isless((float2)(near), 1.0f))\n"
    "#define CONVERTED (dice ? (int2)(2 + DRAW, 4 + DRAW) : convert_int2(near * (float2)(3, 5)))\n"
    "typedef struct { int m; char n; } Pair;\n"
    "int twice(int a, uint dice, float near) { int l = 0; return OPEN ? a & 3 : 1; }\n"
    "kernel void again(global int *out, global uchar *bytes) { bytes[7] = bytes[0] > 1; }\n"
    "kernel void k(global int *out, global uchar *bytes, global float *real, global Pair *pairs, global int *wide, "
    "float one,"
    " uint dice) {\n"
    "    local int tile[2];\n"
    "    int i = get_global_id(0), l = i, a = 0, b = 1, p[2] = {0, 1};\n"
    "    float near = one / 3 * 3; int2 v = 0; Pair s = {1, 2};\n"
    "    tile[l] = l;\n%s"
    "    out[i] += (a + b + p[0] + v.y + s.m) & 3;\n}\n";

static void hold_to_concrete_runs(Case *c, const Check *open, Rng *rng) {
    enum { RUNS = 24, DICE = 6 };
    for (unsigned run = 0; run < RUNS; run++) {
        Arena arena = {0};
        Check concrete;
        uint32_t dice = (uint32_t)rng_next(rng) | 1;
        memcpy(c->launches.at[0].arguments.at[DICE].bytes, &dice, sizeof dice);
        check_case(&arena, c, &(CheckOptions){.limits = DEFAULT_LIMITS}, &concrete);
        if (concrete.verdict != CHECK_DEFINED)
            fail_msg("with dice %u: %s\n%s", dice, concrete.problem.message, c->source);
        Bytes results[5];
        for (size_t b = 0; b < COUNT_OF(results); b++)
            results[b] = (Bytes){concrete.allowed[b].bytes, concrete.allowed[b].size};
        Differences wrong = check_compare(&arena, c, open, results);
        if (wrong.total)
            fail_msg("with dice %u, %s[%zu] is not allowed\n%s", dice, c->buffers.at[wrong.first.at[0].buffer].name,
                     wrong.first.at[0].index, c->source);
        arena_free(&arena);
    }
}

static void every_concrete_run_of_a_defined_case_is_defined_and_allowed(void **state) {
    (void)state;
    const char *wanted = getenv("TEST_KERNELS");
    unsigned kernels = wanted ? (unsigned)strtoul(wanted, NULL, 10) : 60, with_ranges = 0, refused = 0;
    Rng rng = {21};
    for (unsigned n = 0; n < kernels; n++) {
        Text body = {.arena = test_arena()};
        for (uint64_t left = 2 + rng_below(&rng, 5); left--; text_add(&body, "\n")) add_statement(&body, &rng, 2);
        Case *c = test_parse(string_format(test_arena(), kernel_frame, text_string(&body)));
        Arena arena = {0};
        Check open = check_paths(&arena, c);
        if (open.verdict == CHECK_DEFINED) hold_to_concrete_runs(c, &open, &rng);
        with_ranges += open.verdict == CHECK_DEFINED && open.allowed[0].open.count;
        refused += open.verdict != CHECK_DEFINED;
        arena_free(&arena);
    }
    assert_true(with_ranges > kernels / 5);
    assert_true(refused > kernels / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_open_integer_has_a_range_and_the_rest_is_exact),
                                       cmocka_unit_test(what_no_range_can_say_is_not_counted_as_compared),
                                       cmocka_unit_test(a_converted_vector_forks_only_where_it_is_used),
                                       cmocka_unit_test(only_a_fault_on_the_usual_path_is_the_kernels),
                                       cmocka_unit_test(every_concrete_run_of_a_defined_case_is_defined_and_allowed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
