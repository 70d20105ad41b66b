/* The //@ lines: what they mean, how they are written, and what is said about wrong ones. */
#include "core/base/random.h"
#include "tests/support/support.h"

#include <string.h>

#define KERNEL "kernel void k(global int *out) {}\n"
#define OUT "//@ buffer out int[4]\n"
#define LAUNCH "//@ run k(out) global 4\n"

static const char *directives_of(const char *text) {
    return case_print_directives(test_arena(), test_parse(text)) + strlen("//@ case 1\n");
}

static void every_form_is_written_as_it_was_read(void **state) {
    (void)state;
    const char *lines =
        "//@ origin 0.1.0 seed.cl loop-peel\n"
        "//@ options -cl-opt-disable -w\n"
        "//@ buffer a char[300] readonly = iota\n"
        "//@ buffer b float[9] = 1.5 -0.0 nan -nan(0x1) inf 1.4013e-45 0.1\n"
        "//@ buffer c ulong[9] = random(7)\n"
        "//@ buffer d half[9] = random(7, 0.5, 8)\n"
        "//@ image e 3x2 rgba ushort = 1 65535\n"
        "//@ run k(a, null, local(12), e, sampler(normalized, repeat, linear), long3(1, -2, 3), bytes(0a0b)) "
        "global 4x2 local 2x1 offset 0x7\n"
        "//@ expect b within 2 ulp = 1 _\n"
        "//@ expect c within 0.25 = 0\n";
    const char *kernel = "struct S { char a, b; };\n"
                         "kernel void k(constant char *a, global int *b, local int *c, image2d_t e, sampler_t s,\n"
                         "              long3 v, struct S t) {}\n";
    assert_string_equal(directives_of(string_format(test_arena(), "%s%s", lines, kernel)), lines);
}

static void data_has_the_stated_values(void **state) {
    (void)state;
    const Case *c =
        test_parse("//@ buffer out int[5] = -1 0x10\n//@ buffer wraps uchar[258] = iota\n"
                   "//@ buffer halves half[2] = 1 -2\n//@ buffer dice short[99] = random(1, -2, 2)\n" LAUNCH KERNEL);
    assert_memory_equal(c->buffers.at[0].data, ((int32_t[]){-1, 16, -1, 16, -1}), 20);
    assert_int_equal(c->buffers.at[1].data[257], 1);
    assert_memory_equal(c->buffers.at[2].data, ((uint16_t[]){0x3c00, 0xc000}), 4);
    unsigned seen = 0;
    for (size_t i = 0; i < 99; i++) seen |= 1U << (scalar_load(SCALAR_SHORT, c->buffers.at[3].data + 2 * i) + 2);
    assert_int_equal(seen, 0x1f);
    assert_true(c->launches.at[0].driver_picks_local);
}

static void any_bits_read_back(void **state) {
    (void)state;
    Rng rng = {1};
    Case *c = test_parse(OUT LAUNCH KERNEL);
    for (Scalar scalar = SCALAR_CHAR; scalar < SCALAR_COUNT; scalar++) {
        size_t index = case_add_buffer(test_arena(), c, "data", scalar, 3000);
        Buffer *buffer = &c->buffers.at[index];
        for (size_t i = 0; i < buffer_size(buffer); i++)
            buffer->data[i] = (uint8_t)(rng_one_in(&rng, 2) ? 0xff : rng_next(&rng));
    }
    const Case *again = test_parse(case_print(test_arena(), c));
    for (size_t i = 0; i < c->buffers.count; i++)
        assert_memory_equal(c->buffers.at[i].data, again->buffers.at[i].data, buffer_size(&c->buffers.at[i]));
}

static void spacing_case_and_commas_do_not_matter(void **state) {
    (void)state;
    const char *clean = "//@ buffer out int[4] readonly = 1 2\n//@ run k(out) global 4x2 local 2x1\n";
    const char *typed = "\t//@RUN k ( out , ) Global 4 X 2, LOCAL=2x1;  \n\n"
                        "  //@  Buffer\tout  INT [ 4 ] ReadOnly={1,2,} // two values\n";
    assert_string_equal(directives_of(string_format(test_arena(), "%s" KERNEL, typed)), clean);
}

