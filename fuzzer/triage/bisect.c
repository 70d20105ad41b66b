/* Finds the first optimiser pass that a failure needs, with LLVM's -opt-bisect-limit. That is where to start looking,
 * and no more: the pass may be right, and only make the code that a later one gets wrong. */
#include "fuzzer/triage/experiments.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define RUNNING_PASS "BISECT: running pass ("

typedef struct {
    unsigned number;
    const char *name; /* NULL if no pass ran */
} PassRun;

/* From "BISECT: running pass (12) InstCombinePass on k". */
static PassRun last_pass(Arena *arena, const char *log) {
    PassRun last = {0};
    for (const char *at = log; (at = strstr(at, RUNNING_PASS)); at++) {
        char *end;
        unsigned number = (unsigned)strtoul(at + strlen(RUNNING_PASS), &end, 10);
        if (!string_starts_with(end, ") ") || number < last.number) continue;
        const char *line = string_slice(arena, end + 2, strcspn(end + 2, "\n")), *on = strstr(line, " on ");
        last = (PassRun){number, on ? string_slice(arena, line, (size_t)(on - line)) : line};
    }
    return last;
}

/* NULL if the driver takes no options for LLVM. */
static const Target *limited_to(const Study *study, unsigned limit) {
    StringList options = {0};
    list_push(study->arena, &options, string_format(study->arena, "opt-bisect-limit=%u", limit));
    const char *text = target_llvm_switch(study->arena, study->target, options);
    return text ? target_with(study->arena, study->target, text) : NULL;
}

Status experiment_first_pass(Study *study) {
    if (!limited_to(study, 0)) return STATUS_OK;
    Outcome outcome;
    TRY(experiment_run(study, limited_to(study, 0), (RunOptions){0}, &outcome));
    if (experiment_fails(study, &outcome)) return STATUS_OK;
    bool passes_below = outcome.verdict == VERDICT_OK;
    TRY(experiment_run(study, limited_to(study, INT_MAX - 1), (RunOptions){0}, &outcome));
    PassRun needed = last_pass(study->arena, outcome.log);
    if (!experiment_fails(study, &outcome) || !needed.name) return STATUS_OK;

    for (unsigned below = 0; below + 1 < needed.number;) {
        unsigned limit = below + ((needed.number - below) / 2);
        TRY(experiment_run(study, limited_to(study, limit), (RunOptions){0}, &outcome));
        if (experiment_fails(study, &outcome)) {
            needed = (PassRun){limit, last_pass(study->arena, outcome.log).name};
        } else {
            below = limit;
            passes_below = outcome.verdict == VERDICT_OK;
        }
    }
    /* A pipeline that is cut short may fail in some other way. The pass that mends that has nothing to do with us. */
    if (!passes_below || !needed.name) return STATUS_OK;
    study->finding->evidence.first_pass = needed.name;
    study->finding->evidence.first_pass_number = needed.number;
    return STATUS_OK;
}

static Status dump_at(const Study *study, unsigned limit, Bytes *out) {
    const Target *target = limited_to(study, limit);
    StringList switches = driver_list(study->target->driver->dump.switches);
    if (!target || switches.count == 0) return STATUS_OK;
    for (size_t i = 0; i < switches.count; i++) target = target_with(study->arena, target, switches.at[i]);
    Outcome outcome;
    TRY(experiment_run(study, target, (RunOptions){.fresh = true, .dumps = true}, &outcome));
    /* The row lists the kinds of file in the order in which the driver makes them, and the last is the optimised one.
     */
    StringList endings = driver_list(target->driver->dump.endings);
    for (size_t e = 0; e < endings.count; e++)
        for (size_t i = 0; i < outcome.dumps.count; i++)
            if (string_ends_with(outcome.dumps.at[i].name, endings.at[e])) *out = outcome.dumps.at[i].contents;
    return STATUS_OK;
}

Status bisect_dumps(const Study *study, Bytes *before, Bytes *after) {
    const Evidence *evidence = &study->finding->evidence;
    if (!evidence->first_pass) return STATUS_OK;
    TRY(dump_at(study, evidence->first_pass_number - 1, before));
    return dump_at(study, evidence->first_pass_number, after);
}
