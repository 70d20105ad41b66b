/* Shapes, titles, identity, doubts and recognition, with no driver. */
#include "fuzzer/triage/cause.h"
#include "fuzzer/triage/doubt.h"
#include "fuzzer/triage/global_id.h"
#include "fuzzer/triage/name.h"
#include "fuzzer/triage/recognise.h"
#include "fuzzer/triage/twin.h"
#include "tests/support/support.h"

#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE);"
#define GUARDED_RETURN "if (id > 2) { if (id > 20 * n) return; out[id] = 1; }" BARRIER
#define MAD_SAT "out[id] = mad_sat(out[id], 3L, 4L);"
#define NEGATED_SHORT "out[id] = (short)-s;"

static Trial trial_from(const Case *c) {
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return (Trial){c, arena_copy(test_arena(), &check, sizeof check)};
}

static Trial trial_of(const char *body) {
    return trial_from(test_parse(
        string_format(test_arena(),
                      "//@ buffer out long[8] = iota\n//@ run k(out, int(3), short(5), float(2)) global 8 local 4\n"
                      "kernel void k(global long *out, int n, short s, float x) { int id = get_global_id(0); %s }\n",
                      body)));
}

static TraitList shape(Trial trial) {
    return shape_of(test_arena(), trial.c, trial.check);
}

static Finding named(Trial trial, Outcome outcome) {
    Target target = {.name = "mine", .label = "mine 1", .device_name = "llvmpipe", .cpu = ""};
    target.driver = driver_of("rusticl", false);
    Finding finding = {.c = trial.c, .reduced = true};
    name_finding(test_arena(), &target, trial.check, &outcome, &finding);
    return finding;
}

static Finding wrong_by(Trial trial, uint64_t expected, uint64_t actual) {
    Outcome outcome = {.verdict = VERDICT_WRONG_RESULT, .signature = "", .detail = ""};
    list_push(test_arena(), &outcome.differences.first, (Difference){.expected = expected, .actual = actual});
    return named(trial, outcome);
}

static Finding wrong(const char *body) {
    return wrong_by(trial_of(body), 7, 1000000);
}

static Finding crash(const char *body, const char *signature) {
    return named(trial_of(body), (Outcome){.verdict = VERDICT_CRASH, .signature = signature, .detail = ""});
}

static bool same(Finding a, Finding b) {
    assert_int_equal(finding_same(&a, &b), finding_same(&b, &a));
    return finding_same(&a, &b);
}

static Finding cured(Finding finding, const char *by, const char *not_by) {
    if (by) list_push(test_arena(), &finding.evidence.cured_by, by);
    if (not_by) list_push(test_arena(), &finding.evidence.not_cured_by, not_by);
    name_refresh(test_arena(), &finding);
    return finding;
}

static void titles_are_for_people(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"if (n > 5) return;" BARRIER, "a return before a barrier"},
        {MAD_SAT, "mad_sat on 64-bit integers"},
        {"out[id] = get_local_size(n);", "a work-item function beyond the third dimension"},
        {"for (int i = 0; i < n; i++) { int a[2] = {i, 1}; out[id] += a[i & 1];" BARRIER "}",
         "a barrier in a loop, with a private array and an initialiser list"},
        {NEGATED_SHORT, "negation of 16-bit integers feeding narrowing"},
        {"out[id] = n;", "a kernel that only loads and stores"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(shape_words(test_arena(), shape(trial_of(rows[i][0]))), rows[i][1]);

    Outcome refusal = {.verdict = VERDICT_BUILD_ERROR,
                       .signature = "error: use of undeclared identifier 'NAME'",
                       .detail = "clBuildProgram gave -11: /tmp/a.cl:2:5: error: use of undeclared identifier 'foo'"};
    assert_string_equal(crash("", "SIGSEGV in _ZN4llvm3fooEv < bar").title,
                        "mine 1: crash: SIGSEGV in llvm::foo < bar");
    assert_string_equal(named(trial_of(""), refusal).title,
                        "mine 1: build refused: use of undeclared identifier 'foo'");
}

