/* A case's way reads from top to bottom: choose, mutate and check; run; triage; store. Threads work on all of these at
 * once, each on other cases. */
#include "fuzzer/campaign/loop.h"

#include "core/base/clock.h"
#include "core/base/file.h"
#include "core/base/output.h"
#include "fuzzer/campaign/trial.h"

#include <inttypes.h>

enum { CORPUS_SAVE_SECONDS = 60 };

static void count_stream(Loop *loop) {
    Generator *generator = loop->stream.generator;
    loop->run->features = generator_feature_count(generator);
    loop->run->corpus = generator_corpus_size(generator);
    for (size_t i = 0; i < mutation_count; i++) {
        const MutationCounts *now = &generator_counts(generator)[i], *before = &loop->counts_before[i];
        MutationRecord *record = &loop->run->mutations.at[i];
        record->tried = now->tried - before->tried;
        record->admitted = now->admitted - before->admitted;
        record->new_features = now->new_features - before->new_features;
        record->fresh_failures = now->found - before->found;
        record->repeated_failures = now->known - before->known;
    }
}

static void find_variants(TargetList targets, TargetSet *variants_of) {
    for (size_t v = 0; v < targets.count; v++)
        for (size_t i = 0; i < targets.count && targets.at[v]->base; i++)
            if (string_equal(targets.at[i]->name, targets.at[v]->base)) variants_of[i] |= TARGET_BIT(v);
}

Status loop_open(Loop *loop, Arena *arena, RunRecords earlier, Error *error) {
    const CampaignOptions *options = loop->options;
    loop->window = (Window){.arena = arena, .run = loop->run, .lazy_oracle = options->lazy_oracle};
    find_variants(options->targets, loop->window.variants_of);
    loop->window.turn = earlier.count % MAX_TARGETS; /* so that short runs do not all start with one variant */
    if (options->kind == CAMPAIGN_REPLAY) return STATUS_OK;

    GeneratorOptions generator = options->generator;
    generator.limits = &options->read.limits;
    generator.seed = loop->run->seed;
    for (size_t i = 0; i < options->targets.count; i++)
        list_push(arena, &generator.offers, &options->targets.at[i]->offers);
    TRY(stream_open(&loop->stream, options, &generator, error));
    TRY(stream_resume(&loop->stream, earlier, error));
    loop->run->next_case = loop->stream.next_case;
    loop->counts_before =
        arena_copy(arena, generator_counts(loop->stream.generator), mutation_count * sizeof(MutationCounts));
    for (size_t i = 0; i < mutation_count; i++)
        list_push(arena, &loop->run->mutations, (MutationRecord){.name = mutations[i]->name});
    count_stream(loop);
    return options->keep_cases ? folder_make(options->keep_cases, error) : STATUS_OK;
}

void loop_close(Loop *loop) {
    stream_close(&loop->stream);
}

bool loop_awaits_feed(const Loop *loop) {
    return loop->options->kind == CAMPAIGN_JUDGE && (loop->making || !loop->stream.arrivals.is_complete);
}

Status loop_poll(Loop *loop, Error *error) {
    const Feed *feed = &loop->options->feed;
    return !loop->making && loop_awaits_feed(loop) ? feed->poll(feed->context, &loop->stream.arrivals, error)
                                                   : STATUS_OK;
}

bool loop_has_cases(const Loop *loop) {
    return pool_has_subject(loop->pool) &&
           (loop->making || stream_has_more(&loop->stream) || !window_is_settled(&loop->window));
}

static FileChange corpus_files(Arena *arena, const Generator *generator);

/* Choose, mutate, check: an epoch of admitted cases, made after the generator has learned from an earlier one. */

typedef struct {
    Loop *loop;
    Epoch *oldest; /* or NULL */
    Epoch *made;
    bool saves_corpus, cut_short;
    FileChange corpus;
} Making;

static Status keep_cases(Arena *arena, const Epoch *epoch, const char *folder, Error *error) {
    const Output output = {.arena = arena, .command = "fuzz"};
    for (size_t i = 0; i < epoch->slots.count; i++) {
        StoreFile file = store_case_file(arena, case_print(arena, epoch->slots.at[i].trials.at[0].c));
        TRY(output_write(&output, path_join(arena, folder, file.name), file.contents, error));
    }
    return STATUS_OK;
}

static Status make_epoch(Job *job) {
    Making *making = job->data;
    Stream *stream = &making->loop->stream;
    if (making->oldest) stream_learn(stream, making->oldest);
    making->made = stream_make(stream, job_must_stop);
    making->cut_short = job_must_stop();

    if (making->saves_corpus) making->corpus = corpus_files(&job->arena, stream->generator);
    const char *folder = stream->options->keep_cases;
    return folder ? keep_cases(&job->arena, making->made, folder, &job->error) : STATUS_OK;
}

