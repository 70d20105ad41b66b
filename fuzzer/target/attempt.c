/* Takes one batch through a worker, one request at a time. */
#include "fuzzer/target/attempt.h"

#include "fuzzer/target/compiler.h"
#include "fuzzer/target/signature.h"
#include "fuzzer/target/spirv.h"
#include "fuzzer/target/wire.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* What a step of the checker may cost a device, with a wide margin: Oclgrind is an interpreter too. */
static const double seconds_a_step = 5e-6, seconds_a_step_on_gpus = 2e-7;
/* A launch is mostly free, but some drivers compile for each, and a miscompiled loop may take seconds. */
static const double repeating_seconds = 1.5;
/* Commands alone take milliseconds, and a driver that deadlocks on them does so often. */
static const double seconds_without_launch = 4;

typedef struct {
    RunState *run;
    Arena *scratch;
    Arena *launch_scratch; /* holds one launch's buffers, as sent and as read back */
    Batch batch;
    TrialList batch_mates;
    StringList kernels; /* created so far */
    const char *build_log;
    Sent sent; /* in the caller's arena */
    Bytes module;
    BatchFailure *failure;
} Attempt;

bool unit_is_finished(const Unit *unit) {
    return unit->finished == unit->trials.count;
}

static void conclude_next(const RunState *run, Unit *unit, Outcome outcome) {
    Outcome *place = &run->outcomes[unit->trials.at[unit->finished++]];
    outcome.cpu_seconds = place->cpu_seconds;
    *place = outcome;
}

void attempt_conclude(const RunState *run, Unit *unit, Outcome outcome) {
    while (!unit_is_finished(unit)) conclude_next(run, unit, outcome);
}

static void charge(const RunState *run, const Unit *unit, double seconds) {
    for (size_t i = 0; i < unit->trials.count; i++)
        run->outcomes[unit->trials.at[i]].cpu_seconds += seconds / (double)unit->trials.count;
}

static double cpu_spent(const RunState *run) {
    return run->session->counts.driver_cpu_seconds + run->translator->counts.driver_cpu_seconds;
}

/* A batch's module is large, so it is copied only when someone may want it. */
static Sent sent_so_far(Attempt *a, bool failed) {
    if (a->module.size && !a->sent.module.size && (failed || a->batch.units.count == 1))
        a->sent.module = (Bytes){arena_copy(a->run->arena, a->module.at, a->module.size), a->module.size};
    return a->sent;
}

/* The outcome is in the caller's arena; the answer is not. */
static Status ask(Attempt *a, Session *session, Message request, Stage stage, double timeout, Answer *answer,
                  Outcome *outcome) {
    TRY(session_ask(session, stage == STAGE_LAUNCH ? a->launch_scratch : a->scratch, request, timeout, answer,
                    a->run->error));
    answer->in_commands = request.kind == MESSAGE_TRIAL && request.trial.call_count > 0;
    Arena *arena = a->run->arena;
    *outcome = session->target->command ? signature_judge_compiler(a->scratch, answer, a->batch.names)
                                        : signature_judge(a->scratch, answer, stage, a->batch.names);
    outcome->sent = sent_so_far(a, verdict_is_failure(outcome->verdict));
    outcome->signature = string_copy(arena, outcome->signature);
    outcome->detail = string_copy(arena, outcome->detail);
    outcome->backtrace = string_copy(arena, outcome->backtrace);
    outcome->log = string_format(arena, "%s%s", a->batch.units.count == 1 ? a->build_log : "", outcome->log);
    if (outcome->verdict == VERDICT_HANG)
        outcome->detail = string_format(arena, "%s, for %.3g s", outcome->detail, timeout);
    if (verdict_is_failure(outcome->verdict)) outcome->batch_mates = a->batch_mates;
    /* After a fatal error or a failed launch, the driver's state is anyone's guess. */
    bool launch_failed = stage == STAGE_LAUNCH && answer->reply.kind == MESSAGE_FAILED && *answer->reply.failed.code;
    if ((outcome->verdict == VERDICT_CRASH && !session->target->command) || launch_failed) session_stop(session);
    return STATUS_OK;
}

/* One list of commands stands for a program's many. */
static void add_trials(const RunState *run, const Unit *unit, TrialList *trials) {
    for (size_t i = 0; i < (unit->c->commands.count ? 1 : unit->trials.count); i++)
        list_push(run->arena, trials, run->trials[unit->trials.at[i]]);
}

