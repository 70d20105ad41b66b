/* Fills epochs with inputs and mutants, leaves out programs that were seen lately, and varies the input data. */
#include "fuzzer/campaign/stream.h"

#include "core/base/file.h"
#include "core/lang/print.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/store/store.h"

#include <string.h>

enum {
    OLD_CASE_EVERY = 4, /* inputs and corpus files that need not go first take one place in so many */
    TRIES_PER_CASE = 8, /* an epoch that needs more stays short */
    FORESEEN_KEPT = 5,  /* one in so many of the mutants that will probably fail in a known way */
    BARREN_EPOCHS = 3,  /* so many empty ones in a row end the stream */
    RECENT_WAYS = 4,
    RECENT_PROGRAMS = 1 << 19,
};

Status stream_open(Stream *stream, const CampaignOptions *options, const GeneratorOptions *generator, Error *error) {
    *stream = (Stream){.options = options, .seed = generator->seed, .inputs_first = true};
    stream->recent = NEW_ARRAY(&stream->arena, uint32_t, RECENT_PROGRAMS);
    return generator_new(generator, &stream->generator, error);
}

void stream_close(Stream *stream) {
    generator_free(stream->generator);
    novelty_free(&stream->novelty);
    arena_free(&stream->arena);
}

/* Resuming */

static void load_file(Stream *stream, Arena *arena, const char *path) {
    Case *c;
    Error ignored;
    if (case_load(arena, path, &stream->options->read, &c, &ignored) == STATUS_OK)
        (void)generator_add(stream->generator, c, false, &ignored);
}

static Status load_files(Stream *stream, StringList paths, Error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        if (runner_is_stopping(&stream->options->runner))
            return fail(error, STATUS_INTERRUPTED, "interrupted before any case was compared");
        Arena scratch = {0};
        load_file(stream, &scratch, paths.at[i]);
        arena_free(&scratch);
    }
    return STATUS_OK;
}

static Status fill_corpus(Stream *stream, Error *error) {
    const CampaignOptions *options = stream->options;
    for (size_t i = 0; i < options->inputs.count; i++) {
        const Case *input = options->inputs.at[i];
        Status status = generator_add(stream->generator, input, true, error);
        if (status != STATUS_OK) return fail(error, status, "%s: %s", input->path ? input->path : "input", error->text);
    }
    /* The folder's own come last, so that a full corpus keeps what this campaign has learned. */
    StringList saved = {0};
    TRY(folder_list(&stream->arena, store_corpus_folder(&stream->arena, options->folder), ".cl", false, &saved, error));
    TRY(load_files(stream, options->corpus_files, error));
    return load_files(stream, saved, error);
}

static void restore_counts(Stream *stream, RunRecords runs) {
    MutationRecords totals = mutation_totals(&stream->arena, runs);
    MutationCounts *counts = generator_counts(stream->generator);
    for (size_t i = 0; i < mutation_count; i++) {
        const MutationRecord *total = mutation_record_named(totals, mutations[i]->name);
        if (!total) continue;
        counts[i] = (MutationCounts){.tried = total->tried,
                                     .admitted = total->admitted,
                                     .new_features = total->new_features,
                                     .found = total->fresh_failures,
                                     .known = total->repeated_failures};
    }
}

Status stream_resume(Stream *stream, RunRecords runs, Error *error) {
    const GeneratorOptions *generator = &stream->options->generator;
    for (size_t i = 0; i < runs.count; i++) {
        const RunRecord *run = &runs.at[i];
        if (run->seed != stream->seed || run->shard != generator->shard || run->shards != generator->shards) continue;
        if (run->next_case > stream->next_case) stream->next_case = run->next_case;
        /* Short runs would never get past the inputs if these always went first. */
        if (run->cases > 0 && stream->options->kind == CAMPAIGN_FUZZ) stream->inputs_first = false;
    }
    restore_counts(stream, runs);
    return fill_corpus(stream, error);
}

/* Making */

