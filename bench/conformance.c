/* Runs the checker on a folder of piglit's OpenCL program tests, and holds its results against theirs. */
#include "core/base/file.h"
#include "core/case/piglit.h"
#include "core/check/piglit_nan.h"

#include <math.h>
#include <stdio.h>

typedef enum {
    PASSED,
    PASSED_LOOSELY, /* some expected value met a range that allows any value */
    PASSED_BUT_FOR_NAN,
    FAILED,
    UNDEFINED,
    NOT_COMPARABLE,
    UNSUPPORTED,
    OUT_OF_SCOPE,
    OUTCOME_COUNT
} Outcome;

static const char *const outcome_names[OUTCOME_COUNT] = {
    [PASSED] = "passed",
    [PASSED_LOOSELY] = "passed, where any value would",
    [PASSED_BUT_FOR_NAN] = "passed, but for a NaN that piglit lists wrongly and never checks",
    [FAILED] = "failed",
    [UNDEFINED] = "undefined",
    [NOT_COMPARABLE] = "not comparable",
    [UNSUPPORTED] = "unsupported",
};

typedef struct {
    Outcome outcome;
    const char *kind;
    size_t tests;
} Refusals;

typedef struct {
    const char *folder;
    Arena arena;
    LIST(Refusals) refusals;
    size_t outcomes[OUTCOME_COUNT];
    size_t unreadable; /* files */
} Run;

typedef struct {
    Outcome outcome;
    const char *reason;
    const char *kind; /* of the problem, if the checker refused the test */
} Result;

static bool expects_where_anything_goes(const Case *c, const Check *check) {
    for (size_t i = 0; i < c->buffers.count; i++) {
        const Allowed *allowed = &check->allowed[i];
        for (size_t k = 0; c->buffers.at[i].expect.data && k < allowed->open.count; k++)
            if (allowed->open.at[k].low == -INFINITY && allowed->open.at[k].high == INFINITY) return true;
    }
    return false;
}

/* A wide range passes easily, so the value that an IEEE 754 device would give must meet piglit's tolerance as well. */
static Differences check_usual_values(Arena *arena, const Case *c, const Check *check) {
    Check closed = *check;
    closed.allowed = arena_copy(arena, check->allowed, c->buffers.count * sizeof(Allowed));
    for (size_t i = 0; i < c->buffers.count; i++) closed.allowed[i].open.count = 0;
    return check_expectations(arena, c, &closed);
}

static const char *first_difference(Arena *arena, const Case *c, const Differences *differences) {
    const Difference *first = &differences->first.at[0];
    const Buffer *buffer = &c->buffers.at[first->buffer];
    return string_format(arena, "%s[%zu] is listed as %s, but the checker has %s", buffer->name, first->index,
                         scalar_text(arena, buffer->scalar, first->expected),
                         scalar_text(arena, buffer->scalar, first->actual));
}

static Result judge(Arena *arena, const PiglitTest *test) {
    if (!test->c) return (Result){.outcome = test->out_of_scope ? OUT_OF_SCOPE : UNSUPPORTED, .reason = test->skipped};
    Check check;
    check_case(arena, test->c, &(CheckOptions){.limits = DEFAULT_LIMITS}, &check);
    if (check.verdict != CHECK_DEFINED) {
        static const Outcome by_verdict[] = {
            [CHECK_UNDEFINED] = UNDEFINED, [CHECK_NOT_COMPARABLE] = NOT_COMPARABLE, [CHECK_UNSUPPORTED] = UNSUPPORTED};
        const Problem *problem = &check.problem;
        return (Result){by_verdict[check.verdict],
                        string_format(arena, "%s at line %u: %s", problem->kind, problem->line, problem->message),
                        problem->kind};
    }
    Differences listed = check_expectations(arena, test->c, &check);
    piglit_drop_wrong_nans(arena, test->c, &check);
    Differences wrong = check_expectations(arena, test->c, &check);
    if (wrong.total == 0) wrong = check_usual_values(arena, test->c, &check);
    if (wrong.total > 0) return (Result){.outcome = FAILED, .reason = first_difference(arena, test->c, &wrong)};
    if (listed.total > 0)
        return (Result){.outcome = PASSED_BUT_FOR_NAN, .reason = first_difference(arena, test->c, &listed)};
    if (expects_where_anything_goes(test->c, &check))
        return (Result){.outcome = PASSED_LOOSELY, .reason = "an output has no error limit"};
    return (Result){.outcome = PASSED, .reason = NULL};
}

