#include "fuzzer/triage/excerpt.h"

#include "core/case/lines.h"
#include "core/lang/print.h"
#include "fuzzer/triage/minimise.h"

#include <string.h>

enum { REDUCTION_SECONDS = 120 };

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
static Status make_file(Arena *arena, const Triage *triage, const Case *c, const char *kernel, Excerpt *out,
                        Error *error) {
    Check check;
    check_case(arena, c, &(CheckOptions){.limits = triage->limits}, &check);
    if (check.verdict != CHECK_DEFINED)
        return fail(error, STATUS_INVALID, "only a defined case can be reported, and this one is %s: %s",
                    check_verdict_name(check.verdict), check.problem.message);
    Case *expecting = case_derive(arena, c);
    expecting->origin = c->origin;
    check_set_expectations(arena, expecting, &check);
    *out = (Excerpt){.kernel = kernel,
                     .file = string_format(arena, "%s%s", case_print_directives(arena, expecting), kernel)};
    const char *why_not = NULL;
    if (confirm_read(arena, triage, out->file, &out->confirmed.trial, &why_not)) return STATUS_OK;
    return fail(error, STATUS_INVALID, "%s", why_not);
}

Status excerpt_whole(Arena *arena, const Triage *triage, const Case *c, Excerpt *out, Error *error) {
    return make_file(arena, triage, c, program_text(arena, c->program), out, error);
}

static Status run(Arena *arena, const Triage *triage, Excerpt *excerpt, Error *error) {
    return confirm_launches(arena, triage->runner, &excerpt->confirmed, error);
}

static bool behave_alike(const Excerpt *a, const Excerpt *b) {
    const Outcome *left = &a->confirmed.outcome, *right = &b->confirmed.outcome;
    return left->verdict == right->verdict && (!verdict_is_failure(left->verdict) || outcomes_fail_alike(left, right));
}

/* Only the reducer can tell which part of the unused code a failure needs. */
static Status reduce(Arena *arena, const Triage *triage, Excerpt *excerpt, Error *error) {
    Triage bounded = *triage;
    bounded.seconds = triage->experiment_seconds > 0 ? triage->experiment_seconds : REDUCTION_SECONDS;
    Confirmed confirmed = excerpt->confirmed;
    Minimised minimised;
    TRY(minimise(arena, &bounded, &confirmed, &minimised, error));
    TRY(minimise_settle(arena, &bounded, &minimised, &confirmed, error));
    TRY(excerpt_whole(arena, triage, confirmed.trial.c, excerpt, error));
    excerpt->note = "The failure needs code that no launch uses, so the case was reduced to keep only that.";
    return run(arena, triage, excerpt, error);
}

Status excerpt_least(Arena *arena, const Triage *triage, const Case *c, Excerpt *out, Error *error) {
    Excerpt whole, own;
    TRY(excerpt_whole(arena, triage, c, &whole, error));
    bool has_own_text = c->source && c->source_portable && !c->source_extended && c->headers.count == 0;
    const char *own_text = has_own_text ? own_kernel(arena, c) : NULL;
    if (!own_text || make_file(arena, triage, c, own_text, &own, NULL) != STATUS_OK) own = whole;
    TRY(run(arena, triage, &own, error));

    Case *lean = case_clone(arena, c);
    case_drop_unused(arena, lean);
    TRY(excerpt_whole(arena, triage, lean, out, error));
    /* A GPU that has just faulted takes no further run. */
    if (string_equal(out->kernel, own.kernel) || runner_retired(triage->runner)) {
        Trial trial = out->confirmed.trial;
        out->confirmed = own.confirmed;
        out->confirmed.trial = trial;
        return STATUS_OK;
    }
    TRY(run(arena, triage, out, error));
    if (behave_alike(out, &own) || own.confirmed.failures == 0) return STATUS_OK;

    bool has_unused_code = !string_equal(out->kernel, whole.kernel);
    if (has_unused_code) TRY(run(arena, triage, &whole, error));
    if (has_unused_code && behave_alike(&whole, &own)) {
        *out = whole;
        return reduce(arena, triage, out, error);
    }
    *out = own;
    out->note = "The failure needs the source just as it was written, so nothing was left out of it.";
    return STATUS_OK;
}
