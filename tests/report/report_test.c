/* Report folders, written for the faulty driver. Each repro.c is compiled, and run with and without the fault. */
#include "fuzzer/report/report.h"

#include "core/base/file.h"
#include "fuzzer/report/paths.h"
#include "fuzzer/report/quote.h"
#include "tests/target/rig.h"

#include <string.h>

typedef struct {
    const char *folder, *markdown;
    Facts facts;
} Report;

static const char *in_folder(const Report *report, const char *name) {
    return path_join(test_arena(), report->folder, name);
}

/* `runner` may be NULL for a new one. */
static Report report_of(Runner *runner, const char *faults, Finding finding) {
    Triage triage = {.runner = runner ? runner : rig_runner(faults, (RunnerOptions){.timeout = 1}),
                     .runner_options = {.timeout = 1},
                     .limits = DEFAULT_LIMITS};
    Report report = {.folder = test_folder()};
    Error error;
    if (facts_gather(test_arena(), &triage, &finding, &report.facts, &error) != STATUS_OK) fail_msg("%s", error.text);
    runner_close(triage.runner);
    ReportFileList files = report_render(test_arena(), &report.facts);
    for (size_t i = 0; i < files.count; i++) {
        assert_true(strings_contain((StringList){.at = (const char **)report_file_names, .count = REPORT_FILE_COUNT},
                                    files.at[i].name));
        assert_int_equal(file_write(in_folder(&report, files.at[i].name), files.at[i].contents, NULL), STATUS_OK);
    }
    report.markdown = test_read(in_folder(&report, "report.md"));
    assert_status(RUN("cc", "-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror", in_folder(&report, "repro.c"),
                      "-lOpenCL", "-o", in_folder(&report, "repro")),
                  0);
    assert_status(RUN("cldiverge", "check", in_folder(&report, "case.cl")), 0);
    return report;
}

static Report report_on(const char *faults, const Case *c) {
    return report_of(NULL, faults, (Finding){.c = c});
}

static Ran run_repro(const Report *report, const char *faults, const char *argument) {
    return RUN(string_format(test_arena(), "OCL_ICD_VENDORS=%s", test_built("tests/faulty.icd")),
               string_format(test_arena(), "FAULTY=%s", faults), in_folder(report, "repro"), argument);
}

static const Case *sample(const char *name) {
    return test_load(string_format(test_arena(), "tests/report/cases/%s.cl", name));
}

/* Our own reader of piglit's format must find the same launch, and the checker must meet its expectations. */
static void assert_piglit_reads_back(const Report *report) {
    const char *folder = test_folder();
    assert_status(RUN("cldiverge", "import", in_folder(report, "piglit.cl"), "-o", folder), 0);
    const char *path = test_files(folder, ".cl").at[0];
    assert_status(RUN("cldiverge", "check", path), 0);
    assert_contains(test_read(path), "//@ expect");
}