static void count_refusal(Run *run, Result result) {
    size_t i = 0;
    while (i < run->refusals.count &&
           (run->refusals.at[i].outcome != result.outcome || !string_equal(run->refusals.at[i].kind, result.kind)))
        i++;
    if (i == run->refusals.count)
        list_push(&run->arena, &run->refusals, (Refusals){result.outcome, string_copy(&run->arena, result.kind), 0});
    run->refusals.at[i].tests++;
}

static Status run_file(Arena *arena, Run *run, const char *path, Error *error) {
    Bytes contents = {0};
    PiglitTests tests = {0};
    TRY(file_read(arena, path, DEFAULT_LIMITS.source_bytes, &contents, error));
    if (!piglit_recognise(contents)) return STATUS_OK;
    TRY(piglit_read(arena, path, contents, NULL, &tests, error));
    for (size_t i = 0; i < tests.count; i++) {
        const PiglitTest *test = &tests.at[i];
        Result result = judge(arena, test);
        run->outcomes[result.outcome]++;
        if (result.kind) count_refusal(run, result);
        if (result.outcome != PASSED && result.outcome != OUT_OF_SCOPE)
            printf("%s: %s:%u (%s): %s\n", outcome_names[result.outcome], path_name(path), test->line, test->name,
                   result.reason);
    }
    return STATUS_OK;
}

static Status run_folder(void *context) {
    Run *run = context;
    Arena names = {0};
    StringList paths = {0};
    Error error;
    Status status = folder_list(&names, run->folder, ".cl", true, &paths, &error);
    if (status != STATUS_OK) fprintf(stderr, "conformance: %s\n", error.text);
    for (size_t i = 0; i < paths.count; i++) {
        Arena arena = {0};
        if (run_file(&arena, run, paths.at[i], &error) != STATUS_OK) {
            printf("unreadable: %s\n", error.text);
            run->unreadable++;
        }
        arena_free(&arena);
    }
    arena_free(&names);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: conformance PIGLIT_FOLDER\n", stderr);
        return 2;
    }
    Run run = {.folder = argv[1]};
    if (arena_try(run_folder, &run, NULL) != STATUS_OK) return 2;
    size_t in_scope = 0;
    for (Outcome outcome = PASSED; outcome < OUT_OF_SCOPE; outcome++) in_scope += run.outcomes[outcome];
    if (in_scope == 0) {
        fprintf(stderr, "conformance: %s holds no piglit program test\n", run.folder);
        return 2;
    }
    printf("\n%zu tests in scope\n", in_scope);
    for (Outcome outcome = PASSED; outcome < OUT_OF_SCOPE; outcome++) {
        printf("%6zu  %5.1f%%  %s\n", run.outcomes[outcome], 100.0 * (double)run.outcomes[outcome] / (double)in_scope,
               outcome_names[outcome]);
        for (size_t i = 0; i < run.refusals.count; i++)
            if (run.refusals.at[i].outcome == outcome)
                printf("%20zu  %s\n", run.refusals.at[i].tests, run.refusals.at[i].kind);
    }
    arena_free(&run.arena);
    printf("%zu more need another OpenCL C or one vendor's device\n", run.outcomes[OUT_OF_SCOPE]);
    if (run.unreadable > 0) printf("%zu files could not be read\n", run.unreadable);
    return run.outcomes[FAILED] > 0 || run.unreadable > 0;
}
