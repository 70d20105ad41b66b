/* Settings, variants, routes and compilers, on the drivers that every test machine has. */
#include "core/base/file.h"
#include "tests/target/rig.h"

#define FORMAT(...) string_format(test_arena(), __VA_ARGS__)

static void settings_belong_to_the_device_before_them(void **state) {
    (void)state;
    Ran ran = RUN("cldiverge", "run", rig_file(KERNEL_PLAIN), "--json", "-d", FORMAT("bad=%s", rig_faulty()), "--env",
                  "FAULTY=group-id-index@any", "-d", FORMAT("good=%s", rig_faulty()), "--build-options", "-w");
    assert_status(ran, 1);
    assert_field(rig_result(ran, "bad"), "verdict", "wrong-result");
    assert_field(rig_result(ran, "bad"), "options", "");
    assert_field(rig_result(ran, "good"), "verdict", "ok");
    assert_field(rig_result(ran, "good"), "options", "-w");
}

static void the_loader_sees_a_setting_before_the_driver_is_loaded(void **state) {
    (void)state;
    const char *icd = test_file("bare.icd", "libfaulty.so\n");
    Ran ran =
        RUN("cldiverge", "devices", "--json", "-d", icd, "--env", FORMAT("LD_LIBRARY_PATH=%s", test_built("tests")));
    assert_true(rig_is_set(rig_row(test_json_lines(ran.out), "name", "faulty"), "usable"));
}

static void a_mistake_gets_one_error_before_any_case(void **state) {
    (void)state;
    static const char *const mistakes[][5] = {
        {"applies to the -d before it", "--env", "A=1"},
        {"needs VAR=VALUE", "-d", "oclgrind", "--env", "A B=1"},
        {"cannot set POCL_KERNEL_CACHE", "-d", "oclgrind", "--env", "POCL_KERNEL_CACHE=1"},
        {"no route is called 'spv'", "-d", "oclgrind", "--route", "spv"},
        {"oclgrind takes no SPIR-V", "-d", "oclgrind", "--route", "spirv"},
        {"cannot hold -DN=2", "-d", "oclgrind", "--build-options", "-DN=2"},
        {"cannot build even", "-d", "oclgrind", "--build-options", "-no-such-option"},
        {"rusticl has no device", "-d", "rusticl", "--env", "RUSTICL_ENABLE=none"},
        {"no variant is called 'rusticl+cbs'", "-d", "rusticl+cbs"},
        {"two targets are called a", "-d", "a=oclgrind", "-d", "a=rusticl"},
        {"no program called no-such-cc", "--compiler", "cc=true && no-such-cc {in}"},
        {"needs NAME=CMD", "--compiler", "cc {in}"},
        {"needs {in}", "--compiler", "cc=true"},
        {"no shell runs the command", "--compiler", "cc=true {in} > {out}"},
        {"cannot build even", "--compiler", "cc=false {in}"},
        {"is for --route spirv", "-d", "oclgrind", "--spirv-compiler", "true {in} {out}"},
    };
    const char *path = rig_file(KERNEL_PLAIN);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *const *words = mistakes[i];
        Ran ran = RUN("cldiverge", "run", path, path, words[1], words[2], words[3], words[4]);
        assert_status(ran, 2);
        assert_contains(ran.err, words[0]);
        assert_int_equal(string_split(test_arena(), ran.err, "\n").count, 1);
        assert_string_equal(ran.out, "");
    }
}

static void options_that_allow_more_blame_no_driver_for_it(void **state) {
    (void)state;
    const char *path = test_file("k.cl", "//@ buffer f float[2] = 0 inf\n//@ run k(f) global 1\n"
                                         "__kernel void k(__global float *f) { f[0] = f[1] + 1; }\n");
    Ran ran =
        RUN("FAULTY=group-id-index@any", "cldiverge", "run", path, "--json", "-d", FORMAT("strict=%s", rig_faulty()),
            "-d", FORMAT("finite=%s", rig_faulty()), "--build-options", "-cl-finite-math-only");
    assert_field(rig_result(ran, "strict"), "verdict", "wrong-result");
    assert_field(rig_result(ran, "finite"), "verdict", "skipped");
}