static Status finish_making(Job *job) {
    const Making *making = job->data;
    Loop *loop = making->loop;
    const Observer *observer = &loop->options->observer;
    loop->making = false;
    loop->run->fuzzing_seconds += job->seconds;
    if (making->oldest) window_release(making->oldest, pool_in_use(loop->pool));
    window_add(&loop->window, making->made, pool_in_use(loop->pool));
    count_stream(loop);
    if (making->made->oversized)
        observer_note(observer, "memory ran out while a case before number %" PRIu64 " was made; it is left out",
                      making->made->next_case);
    if (stream_is_barren(&loop->stream) && !making->cut_short)
        observer_note(observer, "the chosen mutations make no further cases from these inputs");
    TRY(job->status);
    return making->saves_corpus ? store_change_files(loop->store, &job->arena, &making->corpus, NULL, &job->error)
                                : STATUS_OK;
}

static bool claim_making(Loop *loop, Moment now, Job *job) {
    if (loop->making || !stream_has_more(&loop->stream)) return false;
    size_t lead = stream_lead(&loop->stream);
    if (!window_wants_epoch(&loop->window, lead)) return false;

    Making *making = NEW(&job->arena, Making);
    *making = (Making){.loop = loop,
                       .oldest = loop->window.epochs.count > lead ? window_retire(&loop->window) : NULL,
                       .saves_corpus = now.seconds > loop->corpus_saved_at + CORPUS_SAVE_SECONDS};
    if (making->saves_corpus) loop->corpus_saved_at = now.seconds;
    loop->making = true;
    job->data = making;
    job->run = make_epoch;
    job->finish = finish_making;
    job->until = PHASE_CLOSING;
    return true;
}

/* Run: some of an epoch's cases on one target, with each result held against what the checker allows. */

/* After a batch in which nothing ran to its end, this tells a target with a common bug from one that is broken. */
static const char trivial_case[] = "//@ buffer out int[1]\n"
                                   "//@ run k(out) global 1 local 1\n"
                                   "__kernel void k(__global int *out) { out[0] = 1; }\n";

typedef struct {
    Loop *loop;
    TargetState *target;
    TargetCases cases;
    Sifting sifting;
    bool ran;
    double seconds, cpu_seconds; /* of the cases alone */
    Failure trivial;             /* its outcome is ok unless the target is broken */
} Comparison;

static bool has_verdict(const TargetCases *cases, Verdict verdict) {
    for (size_t i = 0; i < cases->trials.count; i++)
        if (cases->outcomes[i].verdict == verdict) return true;
    return false;
}

static Status try_trivial_case(Job *job, Comparison *comparison, Runner *runner) {
    const TargetCases *cases = &comparison->cases;
    Failure trivial;
    if (runner_retired(runner) || has_verdict(cases, VERDICT_OK) || has_verdict(cases, VERDICT_WRONG_RESULT) ||
        !trial_from_source(&job->arena, trivial_case, &comparison->sifting.triage.limits, &trivial.trial))
        return STATUS_OK;
    TRY(triage_replay(&job->arena, runner, &trivial.trial, 1, &trivial.outcome, &job->error));
    comparison->trivial = trivial;
    return STATUS_OK;
}

static Status compare_on(Job *job, Comparison *comparison, Runner *runner) {
    const TargetCases *cases = &comparison->cases;
    RunOptions options = {.one_lost_worker = true, .timeout = comparison->sifting.triage.timeout};
    double started = clock_now(), cpu_before = runner_counts(runner).driver_cpu_seconds;
    Status status =
        runner_run(runner, &job->arena, cases->trials.at, cases->trials.count, &options, cases->outcomes, &job->error);
    comparison->seconds = clock_now() - started;
    comparison->cpu_seconds = runner_counts(runner).driver_cpu_seconds - cpu_before;
    comparison->ran = status == STATUS_OK;
    TRY(status);

    FailureList failures = target_cases_failures(&job->arena, cases);
    if (failures.count == 0) return STATUS_OK;
    status = try_trivial_case(job, comparison, runner);
    if (verdict_is_failure(comparison->trivial.outcome.verdict) ||
        (status != STATUS_OK && status != STATUS_INTERRUPTED))
        return status;
    return sifting_run(&comparison->sifting, job, runner, failures);
}

static Status compare(Job *job) {
    Comparison *comparison = job->data;
    Runner *runner;
    TRY(pool_borrow(comparison->target, &runner, &job->error));
    return pool_give_back(comparison->target, runner, compare_on(job, comparison, runner), &job->error);
}

/* Triage: the failures go on in failures.c. */