static void add_hint(const Attempt *a, size_t index, Outcome outcome) {
    Unit *unit = a->batch.units.at[index];
    outcome.batch_mates = (TrialList){0};
    add_trials(a->run, unit, &outcome.batch_mates);
    list_push(a->run->arena, &a->failure->hints, (Hint){unit, outcome});
}

static void charge_to_translator(Arena *arena, Outcome *outcome) {
    outcome->in_translator = true;
    outcome->signature = string_format(arena, "SPIR-V compiler: %s", outcome->signature);
    outcome->detail = string_format(arena, "the SPIR-V compiler failed: %s", outcome->detail);
}

static void take_hints_from_log(const Attempt *a, Outcome outcome) {
    const char **errors = batch_errors(a->run->arena, &a->batch, outcome.log);
    for (size_t i = 0; i < a->batch.units.count; i++) {
        if (!errors[i]) continue;
        outcome.detail = outcome.log = errors[i];
        outcome.signature = string_copy(a->run->arena, signature_normalise(a->scratch, errors[i], a->batch.names));
        if (outcome.in_translator) charge_to_translator(a->run->arena, &outcome);
        add_hint(a, i, outcome);
    }
}

static Status build_in(Attempt *a, Session *session, Answer *answer, Outcome *outcome) {
    const Target *target = session->target;
    const char *options = a->sent.options;
    Message request = {.kind = MESSAGE_BUILD, .build = {.options = options, .source = a->batch.source}};
    if (target->command) {
        request.build.command = wire_texts(compiler_words(a->scratch, target->command, options));
        if (target->validator) request.build.validator = wire_texts(compiler_words(a->scratch, target->validator, ""));
    } else {
        request.build.route = target->settings.route;
        request.build.other_files = wire_texts(a->batch.other_files);
        request.build.module = (Blob){a->module.at, a->module.size};
    }
    double timeout = a->run->options.timeout * (1 + (double)(a->batch.units.count - 1) / 32);
    double start = session->counts.driver_cpu_seconds;
    TRY(ask(a, session, request, STAGE_BUILD, timeout + session_warm_up(session), answer, outcome));
    if (outcome->verdict == VERDICT_OK) session_note_build(session, session->counts.driver_cpu_seconds - start);
    return STATUS_OK;
}

static Status translate(Attempt *a, Outcome *outcome) {
    RunState *run = a->run;
    Answer answer;
    TRY(session_prepare(run->translator, a->scratch, false, run->error));
    TRY(build_in(a, run->translator, &answer, outcome));
    if (verdict_is_failure(outcome->verdict)) charge_to_translator(run->arena, outcome);
    if (outcome->verdict != VERDICT_OK) return STATUS_OK;
    if (!answer.reply.done.result_count)
        return fail(run->error, STATUS_INVALID, "the SPIR-V compiler succeeded, but left no SPIR-V module in {out}");
    a->module = (Bytes){answer.reply.done.results[0].at, answer.reply.done.results[0].size};
    return STATUS_OK;
}

static Status build(Attempt *a) {
    RunState *run = a->run;
    const Target *target = run->session->target;
    Outcome outcome = {.verdict = VERDICT_OK};
    run->session->counts.programs++;
    if (target->translator) TRY(translate(a, &outcome));
    const char *lack = a->module.size ? spirv_lacks(run->arena, target, a->module) : NULL;
    if (lack) {
        outcome_skip(&outcome, lack);
    } else if (outcome.verdict == VERDICT_OK) {
        Answer answer;
        TRY(session_prepare(run->session, a->scratch, run->options.fresh, run->error));
        run->options.fresh = false;
        TRY(build_in(a, run->session, &answer, &outcome));
    }
    a->build_log = outcome.log;
    if (outcome.verdict == VERDICT_OK) return STATUS_OK;
    *a->failure = (BatchFailure){.happened = true, .outcome = outcome};
    take_hints_from_log(a, outcome);
    return STATUS_OK;
}

static Status create_kernels(Attempt *a, size_t unit, const WireTrial *trial) {
    for (size_t i = 0; i < trial->launch_count && !a->failure->happened; i++) {
        const char *name = trial->launches[i].kernel;
        if (strings_contain(a->kernels, name)) continue;
        list_push(a->scratch, &a->kernels, name);
        Answer answer;
        Outcome outcome;
        TRY(ask(a, a->run->session, (Message){.kind = MESSAGE_KERNEL, .text = name}, STAGE_KERNEL,
                a->run->options.timeout, &answer, &outcome));
        if (outcome.verdict == VERDICT_OK) continue;
        *a->failure = (BatchFailure){.happened = true, .outcome = outcome};
        add_hint(a, unit, outcome);
    }
    return STATUS_OK;
}