static Target *oracle(void) {
    TargetList targets;
    Target *first;
    assert_int_equal(targets_choose_subject(test_arena(), &(TargetChoice){0}, false, &targets, &first, NULL),
                     STATUS_OK);
    return first;
}

static void a_target_opens_again_from_its_flags(void **state) {
    (void)state;
    Arena *arena = test_arena();
    const char *pocl = oracle()->name;
    TargetChoice choice = {.variants = true};
    target_choice_add(arena, &choice, "device", FORMAT("mine=%s", pocl));
    target_choice_add(arena, &choice, "env", "ODD=a 'b' $(c)");
    target_choice_add(arena, &choice, "build-options", "-w -cl-opt-disable");
    target_choice_add(arena, &choice, "device", FORMAT("%s+loops", pocl));
    target_choice_add(arena, &choice, "compiler", "cc=true {in}");
    setenv("POCL_INHERITED", "1", 1);
    TargetList targets;
    Error error;
    if (targets_choose(arena, &choice, &targets, &error) != STATUS_OK) fail_msg("%s", error.text);
    unsetenv("POCL_INHERITED");

    StringList names = {0};
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.at[i];
        Target *again = NULL;
        if (target_reopen(arena, target->name, target_spell(arena, target), &again, &error) != STATUS_OK)
            fail_msg("%s", error.text);
        list_push(arena, &names, again->name);
        assert_true(target_same_device(target, again));
        assert_int_equal(strings_contain(again->environment, "POCL_INHERITED=1"), !target->command);
        assert_int_equal(again->environment.count, target->environment.count);
        for (size_t e = 0; e < again->environment.count; e++)
            assert_true(strings_contain(target->environment, again->environment.at[e]));
        assert_string_equal(options_join(arena, NULL, again->settings.options),
                            options_join(arena, NULL, target->settings.options));
    }
    assert_true(strings_contain(names, "mine+loops") && strings_contain(names, FORMAT("%s+loops", pocl)));
    assert_false(strings_contain(names, FORMAT("%s+unroll", pocl)));
}

static void a_derived_target_brings_back_the_drivers_ir(void **state) {
    (void)state;
    const Target *plain = oracle(), *dumping = target_with(test_arena(), plain, plain->driver->dump.switches[0]);
    Runner *runner = NULL;
    assert_int_equal(runner_open(dumping, NULL, &runner, NULL), STATUS_OK);
    Outcome *outcome = rig_run(runner, rig_trials(1, 0, KERNEL_PLAIN), (RunOptions){.fresh = true, .dumps = true});
    runner_close(runner);
    assert_true(outcome->dumps.count);
    assert_memory_equal(outcome->dumps.at[0].contents.at, "BC", 2);
    assert_false(target_has_settings(plain));
}

static void each_route_takes_its_own_calls(void **state) {
    (void)state;
    const char *path = rig_file(KERNEL_DO), *pocl = oracle()->name;
    Ran ran = RUN("cldiverge", "run", path, "--json", "-d", FORMAT("linked=%s", pocl), "--route", "link", "-d",
                  FORMAT("reloaded=%s", pocl), "--route", "binary", "-d", FORMAT("once=%s", rig_faulty()), "--env",
                  "FAULTY=reload", "-d", FORMAT("twice=%s", rig_faulty()), "--env", "FAULTY=reload", "--route",
                  "binary", "-d", FORMAT("unbuilt=%s", rig_faulty()), "--env", "FAULTY=refuse", "--route", "link");
    static const char *const passing[] = {"linked", "reloaded", "once", "unbuilt"};
    for (size_t i = 0; i < COUNT_OF(passing); i++) assert_field(rig_result(ran, passing[i]), "verdict", "ok");
    assert_field(rig_result(ran, "twice"), "signature", "clCreateProgramWithBinary gave CL_INVALID_BINARY");
    assert_field(rig_result(ran, "twice"), "route", "binary");
}