static void documentation_and_prose_are_left_alone(void **state) {
    (void)state;
    const char *comments = "//@{\n//@param out the result\n// @brief Copies.\n/** @note x\n * @image html a.png\n */\n"
                           "// run this first\n// //@ buffer old int[4]\n//@}\n";
    assert_string_equal(directives_of(string_format(test_arena(), "%s" OUT LAUNCH KERNEL, comments)), OUT LAUNCH);
}

static void a_comment_stays_a_comment(void **state) {
    (void)state;
    Case *c = test_parse(OUT LAUNCH KERNEL);
    c->comment = "plain\n//@ buffer added int[1]\n// @run k() global 1\n// spliced \\";
    c->origin = "two\nlines";
    const Case *again = test_parse(case_print(test_arena(), c));
    assert_int_equal(again->buffers.count, 1);
    assert_int_equal(again->launches.count, 1);
    assert_string_equal(again->origin, "two lines");
}

static const struct {
    const char *lines, *message;
} mistakes[] = {
    {"//@ case 2\n//@ novelty\n", "a.cl:1: the case has format version 2"},
    {"//@ bufer out int[4]\n" LAUNCH, "a.cl:1: unknown directive 'bufer'; did you mean 'buffer'?"},
    {"// @buffer out int[4]\n", "a.cl:1: this looks like a directive but would be ignored; write '//@ buffer'"},
    {OUT LAUNCH "// @ expct out = 1\n", "a.cl:3: this looks like a directive"},
    {OUT "///@ run k(out) global 4\n", "a.cl:2: this looks like a directive"},
    {OUT "/*@ run k(out) global 4 */\n", "a.cl:2: this looks like a directive"},
    {OUT "/*\n" LAUNCH "*/\n", "a.cl:3: this looks like a directive"},
    {OUT "typedef int T; " LAUNCH, "a.cl:2: this looks like a directive"},
    {OUT, "a.cl:1: there are buffers, but no '//@ run"},
    {OUT OUT, "a.cl:2: there is already a buffer or image named 'out'"},
    {"//@ buffer out flaot[4]\n", "did you mean 'float'?"},
    {"//@ buffer out float3[4]\n", "write float, and count 4 for each float3"},
    {"//@ buffer int out[4]\n", "the name comes before the type"},
    {"//@ buffer out int[0]\n", "at least one element"},
    {"//@ buffer out int[4] readonyl\n", "did you mean 'readonly'?"},
    {"//@ buffer out int[4] = itoa\n", "did you mean 'iota'?"},
    {"//@ buffer out int[2] = 1 2 3\n", "more values than the 2 elements of out"},
    {"//@ buffer out int[4] = 1.5\n", "'1.5' is not an integer"},
    {"//@ buffer out int[4] = 010\n", "could be octal or decimal"},
    {"//@ buffer out char[4] = 256\n", "256 does not fit in char"},
    {"//@ buffer out float[4] = 1e39\n", "1e39 does not fit in float"},
    {"//@ buffer out int[4] = _\n", "'_' is not a number"},
    {"//@ image out 4x4 rgbaa float\n", "did you mean 'rgba'?"},
    {OUT "//@ run k(Out) global 4\n", "a.cl:2: unknown buffer 'Out'; did you mean 'out'?"},
    {OUT "//@ run kk(out) global 4\n", "a.cl:2: there is no kernel 'kk'"},
    {OUT "//@ run k(out, 5) global 4\n", "a value needs its type, as in int(5)"},
    {OUT "//@ run k(out, int(5)) global 4\n", "k takes 1 argument, but the launch gives 2"},
    {OUT "//@ run k(local(4)) global 4\n", "argument 1 of k, 'out', must be a buffer"},
    {OUT "//@ run k(out)\n", "expected 'global'"},
    {OUT "//@ run k(out) global 4 loacl 2\n", "did you mean 'local'?"},
    {OUT "//@ run k(out) global 4, 4\n", "with x between dimensions"},
    {OUT "//@ run k(out) global 1,024\n", "without a comma between thousands"},
    {OUT "//@ run k(out) global 4 local 3\n", "global size 4 is not a multiple of local size 3"},
    {OUT "//@ run k(out) global 4x4 local 2\n", "as many dimensions as the global size"},
    {OUT LAUNCH "//@ expect out = 1\n//@ expect out = 2\n", "a.cl:4: out already has an expect line, on line 3"},
    {"//@ run f(int(1)) global 1\nkernel void f(float x) {}\n", "must be a value written float(...)"},
    {"//@ run f() global 8\nkernel __attribute__((reqd_work_group_size(4, 1, 1))) void f() {}\n",
     "reqd_work_group_size(4, 1, 1)"},
    {"//@ options -cl-opt-disabel\n", "did you mean '-cl-opt-disable'?"},
    {"//@ options -cl-std=CLC++\n", "write -cl-std=CL1.2, CL2.0 or CL3.0"},
    {"//@ options -cl-std=CL2.0 -cl-std=CL3.0\n", "name both"},
    {"//@ buffer f float[4] = 0,5 1,5\n", "'0,5' may be one number or several"},
    {"//@ buffer f float[4] = 0,5; 1,5\n", "'0,5' may be one number or several"},
    {"//@ buffer f float[4] = 0,5\n", "'0,5' may be one number or several"},
    {"//@ buffer f float[4] = 1.000,5\n", "'1.000,5' may be one number or several"},
    {"//@ buffer i int[4] = 1,500 2,500\n", "'1,500' may be one number or several"},
    {"//@ buffer i int[4] = {1,500, 2,500}\n", "'1,500' may be one number or several"},
    {OUT LAUNCH "//@ expect out = 1,000,000\n", "'1,000,000' may be one number or several"},
    {"//@ run k(float4(0,5 1,5)) global 1\n", "'0,5' may be one number or several"},
    {"//@ buffer i int[4] noinit = 1\n", "expected the end of the line"},
    {"//@ buffer i int[4] = 1\xa0\n", "save the file as UTF-8"},
    {"constant char s[] = \"\xe9\";\n", "save the file as UTF-8"},
    {"//@ options -Xclang -load\n", "option '-Xclang' is refused"},
    {"//@ options -fplugin=a.so\n", "option '-fplugin=a.so' is refused"},
    {"//@ options @more\n", "option '@more' is refused"},
    {"//@ options -D -fplugin=a.so\n", "is not NAME or NAME=VALUE"},
    {"int broken = ;\n", "a.cl:1:14: error: expected expression"},
};