static void compare(Arena *arena, const Case *c, const Check *check, Outcome *outcome) {
    outcome->differences = check_compare(arena, c, check, outcome->results);
    check_compare_printed(arena, check, "it printed", outcome->printed, &outcome->differences);
    size_t total = outcome->differences.total;
    outcome->verdict = total ? VERDICT_WRONG_RESULT : VERDICT_OK;
    outcome->detail = total ? string_format(arena, "%zu element%s", total, total == 1 ? " differs" : "s differ") : "";
    if (total == 1 && outcome->differences.printed) outcome->detail = "the printed text differs";
}

static bool is_defined(const Trial *trial) {
    return trial->check && trial->check->verdict == CHECK_DEFINED;
}

static void take_results(const Attempt *a, const Trial *trial, const Message *reply, Outcome *outcome) {
    Arena *arena = a->run->arena;
    outcome->results = NEW_ARRAY(arena, Bytes, reply->done.result_count);
    for (size_t i = 0; i < reply->done.result_count; i++) {
        Blob result = reply->done.results[i];
        outcome->results[i] = (Bytes){arena_copy(arena, result.at, result.size), result.size};
    }
    if (reply->done.result_count > trial->c->buffers.count)
        outcome->printed = outcome->results[trial->c->buffers.count];
    if (is_defined(trial)) compare(arena, trial->c, trial->check, outcome);
    if (outcome->verdict == VERDICT_WRONG_RESULT) outcome->batch_mates = a->batch_mates;
}

/* The embedded profile and options such as -cl-fast-relaxed-math only ever allow more, so a case needs a check of its
 * own for such a target only when it has failed there. */
static void hold_to_looser_rules(const Attempt *a, const Trial *trial, Outcome *outcome) {
    Arena *arena = a->run->arena;
    const Target *target = a->run->session->target;
    if (!is_defined(trial) || !target_relaxes(a->scratch, target, trial->c, &trial->check->needs)) return;
    CheckOptions options = {.limits = DEFAULT_LIMITS, .admit_same_value_races = true};
    options.limits.steps += 2 * trial->check->steps;
    Check *check = NEW(arena, Check);
    target_check(arena, target, trial->c, options, check);
    if (check->verdict != CHECK_DEFINED)
        outcome_skip(outcome, "the target's profile or build options leave this case with no right answer");
    else if (outcome->results)
        compare(arena, trial->c, check, outcome);
}

static Status fetch_dumps(const Attempt *a, Outcome *outcome) {
    const RunState *run = a->run;
    if (!session_has_worker(run->session)) return STATUS_OK;
    Message request = {.kind = MESSAGE_DUMPS,
                       .endings = wire_texts(driver_list(run->session->target->driver->dump.endings))};
    Answer answer;
    TRY(session_ask(run->session, run->arena, request, run->options.timeout, &answer, run->error));
    for (size_t i = 0; answer.reply.kind == MESSAGE_DONE && i + 1 < answer.reply.done.result_count; i += 2) {
        Blob name = answer.reply.done.results[i], contents = answer.reply.done.results[i + 1];
        Dump dump = {string_slice(run->arena, (const char *)name.at, name.size), {contents.at, contents.size}};
        list_push(run->arena, &outcome->dumps, dump);
    }
    return STATUS_OK;
}

static void retire(Retirement *retirement, const Outcome *outcome) {
    if (atomic_flag_test_and_set(&retirement->claimed)) return;
    (void)snprintf(retirement->why, sizeof retirement->why, "%s", outcome->detail);
    retirement->happened = true;
}

