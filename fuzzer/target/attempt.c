/* Takes one batch through a worker, one request at a time. */
#include "fuzzer/target/attempt.h"

#include "fuzzer/target/signature.h"

/* What a step of the checker may cost a device, with a wide margin: Oclgrind is an interpreter too. */
static const double seconds_a_step = 5e-6, seconds_a_step_on_gpus = 2e-7;
/* A launch is mostly free, but some drivers compile for each, and a miscompiled loop may take seconds. */
static const double repeating_seconds = 1.5;

typedef struct {
    Run *run;
    Arena *scratch;
    Batch batch;
    TrialList batch_mates;
    StringList kernels; /* created so far */
    const char *build_log;
    BatchFailure *setback;
} Attempt;

bool unit_is_finished(const Unit *unit) {
    return unit->finished == unit->trials.count;
}

static void conclude_next(const Run *run, Unit *unit, Outcome outcome) {
    Outcome *place = &run->outcomes[unit->trials.at[unit->finished++]];
    outcome.cpu_seconds = place->cpu_seconds;
    *place = outcome;
}

void attempt_conclude(const Run *run, Unit *unit, Outcome outcome) {
    while (!unit_is_finished(unit)) conclude_next(run, unit, outcome);
}

static void charge(const Run *run, const Unit *unit, double seconds) {
    for (size_t i = 0; i < unit->trials.count; i++)
        run->outcomes[unit->trials.at[i]].cpu_seconds += seconds / (double)unit->trials.count;
}

static double cpu_spent(const Run *run) {
    return run->session->counts.driver_cpu_seconds;
}

/* The outcome is in the caller's arena; the answer is not. */
static Status ask(const Attempt *a, Message request, Stage stage, double timeout, Answer *answer, Outcome *outcome) {
    TRY(session_ask(a->run->session, a->scratch, request, timeout, answer, a->run->error));
    Arena *arena = a->run->arena;
    *outcome = signature_judge(a->scratch, answer, stage, a->batch.names);
    outcome->signature = string_copy(arena, outcome->signature);
    outcome->detail = string_copy(arena, outcome->detail);
    outcome->backtrace = string_copy(arena, outcome->backtrace);
    outcome->log = string_format(arena, "%s%s", a->batch.units.count == 1 ? a->build_log : "", outcome->log);
    if (outcome->verdict == VERDICT_HANG)
        outcome->detail = string_format(arena, "%s, for %.3g s", outcome->detail, timeout);
    if (verdict_is_failure(outcome->verdict)) outcome->batch_mates = a->batch_mates;
    /* After a fatal error or a failed launch, the driver's state is anyone's guess. */
    bool launch_failed = stage == STAGE_LAUNCH && answer->reply.kind == MESSAGE_FAILED && *answer->reply.failed.code;
    if (outcome->verdict == VERDICT_CRASH || launch_failed) session_stop(a->run->session);
    return STATUS_OK;
}

static void add_trials(const Run *run, const Unit *unit, TrialList *trials) {
    for (size_t i = 0; i < unit->trials.count; i++) list_push(run->arena, trials, run->trials[unit->trials.at[i]]);
}

static void add_hint(const Attempt *a, size_t index, Outcome outcome) {
    Unit *unit = a->batch.units.at[index];
    outcome.batch_mates = (TrialList){0};
    add_trials(a->run, unit, &outcome.batch_mates);
    list_push(a->run->arena, &a->setback->hints, (Hint){unit, outcome});
}

static void take_hints_from_log(const Attempt *a, Outcome outcome) {
    const char **errors = batch_errors(a->run->arena, &a->batch, outcome.log);
    for (size_t i = 0; i < a->batch.units.count; i++) {
        if (!errors[i]) continue;
        outcome.detail = outcome.log = errors[i];
        outcome.signature = string_copy(a->run->arena, signature_normalise(a->scratch, errors[i], a->batch.names));
        add_hint(a, i, outcome);
    }
}

static Status build(Attempt *a) {
    const Batch *batch = &a->batch;
    Message request = {.kind = MESSAGE_BUILD, .build = {batch->options, batch->source}};
    double timeout = a->run->options.timeout * (1 + (double)(batch->units.count - 1) / 32);
    Session *session = a->run->session;
    double start = cpu_spent(a->run);
    Answer answer;
    Outcome outcome;
    session->counts.programs++;
    TRY(ask(a, request, STAGE_BUILD, timeout + session_warm_up(session), &answer, &outcome));
    a->build_log = outcome.log;
    if (outcome.verdict == VERDICT_OK) {
        session_note_build(session, cpu_spent(a->run) - start);
        return STATUS_OK;
    }
    *a->setback = (BatchFailure){.happened = true, .outcome = outcome};
    take_hints_from_log(a, outcome);
    return STATUS_OK;
}

static Status create_kernels(Attempt *a, size_t unit, const WireTrial *trial) {
    for (size_t i = 0; i < trial->launch_count && !a->setback->happened; i++) {
        const char *name = trial->launches[i].kernel;
        if (strings_contain(a->kernels, name)) continue;
        list_push(a->scratch, &a->kernels, name);
        Answer answer;
        Outcome outcome;
        TRY(ask(a, (Message){.kind = MESSAGE_KERNEL, .text = name}, STAGE_KERNEL, a->run->options.timeout, &answer,
                &outcome));
        if (outcome.verdict == VERDICT_OK) continue;
        *a->setback = (BatchFailure){.happened = true, .outcome = outcome};
        add_hint(a, unit, outcome);
    }
    return STATUS_OK;
}