static void leftovers_make_no_new_bug_but_other_operations_do(void **state) {
    (void)state;
    assert_true(same(wrong(MAD_SAT), wrong("out[id] = (int)mad_sat(1L, -1L, 2L);")));
    assert_true(same(wrong(MAD_SAT), cured(wrong("out[id] = mad_sat(id ? 2L : 1L, 3L, 4L);"), "X=1", NULL)));
    assert_false(same(wrong(MAD_SAT), wrong(GUARDED_RETURN MAD_SAT)));
    assert_false(same(wrong(MAD_SAT), cured(wrong(GUARDED_RETURN MAD_SAT), "X=1", "Y=1")));
    assert_true(same(wrong(MAD_SAT), cured(wrong(GUARDED_RETURN MAD_SAT), NULL, "Y=1")));
    assert_false(same(wrong(MAD_SAT), wrong("out[id] = mad_sat(id, 3, 4);")));
    assert_true(same(wrong("out[id] = max(id, n);"), wrong("out[id] = clamp(out[id], 1L, 2L);")));
    assert_true(same(wrong(GUARDED_RETURN), wrong("if (id) { if (n & 4) return; out[id] += n; }" BARRIER)));
    assert_false(same(wrong(BARRIER), wrong(GUARDED_RETURN)));
    assert_true(same(wrong("out[id] = length(x) + 0.5f;"), wrong("out[id] = normalize(x) + 0.5f;")));
    assert_true(same(wrong("int t = 0, *p = &t; if (p) out[id] = 1;"),
                     crash("int t = 0, *p = &t; if (!p) return;", "SIGSEGV")));
    assert_true(same(wrong("for (int i = 0; i < 70000; i++) out[id] += n;"),
                     wrong("int i = 0; top: out[id] ^= n; if (++i < 70000) goto top;")));

    static const char *const plain[] = {
        NEGATED_SHORT,           "out[id] = min(s, (short)0) == 0;",
        "out[id] = (short)~s;",  "out[id] = (n << 3) >> id;",
        "out[id] = n * id / 7;", "for (int i = 0; i < n; i++) s = s * 3 ^ i; out[id] = s;",
        "out[id] = n;",          "for (int i = 0; i < n; i++) s = s - n >> i; out[id] = s;",
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        for (size_t j = 0; j < i; j++)
            if (same(wrong(plain[i]), wrong(plain[j]))) fail_msg("merged: %s and %s", plain[i], plain[j]);
    assert_true(same(wrong(NEGATED_SHORT), wrong("int a = -s; out[0 + id] = as_short((ushort)a);")));
    assert_true(same(wrong(NEGATED_SHORT), wrong("for (int i = 0; i < id; i++) out[id] = (short)-s >> 1;")));
}

static void experiments_split_and_only_a_pass_joins(void **state) {
    (void)state;
    Finding a = wrong("if (n > 5) return;" BARRIER), b = wrong("if (n > 6) return;" BARRIER);
    assert_true(same(cured(a, "X=1", NULL), cured(b, "X=1", NULL)));
    assert_false(same(cured(a, "X=1", NULL), cured(b, NULL, "X=1")));
    assert_string_not_equal(cured(a, "X=1", NULL).id, cured(b, NULL, "X=1").id);
    assert_false(same(cured(a, "-cl-opt-disable", NULL), cured(wrong(NEGATED_SHORT), "-cl-opt-disable", NULL)));

    Finding c = wrong(GUARDED_RETURN "for (int i = 0; i < n; i++) out[id] += i;");
    assert_false(same(a, c));
    a.evidence.first_pass = c.evidence.first_pass = "licm";
    b.evidence.first_pass = "gvn";
    assert_true(same(a, c));
    assert_false(same(a, b));
    b = wrong("if (n / 2 > 6) return;" BARRIER);
    b.evidence.first_pass = "sroa";
    assert_true(same(a, b));
}

static void a_signature_decides_only_if_it_says_something(void **state) {
    (void)state;
    const char *site = "SIGSEGV in a.so+0x10 < a.so+0x20 < f";
    assert_true(same(cured(crash(MAD_SAT, site), "X=1", NULL), cured(crash(BARRIER, site), NULL, "X=1")));
    assert_true(same(crash(MAD_SAT, site), crash("n++;" MAD_SAT, "SIGSEGV in a.so+0x18 < a.so+0x20 < f")));
    assert_false(same(crash(MAD_SAT, site), crash(BARRIER, "SIGSEGV in a.so+0x18 < a.so+0x20 < f")));
    static const char *const bare[] = {"SIGSEGV in kernel code", "SIGABRT", "SIGSEGV in clang", "Running pass 'DAG'",
                                       "the launch's event gave error -9999"};
    for (size_t i = 0; i < COUNT_OF(bare); i++) assert_false(same(crash(MAD_SAT, bare[i]), crash(BARRIER, bare[i])));
}

static void a_finding_covers_the_versions_that_fail(void **state) {
    (void)state;
    Finding known = wrong(MAD_SAT), older = known;
    older.target = "older";
    older.evidence.device++;
    assert_false(same(known, older));
    list_push(test_arena(), &known.evidence.versions, (VersionResult){"older", "0.9", true, false, ""});
    known.evidence = evidence_copy(test_arena(), &known.evidence);
    assert_true(finding_same(&known, &older));
    assert_false(finding_same(&older, &known));
}

static void variants_and_routes_are_one_compiler(void **state) {
    (void)state;
    Finding known = wrong(MAD_SAT), other = known;
    other.target = "mine+wide";
    assert_true(same(known, other));
    other.evidence.of_translator = true;
    assert_false(same(known, other));

    Outcome outcome = {.verdict = VERDICT_WRONG_RESULT, .signature = ""};
    assert_true(finding_covers(&known, &(Target){.name = "mine+wide", .base = "mine"}, &outcome));
    assert_false(finding_covers(&other, &(Target){.name = "mine"}, &outcome));
    list_push(test_arena(), &other.related, (RelatedCase){"mine", "", "", VERDICT_WRONG_RESULT, 0});
    assert_true(finding_covers(&other, &(Target){.name = "mine"}, &outcome));
}

static Finding by_global_id(Finding finding) {
    finding.evidence.on_global_id = DEPENDS_YES;
    return finding;
}

static void a_narrow_cure_joins_any_shapes_unless_something_says_more(void **state) {
    (void)state;
    const char *loops = "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) out[id]++;";
    Finding a = by_global_id(cured(wrong(GUARDED_RETURN), "X=1", NULL)), b = cured(wrong(loops), NULL, "X=1");
    assert_false(same(a, b));
    b = by_global_id(b);
    assert_true(same(a, b));
    assert_true(same(a, by_global_id(crash(loops, "SIGSEGV in kernel code"))));
    assert_false(same(a, by_global_id(crash(loops, "Assertion `region' failed"))));
    assert_false(same(a, by_global_id(wrong(MAD_SAT))));
    b.evidence.first_pass = "licm";
    assert_false(same(a, b));

    a = cured(wrong(GUARDED_RETURN), "X=1", NULL), b = cured(wrong(loops), NULL, "X=1");
    list_push(test_arena(), &a.evidence.optimisations, "unrolling");
    assert_false(same(a, b));
    list_push(test_arena(), &b.evidence.optimisations, "unrolling");
    assert_true(same(a, b));
    b = by_global_id(b);
    assert_false(finding_lies_in_global_id(&b));
    a = cured(a, "Y=1", NULL), b = cured(b, NULL, "Y=1");
    assert_false(same(a, b));
    a.evidence.settings = b.evidence.settings = "UNROLL=4";
    list_push(test_arena(), &a.evidence.versions, (VersionResult){.target = "plain"});
    b.evidence.versions = a.evidence.versions;
    assert_true(same(a, b));
}

static void a_global_id_is_written_out_with_its_offset(void **state) {
    (void)state;
    Trial before = trial_from(
              test_parse("//@ buffer out int[64]\n//@ run k(out) global 4x2 local 2x1 offset 3x1\n"
                         "kernel void k(global int *out) { out[get_global_id(1) * 8 + get_global_id(0)] = 1; }\n")),
          after = before;
    assert_true(global_id_write_out(test_arena(), DEFAULT_LIMITS, &after));
    assert_memory_equal(before.check->allowed[0].bytes, after.check->allowed[0].bytes, before.check->allowed[0].size);
    assert_false(global_id_write_out(test_arena(), DEFAULT_LIMITS, &after));
}

static Trial with_helper(const char *helper, const char *call) {
    return trial_from(
        test_parse(string_format(test_arena(),
                                 "//@ image in 1x1 rgba int\n//@ buffer out int[1]\n//@ run k(in, out) global 1\n%s\n"
                                 "kernel void k(read_only image2d_t in, global int *out) { *out = %s; }\n",
                                 helper, call)));
}

static void what_a_helper_is_passed_joins_all_but_the_drivers_own_words(void **state) {
    (void)state;
    Trial width = with_helper("int f(read_only image2d_t a) { return get_image_width(a); }", "f(in)");
    Finding read =
        wrong_by(with_helper("int f(read_only image2d_t a) { return read_imagei(a, (int2)0).x; }", "f(in)"), 0, 1);
    assert_int_equal(read.evidence.class, CLASS_MISCOMPILE);
    assert_true(
        same(read, named(width, (Outcome){.verdict = VERDICT_CRASH, .signature = "SIGSEGV in a < b", .detail = ""})));
    assert_false(same(
        read, named(width, (Outcome){.verdict = VERDICT_CRASH, .signature = "Assertion `a' failed", .detail = ""})));
    assert_false(same(read, wrong_by(with_helper("int f(int3 a) { return a.z; }", "f((int3)0)"), 0, 1)));
}

static Finding wrong_in_groups_of(int size, const char *body) {
    return cured(wrong_by(trial_from(test_parse(
                              string_format(test_arena(),
                                            "//@ buffer out int[2]\n//@ run k(out, int(0)) global 2 local %d\n"
                                            "kernel void k(global int *out, int n) { int id = get_global_id(0); %s }\n",
                                            size, body))),
                          1, 2),
                 "X=1", NULL);
}

static void barriers_in_groups_of_one_are_one_cause(void **state) {
    (void)state;
    const char *leaves = "out[id]++; if (n) return;" BARRIER,
               *loops = "for (int i = 0; i < n; i++)" BARRIER "out[id]++;";
    assert_true(same(wrong_in_groups_of(1, leaves), wrong_in_groups_of(1, loops)));
    assert_false(same(wrong_in_groups_of(2, leaves), wrong_in_groups_of(2, loops)));
    Finding hang = cured(wrong_in_groups_of(1, loops), OPTION_UNOPTIMISED, NULL);
    hang.verdict = VERDICT_HANG;
    assert_true(same(cured(wrong_in_groups_of(1, leaves), NULL, OPTION_UNOPTIMISED), hang));
    hang.evidence.cured_by.count = 0;
    assert_false(same(wrong_in_groups_of(1, leaves), hang));
}

static void divergence_is_known_by_its_control_flow_and_the_drivers_switches(void **state) {
    (void)state;
    const char *nest = "for (int i = 0; i < id; i++) for (int j = 0; j < n; j++)";
    Finding a = crash(string_format(test_arena(), "%s out[id] = s * s >> 2;", nest), "SIGSEGV in kernel code");
    Finding b = wrong(string_format(test_arena(), "%s out[id] ^= n / 3 - 1;", nest));
    assert_true(same(cured(a, OPTION_UNOPTIMISED, NULL), cured(b, NULL, OPTION_UNOPTIMISED)));
    assert_true(same(a, wrong("if (id) for (int i = 0; i < n; i++) out[id]++;")));
    assert_false(same(a, wrong("if (id) for (int i = 0; i < n; i++) out[id]++;" BARRIER)));
    a = cured(a, "X=1", NULL);
    assert_false(same(a, cured(b, NULL, "X=1")));
    b = cured(b, "X=1", NULL);
    assert_true(same(a, b));
    assert_false(same(a, cured(wrong(GUARDED_RETURN), "X=1", NULL)));
    b.evidence.on_group_size = DEPENDS_NO;
    assert_false(same(a, b));
}

static void a_divergent_return_is_one_cause_whatever_leads_to_it(void **state) {
    (void)state;
    Finding in_branch = cured(wrong(GUARDED_RETURN), "X=1", NULL);
    Finding in_loop = wrong("for (int i = 0; i < id; i++) { if (n > 5) return; out[id]++; }" BARRIER BARRIER);
    assert_false(same(in_branch, in_loop));
    assert_true(same(in_branch, cured(in_loop, "X=1", NULL)));
    assert_false(same(in_branch, cured(wrong(BARRIER "for (int i = 0; i < id; i++) if (n > 5) return;"), "X=1", NULL)));
}

static Finding with_sub_groups(const char *steering, const char *call) {
    return wrong_by(trial_from(test_parse(string_format(
                        test_arena(),
                        "//@ options -cl-std=CL3.0\n//@ buffer out int[8]\n//@ run k(out) global 8 local 8\n"
                        "kernel void k(global int *out) { %s %s; out[get_global_id(0)] = 1; }\n",
                        steering, call))),
                    1, 2);
}

static void sub_groups_that_take_different_ways_are_one_cause_whatever_cures_them(void **state) {
    (void)state;
    Finding in_loop = with_sub_groups("for (uint i = 0; i < get_sub_group_id(); i++)", "sub_group_reduce_min(1)");
    in_loop = cured(in_loop, NULL, "X=1");
    assert_true(same(in_loop, cured(with_sub_groups("if (get_sub_group_id())", "sub_group_any(0)"), "X=1", NULL)));
    assert_false(same(in_loop, cured(with_sub_groups("if (get_group_id(0))", "sub_group_any(0)"), "X=1", NULL)));
}

static Finding with_struct(const char *body) {
    return wrong_by(
        trial_from(test_parse(string_format(test_arena(),
                                            "//@ buffer out int[1]\n//@ run k(out, bytes(000000000000000000000000)) "
                                            "global 1\nstruct S { volatile int m; int row[2]; };\n"
                                            "kernel void k(global int *out, struct S a) { %s }\n",
                                            body))),
        1, 2);
}

static void what_a_case_cannot_do_without_outweighs_its_leftovers(void **state) {
    (void)state;
    assert_true(same(with_struct("*out = ++a.m;"), with_struct("a.row[*out] = 1; *out = a.row[0];")));
    assert_false(same(with_struct("*out = a.m;"), with_struct("a.row[*out] = 1; *out = a.row[0];")));
    assert_true(
        same(wrong("int a[1]; if (a) out[id] = 1;"), wrong("local int t[1]; local int *p = t; if (!p) return;")));
    assert_true(same(wrong("out[id] = printf(\"%c\", 65);"), wrong("out[id] = printf(\"%f\", x);")));
    assert_false(same(wrong("printf(\"%c\", 65);"), wrong("printf(\"%f\", x);")));
}

static void a_plainer_call_that_fails_on_another_device_is_another_bug(void **state) {
    (void)state;
    Finding known = wrong("printf(\"%v2hd\", (short2)(s));"), plainer = wrong("printf(\"%d\", n);");
    assert_true(same(known, plainer));
    plainer.evidence.device = known.evidence.device + 1;
    assert_false(finding_same(&known, &plainer));
    assert_true(finding_same(&plainer, &known));
}

static void on_the_spirv_route_a_title_names_both_compilers_at_first(void **state) {
    (void)state;
    Target translator = {.label = "clang 1"};
    Target target = {.name = "mine", .label = "mine 1", .device_name = "", .cpu = "", .translator = &translator};
    target.driver = driver_of("rusticl", false);
    Trial trial = trial_of(MAD_SAT);
    Finding finding = {.c = trial.c};
    Outcome outcome = {.verdict = VERDICT_CRASH, .signature = "SIGSEGV", .detail = ""};
    name_finding(test_arena(), &target, trial.check, &outcome, &finding);
    assert_true(string_starts_with(finding.title, "clang 1 or mine 1: crash: "));
    outcome.in_translator = true;
    name_finding(test_arena(), &target, trial.check, &outcome, &finding);
    assert_true(string_starts_with(finding.title, "clang 1: crash: "));
}

static Finding refused(const char *body, const char *signature) {
    return named(trial_of(body), (Outcome){.verdict = VERDICT_BUILD_ERROR, .signature = signature, .detail = ""});
}

static void only_a_conversion_may_be_refused_in_other_words(void **state) {
    (void)state;
    Finding known = refused("out[id] = convert_uint(n);", "error: bad int");
    assert_true(same(known, refused("out[id] = convert_float_rtz(x);", "error: bad float")));
    assert_false(same(known, refused("out[id] = convert_uint_sat(n);", "error: bad clamp")));
    assert_false(same(refused(MAD_SAT, "error: bad int"), refused(MAD_SAT, "error: bad clamp")));
}

static Finding transfer(const char *commands, Verdict verdict, const char *signature) {
    const Case *c =
        test_parse(string_format(test_arena(), "//@ buffer in uchar[512]\n//@ buffer out uchar[512]\n%s", commands));
    return named(trial_from(c), (Outcome){.verdict = verdict, .signature = signature, .detail = ""});
}

static void a_transfer_that_needs_an_operand_may_crash_or_be_wrong(void **state) {
    (void)state;
    const char *plain = "//@ copy in to out size 4\n",
               *of_part = "//@ subbuffer part of in at 256 size 16\n//@ copy part to out size 4\n";
    Finding known = transfer(of_part, VERDICT_WRONG_RESULT, "");
    Finding crashing = transfer(of_part, VERDICT_CRASH, "SIGSEGV in a < b");
    assert_true(same(known, crashing));
    assert_true(same(known, transfer(of_part, VERDICT_HANG, "")));
    assert_true(same(known, transfer(of_part, VERDICT_API_ERROR, "clEnqueueReadBuffer gave CL_INVALID_MEM_OBJECT")));
    assert_false(same(known, transfer(of_part, VERDICT_API_ERROR, "clEnqueueCopyBuffer gave CL_INVALID_VALUE")));
    assert_false(same(transfer(plain, VERDICT_WRONG_RESULT, ""), crashing));
}

static void an_old_finding_gets_its_identity_from_its_case(void **state) {
    (void)state;
    Finding old = {.target = "mine", .verdict = VERDICT_WRONG_RESULT, .signature = "", .reduced = true};
    old.c = trial_of("out[id] = mad_sat(1L, 2L, 3L);").c;
    finding_rebuild_evidence(test_arena(), DEFAULT_LIMITS, &old);
    assert_int_equal(old.evidence.class, CLASS_LIBRARY);
    assert_true(same(old, wrong(MAD_SAT)));
}

static const char *waiver_of(const char *type, const char *value, uint64_t expected, uint64_t actual) {
    Trial trial = trial_from(test_parse(string_format(test_arena(),
                                                      "//@ buffer out %s[1]\n//@ run k(out, float(-2)) global 1\n"
                                                      "kernel void k(global %s *out, float x) { out[0] = %s; }\n",
                                                      type, type, value)));
    Finding finding = wrong_by(trial, expected, actual);
    assert_int_equal(!finding.evidence.waiver, !finding.evidence.doubt);
    return finding.evidence.waiver ? finding.evidence.waiver : "none";
}

static void a_waiver_covers_only_what_the_suite_lets_pass(void **state) {
    (void)state;
    assert_string_equal(waiver_of("int", "convert_int_sat(NAN)", 0, 5), "nan-to-integer");
    assert_string_equal(waiver_of("uint", "convert_uint_sat(x)", 0, 5), "none");
    assert_string_equal(waiver_of("float", "x * 0.0f", 0x80000000, 0), "sign-of-zero");
    assert_string_equal(waiver_of("float", "x * 0.0f", 0x80000000, 0x3f800000), "none");
    assert_string_equal(waiver_of("float", "pown(x, 0)", 0x3f800000, 0x3f7fffff), "exact-special-value");
    assert_string_equal(waiver_of("float", "pown(x, 0)", 0x3f800000, 0x3f000000), "none");
    assert_string_equal(waiver_of("float", "sinpi(x)", 0x80000000, 0x343bbd2e), "none");

    Finding behind_barrier = wrong_by(trial_of(BARRIER "out[id] = convert_int_sat(NAN);"), 0, 5);
    assert_string_equal(behind_barrier.evidence.waiver, "nan-to-integer");
    assert_int_equal(behind_barrier.evidence.class, CLASS_LIBRARY);

    Trial side_entry = trial_of("if (n) goto in; while (s < 9) { s++; in: s++; }");
    Outcome refusal = {.verdict = VERDICT_BUILD_ERROR, .signature = "", .detail = ""};
    assert_contains(named(side_entry, refusal).evidence.doubt, "irreducible");
    assert_null(wrong_by(side_entry, 1, 2).evidence.doubt);

    Finding limit = wrong("for (int i = 0; i < 70000; i++) out[id] += n;"), library = wrong(MAD_SAT);
    assert_contains(limit.evidence.doubt, "65535");
    Finding miscompile = wrong(GUARDED_RETURN);
    assert_true(finding_compare(&miscompile, &library) < 0 && finding_compare(&library, &limit) < 0);
}

static bool cut(Finding known, Trial *trial) {
    TraitList shown = shape(*trial);
    return recognise_cut(test_arena(), &known.evidence, DEFAULT_LIMITS, trial, &shown);
}

static void a_cut_takes_out_the_known_shape_and_leaves_the_rest(void **state) {
    (void)state;
    Trial trial = trial_of(GUARDED_RETURN MAD_SAT);
    assert_true(cut(wrong(GUARDED_RETURN), &trial));
    assert_non_null(shape_find(shape(trial), "builtin: mad_sat on 64-bit integers"));
    assert_null(shape_find(shape(trial), "order: a return before a barrier"));
    assert_false(cut(wrong(GUARDED_RETURN), &trial));

    trial = trial_of("local int t[4]; for (int i = 0; i < n; i++) { t[id % 4] = i;" BARRIER
                     "out[id] += t[3 - id % 4];" BARRIER "}");
    assert_true(cut(wrong("for (int i = 0; i < n; i++)" BARRIER), &trial));
    assert_int_equal(test_check(trial.c).verdict, CHECK_DEFINED);
}

static Trial with_required_group(const char *body) {
    return trial_from(
        test_parse(string_format(test_arena(),
                                 "//@ buffer out int[4]\n//@ run k(out, local(16)) global 4 local 4\nkernel "
                                 "__attribute__((reqd_work_group_size(4, 1, 1)))\n"
                                 "void k(global int *out, local int *tile) { int id = get_global_id(0); %s }\n",
                                 body)));
}

static void an_attribute_that_both_need_joins_them_and_is_what_is_cut(void **state) {
    (void)state;
    Finding known = wrong_by(with_required_group("tile[id] = 1;" BARRIER "out[id] = tile[1];"), 1, 0);
    Trial looped = with_required_group("for (int i = 0; i < 2; i++) { tile[id] = i;" BARRIER
                                       "if (tile[1]) out[id] = 1;" BARRIER "}");
    assert_true(same(known, wrong_by(looped, 1, 0)));
    assert_false(same(known, wrong_by(with_required_group("out[id] = mad_sat(id, 2, 3) >> 1;"), 1, 0)));
    assert_true(cut(known, &looped));
    assert_null(shape_find(shape(looped), TRAIT_REQUIRED_GROUP));
    assert_non_null(shape_find(shape(looped), "nesting: a barrier in a loop"));
}

static void a_known_fold_is_cut_without_changing_a_value(void **state) {
    (void)state;
    Finding known = cured(wrong(NEGATED_SHORT), "-cl-opt-disable", NULL);
    Trial apart = trial_of("out[id] = -s * (short)(n + id);");
    assert_false(cut(known, &apart));

    Trial before = trial_of("int a = -s; a = (short)a * id; out[id] = a ^ n;"), after = before;
    assert_true(cut(known, &after));
    assert_memory_equal(before.check->allowed[0].bytes, after.check->allowed[0].bytes, before.check->allowed[0].size);

    before = after = trial_of("n *= id; out[id] = n >> 1;");
    assert_true(cut(cured(wrong("out[id] = (n * id) >> 2;"), "-cl-opt-disable", NULL), &after));
    assert_memory_equal(before.check->allowed[0].bytes, after.check->allowed[0].bytes, before.check->allowed[0].size);
}

static void a_twin_still_does_what_fails(void **state) {
    (void)state;
    Trial original = trial_of("out[id] = cos(x + 1) > 2;");
    assert_true(twin_is_faithful(test_arena(), original, trial_of("out[id] = cos(x) > 2;")));
    assert_false(twin_is_faithful(test_arena(), original, trial_of("out[id] = x + 1 > 2;")));
    assert_false(twin_is_faithful(test_arena(), original, trial_of("out[id] = cos(1.0f) > 2;")));
    assert_false(twin_is_faithful(test_arena(), original, trial_of("float a = cos(x); out[id] = 0;")));
}

static void only_the_newest_version_says_whether_a_bug_is_fixed(void **state) {
    (void)state;
    for (int newest_fails = 0; newest_fails < 2; newest_fails++) {
        Evidence evidence = {0};
        list_push(test_arena(), &evidence.versions,
                  (VersionResult){.target = "pocl10", .version = "10.0", .fails = newest_fails, .newer = true});
        list_push(test_arena(), &evidence.versions,
                  (VersionResult){.target = "pocl9", .version = "9.1", .fails = !newest_fails, .newer = true});
        doubt_if_fixed(test_arena(), &evidence);
        assert_int_equal(evidence.doubt == NULL, newest_fails);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(titles_are_for_people),
        cmocka_unit_test(leftovers_make_no_new_bug_but_other_operations_do),
        cmocka_unit_test(experiments_split_and_only_a_pass_joins),
        cmocka_unit_test(a_signature_decides_only_if_it_says_something),
        cmocka_unit_test(a_finding_covers_the_versions_that_fail),
        cmocka_unit_test(only_the_newest_version_says_whether_a_bug_is_fixed),
        cmocka_unit_test(variants_and_routes_are_one_compiler),
        cmocka_unit_test(a_narrow_cure_joins_any_shapes_unless_something_says_more),
        cmocka_unit_test(a_global_id_is_written_out_with_its_offset),
        cmocka_unit_test(what_a_helper_is_passed_joins_all_but_the_drivers_own_words),
        cmocka_unit_test(barriers_in_groups_of_one_are_one_cause),
        cmocka_unit_test(divergence_is_known_by_its_control_flow_and_the_drivers_switches),
        cmocka_unit_test(a_plainer_call_that_fails_on_another_device_is_another_bug),
        cmocka_unit_test(on_the_spirv_route_a_title_names_both_compilers_at_first),
        cmocka_unit_test(a_divergent_return_is_one_cause_whatever_leads_to_it),
        cmocka_unit_test(sub_groups_that_take_different_ways_are_one_cause_whatever_cures_them),
        cmocka_unit_test(what_a_case_cannot_do_without_outweighs_its_leftovers),
        cmocka_unit_test(only_a_conversion_may_be_refused_in_other_words),
        cmocka_unit_test(a_transfer_that_needs_an_operand_may_crash_or_be_wrong),
        cmocka_unit_test(an_old_finding_gets_its_identity_from_its_case),
        cmocka_unit_test(a_waiver_covers_only_what_the_suite_lets_pass),
        cmocka_unit_test(a_cut_takes_out_the_known_shape_and_leaves_the_rest),
        cmocka_unit_test(an_attribute_that_both_need_joins_them_and_is_what_is_cut),
        cmocka_unit_test(a_known_fold_is_cut_without_changing_a_value),
        cmocka_unit_test(a_twin_still_does_what_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
