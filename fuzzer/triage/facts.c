#include "fuzzer/triage/facts.h"

#include "core/case/lines.h"
#include "core/lang/print.h"
#include "fuzzer/triage/confirm.h"
#include "fuzzer/triage/fresh.h"
#include "fuzzer/triage/name.h"
#include "reducer/reducer.h"

#include <string.h>

enum { TWINS = 3 };

typedef struct {
    Arena *arena;
    const Triage *triage;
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
    Limits limits = g->triage->limits;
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
    const Case *given = g->facts->finding.c;
    Check check;
    check_case(g->arena, given, &(CheckOptions){.limits = g->triage->limits}, &check);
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

static Status run_on_subject(const Gathering *g) {
    Facts *facts = g->facts;
    Finding *finding = &facts->finding;
    Runner *runner = g->triage->runner;
    facts->outcome = (Outcome){
        .verdict = VERDICT_HANG, .signature = "", .detail = "it did not finish in time", .log = "", .backtrace = ""};
    if (finding->id && (finding->verdict == VERDICT_HANG || runner_retired(runner))) return STATUS_OK;
    Confirmed confirmed = {.trial = {facts->c, &facts->check}};
    TRY(confirm_launches(g->arena, runner, NULL, &confirmed, g->error));
    facts->outcome = confirmed.outcome;
    finding->failures += confirmed.failures;
    finding->runs += confirmed.runs;
    finding->c = facts->c;
    if (!finding->id) name_finding(g->arena, facts->target, &facts->check, &facts->outcome, finding);
    return STATUS_OK;
}

static Status ask_targets(const Gathering *g) {
    Facts *facts = g->facts;
    TargetList targets = g->triage->targets;
    LIST(Outcome) outcomes = {0};
    list_push(g->arena, &outcomes, facts->outcome);
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.at[i] == facts->target) continue;
        Opinion opinion = {.target = targets.at[i]};
        RunOptions options = {.own_text = true, .timeout = fresh_timeout(&facts->outcome)};
        TRY(fresh_run(g->arena, g->triage, opinion.target, &(Trial){facts->c, &facts->check}, 1, options,
                      &opinion.outcome, g->error));
        opinion.fails_alike = outcomes_fail_alike(&facts->outcome, &opinion.outcome);
        list_push(g->arena, &facts->opinions, opinion);
        if (opinion.outcome.results) list_push(g->arena, &outcomes, opinion.outcome);
    }
    facts->disputed = outcomes.count > 1 && facts->outcome.results && outcomes_disputed(outcomes.at, outcomes.count);
    return STATUS_OK;
}

static Status find_twin(const Gathering *g) {
    Facts *facts = g->facts;
    NeighbourList near = reduce_neighbours(g->arena, facts->c, TWINS, g->triage->limits);
    for (size_t i = 0; i < near.count; i++) {
        Trial trial = {near.at[i].candidate.c, near.at[i].candidate.check};
        Outcome outcome;
        TRY(fresh_run(g->arena, g->triage, facts->target, &trial, 1,
                      (RunOptions){.timeout = fresh_timeout(&facts->outcome)}, &outcome, g->error));
        if (outcome.verdict != VERDICT_OK) continue;
        facts->twin = (Twin){near.at[i].edit, program_text(g->arena, trial.c->program),
                             program_text(g->arena, facts->c->program)};
        break;
    }
    return STATUS_OK;
}

Status facts_gather(Arena *arena, const Triage *triage, const Finding *finding, Facts *out, Error *error) {
    *out = (Facts){.finding = *finding, .target = runner_target(triage->runner)};
    const Gathering *g = &(Gathering){arena, triage, out, error};
    TRY(settle_text(g));
    TRY(run_on_subject(g));
    TRY(ask_targets(g));
    bool always_fails = verdict_is_failure(out->outcome.verdict) && out->finding.failures == out->finding.runs;
    return always_fails ? find_twin(g) : STATUS_OK;
}
