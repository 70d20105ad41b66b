#include "fuzzer/triage/minimise.h"

#include "core/base/clock.h"
#include "reducer/reducer.h"

#include <math.h>

enum { BATCH = 24, MOST_REPEATS = 32, FIRST_CONTROL = 6 };

typedef struct {
    Arena *arena;
    const Triage *triage;
    const Outcome *failure;
    Trial start;
    size_t repeats;     /* launches of each candidate; more than one for a fault that comes and goes */
    double usual_cost;  /* CPU seconds of a candidate that passes */
    size_t quiet;       /* rounds since a candidate last failed */
    size_t control_due; /* at so many quiet rounds */
    bool fresh;         /* a used worker hides or feigns the failure, so each round gets a new one */
    Minimised *out;
} Search;

/* A miscompiled candidate often never ends, so none gets the full timeout. Where the failure is a hang, every
 * candidate that keeps it costs this long; minimise_settle() catches one that was merely slow. */
static double timeout(const Search *search) {
    if (search->failure->verdict != VERDICT_HANG) return 3 + 8 * search->usual_cost;
    return fmin(0.5 + 4 * search->usual_cost, search->failure->cpu_seconds);
}

static Symptom symptom_of(const Outcome *outcome) {
    const Differences *differences = &outcome->differences;
    return differences->first.count ? (Symptom){true, differences->first.at[0].buffer, differences->first.at[0].index}
                                    : (Symptom){0};
}

static Status run_candidates(Search *search, Arena *scratch, const Candidate *candidates, size_t count, bool *fails,
                             Error *error) {
    size_t total = count * search->repeats;
    Trial *trials = NEW_ARRAY(scratch, Trial, total);
    Outcome *outcomes = NEW_ARRAY(scratch, Outcome, total);
    for (size_t i = 0; i < total; i++)
        trials[i] = (Trial){candidates[i / search->repeats].c, candidates[i / search->repeats].check};
    RunOptions options = {.fresh = search->fresh, .repeats = total > count, .timeout = timeout(search)};
    TRY(runner_run(search->triage->runner, scratch, trials, total, &options, outcomes, error));

    for (size_t i = 0; i < count; i++) fails[i] = false;
    for (size_t i = 0; i < total; i++) {
        const Outcome *outcome = &outcomes[i];
        Symptom *symptom = candidates[i / search->repeats].symptom;
        if (outcome->verdict == VERDICT_OK) search->usual_cost += (outcome->cpu_seconds - search->usual_cost) / 4;
        if (!confirm_same_failure(outcome, search->failure)) continue;
        fails[i / search->repeats] = true;
        if (symptom) *symptom = symptom_of(outcome);
    }
    return STATUS_OK;
}

static bool read_best(const Search *search, Arena *arena, Trial *out) {
    StringList steps = search->out->steps;
    const char *why_not = NULL;
    *out = search->start;
    return steps.count == 0 || confirm_read(arena, search->triage, steps.at[steps.count - 1], out, &why_not);
}

/* One program can leave a driver in a state in which all later ones pass. So the best case is run as a control. If it
 * now fails only in a new worker, the answers so far are worthless, and the search is ended to start again. */
static Status run_control(Search *search, Arena *scratch, Error *error) {
    Trial best;
    if (!read_best(search, scratch, &best)) return STATUS_OK;
    Candidate control = {best.c, best.check, NULL};
    bool fails = false;
    TRY(run_candidates(search, scratch, &control, 1, &fails, error));
    if (fails) return STATUS_OK;
    search->fresh = true;
    Status status = run_candidates(search, scratch, &control, 1, &fails, error);
    search->fresh = status == STATUS_OK && fails;
    return search->fresh ? fail(error, STATUS_INTERRUPTED, "a used worker hides the failure") : status;
}

static bool control_is_due(Search *search, const bool *fails, size_t count) {
    search->quiet++;
    for (size_t i = 0; i < count; i++)
        if (fails[i]) search->quiet = 0;
    if (search->fresh || search->quiet < search->control_due) return false;
    search->control_due *= 2;
    return true;
}

static Status still_fails(void *context, const Candidate *candidates, size_t count, bool *fails, Error *error) {
    Arena scratch = {0};
    Status status = run_candidates(context, &scratch, candidates, count, fails, error);
    if (status == STATUS_OK && control_is_due(context, fails, count)) status = run_control(context, &scratch, error);
    arena_free(&scratch);
    return status;
}