static Status launch(Attempt *a, Unit *unit, const Trial *trial, WireTrial wire) {
    const RunState *run = a->run;
    const Target *target = run->session->target;
    double steps = trial->check ? (double)trial->check->steps : 0;
    double allowance = wire.launch_count ? run->options.timeout : fmin(run->options.timeout, seconds_without_launch);
    double timeout = allowance + steps * (target->is_gpu ? seconds_a_step_on_gpus : seconds_a_step);
    Answer answer;
    Outcome outcome;
    run->session->counts.trials++;
    arena_free(a->launch_scratch);
    TRY(ask(a, a->run->session, (Message){.kind = MESSAGE_TRIAL, .trial = wire}, STAGE_LAUNCH, timeout, &answer,
            &outcome));

    if (verdict_is_failure(outcome.verdict) && !wire.call_count && wire.launch_count > 1 &&
        answer.launch - 1 < wire.launch_count)
        outcome.detail = string_format(run->arena, "%s (launch %zu of %zu, %s)", outcome.detail, (size_t)answer.launch,
                                       trial->c->launches.count, trial->c->launches.at[answer.launch - 1].kernel);
    if (outcome.verdict == VERDICT_OK) take_results(a, trial, &answer.reply, &outcome);
    /* A kernel that faults on a GPU ends in an error from the wait, and can take other users of that GPU with it. */
    bool harmful = outcome.verdict == VERDICT_HANG || outcome.verdict == VERDICT_API_ERROR;
    if (harmful && target->is_gpu && !run->session->options.keep_gpu) retire(target->retirement, &outcome);
    if (verdict_is_failure(outcome.verdict) && answer.group_limit)
        outcome_skip(&outcome, string_format(run->arena, "the device allows this kernel groups of at most %zu",
                                             (size_t)answer.group_limit));
    if (verdict_is_failure(outcome.verdict)) hold_to_looser_rules(a, trial, &outcome);
    if (run->options.dumps) TRY(fetch_dumps(a, &outcome));
    conclude_next(run, unit, outcome);
    /* The unit's other inputs would most likely take as long again to say the same. */
    if (outcome.verdict == VERDICT_HANG)
        attempt_conclude(run, unit, outcome_skipped("the same program hung on another input"));
    if (run->options.one_lost_worker && wire.call_count && verdict_is_failure(outcome.verdict) &&
        !session_has_worker(run->session))
        attempt_conclude(run, unit, outcome_skipped("another list of commands ended the worker"));
    return STATUS_OK;
}

static bool can_go_on(const Attempt *a) {
    return !a->failure->happened && session_has_worker(a->run->session);
}

static Outcome built_only(Attempt *a) {
    const char *log = a->batch.units.count == 1 ? a->build_log : "";
    return (Outcome){
        .signature = "", .detail = "built, and not run", .log = log, .backtrace = "", .sent = sent_so_far(a, false)};
}

static Status run_unit(Attempt *a, size_t index) {
    const Target *target = a->run->session->target;
    Unit *unit = a->batch.units.at[index];
    double start = cpu_spent(a->run);
    while (!unit_is_finished(unit) && can_go_on(a)) {
        size_t number = unit->trials.at[unit->finished];
        const Trial *trial = &a->run->trials[number];
        WireTrial wire = wire_trial(a->scratch, trial->c, batch_suffix(a->scratch, &a->batch, index));
        if (!target->command) TRY(create_kernels(a, index, &wire));
        if (!can_go_on(a)) break;
        if (target->compile_only) {
            conclude_next(a->run, unit, built_only(a));
            continue;
        }
        TRY(launch(a, unit, trial, wire));
        bool is_dear = cpu_spent(a->run) - start > repeating_seconds || !a->run->outcomes[number].results;
        /* Its variables have changed, so a further trial has to wait for a new build. */
        bool is_spent = !trial->c->program || trial->c->program->has_state;
        if (a->run->options.repeats && (is_dear || is_spent))
            attempt_conclude(a->run, unit, outcome_skipped("repeated enough"));
        if (is_spent) break;
    }
    return STATUS_OK;
}

static Status perform(Attempt *a) {
    RunState *run = a->run;
    UnitList units = a->batch.units;
    double start = cpu_spent(run);
    bool fresh = run->options.fresh;
    if (batch_needs_build(units.at[0]->c)) {
        TRY(build(a));
    } else {
        run->options.fresh = false;
        TRY(session_prepare(run->session, a->scratch, fresh, run->error));
    }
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

Status attempt_batch(RunState *run, UnitList units, BatchFailure *failure) {
    Arena scratch = {0}, launch_scratch = {0};
    *failure = (BatchFailure){0};
    Attempt attempt = {
        .run = run, .scratch = &scratch, .launch_scratch = &launch_scratch, .build_log = "", .failure = failure};
    attempt.batch = batch_make(&scratch, run->session->target, units, &run->options);
    attempt.sent = attempt.batch.sent;
    attempt.sent.options = string_copy(run->arena, attempt.sent.options);
    for (size_t i = 0; i < units.count; i++) add_trials(run, units.at[i], &attempt.batch_mates);
    Status status = perform(&attempt);
    arena_free(&scratch);
    arena_free(&launch_scratch);
    return status;
}
