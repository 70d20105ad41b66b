#include "fuzzer/triage/experiments.h"

#include "core/base/clock.h"
#include "fuzzer/target/batch.h"
#include "fuzzer/target/translator.h"
#include "fuzzer/triage/confirm.h"
#include "fuzzer/triage/doubt.h"
#include "fuzzer/triage/fresh.h"
#include "fuzzer/triage/global_id.h"
#include "fuzzer/triage/name.h"

#include <string.h>

/* A wrong result that shows once in LEAST_RATE launches is missed by MOST_LAUNCHES of them one time in 300. */
enum { LEAST_RATE = 6 };

bool experiments_can_tell(const Finding *finding) {
    return finding->failures == finding->runs ||
           (finding->verdict == VERDICT_WRONG_RESULT && finding->failures * LEAST_RATE >= finding->runs);
}

Study study_start(Arena *arena, const Triage *triage, Trial trial, Outcome outcome, Finding *finding, Error *error) {
    double deadline = triage->experiment_seconds > 0 ? clock_now() + triage->experiment_seconds : 0;
    return (Study){arena, triage, runner_target(triage->runner), trial, outcome, finding, deadline, error};
}

Status experiment_run_trial(const Study *study, const Target *target, Trial trial, RunOptions options, Outcome *out) {
    if (study->deadline > 0 && clock_now() > study->deadline)
        return fail(study->error, STATUS_LIMIT, "the time for experiments is up");
    options.own_text = true;
    options.timeout = fresh_timeout(&study->outcome);
    options.repeats = true;
    size_t count = study->finding->failures < study->finding->runs ? confirm_launch_count(trial.c) : 1;
    Trial trials[MOST_LAUNCHES];
    Outcome outcomes[MOST_LAUNCHES];
    for (size_t i = 0; i < count; i++) trials[i] = trial;
    TRY(fresh_run(study->arena, study->triage, target, trials, count, options, outcomes, study->error));
    /* Until one is not right. Too few rounds are "skipped", which is neither a pass nor a failure. */
    size_t deciding = 0;
    while (deciding + 1 < count && outcomes[deciding].verdict == VERDICT_OK) deciding++;
    *out = outcomes[deciding];
    return STATUS_OK;
}

Status experiment_run(const Study *study, const Target *target, RunOptions options, Outcome *out) {
    return experiment_run_trial(study, target, study->trial, options, out);
}

bool experiment_fails(const Study *study, const Outcome *outcome) {
    const Outcome *own = &study->outcome;
    return signature_tells_cause(own->verdict, own->signature) ? confirm_same_failure(own, outcome)
                                                               : outcomes_fail_alike(own, outcome);
}

/* Which compiler, on the SPIR-V route */

static Status experiment_blame(Study *study) {
    if (!study->target->translator) return STATUS_OK;
    Blame blame;
    TRY(translator_blame(study->arena, study->target, &study->triage->runner_options, &study->trial, &study->outcome,
                         &blame, study->error));
    Finding *finding = study->finding;
    const char *culprit = blame.culprit == CULPRIT_DRIVER       ? "The driver is at fault"
                          : blame.culprit == CULPRIT_TRANSLATOR ? "The SPIR-V compiler is at fault"
                                                                : "The driver or the SPIR-V compiler is at fault";
    finding->evidence.blame = string_format(study->arena, "%s: %s.", culprit, blame.reason);
    if (blame.culprit == CULPRIT_UNKNOWN) return STATUS_OK;
    const Target *target = study->target;
    finding->evidence.of_translator = blame.culprit == CULPRIT_TRANSLATOR;
    const char *label = finding->evidence.of_translator ? target->translator->label : target->label;
    const char *rest = finding->title + strlen(name_suspects(study->arena, target, &study->outcome));
    finding->title = string_format(study->arena, "%s%s", label, rest);
    return STATUS_OK;
}

/* Which versions */

/* The switches of the variants that --variants has added are tried as switches. */
static bool may_share_the_bug(const Study *study, const Target *other) {
    const Target *own = study->target;
    if (other->base) return false;
    if (study->finding->evidence.of_translator)
        return other->translator && string_equal(other->translator->command, own->translator->command);
    if (own->command || other->command) return own->command && other->command && string_equal(own->label, other->label);
    return string_equal(own->platform, other->platform);
}