static void mistakes_are_named(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Case *c = NULL;
        Error error = {""};
        Bytes text = string_bytes(string_format(test_arena(), "%s" KERNEL, mistakes[i].lines));
        Status status = case_parse(test_arena(), "a.cl", text, NULL, &c, &error);
        assert_contains(error.text, mistakes[i].message);
        assert_int_equal(status, STATUS_INVALID);
    }
}

static void a_concatenation_keeps_each_launch_on_its_own_data(void **state) {
    (void)state;
    const Case *one = test_parse(
        OUT LAUNCH "int f(void) { return 1; }\nkernel void k(global int *o) { o[get_global_id(0)] = f(); }\n");
    const Case *two = test_parse(
        OUT LAUNCH "int f(void) { return 2; }\nkernel void k(global int *o) { o[get_global_id(0)] = f(); }\n");
    Case *both = case_concatenate(test_arena(), (const Case *[]){one, two, one}, 3);
    Check check = test_check(test_parse(case_print(test_arena(), both)));
    assert_int_equal(check.verdict, CHECK_DEFINED);
    for (size_t i = 0; i < 3; i++) assert_int_equal(check.allowed[i].bytes[0], i == 1 ? 2 : 1);
}

static void a_clone_outlives_its_original(void **state) {
    (void)state;
    const char *text =
        "// why\n" OUT
        "//@ run k(out, int2(1, 2)) global 4\n//@ expect out = 1 _\nkernel void k(global int *o, int2 v) {}\n";
    Arena arena = {0};
    Case *original = NULL;
    assert_int_equal(case_parse(&arena, "a.cl", string_bytes(text), NULL, &original, NULL), STATUS_OK);
    const char *printed = case_print(test_arena(), original);
    const Case *clone = case_clone(test_arena(), original), *derived = case_derive(test_arena(), original);
    arena_free(&arena);
    assert_string_equal(case_print(test_arena(), clone), printed);
    assert_null(derived->buffers.at[0].expect.data);
    assert_null(derived->source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_is_written_as_it_was_read),
        cmocka_unit_test(data_has_the_stated_values),
        cmocka_unit_test(any_bits_read_back),
        cmocka_unit_test(spacing_case_and_commas_do_not_matter),
        cmocka_unit_test(documentation_and_prose_are_left_alone),
        cmocka_unit_test(a_comment_stays_a_comment),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_concatenation_keeps_each_launch_on_its_own_data),
        cmocka_unit_test(a_clone_outlives_its_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
