/* Each rule on host commands, from the side that is refused and from the nearest that is admitted. */
#include "core/case/command.h"
#include "tests/support/support.h"

#include <string.h>

static const char memory[] = "//@ buffer a int[64] = iota\n//@ buffer b int[64]\n//@ host h int[64] = 7\n"
                             "//@ image flat 4x4 rgba uchar\n//@ image rows 4x4 array rgba uchar\n"
                             "//@ svm s int[8]\n//@ buffer sealed int[4] host_noaccess\n";
static const char kernels[] =
    "__kernel void put(__global int *v) { v[0] = 1; }\n"
    "__kernel void move(__global int *to, __global const int *from) { to[0] = from[0]; }\n"
    "__kernel void look(__global int *to, __read_only image2d_t from) { to[0] = read_imageui(from, (int2)0).x; }\n";

/* The commands are separated by semicolons. */
static const char *case_text(const char *commands) {
    StringList lines = string_split(test_arena(), commands, ";");
    return string_format(test_arena(), "%s//@ %s\n%s", memory, strings_join(test_arena(), lines, "\n//@ "),
                         strstr(commands, "run ") ? kernels : "");
}

static void invalid_calls_are_refused_with_line_and_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"wirte h to a", "8: unknown directive 'wirte'; did you mean 'write'?"},
        {"write h", "8: 'to' is missing; the line is 'write HOST-ARRAY to BUFFER'"},
        {"write a to h", "a is no host array"},
        {"write h to a nonblockng", "did you mean 'nonblocking'?"},
        {"write h to a at 1 size 256", "reaches past the 256 bytes of a"},
        {"write h to a at 0xffffffffffffffff size 2", "reaches past the 256 bytes of a"},
        {"write h to a size 0", "a size cannot be 0"},
        {"write h to a at 1x2 size 4x1", "in parentheses"},
        {"read sealed to h", "the host may not read sealed, which is host_noaccess"},
        {"read a pitch 3 to h size 4x2", "the row pitch of a is less than a row's 4 bytes"},
        {"read a pitch (4, 10) to h size 4x2", "no multiple of its row pitch"},
        {"read a pitch (4, 4) to h size 4x2", "less than 2 rows"},
        {"copy a to a at 3 size 4", "overlap in a"},
        {"copy a pitch 8 to a at (3, 1) pitch 8 size 4x2", "overlap in a"},
        {"copy a pitch 8 to a at 128 pitch 16 size 4x2", "the same pitches"},
        {"subbuffer p of a size 16; copy p to a at 128", "9: p and a share bytes"},
        {"subbuffer p of a; subbuffer r of p", "only a buffer has sub-buffers"},
        {"copy s to a", "no call copies between shared virtual memory"},
        {"copy flat at (1, 0) to a size 4x1", "past the 4x4x1 pixels of flat"},
        {"copy flat to rows", "the layers of a 1D array"},
        {"read flat to h at 2", "multiples of a pixel's 4 bytes"},
        {"read flat to h pitch (16, 64)", "takes no slice pitch"},
        {"read rows to h pitch (16, 32)", "must be its row pitch"},
        {"fill a at 2 size 4 with int(1)", "multiples of the pattern's 4 bytes"},
        {"fill a with bytes(010203)", "not 3"},
        {"fill flat with float4(1)", "is written uint4(R, G, B, A)"},
        {"map a as m", "8: m needs a later line 'unmap m'"},
        {"map a as m read invalidate; unmap m", "or else invalidate"},
        {"map a size 8 as m; map a at 7 size 8 as n read", "9: m must be unmapped first"},
        {"map a as m read; memcpy h to m; unmap m", "mapped only for reading"},
        {"buffer w int[4] host_writeonly; map w as m write; memcpy m to h; unmap m", "the host may not read m"},
        {"map a as m; unmap m; memcpy m to h", "10: m is already unmapped"},
        {"map a as m; release a", "m must be unmapped first"},
        {"memcpy s to h", "the host cannot reach s"},
        {"release a; fill a with int(1)", "9: a is already released"},
        {"marker after e", "unknown event 'e'"},
        {"marker event a", "the name 'a' is already taken"},
        {"queue q; marker after q", "q is not an event"},
        {"userevent u", "needs a later line 'signal u'"},
        {"userevent u; signal u; signal u", "yet to be signalled"},
        {"run put(h) global 1", "must be a buffer"},
        {"link put; run put(a) global 1", "put is a kernel"},
        {"finish\n// @copy a to b", "9: this looks like a directive"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Case *c = NULL;
        Error error = {""};
        if (case_parse(test_arena(), "t.cl", string_bytes(case_text(rows[i][0])), NULL, &c, &error) != STATUS_INVALID)
            fail_msg("'%s' is not refused", rows[i][0]);
        assert_contains(error.text, rows[i][1]);
    }
}