/* Forgets the oldest of a few neighbours, so that memory stays flat. */
static bool is_duplicate(Stream *stream, uint64_t hash) {
    uint32_t *ways = &stream->recent[hash % (RECENT_PROGRAMS / RECENT_WAYS) * RECENT_WAYS];
    uint32_t high = (uint32_t)(hash >> 32);
    for (size_t i = 0; i < RECENT_WAYS; i++)
        if (ways[i] == high) return true;
    memmove(ways + 1, ways, (RECENT_WAYS - 1) * sizeof *ways);
    ways[0] = high;
    return false;
}

/* The slot takes `arena` over, with the mutant in it. */
static void add_slot(Stream *stream, Epoch *epoch, Arena *arena, const Mutant *mutant, bool is_input) {
    Slot slot = {.feedback = generator_feedback(stream->generator, &epoch->arena, mutant),
                 .is_input = is_input,
                 .lines = program_lines(mutant->c->program)};
    slot.failures = NEW_ARRAY(&epoch->arena, FailureKey, stream->options->targets.count);
    list_push(arena, &slot.trials, (Trial){mutant->c, arena_copy(arena, &mutant->check, sizeof mutant->check)});

    Rng rng = {hash_mix(stream->seed, mutant->hash)};
    while (stream->options->kind == CAMPAIGN_FUZZ && slot.trials.count < generator_input_sets(mutant)) {
        Case *varied;
        Check *check = NEW(arena, Check);
        if (!generator_vary_inputs(stream->generator, arena, mutant, &rng, &varied, check)) break;
        list_push(arena, &slot.trials, (Trial){varied, check});
    }
    for (size_t i = 0; i < slot.trials.count; i++)
        epoch->bytes += TRIAL_BYTES_A_BYTE * case_buffer_bytes(slot.trials.at[i].c);
    slot.trial_arena = *arena;
    list_push(&epoch->arena, &epoch->slots, slot);
    *arena = (Arena){0};
}

/* Inputs with one program may differ in their launches and data, which the user wants run. */
static void add_input(Stream *stream, Epoch *epoch, Arena *arena, const Case *input) {
    Mutant mutant = {.c = case_clone(arena, input), .hash = case_program_hash(input)};
    if (is_duplicate(stream, hash_mix(mutant.hash, hash_string(case_print_directives(arena, input))))) {
        epoch->duplicates++;
        return;
    }
    (void)is_duplicate(stream, mutant.hash);
    check_case(arena, mutant.c, &(CheckOptions){.limits = stream->options->read.limits, .trace = true}, &mutant.check);
    if (mutant.check.verdict != CHECK_DEFINED) return;
    mutant.features = case_features(arena, mutant.c, &mutant.check);
    add_slot(stream, epoch, arena, &mutant, true);
}

/* A file that is no case is left out. */
static void add_file(Stream *stream, Epoch *epoch, Arena *arena, const char *path) {
    Case *c;
    Error ignored;
    if (case_load(arena, path, &stream->options->read, &c, &ignored) != STATUS_OK) return;
    if (c->program && case_has_work(c)) add_input(stream, epoch, arena, c);
}

static void add_mutant(Stream *stream, Epoch *epoch, Arena *arena) {
    Mutant mutant;
    if (!generator_make(stream->generator, arena, stream->next_case++, &mutant)) return;
    if (novelty_foresees(&stream->novelty, mutant.features) && mutant.hash % FORESEEN_KEPT != 0) return;
    if (is_duplicate(stream, mutant.hash))
        epoch->duplicates++;
    else
        add_slot(stream, epoch, arena, &mutant, false);
}

/* Moves `*next` past the next of `count` things that belongs to this shard. */
static bool take_own(const Stream *stream, size_t *next, size_t count, size_t *index) {
    const GeneratorOptions *generator = &stream->options->generator;
    while (*next < count && generator->shards > 1 && *next % generator->shards != generator->shard) ++*next;
    if (*next == count) return false;
    *index = (*next)++;
    return true;
}

