/* junit.xml: a test for each finding, which fails if the finding is news, and tests for the health of the run. */
#include "fuzzer/pages/overview.h"

typedef enum { TEST_PASSED, TEST_FAILED, TEST_ERROR, TEST_SKIPPED, TEST_RESULT_COUNT } TestResult;

typedef struct {
    Text text;
    size_t tests, results[TEST_RESULT_COUNT];
} Suite;

static void add_test(Suite *suite, const char *group, const char *name, TestResult result, const char *message,
                     const char *body) {
    static const char *const elements[] = {
        [TEST_FAILED] = "failure", [TEST_ERROR] = "error", [TEST_SKIPPED] = "skipped"};
    Arena *arena = suite->text.arena;
    suite->tests++;
    suite->results[result]++;
    text_format(&suite->text, "    <testcase classname=\"cldiverge.%s\" name=\"%s\">", escape_markup(arena, group),
                escape_markup(arena, name));
    if (result != TEST_PASSED)
        text_format(&suite->text, "<%s message=\"%s\">%s</%s>", elements[result], escape_markup(arena, message),
                    escape_markup(arena, body), elements[result]);
    text_add(&suite->text, "</testcase>\n");
}

static void add_finding(Suite *suite, const FindingRecord *finding) {
    Arena *arena = suite->text.arena;
    TestResult result = finding->state == FINDING_FIXED ? TEST_PASSED
                        : finding_is_news(finding)      ? TEST_FAILED
                                                        : TEST_SKIPPED;
    const char *message =
        string_format(arena, "%s: %s%s%s", finding->of_oracle ? "in the oracle" : overview_status(finding),
                      overview_title(arena, finding), *finding->link ? " " : "", finding->link);
    const char *body = string_format(arena, "findings/%s/report.md\n\n%s", finding->id, finding->source);
    add_test(suite, finding->target, finding->id, result, message, result == TEST_FAILED ? body : "");
}

const char *page_junit(const Overview *overview) {
    Arena *arena = overview->arena;
    const RunRecord *night = overview->last;
    Suite suite = {.text.arena = arena};
    const char *error = night->ending == RUN_UNFINISHED ? "the run has not finished" : night->error;
    add_test(&suite, "run", "cases were compared", error ? TEST_ERROR : TEST_PASSED, error, "");
    for (size_t i = 0; i < night->targets.count; i++) {
        const TargetRecord *target = &night->targets.at[i];
        add_test(&suite, "run", string_format(arena, "%s stayed in use", target->name),
                 target->set_aside ? TEST_SKIPPED : TEST_PASSED, target->set_aside, "");
    }
    for (size_t i = 0; i < overview->findings.count; i++) add_finding(&suite, overview->findings.at[i]);

    const char *totals =
        string_format(arena, "name=\"cldiverge\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
                      suite.tests, suite.results[TEST_FAILED], suite.results[TEST_ERROR], night->seconds);
    return string_format(arena,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                         "  <testsuite %s skipped=\"%zu\" timestamp=\"%.19s\">\n%s  </testsuite>\n</testsuites>\n",
                         totals, totals, suite.results[TEST_SKIPPED], record_time(arena, night->started, true),
                         text_string(&suite.text));
}
