/* A campaign writes a report for every finding, so runs are few: a failure that kills its worker is repeated only
 * if the caller has not done so, and a hang is waited out at most once. A used worker may hide a failure or add one,
 * so a pass on the reported device, and a failure on any other, counts only in a new worker. */
#include "fuzzer/report/facts.h"

#include "core/case/lines.h"
#include "core/lang/print.h"
#include "fuzzer/triage/triage.h"
#include "reducer/reducer.h"

#include <string.h>

enum { REPEATED_LAUNCHES = 19, REPEATED_WORKERS = 2, TWINS_IN_A_BATCH = 6, TWINS_ONE_BY_ONE = 3 };
/* CPU seconds that the further runs get once the reported device has hung. */
static const double BRIEF_TIMEOUT = 4;

typedef struct {
    Arena *arena;
    const ReportRequest *request;
    Facts *facts;
    Error *error;
} Gathering;

/* The user's text without its //@ lines. */
static const char *own_kernel(Arena *arena, const Case *c) {
    Lines lines;
    if (lines_find(arena, "case.cl", c->source, &lines, NULL) != STATUS_OK) return NULL;
    Text kernel = {.arena = arena};
    uint32_t number = 1;
    for (const char *line = c->source; *line; number++) {
        size_t size = strcspn(line, "\n");
        bool is_directive = false;
        for (size_t i = 0; i < lines.directives.count; i++) is_directive |= lines.directives.at[i].line == number;
        if (!is_directive) text_format(&kernel, "%.*s\n", (int)size, line);
        line += size + (line[size] == '\n');
    }
    return text_string(&kernel);
}

/* Makes the case file around a kernel, and reads it back, so that the report is about exactly what it shows. */
static Status adopt_kernel(const Gathering *g, const char *directives, const char *kernel) {
    Facts *facts = g->facts;
    Limits limits = g->request->limits;
    Case *c = NULL;
    facts->kernel = kernel;
    facts->file = string_format(g->arena, "%s%s", directives, kernel);
    TRY(case_parse(g->arena, "case.cl", string_bytes(facts->file), &(ReadOptions){.limits = limits}, &c, g->error));
    check_case(g->arena, c, &(CheckOptions){.limits = limits, .trace = true}, &facts->check);
    facts->c = c;
    if (facts->check.verdict == CHECK_DEFINED) return STATUS_OK;
    return fail(g->error, STATUS_INVALID, "the case as written for the report is %s: %s",
                check_verdict_name(facts->check.verdict), facts->check.problem.message);
}

static Status settle_text(const Gathering *g) {
    const Case *given = g->request->c;
    Check check;
    check_case(g->arena, given, &(CheckOptions){.limits = g->request->limits}, &check);
    if (check.verdict != CHECK_DEFINED)
        return fail(g->error, STATUS_INVALID, "only a defined case can be reported, and this one is %s: %s",
                    check_verdict_name(check.verdict), check.problem.message);
    Case *expecting = case_derive(g->arena, given);
    expecting->origin = given->origin;
    check_set_expectations(g->arena, expecting, &check);
    const char *directives = case_print_directives(g->arena, expecting);

    bool keeps_text = given->source && given->source_portable && !given->source_extended;
    const char *own = keeps_text ? own_kernel(g->arena, given) : NULL;
    if (own && adopt_kernel(g, directives, own) == STATUS_OK) return STATUS_OK;
    return adopt_kernel(g, directives, program_text(g->arena, given->program));
}

static Status run_once(const Gathering *g, Runner *runner, RunOptions options, Outcome *out) {
    options.own_text = true;
    return runner_run(runner, g->arena, &(Trial){g->facts->c, &g->facts->check}, 1, &options, out, g->error);
}

/* A further run, whose device may be unusable without spoiling the report. */
static Status run_further(const Gathering *g, Runner *runner, RunOptions options, Outcome *out) {
    options.timeout = g->facts->outcome.verdict == VERDICT_HANG ? BRIEF_TIMEOUT : 0;
    Status status = run_once(g, runner, options, out);
    if (status == STATUS_OK || status == STATUS_INTERRUPTED) return status;
    *out = outcome_skipped(string_copy(g->arena, g->error->text));
    return STATUS_OK;
}