static void a_list_is_admitted_only_with_one_result(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"queue q; fill a with int(1) on q; copy a to b", "race-commands"},
        {"queue q; fill a with int(1) on q event e; copy a to b after e", NULL},
        {"queue q; fill a with int(1) on q; flush q; copy a to b", "race-commands"},
        {"queue q; fill a with int(1) on q; finish q; copy a to b", NULL},
        {"queue q; read a to h nonblocking on q; copy a to b", NULL},
        {"queue q; fill a size 4 with int(1) on q; fill a at 128 with int(2)", "shared-object"},
        {"queue q; subbuffer p of a size 4; sub-buffer r of a at 128; fill p with int(1) on q; fill r with int(2)",
         NULL},
        {"queue q out_of_order; fill a with int(1) on q; marker on q; copy a to b on q", "race-commands"},
        {"queue q out_of_order; fill a with int(1) on q; barrier on q; copy a to b on q", NULL},
        {"queue q out_of_order; marker event e; fill a with int(1) on q; barrier on q after e; copy a to b on q",
         "race-commands"},
        {"queue q out_of_order; fill a with int(1) on q; read b to h on q; copy a to b", "race-commands"},
        {"queue q; run put(a) global 1 on q; read a to h", "race-commands"},
        {"queue q; write h to a on q; copy a to b", "race-commands"},
        {"write h to a; read b to h", NULL},
        {"read a to h nonblocking; write h to b", "host-array-in-use"},
        {"read a to h nonblocking event e; wait e; write b from h", NULL},
        {"map a size 4 as m; fill a at 128 with int(1); unmap m", "use-while-mapped"},
        {"map a as m read; copy a to b; unmap m", NULL},
        {"buffer w int[4] host_writeonly; map w as m write; memcpy h to m; unmap m", NULL},
        {"map a as m nonblocking; memcpy m to h; unmap m", "mapping-not-ready"},
        {"queue q; map a as m read nonblocking; unmap m on q", "race-commands"},
        {"map a as m invalidate; unmap m; run move(b, a) global 1", "uninitialised-global"},
        {"migrate flat discard; run look(b, flat) global 1", "open-pixel"},
        {"userevent u; marker after u; finish; signal u", "deadlock"},
        {"queue q out_of_order; user_event u; marker on q after u; read a to h on q; signal u", "queue-progress"},
        {"userevent u; marker after u; release b; signal u", "release-before-signal"},
        {"fill s with int(1); release s", "race-commands"},
        {"fill a with int(1); release a", NULL},
        {"subbuffer p of a at 128; run move(p, a) global 1", "overlapping-sub-buffers"},
        {"subbuffer p of a at 128 readonly; run put(p) global 1", "write-to-read-only"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Check check = test_check(test_parse(case_text(rows[i][0])));
        const char *kind = check.verdict == CHECK_DEFINED ? "admitted" : check.problem.kind;
        if (!string_equal(kind, rows[i][1] ? rows[i][1] : "admitted")) fail_msg("'%s' is %s", rows[i][0], kind);
    }
}

static void a_user_event_lets_a_later_line_run_first(void **state) {
    (void)state;
    const Case *c = test_parse(
        case_text("queue q; userevent u; copy a to b on q after u; write h to a; finish; signal u; expect b = 7"));
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_int_equal(check_expectations(test_arena(), c, &check).total, 0);
}

static void a_float_keeps_its_range_only_while_it_is_whole(void **state) {
    (void)state;
    const Case *c = test_parse("//@ buffer f float[1] = 1\n//@ host h uchar[8]\n//@ run k(f) global 1\n"
                               "//@ read f to h\n//@ read f at 1 to h at 4 size 2\n//@ fill f size 1 with uchar(9)\n"
                               "__kernel void k(__global float *f) { f[0] = sin(f[0]); }\n");
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_int_equal(check.allowed[1].open.count, 1);
    assert_memory_equal(check.allowed[1].ignored, ((bool[]){0, 0, 0, 0, 1, 1, 0, 0}), 8);
    assert_int_equal(check.allowed[0].open.count, 0);
    assert_memory_equal(check.allowed[0].ignored, ((bool[]){0, 1, 1, 1}), 4);
}

static void only_a_pattern_beyond_an_int16_needs_longs(void **state) {
    (void)state;
    assert_true(test_check(test_parse(case_text("fill a with long16(1)"))).needs.longs);
    assert_false(test_check(test_parse(case_text("fill a with long8(1)"))).needs.longs);
}

static void an_image_may_change_its_first_contents(void **state) {
    (void)state;
    Check check = test_check(test_parse("//@ image i 3x1 r snorm_int8 host_noaccess = -128 -127 0\n//@ migrate i\n"));
    assert_int_equal(check.verdict, CHECK_DEFINED);
    assert_memory_equal(check.allowed[0].ignored, ((bool[]){1, 0, 0}), 3);
}

static void documentation_comments_are_no_commands(void **state) {
    (void)state;
    const Case *c = test_parse("//@ buffer a int[1]\n//@ run k(a) global 1\n/** @copy the input\n * @release 2 */\n"
                               "__kernel void k(__global int *a) { a[0] = 1; }\n");
    assert_int_equal(c->commands.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_calls_are_refused_with_line_and_cause),
        cmocka_unit_test(a_list_is_admitted_only_with_one_result),
        cmocka_unit_test(a_user_event_lets_a_later_line_run_first),
        cmocka_unit_test(a_float_keeps_its_range_only_while_it_is_whole),
        cmocka_unit_test(only_a_pattern_beyond_an_int16_needs_longs),
        cmocka_unit_test(an_image_may_change_its_first_contents),
        cmocka_unit_test(documentation_comments_are_no_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