static void compare(const Attempt *a, const Trial *trial, const Message *reply, Outcome *outcome) {
    Arena *arena = a->run->arena;
    outcome->results = NEW_ARRAY(arena, Bytes, reply->done.result_count);
    for (size_t i = 0; i < reply->done.result_count; i++) {
        Blob result = reply->done.results[i];
        outcome->results[i] = (Bytes){arena_copy(arena, result.at, result.size), result.size};
    }
    if (!trial->check || trial->check->verdict != CHECK_DEFINED) return;
    outcome->differences = check_compare(arena, trial->c, trial->check, outcome->results);
    size_t total = outcome->differences.total;
    if (!total) return;
    outcome->verdict = VERDICT_WRONG_RESULT;
    outcome->detail = string_format(arena, "%zu element%s", total, total == 1 ? " differs" : "s differ");
    outcome->batch_mates = a->batch_mates;
}

static Status launch(const Attempt *a, Unit *unit, const Trial *trial, WireTrial wire) {
    const Run *run = a->run;
    const Target *target = run->session->target;
    double steps = trial->check ? (double)trial->check->steps : 0;
    double timeout = run->options.timeout + steps * (target->is_gpu ? seconds_a_step_on_gpus : seconds_a_step);
    Answer answer;
    Outcome outcome;
    run->session->counts.trials++;
    TRY(ask(a, (Message){.kind = MESSAGE_TRIAL, .trial = wire}, STAGE_LAUNCH, timeout, &answer, &outcome));

    if (verdict_is_failure(outcome.verdict) && wire.launch_count > 1 && answer.launch - 1 < wire.launch_count)
        outcome.detail = string_format(run->arena, "%s (launch %zu of %zu, %s)", outcome.detail, (size_t)answer.launch,
                                       trial->c->launches.count, trial->c->launches.at[answer.launch - 1].kernel);
    if (outcome.verdict == VERDICT_OK) compare(a, trial, &answer.reply, &outcome);
    /* A kernel that faults on a GPU ends in an error from the wait, and can take other users of that GPU with it. */
    bool harmful = outcome.verdict == VERDICT_HANG || outcome.verdict == VERDICT_API_ERROR;
    if (harmful && target->is_gpu && !run->session->options.keep_gpu) *target->wedged = true;
    if (verdict_is_failure(outcome.verdict) && answer.group_limit)
        outcome = outcome_skipped(string_format(run->arena, "the device allows this kernel groups of at most %zu",
                                                (size_t)answer.group_limit));
    conclude_next(run, unit, outcome);
    /* The unit's other inputs would most likely take as long again to say the same. */
    if (outcome.verdict == VERDICT_HANG)
        attempt_conclude(run, unit, outcome_skipped("the same program hung on another input"));
    return STATUS_OK;
}

static bool can_go_on(const Attempt *a) {
    return !a->setback->happened && session_has_worker(a->run->session);
}

static Status run_unit(Attempt *a, size_t index) {
    Unit *unit = a->batch.units.at[index];
    double start = cpu_spent(a->run);
    while (!unit_is_finished(unit) && can_go_on(a)) {
        size_t number = unit->trials.at[unit->finished];
        const Trial *trial = &a->run->trials[number];
        WireTrial wire = batch_trial(a->scratch, &a->batch, index, trial->c);
        TRY(create_kernels(a, index, &wire));
        if (!can_go_on(a)) break;
        TRY(launch(a, unit, trial, wire));
        bool is_dear = cpu_spent(a->run) - start > repeating_seconds || !a->run->outcomes[number].results;
        if (a->run->options.repeats && is_dear) attempt_conclude(a->run, unit, outcome_skipped("repeated enough"));
    }
    return STATUS_OK;
}

static Status perform(Attempt *a) {
    Run *run = a->run;
    UnitList units = a->batch.units;
    double start = cpu_spent(run);
    TRY(session_prepare(run->session, a->scratch, run->options.fresh, run->error));
    run->options.fresh = false;
    TRY(build(a));
    for (size_t i = 0; i < units.count; i++) charge(run, units.at[i], (cpu_spent(run) - start) / (double)units.count);
    for (size_t i = 0; i < units.count && can_go_on(a); i++) {
        start = cpu_spent(run);
        TRY(run_unit(a, i));
        charge(run, units.at[i], cpu_spent(run) - start);
    }
    /* A driver that dies now does so after every result is in, and no one case can be blamed. */
    Answer answer;
    if (session_has_worker(run->session))
        session_ask(run->session, a->scratch, (Message){.kind = MESSAGE_RELEASE}, run->options.timeout, &answer, NULL);
    return STATUS_OK;
}

Status attempt_batch(Run *run, UnitList units, BatchFailure *setback) {
    Arena scratch = {0};
    *setback = (BatchFailure){0};
    Attempt attempt = {.run = run, .scratch = &scratch, .build_log = "", .setback = setback};
    attempt.batch = batch_make(&scratch, units, &run->options);
    for (size_t i = 0; i < units.count; i++) add_trials(run, units.at[i], &attempt.batch_mates);
    Status status = perform(&attempt);
    arena_free(&scratch);
    return status;
}