static bool gave_results(const Outcome *outcome) {
    return outcome->verdict == VERDICT_OK || outcome->verdict == VERDICT_WRONG_RESULT;
}

static void count_run(Facts *facts, const Outcome *outcome) {
    bool failed = verdict_is_failure(outcome->verdict);
    if (facts->runs == 0 || (failed && facts->failures == 0)) facts->outcome = *outcome;
    facts->failures += failed;
    facts->runs++;
}

/* Launches of a compiled case mostly cost next to nothing, and show a fault that comes and goes. */
static Status run_many_times(const Gathering *g) {
    Trial trials[REPEATED_LAUNCHES];
    Outcome outcomes[REPEATED_LAUNCHES];
    for (size_t i = 0; i < REPEATED_LAUNCHES; i++) trials[i] = (Trial){g->facts->c, &g->facts->check};
    RunOptions options = {.own_text = true, .repeats = true};
    TRY(runner_run(g->request->runner, g->arena, trials, REPEATED_LAUNCHES, &options, outcomes, g->error));
    for (size_t i = 0; i < REPEATED_LAUNCHES && outcomes[i].verdict != VERDICT_SKIPPED; i++)
        count_run(g->facts, &outcomes[i]);
    return STATUS_OK;
}

static Status run_on_subject(const Gathering *g) {
    const ReportRequest *request = g->request;
    Facts *facts = g->facts;
    bool confirmed = request->failures > 0;
    Outcome outcome = {
        .verdict = VERDICT_HANG, .signature = "", .detail = "it did not finish in time", .log = "", .backtrace = ""};
    if (!request->hangs && !runner_retired(request->runner))
        TRY(run_once(g, request->runner, (RunOptions){.fresh = !confirmed}, &outcome));
    if (confirmed && outcome.verdict == VERDICT_OK)
        TRY(run_once(g, request->runner, (RunOptions){.fresh = true}, &outcome));
    count_run(facts, &outcome);

    if (gave_results(&outcome)) {
        if (!confirmed || facts->failures == 0) TRY(run_many_times(g));
    } else if (!confirmed && outcome.verdict != VERDICT_HANG && outcome.verdict != VERDICT_SKIPPED) {
        for (unsigned i = 0; i < REPEATED_WORKERS; i++) {
            TRY(run_once(g, request->runner, (RunOptions){.fresh = true}, &outcome));
            count_run(facts, &outcome);
        }
    }
    if (request->hangs && request->runs > 0) facts->failures = facts->runs = 0;
    facts->failures += request->failures;
    facts->runs += request->runs;
    return STATUS_OK;
}

static Status run_unoptimised(const Gathering *g, Runner *runner, const Outcome **out) {
    Outcome *outcome = NEW(g->arena, Outcome);
    *out = outcome;
    RunOptions options = {.options = "-cl-opt-disable", .fresh = runner_target(runner) == g->facts->target};
    return run_further(g, runner, options, outcome);
}

static Status ask_other_device(const Gathering *g, Runner *runner, Outcome *out) {
    bool was_used = runner_counts(runner).programs;
    TRY(run_further(g, runner, (RunOptions){0}, out));
    if (!was_used || !verdict_is_failure(out->verdict) || out->verdict == VERDICT_HANG || runner_retired(runner))
        return STATUS_OK;
    return run_further(g, runner, (RunOptions){.fresh = true}, out);
}