static void passing_cases_of_every_shape_reproduce(void **state) {
    (void)state;
    const struct {
        const char *name, *no_piglit;
    } rows[] = {
        {"shapes", NULL}, {"image", NULL}, {"sequence", "more than one launch"}, {"formats", "half-precision data"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Report report = report_on("", sample(rows[i].name));
        assert_int_equal(report.facts.outcome.verdict, VERDICT_OK);
        assert_contains(report.markdown, "computes the right result");
        Ran ran = run_repro(&report, "", NULL);
        assert_status(ran, 0);
        assert_contains(ran.out, "PASS");
        assert_int_equal(file_exists(in_folder(&report, "piglit.cl")), !rows[i].no_piglit);
        if (rows[i].no_piglit) assert_contains(report.markdown, rows[i].no_piglit);
        if (!rows[i].no_piglit) assert_piglit_reads_back(&report);
    }
}

static void piglit_gets_no_image_that_goes_in_and_out(void **state) {
    (void)state;
    Case *c = case_derive(test_arena(), sample("image"));
    Report report = report_on("", c);
    assert_null(strstr(test_read(in_folder(&report, "piglit.cl")), "arg_in: 1"));
    c->launches.at[0].global[0] = 3;
    report = report_on("", c);
    assert_contains(report.markdown, "writes only a part of an image");
    assert_status(run_repro(&report, "", NULL), 0);
}

static void a_wrong_result_names_its_work_item_and_a_twin(void **state) {
    (void)state;
    Report report = report_on("group-id-index",
                              test_parse("//@ buffer out uchar[4]\n//@ run k(out) global 4 local 2\n"
                                         "kernel void k(global uchar *out) {\n"
                                         "    out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = 2;\n}\n"));
    assert_int_equal(report.facts.outcome.verdict, VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "| `out[3]` | 2 | ");
    assert_contains(report.markdown, "| 3: group 1, local id 1 |");
    assert_contains(report.markdown, "failed in 32 of 32 runs");
    assert_contains(report.markdown, "It still fails with -cl-opt-disable.");
    assert_contains(report.markdown, "```diff\n");
    Ran ran = run_repro(&report, "group-id-index", NULL);
    assert_status(ran, 1);
    assert_contains(ran.out, "out[3] is ");
    assert_status(run_repro(&report, "", NULL), 0);
    assert_status(run_repro(&report, "", "FAULTY"), 0);
    assert_status(run_repro(&report, "", "no such device"), 2);
}

static void a_float_outside_its_range_is_wrong(void **state) {
    (void)state;
    Report report = report_on("group-id-index@any", test_parse("//@ buffer v float[1] = 1\n//@ run k(v) global 1\n"
                                                               "kernel void k(global float *v) { *v = exp(*v); }\n"));
    assert_contains(report.markdown, "| `v[0]` | 2.718");
    assert_contains(report.markdown, " to 2.718");
    assert_status(run_repro(&report, "group-id-index@any", NULL), 1);
    assert_status(run_repro(&report, "", NULL), 0);
}

static void a_rare_fault_is_repeated(void **state) {
    (void)state;
    Report report =
        report_on("narrow-store", test_parse("//@ buffer out uchar[4]\n//@ run k(out) global 4\n"
                                             "kernel void k(global uchar *out) { out[get_global_id(0)] = 1; }"));
    assert_int_equal(report.facts.outcome.verdict, VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "comes and goes");
    assert_contains(report.markdown, "It still fails with -cl-opt-disable.");
    assert_status(run_repro(&report, "narrow-store", NULL), 1);
}

static void crashes_and_refusals_reproduce(void **state) {
    (void)state;
    const struct {
        const char *fault, *shown;
        Verdict verdict;
    } rows[] = {{"build-crash", "## Backtrace", VERDICT_CRASH},
                {"refuse", "## Driver output", VERDICT_BUILD_ERROR},
                {"api-error", "API error", VERDICT_API_ERROR}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Report report = report_on(rows[i].fault, test_parse(rig_text(KERNEL_DO, 2)));
        assert_int_equal(report.facts.outcome.verdict, rows[i].verdict);
        assert_contains(report.markdown, rows[i].shown);
        assert_contains(report.markdown, "failed in 1 of 1 run");
        assert_int_not_equal(run_repro(&report, rows[i].fault, NULL).status, 0);
        assert_status(run_repro(&report, "", NULL), 0);
    }
}

/* The fault strikes every kernel, so nothing truly passes. */
static void what_a_used_worker_hides_is_not_said_to_pass(void **state) {
    (void)state;
    Runner *runner = rig_runner("first-program@any", (RunnerOptions){0});
    rig_run(runner, rig_trials(1, 0, KERNEL_PLAIN), (RunOptions){0});
    Report report = report_of(runner, "", (Finding){.c = test_parse(rig_text(KERNEL_PLAIN, 2))});
    assert_int_equal(report.facts.outcome.verdict, VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "It still fails with -cl-opt-disable.");
    assert_null(strstr(report.markdown, ": correct"));
    assert_null(strstr(report.markdown, "```diff"));
}

static Finding filed(const Case *c, Verdict verdict, const char *title) {
    return (Finding){.id = "filed",
                     .verdict = verdict,
                     .signature = "",
                     .title = title,
                     .c = c,
                     .failures = 2,
                     .runs = 2,
                     .evidence.explained = true};
}

static void a_known_hang_keeps_its_rate(void **state) {
    (void)state;
    Report report = report_of(NULL, "deadlock", filed(test_parse(rig_text(KERNEL_DO, 2)), VERDICT_HANG, "a hang"));
    assert_int_equal(report.facts.outcome.verdict, VERDICT_HANG);
    assert_contains(report.markdown, "hangs on this kernel. Reproduction rate: it failed in 2 of 2 runs.");
    assert_contains(test_read(in_folder(&report, "repro.c")), "alarm(30);");
}

static void foreign_text_stays_text(void **state) {
    (void)state;
    const char *title = "*/ ?\?/ <b>`x`</b> @all | \xff\x1b[2J !*/ #1 \\";
    Report report = report_of(NULL, "", filed(sample("shapes"), VERDICT_OK, title));
    assert_contains(report.markdown, "# \\*/ ?\?/ &lt;b\\>\\`x\\`&lt;/b\\> \\@all \\| \xef\xbf\xbd\xef\xbf\xbd\\[2J");
    Text fenced = {.arena = test_arena()};
    quote_fenced(&fenced, "c", "// ``` and ````");
    assert_string_equal(text_string(&fenced), "`````c\n// ``` and ````\n`````\n");
    assert_piglit_reads_back(&report);
    assert_string_equal(quote_c_string(test_arena(), "a\"\\?\?/\0011\xff\n", 10), "\"a\\\"\\\\?\\?/\\0011\\377\\n\"");
}

static int bisect(const Report *report, const char *faults, const char *build) {
    return RUN(string_format(test_arena(), "FAULTY=%s", faults), "sh", in_folder(report, "bisect.sh"), rig_faulty(),
               build)
        .status;
}

static void the_folder_is_a_test_for_git_bisect(void **state) {
    (void)state;
    Report report = report_on("group-id-index@any", test_parse(rig_text(KERNEL_DO, 2)));
    assert_int_equal(bisect(&report, "", "true"), 0);
    assert_int_equal(bisect(&report, "group-id-index@any", "true"), 1);
    assert_int_equal(bisect(&report, "group-id-index@any", "false"), 125);
    assert_int_equal(bisect(&report, "build-crash", NULL), 125);
    assert_int_equal(bisect(&report, "die-at-start", NULL), 125);
    assert_status(RUN("sh", in_folder(&report, "bisect.sh")), 255);

    report = report_on("build-crash", test_parse(rig_text(KERNEL_DO, 2)));
    assert_int_equal(bisect(&report, "build-crash", NULL), 1);
    assert_int_equal(bisect(&report, "die-at-start", NULL), 125);
    assert_int_equal(bisect(&report, "refuse", NULL), 125);
}

static void the_reproducer_runs_on_no_other_driver_unasked(void **state) {
    (void)state;
    Report report = report_on("group-id-index@any", test_parse(rig_text(KERNEL_PLAIN, 2)));
    const char *only_pocl = "OCL_ICD_VENDORS=pocl.icd", *repro = in_folder(&report, "repro");
    Ran ran = RUN(only_pocl, repro);
    assert_status(ran, 2);
    assert_contains(ran.out, "the reported driver is absent");
    assert_status(RUN(only_pocl, repro, "portable"), 0);
    assert_status(RUN("FAULTY=group-id-index@any", repro), 1);
}

static void paths_lose_their_private_folders(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"error: /home/Jo Doe/.cache/pocl/t.cl:3:1: no", "error: .../t.cl:3:1: no"},
        {"in '/srv/acme/build/a.cc', -I/srv/acme/inc", "in '.../a.cc', -I.../inc"},
        {"PATH=/srv/acme/bin:/usr/bin/x file:///srv/acme/f", "PATH=.../bin:/usr/bin/x file://.../f"},
        {"HOME=/home/Jo Doe \xff", "HOME=~ \xff"},
        {"a/b/c ./lib/x.cc https://llvm.org/bugs/new 1 / 2 // x",
         "a/b/c ./lib/x.cc https://llvm.org/bugs/new 1 / 2 // x"},
    };
    const char *home = string_copy(test_arena(), getenv("HOME") ? getenv("HOME") : "/");
    setenv("HOME", "/home/Jo Doe/", 1);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(paths_shorten(test_arena(), rows[i][0]), rows[i][1]);
    assert_string_equal(paths_from_home(test_arena(), "/home/Jo Doe/a:/home/Jo Doe2/b"), "~/a:/home/Jo Doe2/b");
    setenv("HOME", home, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passing_cases_of_every_shape_reproduce),
        cmocka_unit_test(piglit_gets_no_image_that_goes_in_and_out),
        cmocka_unit_test(a_wrong_result_names_its_work_item_and_a_twin),
        cmocka_unit_test(a_float_outside_its_range_is_wrong),
        cmocka_unit_test(a_rare_fault_is_repeated),
        cmocka_unit_test(crashes_and_refusals_reproduce),
        cmocka_unit_test(what_a_used_worker_hides_is_not_said_to_pass),
        cmocka_unit_test(a_known_hang_keeps_its_rate),
        cmocka_unit_test(foreign_text_stays_text),
        cmocka_unit_test(the_folder_is_a_test_for_git_bisect),
        cmocka_unit_test(the_reproducer_runs_on_no_other_driver_unasked),
        cmocka_unit_test(paths_lose_their_private_folders),
    };
    return cmocka_run_group_tests(tests, rig_no_further_drivers, NULL);
}