/* Only the release differs, so a pass there means a fix. */
static bool is_newer(const Target *other, const Target *own) {
    return other->release > own->release && string_equal(other->platform, own->platform) &&
           !target_has_settings(other) && !target_has_settings(own) && other->is_gpu == own->is_gpu &&
           other->is_embedded == own->is_embedded && other->compile_only == own->compile_only;
}

/* A night is judged by the drivers under test, and their maintainers care for the newest release as it is shipped. */
static bool is_better_home(const Target *other, const Target *own) {
    if (other->is_wanted != own->is_wanted) return other->is_wanted;
    if (!string_equal(other->platform, own->platform)) return false;
    if (other->release != own->release) return other->release > own->release;
    if (target_has_settings(own) != target_has_settings(other)) return target_has_settings(own);
    return own->is_embedded && !other->is_embedded;
}

typedef struct {
    const Target *target;
    Outcome outcome;
} Result;
typedef LIST(Result) ResultList;

/* Naming starts the evidence afresh, and so the blame is asked for again. */
static Status move_home(Study *study, ResultList results) {
    size_t best = 0;
    for (size_t i = 1; i < results.count; i++)
        if (results.at[i].outcome.verdict != VERDICT_OK &&
            is_better_home(results.at[i].target, results.at[best].target))
            best = i;
    if (best == 0) return STATUS_OK;
    study->target = results.at[best].target;
    study->outcome = results.at[best].outcome;
    name_finding(study->arena, study->target, study->trial.check, &study->outcome, study->finding);
    return experiment_blame(study);
}

/* The case passes on the plain device, so it needs what the target's own switches turn on. */
static void note_optimisations_turned_on(const Study *study) {
    StringList *needed = &study->finding->evidence.optimisations;
    for (size_t i = 0; i < ROW_LIST; i++) {
        const Switch *change = &study->target->driver->switches[i];
        if (change->optimisation && !change->cures && strings_contain(study->target->environment, change->text) &&
            !strings_contain(*needed, change->optimisation))
            list_push(study->arena, needed, change->optimisation);
    }
}

static Status experiment_versions(Study *study) {
    ResultList results = {0};
    list_push(study->arena, &results, (Result){study->target, study->outcome});
    TargetList targets = study->triage->targets;
    for (size_t i = 0; i < targets.count; i++) {
        Result result = {.target = targets.at[i]};
        if (result.target == study->target || !may_share_the_bug(study, result.target)) continue;
        TRY(experiment_run(study, result.target, (RunOptions){0}, &result.outcome));
        /* A target that only builds cannot pass a case that fails when it runs. */
        bool passes = result.outcome.verdict == VERDICT_OK && (result.outcome.results || study->target->compile_only);
        if (passes || outcomes_fail_alike(&study->outcome, &result.outcome)) list_push(study->arena, &results, result);
    }
    if (study->triage->prefer_newest) TRY(move_home(study, results));

    Evidence *evidence = &study->finding->evidence;
    for (size_t i = 0; i < results.count; i++) {
        const Target *target = results.at[i].target;
        if (target == study->target) continue;
        if (results.at[i].outcome.verdict == VERDICT_OK && target_same_device(target, study->target) &&
            !target_has_settings(target))
            note_optimisations_turned_on(study);
        list_push(study->arena, &evidence->versions,
                  (VersionResult){.target = target->name,
                                  .version = target->driver_version,
                                  .fails = results.at[i].outcome.verdict != VERDICT_OK,
                                  .newer = is_newer(target, study->target),
                                  .signature = results.at[i].outcome.signature});
    }
    doubt_if_fixed(study->arena, evidence);
    return STATUS_OK;
}

/* Which switches */

