/* Report folders, written for the faulty driver. Each repro.c is compiled, and run with and without the fault. */
#include "fuzzer/report/report.h"

#include "core/base/file.h"
#include "fuzzer/report/quote.h"
#include "tests/target/rig.h"

#include <string.h>

typedef struct {
    const char *folder, *markdown;
    ReportSummary summary;
} Report;

static const char *in_folder(const Report *report, const char *name) {
    return path_join(test_arena(), report->folder, name);
}

static Report report_in(const char *folder, const char *faults, ReportRequest request) {
    if (!request.runner) request.runner = rig_runner(faults, (RunnerOptions){.timeout = 1});
    request.limits = DEFAULT_LIMITS;
    list_push(test_arena(), &request.runners, request.runner);
    Report report = {.folder = folder};
    Error error;
    if (report_write(test_arena(), &request, folder, &report.summary, &error) != STATUS_OK) fail_msg("%s", error.text);
    runner_close(request.runner);
    report.markdown = test_read(in_folder(&report, "report.md"));
    assert_status(RUN("cc", "-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror", in_folder(&report, "repro.c"),
                      "-lOpenCL", "-o", in_folder(&report, "repro")),
                  0);
    assert_status(RUN("cldiverge", "check", in_folder(&report, "case.cl")), 0);
    return report;
}

static Report report_on(const char *faults, const Case *c) {
    return report_in(test_folder(), faults, (ReportRequest){.c = c});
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
    } rows[] = {{"shapes", NULL}, {"image", NULL}, {"sequence", "more than one launch"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Report report = report_on("", sample(rows[i].name));
        assert_int_equal(report.summary.outcome.verdict, VERDICT_OK);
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
    assert_int_equal(report.summary.verdicts[0], VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "| `out[3]` | 2 | ");
    assert_contains(report.markdown, "| 3: group 1, local id 1 |");
    assert_contains(report.markdown, "failed in 20 of 20 runs");
    assert_contains(report.markdown, "With `-cl-opt-disable`");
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
    assert_int_equal(report.summary.outcome.verdict, VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "comes and goes");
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
        assert_int_equal(report.summary.outcome.verdict, rows[i].verdict);
        assert_contains(report.markdown, rows[i].shown);
        assert_contains(report.markdown, "failed in 3 of 3 runs");
        assert_int_not_equal(run_repro(&report, rows[i].fault, NULL).status, 0);
        assert_status(run_repro(&report, "", NULL), 0);
    }
}

/* The fault strikes every kernel, so nothing truly passes. */
static void what_a_used_worker_hides_is_not_said_to_pass(void **state) {
    (void)state;
    ReportRequest request = {.c = test_parse(rig_text(KERNEL_PLAIN, 2)), .failures = 2, .runs = 2};
    request.runner = rig_runner("first-program@any", (RunnerOptions){0});
    rig_run(request.runner, rig_trials(1, 0, KERNEL_PLAIN), (RunOptions){0});
    Report report = report_in(test_folder(), "", request);
    assert_int_equal(report.summary.outcome.verdict, VERDICT_WRONG_RESULT);
    assert_contains(report.markdown, "With `-cl-opt-disable`");
    assert_null(strstr(report.markdown, ": correct"));
    assert_null(strstr(report.markdown, "```diff"));
}

/* The driver has no fault here, so the verdict shows that it was not asked again. */
static void a_known_hang_is_not_waited_for(void **state) {
    (void)state;
    ReportRequest request = {.c = test_parse(rig_text(KERNEL_DO, 2)), .failures = 2, .runs = 2, .hangs = true};
    Report report = report_in(test_folder(), "", request);
    assert_int_equal(report.summary.outcome.verdict, VERDICT_HANG);
    assert_contains(report.markdown, "hangs on this kernel. Reproduction rate: it failed in 2 of 2 runs.");
    assert_contains(test_read(in_folder(&report, "repro.c")), "alarm(30);");
}

static void foreign_text_stays_text(void **state) {
    (void)state;
    const char *folder = test_folder();
    ReportRequest request = {.c = sample("shapes"), .title = "*/ ?\?/ <b>`x`</b> @all | \xff\x1b[2J !*/ #1 \\"};
    Report report = report_in(folder, "", request);
    assert_contains(report.markdown, "# \\*/ ?\?/ &lt;b\\>\\`x\\`&lt;/b\\> \\@all \\| \xef\xbf\xbd\xef\xbf\xbd\\[2J");
    assert_contains(report.markdown, "\n`````c\n// Backticks ``` and ````");
    assert_piglit_reads_back(&report);
    assert_string_equal(quote_c_string(test_arena(), "a\"\\?\?/\0011\xff\n", 10), "\"a\\\"\\\\?\\?/\\0011\\377\\n\"");

    /* The next report in that folder has no piglit test, and must not leave this one's. */
    report = report_in(folder, "", (ReportRequest){.c = sample("sequence")});
    assert_false(file_exists(in_folder(&report, "piglit.cl")));
}

static void the_command_reports_on_real_devices(void **state) {
    (void)state;
    const char *folder = path_join(test_arena(), test_folder(), "new/folder");
    const char *path = test_file("plain.cl", rig_text(KERNEL_PLAIN, 1));
    Ran ran = RUN("cldiverge", "report", path, "-d", "oclgrind", "-o", folder, "--json");
    assert_status(ran, 0);
    assert_string_equal(test_json_string(json_array_get(test_json_lines(ran.out), 0), "verdict"), "ok");
    const char *markdown = test_read(path_join(test_arena(), folder, "report.md"));
    assert_contains(markdown, "| pocl");
    assert_contains(markdown, "Oclgrind's opinion, with `-cl-opt-disable`: correct");

    assert_status(RUN("cldiverge", "report", path, "-o", folder), 2);
    const char *undefined = test_file("undefined.cl", rig_text("out[id + 1] = n;", 1));
    assert_status(RUN("cldiverge", "report", undefined, "-d", "oclgrind", "-o", folder), 3);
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
        cmocka_unit_test(a_known_hang_is_not_waited_for),
        cmocka_unit_test(foreign_text_stays_text),
        cmocka_unit_test(the_command_reports_on_real_devices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