static void improved(void *context, const Case *best, const ReduceProgress *progress) {
    Search *search = context;
    Arena scratch = {0};
    list_push(search->arena, &search->out->steps, string_copy(search->arena, case_print(&scratch, best)));
    arena_free(&scratch);
    if (search->triage->improved)
        search->triage->improved(search->triage->context, best, progress->lines, progress->candidates);
}

/* Enough launches that a candidate which fails as often as the start did is missed one time in twenty. A fault that
 * needs the memory of earlier launches never shows in the first few, however often it does after them. */
static size_t repeats_for(const Confirmed *start) {
    if (start->failures == start->runs) return 1;
    size_t repeats = 3 * start->runs / start->failures + 1 + start->passes_before;
    return repeats < MOST_REPEATS ? repeats : MOST_REPEATS;
}

/* `alone` gives each candidate a worker of its own. */
static Status search_from(Arena *arena, const Triage *triage, const Confirmed *start, bool alone, Minimised *out,
                          Error *error) {
    Search search = {.arena = arena,
                     .triage = triage,
                     .failure = &start->outcome,
                     .start = start->trial,
                     .control_due = FIRST_CONTROL,
                     .repeats = alone && start->failures < start->runs ? MOST_REPEATS : repeats_for(start),
                     .fresh = alone,
                     .usual_cost = start->outcome.verdict == VERDICT_HANG ? 0.25 : start->outcome.cpu_seconds,
                     .out = out};
    bool wrong_result = start->outcome.verdict == VERDICT_WRONG_RESULT;
    ReduceOptions options = {
        .still_fails = still_fails,
        .improved = improved,
        .context = &search,
        /* Any other failure takes its batch down with it, and one that needs batch mates would find it there. */
        .batch = wrong_result && !start->needs_batch_mates && !alone ? BATCH : 1,
        .deadline = out->deadline,
        .limits = triage->limits,
        .wrong_result = wrong_result,
        .symptom = symptom_of(&start->outcome),
    };
    Arena scratch = {0};
    Case *best = NULL;
    ReduceProgress progress = {0};
    Status status = reduce_case(&scratch, start->trial.c, &options, &best, &progress, error);
    if (search.fresh && !alone) {
        options.symptom = (Symptom){0};
        status = reduce_case(&scratch, best, &options, &best, &progress, error);
    }
    /* The result has tidier names than the last step had. */
    list_push(arena, &out->steps, string_copy(arena, case_print(&scratch, best)));
    out->finished = progress.finished;
    arena_free(&scratch);
    return status;
}

Status minimise(Arena *arena, const Triage *triage, const Confirmed *start, Minimised *out, Error *error) {
    *out = (Minimised){.deadline = triage->seconds > 0 ? clock_now() + triage->seconds : 0};
    return search_from(arena, triage, start, false, out, error);
}

/* Drops the steps after the last one that holds. */
static Status confirm_steps(Arena *arena, const Triage *triage, StringList *steps, Confirmed *confirmed, Error *error) {
    /* Steps before `good` hold, and those that are dropped do not. The last is by far the likeliest. */
    for (size_t good = 0, next = steps->count - 1; good < steps->count; next = good + (steps->count - good) / 2) {
        Confirmed again;
        TRY(confirm_text(arena, triage, steps->at[next], &confirmed->outcome, &again, error));
        if (again.failures) {
            again.needs_batch_mates = confirmed->needs_batch_mates;
            *confirmed = again;
            good = next + 1;
        } else {
            steps->count = next;
        }
    }
    return STATUS_OK;
}

Status minimise_settle(Arena *arena, const Triage *triage, Minimised *minimised, Confirmed *confirmed, Error *error) {
    size_t accepted = minimised->steps.count;
    TRY(confirm_steps(arena, triage, &minimised->steps, confirmed, error));
    /* A crash or a hang ends its worker. So a used one feigns those only if the failure needs earlier launches. */
    bool may_be_feigned = confirmed->outcome.verdict == VERDICT_WRONG_RESULT || confirmed->needs_batch_mates;
    if (minimised->steps.count == accepted || !may_be_feigned) return STATUS_OK;
    Confirmed start = *confirmed;
    minimised->steps.count = 0;
    TRY(search_from(arena, triage, &start, true, minimised, error));
    return confirm_steps(arena, triage, &minimised->steps, confirmed, error);
}