static Status try_switches(Study *study, bool for_cpu) {
    Evidence *evidence = &study->finding->evidence;
    if (!batch_needs_build(study->trial.c)) return STATUS_OK; /* every switch is a compiler's */
    SwitchList switches = target_switches(study->arena, study->target);
    for (size_t i = 0; i < switches.count; i++) {
        const Switch *change = &switches.at[i];
        if (!(for_cpu ? change->picks_cpu : change->cures) || case_has_option(study->trial.c, change->text)) continue;
        if (study->outcome.in_translator && *change->text != '-') continue; /* the driver never saw the case */
        Outcome outcome;
        TRY(experiment_run(study, target_with(study->arena, study->target, change->text), (RunOptions){0}, &outcome));
        bool passes = outcome.verdict == VERDICT_OK;
        if (!passes && !experiment_fails(study, &outcome)) continue;
        list_push(study->arena, passes ? &evidence->cured_by : &evidence->not_cured_by, change->text);
        if (passes && change->optimisation) list_push(study->arena, &evidence->optimisations, change->optimisation);
        if (for_cpu && evidence->on_host_cpu != DEPENDS_YES) evidence->on_host_cpu = passes ? DEPENDS_YES : DEPENDS_NO;
    }
    return STATUS_OK;
}

static Status experiment_switches(Study *study) {
    return try_switches(study, false);
}

static Status experiment_host_cpu(Study *study) {
    return try_switches(study, true);
}

/* Whether the driver's global id matters */

static Status experiment_global_id(Study *study) {
    Trial trial = study->trial;
    bool has_peers = false;
    for (size_t i = 0; i < trial.c->launches.count; i++) has_peers |= launch_work_items(&trial.c->launches.at[i]) > 1;
    if (!has_peers || !outcome_may_be_miscompile(&study->outcome) ||
        !global_id_write_out(study->arena, study->triage->limits, &trial))
        return STATUS_OK;
    Outcome outcome;
    TRY(experiment_run_trial(study, study->target, trial, (RunOptions){0}, &outcome));
    if (outcome.verdict == VERDICT_OK) study->finding->evidence.on_global_id = DEPENDS_YES;
    if (outcome.verdict == study->outcome.verdict) study->finding->evidence.on_global_id = DEPENDS_NO;
    return STATUS_OK;
}

/* Whether the group size matters */

/* The case with the same work-items in groups of one, or else all in one group. False if that is no change. */
static bool regroup(Case *c, bool in_ones) {
    bool changed = false;
    for (size_t i = 0; i < c->launches.count; i++) {
        Launch *launch = &c->launches.at[i];
        for (unsigned d = 0; d < launch->dimensions; d++) {
            size_t size = in_ones ? 1 : launch->global[d];
            changed |= launch->driver_picks_local || launch->local[d] != size;
            launch->local[d] = size;
        }
        launch->driver_picks_local = false;
    }
    return changed;
}

static Status experiment_group_size(Study *study) {
    Evidence *evidence = &study->finding->evidence;
    if (study->target->compile_only || (!study->outcome.results && study->outcome.stage != STAGE_LAUNCH))
        return STATUS_OK;
    for (int in_ones = 1; in_ones >= 0 && evidence->on_group_size != DEPENDS_YES; in_ones--) {
        Case *c = case_derive(study->arena, study->trial.c);
        if (!regroup(c, in_ones) || case_resolve(study->arena, c, NULL) != STATUS_OK) continue;
        Check check;
        check_case(study->arena, c, &(CheckOptions){.limits = study->triage->limits}, &check);
        if (check.verdict != CHECK_DEFINED) continue;
        Outcome outcome;
        TRY(experiment_run_trial(study, study->target, (Trial){c, &check}, (RunOptions){0}, &outcome));
        if (outcome.verdict == VERDICT_OK) evidence->on_group_size = DEPENDS_YES;
        if (outcome.verdict == study->outcome.verdict) evidence->on_group_size = DEPENDS_NO;
    }
    return STATUS_OK;
}

/* Those that settle whose finding it is come first, then those that tell findings apart, in case the time runs out. */
static Status (*const experiments[])(Study *study) = {
    experiment_blame,      experiment_versions, experiment_switches,   experiment_global_id,
    experiment_first_pass, experiment_host_cpu, experiment_group_size,
};

Status experiments_run(Study *study) {
    Finding *finding = study->finding;
    bool can_tell = experiments_can_tell(finding) && !runner_retired(study->triage->runner);
    Status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(experiments) && can_tell && status == STATUS_OK; i++)
        status = experiments[i](study);
    finding->evidence.explained = status == STATUS_OK;
    name_refresh(study->arena, finding);
    return status == STATUS_LIMIT ? STATUS_OK : status;
}