static void add_case(Stream *stream, Epoch *epoch, Arena *arena) {
    const CampaignOptions *options = stream->options;
    bool old_turn = epoch->slots.count % OLD_CASE_EVERY == 0;
    size_t index;
    if ((stream->inputs_first || old_turn) && take_own(stream, &stream->next_input, options->inputs.count, &index))
        add_input(stream, epoch, arena, options->inputs.at[index]);
    else if (old_turn && take_own(stream, &stream->next_corpus_file, options->corpus_files.count, &index))
        add_file(stream, epoch, arena, options->corpus_files.at[index]);
    else
        add_mutant(stream, epoch, arena);
}

static void add_arrival(Stream *stream, Epoch *epoch, Arena *arena) {
    const Arrivals *arrivals = &stream->arrivals;
    if (stream->next_input < arrivals->to_run.count)
        add_file(stream, epoch, arena, arrivals->to_run.at[stream->next_input++]);
    else if (stream->next_corpus_file < arrivals->for_corpus.count)
        load_file(stream, arena, arrivals->for_corpus.at[stream->next_corpus_file++]);
}

typedef struct {
    Stream *stream;
    Epoch *epoch;
    Arena arena; /* of the one case */
} Addition;

static Status try_to_add(void *context) {
    Addition *addition = context;
    bool is_fed = addition->stream->options->kind == CAMPAIGN_JUDGE;
    (is_fed ? add_arrival : add_case)(addition->stream, addition->epoch, &addition->arena);
    return STATUS_OK;
}

bool stream_is_barren(const Stream *stream) {
    return stream->options->kind == CAMPAIGN_FUZZ && stream->barren_epochs >= BARREN_EPOCHS;
}

bool stream_has_more(const Stream *stream) {
    const CampaignOptions *options = stream->options;
    if (options->kind != CAMPAIGN_FUZZ)
        return stream->next_input < stream->arrivals.to_run.count ||
               stream->next_corpus_file < stream->arrivals.for_corpus.count;
    return !stream_is_barren(stream) && (options->cases == 0 || stream->cases < options->cases);
}

/* Early on the corpus changes fast and prompt feedback pays; later a longer lead keeps more threads busy. */
size_t stream_lead(const Stream *stream) {
    uint64_t lag = 3 + stream->epochs / 16;
    return (size_t)(lag < MAX_EPOCH_LAG ? lag : MAX_EPOCH_LAG) - 1;
}

Epoch *stream_make(Stream *stream, bool (*stopping)(void)) {
    Arena arena = {0};
    Epoch *epoch = NEW(&arena, Epoch);
    epoch->arena = arena;

    uint64_t limit = stream->options->cases, wanted = EPOCH_CASES;
    if (limit && limit - stream->cases < wanted) wanted = limit - stream->cases;
    for (size_t tries = 0; tries < EPOCH_CASES * TRIES_PER_CASE && !stopping(); tries++) {
        if (epoch->slots.count >= wanted || epoch->bytes >= EPOCH_BYTES) break;
        /* A case that asks for more memory than there is costs that case, not the run. */
        Addition addition = {.stream = stream, .epoch = epoch};
        epoch->oversized += arena_try(try_to_add, &addition, NULL) != STATUS_OK;
        arena_free(&addition.arena);
    }

    epoch->next_case = stream->next_case;
    stream->epochs++;
    stream->cases += epoch->slots.count;
    stream->barren_epochs = epoch->slots.count ? 0 : stream->barren_epochs + 1;
    return epoch;
}

void stream_learn(Stream *stream, const Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++) {
        const Slot *slot = &epoch->slots.at[i];
        if (!slot->settled) continue;
        Yield yield =
            novelty_judge(&stream->novelty, slot->feedback->features, slot->failures, stream->options->targets.count);
        yield.ran_on = slot->ran;
        if (!slot->is_input) (void)generator_learn(stream->generator, slot->feedback, yield);
    }
}

void slot_drop_trials(Slot *slot) {
    arena_free(&slot->trial_arena);
    slot->trials = (TrialList){0};
}

void epoch_free(Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++) slot_drop_trials(&epoch->slots.at[i]);
    arena_free(&epoch->arena);
}