static Status ask_devices(const Gathering *g) {
    Facts *facts = g->facts;
    RunnerList runners = g->request->runners;
    Outcome *outcomes = NEW_ARRAY(g->arena, Outcome, runners.count + 1);
    for (size_t i = 0; i < runners.count; i++) {
        const Target *target = runner_target(runners.at[i]);
        outcomes[i] = facts->outcome;
        if (target != facts->target) TRY(ask_other_device(g, runners.at[i], &outcomes[i]));
        list_push(g->arena, &facts->opinions, (Opinion){target, outcomes[i]});
        if (target->is_oclgrind && !facts->oclgrind) TRY(run_unoptimised(g, runners.at[i], &facts->oclgrind));
    }
    outcomes[runners.count] = facts->outcome;
    /* One device alone can dispute nothing. */
    size_t with_results = 0;
    for (size_t i = 0; i < runners.count; i++) with_results += gave_results(&outcomes[i]);
    bool second_opinion_agrees = facts->oclgrind && facts->oclgrind->verdict == VERDICT_OK;
    facts->disputed = with_results > 1 && !second_opinion_agrees && outcomes_disputed(outcomes, runners.count + 1);
    return STATUS_OK;
}

/* Wrong results can be sifted in one compilation. Any other failure takes its batch down. */
static Status find_twin(const Gathering *g) {
    Facts *facts = g->facts;
    bool together = facts->outcome.verdict == VERDICT_WRONG_RESULT;
    NeighbourList near =
        reduce_neighbours(g->arena, facts->c, together ? TWINS_IN_A_BATCH : TWINS_ONE_BY_ONE, g->request->limits);
    Trial trials[TWINS_IN_A_BATCH];
    Outcome outcomes[TWINS_IN_A_BATCH];
    for (size_t i = 0; i < near.count; i++) trials[i] = (Trial){near.at[i].candidate.c, near.at[i].candidate.check};
    /* A miscompiled neighbour may never end, and only one that passes is of use. */
    double usual = facts->outcome.verdict == VERDICT_HANG ? 0 : facts->outcome.cpu_seconds;
    RunOptions options = {.timeout = BRIEF_TIMEOUT + (2 * usual)};
    Runner *runner = g->request->runner;
    if (together && near.count) TRY(runner_run(runner, g->arena, trials, near.count, &options, outcomes, g->error));
    options.fresh = true;
    for (size_t i = 0; i < near.count && !runner_retired(runner); i++) {
        if (together && outcomes[i].verdict != VERDICT_OK) continue;
        TRY(runner_run(runner, g->arena, trials + i, 1, &options, outcomes + i, g->error));
        if (outcomes[i].verdict != VERDICT_OK) continue;
        facts->twin = (Twin){near.at[i].edit, program_text(g->arena, trials[i].c->program),
                             program_text(g->arena, facts->c->program)};
        break;
    }
    return STATUS_OK;
}

Status facts_gather(Arena *arena, const ReportRequest *request, Facts *out, Error *error) {
    Error unused;
    *out = (Facts){.target = runner_target(request->runner)};
    const Gathering *g = &(Gathering){arena, request, out, error ? error : &unused};
    TRY(settle_text(g));
    TRY(run_on_subject(g));
    out->title = request->title ? request->title : triage_title(arena, out->target, out->c, &out->outcome);
    TRY(ask_devices(g));
    if (!verdict_is_failure(out->outcome.verdict) || runner_retired(request->runner)) return STATUS_OK;

    /* One passing run of a fault that comes and goes would prove nothing. */
    if (out->failures < out->runs) return STATUS_OK;
    if (out->target->is_oclgrind) out->unoptimised = out->oclgrind;
    if (!out->unoptimised && !case_has_option(out->c, "-cl-opt-disable"))
        TRY(run_unoptimised(g, request->runner, &out->unoptimised));
    return find_twin(g);
}

const char *facts_build_options(Arena *arena, const Facts *facts) {
    return string_format(arena, "-cl-std=CL1.2%s%s", *facts->c->options ? " " : "", facts->c->options);
}

bool facts_is_output(const Facts *facts, size_t buffer) {
    const Buffer *given = &facts->c->buffers.at[buffer];
    const Allowed *allowed = &facts->check.allowed[buffer];
    const Bytes *results = gave_results(&facts->outcome) ? facts->outcome.results : NULL;
    if (results && memcmp(results[buffer].at, given->data, allowed->size) != 0) return true;
    if (given->readonly) return false;
    bool has_data = false;
    for (size_t i = 0; i < allowed->size; i++) has_data |= given->data[i] != 0;
    return allowed_is_written(allowed) || !has_data || facts->c->buffers.count == 1;
}