/* The failure of the trivial case stands for all of the target's others. */
static void set_broken_target_aside(Loop *loop, Arena *arena, TargetState *target, const Failure *trivial) {
    const Outcome *outcome = &trivial->outcome;
    pool_set_aside(loop->pool, target,
                   string_format(arena, "even a trivial kernel fails (%s%s%s)", verdict_name(outcome->verdict),
                                 *outcome->detail ? ": " : "", outcome->detail));
    failures_queue(loop->failures, queued_failure_new(target->index, trivial));
}

static void settle(Loop *loop) {
    pool_review(loop->pool);
    if (pool_has_subject(loop->pool)) window_settle(&loop->window, pool_awaited(loop->pool));
}

static Status finish_comparison(Job *job) {
    const Comparison *comparison = job->data;
    const TargetCases *cases = &comparison->cases;
    Loop *loop = comparison->loop;
    TargetState *target = comparison->target;
    target->batches--;
    loop->run->fuzzing_seconds += comparison->seconds;
    loop->run->comparing_cpu_seconds += comparison->cpu_seconds;
    loop->run->triage_seconds += comparison->sifting.seconds;
    if (comparison->ran) {
        pool_note_batch(loop->pool, target, cases->slots.count, comparison->seconds, has_verdict(cases, VERDICT_HANG));
        window_record(&loop->window, cases);
    } else {
        window_put_back(cases);
    }
    if (pool_has_subject(loop->pool)) window_settle(&loop->window, pool_awaited(loop->pool));

    if (verdict_is_failure(comparison->trivial.outcome.verdict) && !target->record->set_aside)
        set_broken_target_aside(loop, &job->arena, target, &comparison->trivial);
    Status status = sifting_finish(&comparison->sifting, loop->failures, &job->error);
    window_release(cases->epoch, pool_in_use(loop->pool));
    return status;
}

static bool claim_comparison(Loop *loop, Job *job) {
    size_t index = window_next_target(&loop->window, pool_ready(loop->pool));
    if (index == SIZE_MAX) return false;
    TargetState *target = &loop->pool->at[index];
    Comparison *comparison = NEW(&job->arena, Comparison);
    *comparison = (Comparison){
        .loop = loop,
        .target = target,
        .cases = {.target = index,
                  .first_inputs_only = target->target->compiles_each_launch || target->target->compile_only},
        .sifting = sifting_claim(loop->failures, &job->arena, target)};
    window_take(&loop->window, &job->arena, target->batch_size, &comparison->cases);
    target->batches++;
    job->data = comparison;
    job->run = compare;
    job->finish = finish_comparison;
    job->until = PHASE_CLOSING;
    return true;
}

/* Store: the corpus. The tracker stores a finding as soon as it has one. */

static FileChange corpus_files(Arena *arena, const Generator *generator) {
    FileChange change = {.subfolder = "corpus", .deletes_others = true};
    for (size_t i = 0; i < generator_corpus_size(generator); i++) {
        bool is_seed;
        Arena scratch = {0};
        const Case *c = generator_corpus_case(generator, &scratch, i, &is_seed);
        if (!is_seed)
            list_push(arena, &change.files, store_case_file(arena, string_copy(arena, case_print(&scratch, c))));
        arena_free(&scratch);
    }
    return change;
}

Status loop_finish(Loop *loop, Error *error) {
    settle(loop);
    if (!loop->stream.generator) return STATUS_OK;
    while (loop->window.epochs.count > 0) {
        Epoch *epoch = window_retire(&loop->window);
        stream_learn(&loop->stream, epoch);
        window_release(epoch, 0);
    }
    count_stream(loop);
    Arena scratch = {0};
    FileChange corpus = corpus_files(&scratch, loop->stream.generator);
    Status status = store_change_files(loop->store, &scratch, &corpus, NULL, error);
    arena_free(&scratch);
    return status;
}

/* The order of urgency. Whatever is nearer to a report goes first, so that little is lost when a run is cut short. */

bool loop_claim(Loop *loop, Moment now, Job *job) {
    settle(loop);
    if (failures_claim_report(loop->failures, now, job) || replay_claim(loop->replay, now, job)) return true;
    if (loop->options->kind == CAMPAIGN_REPLAY) return false;

    bool may_fuzz = now.phase == PHASE_WORKING && pool_has_subject(loop->pool);
    bool fuzzing = may_fuzz && loop_has_cases(loop);
    /* Until then, a new failure could pass for a hit of a finding that is about to be called fixed. */
    bool replayed = replay_is_over(loop->replay, now);
    if (replayed && failures_claim_triage(loop->failures, now, fuzzing, job)) return true;
    return may_fuzz && (claim_making(loop, now, job) || (replayed && claim_comparison(loop, job)));
}
