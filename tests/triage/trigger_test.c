/* Naming and curing, with no driver. */
#include "fuzzer/triage/cure.h"
#include "fuzzer/triage/name.h"
#include "tests/support/support.h"

static Trial trial_of(const char *body) {
    Case *c = test_parse(string_format(test_arena(),
                                       "//@ buffer out long[8] = iota\n//@ run k(out, int(3)) global 8 local 4\n"
                                       "kernel void k(global long *out, int n) { int id = get_global_id(0); %s }\n",
                                       body));
    Check check = test_check(c);
    assert_int_equal(check.verdict, CHECK_DEFINED);
    return (Trial){c, arena_copy(test_arena(), &check, sizeof check)};
}

static Trigger trigger(const char *body) {
    Trial trial = trial_of(body);
    return trigger_of(test_arena(), trial.c, trial.check);
}

#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE);"
#define GUARDED_RETURN "if (id > 2) { if (id > 20 * n) return; out[id] = 1; }" BARRIER
#define MAD_SAT "out[id] = mad_sat(out[id], 3L, 4L);"

static void triggers_read_like_a_persons_title(void **state) {
    (void)state;
    static const struct {
        const char *body, *words;
    } rows[] = {
        {GUARDED_RETURN, "return under an id guard before a barrier"},
        {"if (n > 5) return;" BARRIER, "an early return before a barrier"},
        {BARRIER "if (id > 5) return;", "a barrier"},
        {MAD_SAT, "mad_sat on 64-bit integers"},
        {"out[id] = get_local_size(n);", "a work-item function beyond the third dimension"},
        {"out[id] = get_num_groups(n - 1);", "a work-item function of a dimension that is no constant"},
        {"out[id] = get_num_groups(1 + 1);", "a work-item function of an unused dimension"},
        {"for (int i = 0; i < n; i++) { int a[2] = {i, 1}; out[id] += a[i & 1];" BARRIER "}",
         "a barrier in a loop, with a private array and an initialiser list"},
        {"char a[1] = {1};", "a private array, with an initialiser list"},
        {"int *p = &id; out[id] = p[0];", "plain integer code"},
        {"out[id] = id + n;", "plain integer code"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(trigger_words(test_arena(), trigger(rows[i].body)), rows[i].words);
}

static void a_stored_trigger_reads_back(void **state) {
    (void)state;
    const char *stored = trigger_store(test_arena(), trigger(GUARDED_RETURN MAD_SAT));
    assert_string_equal(stored, "guarded_return,early_return,builtin=mad_sat on 64-bit integers,barrier");
    assert_string_equal(trigger_store(test_arena(), trigger_restore(test_arena(), stored)), stored);
}

static void leftovers_do_not_make_a_new_bug_but_another_construct_does(void **state) {
    (void)state;
    assert_true(triggers_match(trigger(MAD_SAT), trigger("for (int i = 0; i < n; i++)" MAD_SAT)));
    assert_true(triggers_match(trigger("for (int i = 0; i < n; i++)" MAD_SAT), trigger(MAD_SAT)));
    assert_false(triggers_match(trigger(MAD_SAT), trigger("out[id] = mad_sat(id, 3, 4);")));
    assert_true(
        triggers_match(trigger("out[id] = get_group_id(0);"),
                       trigger("for (int i = 0; i < n; i++) while (out[id] < 3) out[id] += 1 + get_group_id(0);")));
    assert_false(triggers_match(trigger(MAD_SAT), trigger(GUARDED_RETURN)));
    assert_false(triggers_match(trigger("out[id] = 1;"), trigger(MAD_SAT)));
    assert_false(triggers_match(trigger(BARRIER), trigger(GUARDED_RETURN)));
}

static void a_jump_back_is_a_loop(void **state) {
    (void)state;
    Trigger loop = trigger("for (int i = 0; i < 70000; i++) out[id] += n;");
    assert_true(triggers_match(loop, trigger("int i = 0; top: out[id] += n; if (++i < 70000) goto top;")));
    assert_string_equal(trigger_store(test_arena(), trigger("if (n) goto end; out[id] = 1; end:;")), "jump");
}

static void a_bare_status_does_not_name_a_bug(void **state) {
    (void)state;
    static const struct {
        const char *signature;
        bool names;
    } rows[] = {{"clEnqueueNDRangeKernel gave CL_INVALID_OPERATION", false},
                {"the launch's event gave error -9999", false},
                {"LLVM ERROR: out of registers", true}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(name_is_by_signature(&(Outcome){.verdict = VERDICT_API_ERROR, .signature = rows[i].signature}),
                         rows[i].names);
}

static void one_family_of_built_ins_is_one_trigger(void **state) {
    (void)state;
    Trigger stored = trigger_restore(test_arena(), "builtin=max on 32-bit integers");
    assert_true(triggers_match(stored, trigger("out[id] = clamp(out[id], 1L, 2L);")));
    assert_false(triggers_match(stored, trigger("out[id] = maxmag(1.0f, 2.0f) > 0;")));
    Trial trial = trial_of("out[id] = min(id, n) + max(out[id], 2L) + abs(id);");
    assert_true(cure_trigger(test_arena(), stored, DEFAULT_LIMITS, &trial));
    assert_string_equal(trigger_words(test_arena(), trigger_of(test_arena(), trial.c, trial.check)),
                        "abs on 32-bit integers");
}

static void a_cure_takes_out_the_trigger_and_leaves_the_rest(void **state) {
    (void)state;
    Trial trial = trial_of(GUARDED_RETURN MAD_SAT);
    assert_true(cure_trigger(test_arena(), trigger(GUARDED_RETURN), DEFAULT_LIMITS, &trial));
    assert_string_equal(trigger_store(test_arena(), trigger_of(test_arena(), trial.c, trial.check)),
                        "builtin=mad_sat on 64-bit integers,barrier");
    assert_false(cure_trigger(test_arena(), trigger(GUARDED_RETURN), DEFAULT_LIMITS, &trial));
}

static void a_cure_never_leaves_a_race(void **state) {
    (void)state;
    Trial trial = trial_of("local int t[4]; for (int i = 0; i < n; i++) { t[id % 4] = i;" BARRIER
                           "out[id] += t[3 - id % 4];" BARRIER "}");
    assert_true(cure_trigger(test_arena(), trigger("for (int i = 0; i < n; i++)" BARRIER), DEFAULT_LIMITS, &trial));
    assert_int_equal(test_check(trial.c).verdict, CHECK_DEFINED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_read_like_a_persons_title),
        cmocka_unit_test(a_stored_trigger_reads_back),
        cmocka_unit_test(leftovers_do_not_make_a_new_bug_but_another_construct_does),
        cmocka_unit_test(a_jump_back_is_a_loop),
        cmocka_unit_test(a_bare_status_does_not_name_a_bug),
        cmocka_unit_test(one_family_of_built_ins_is_one_trigger),
        cmocka_unit_test(a_cure_takes_out_the_trigger_and_leaves_the_rest),
        cmocka_unit_test(a_cure_never_leaves_a_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