/* A compiler that does this for a program with a `do` loop, and takes any other. */
static Runner *compiler_that(const char *deed) {
    const char *script = rig_script(FORMAT("grep -qw do \"$1\" || exit 0\n%s", deed));
    TargetChoice choice = {0};
    target_choice_add(test_arena(), &choice, "compiler", FORMAT("cc=%s {in} {out}", script));
    TargetList targets;
    Error error;
    if (targets_choose(test_arena(), &choice, &targets, &error) != STATUS_OK) fail_msg("%s", error.text);
    Runner *runner = NULL;
    assert_int_equal(runner_open(targets.at[1], &(RunnerOptions){.timeout = 0.3}, &runner, NULL), STATUS_OK);
    return runner;
}

static void a_compilers_failure_is_pinned_on_one_case(void **state) {
    (void)state;
    static const struct {
        const char *deed, *signature;
        Verdict verdict;
    } failures[] = {
        {"kill -SEGV $$", "SIGSEGV in script", VERDICT_CRASH},
        {"echo \"Stack dump: 4. Running pass 'Loop Unroll' on function '@k'\"; exit 1", "Running pass 'Loop Unroll'",
         VERDICT_CRASH},
        {"echo 'error: line 9: no register for 12 values' >&2; exit 1", "error: no register for N values",
         VERDICT_BUILD_ERROR},
        {"sleep 600", "hang during build", VERDICT_HANG},
    };
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        Runner *runner = compiler_that(failures[i].deed);
        rig_run(runner, rig_trials(1, 0, KERNEL_PLAIN), (RunOptions){0}); /* the first build gets longer */
        Outcome *outcomes = rig_run(runner, rig_trials(3, 1, KERNEL_DO), (RunOptions){0});
        runner_close(runner);
        rig_expect(outcomes, 3, 1, failures[i].verdict);
        assert_string_equal(outcomes[1].signature, failures[i].signature);
        assert_null(outcomes[0].results);
    }
}

static void commands_and_values_stay_data(void **state) {
    (void)state;
    const char *seen = path_join(test_arena(), test_folder(), "seen");
    const char *script = rig_script(FORMAT("printf '%%s|' \"$ODD\" \"$2\" \"$3\" \"$4\" >%s", seen));
    Ran ran =
        RUN("cldiverge", "run", rig_file(KERNEL_PLAIN), "--compiler", FORMAT("cc=%s {in} '$HOME *' {options}", script),
            "--env", "ODD=`id` {scratch}", "--build-options", "-a;b $(c)");
    assert_status(ran, 0);
    assert_string_equal(test_read(seen), "`id` {scratch}|$HOME *|-a;b|$(c)|");
    assert_contains(ran.out, "it builds on cc");
    assert_null(strstr(ran.out, "All agree"));
}

static void only_the_last_pass_of_a_bisection_is_kept(void **state) {
    (void)state;
    Runner *runner = compiler_that(
        "seq -f 'BISECT: running pass (%g) A' 3000; echo BIS; seq -f 'BISECT: NOT running pass (%g) B' 3000");
    Outcome *outcome = rig_run(runner, rig_trials(1, 0, KERNEL_DO), (RunOptions){0});
    runner_close(runner);
    assert_string_equal(outcome->log, "BISECT: running pass (3000) A\nBIS\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_belong_to_the_device_before_them),
        cmocka_unit_test(the_loader_sees_a_setting_before_the_driver_is_loaded),
        cmocka_unit_test(a_mistake_gets_one_error_before_any_case),
        cmocka_unit_test(options_that_allow_more_blame_no_driver_for_it),
        cmocka_unit_test(a_target_opens_again_from_its_flags),
        cmocka_unit_test(a_derived_target_brings_back_the_drivers_ir),
        cmocka_unit_test(each_route_takes_its_own_calls),
        cmocka_unit_test(a_compilers_failure_is_pinned_on_one_case),
        cmocka_unit_test(commands_and_values_stay_data),
        cmocka_unit_test(only_the_last_pass_of_a_bisection_is_kept),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
