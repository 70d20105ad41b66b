/* Copies failures, and reads stored cases back. */
#include "fuzzer/campaign/suspect.h"

#include "generators/generator.h"

#include <string.h>

static Trial checked(Arena *arena, const Case *c, const Limits *limits) {
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = *limits, .trace = true}, check);
    return (Trial){c, check};
}

static Case *read_source(Arena *arena, const char *source, const Limits *limits) {
    Case *c;
    Error ignored;
    if (case_parse(arena, "case.cl", string_bytes(source), &(ReadOptions){.limits = *limits}, &c, &ignored) !=
        STATUS_OK)
        return NULL;
    return c->program && c->launches.count > 0 ? c : NULL;
}

bool trial_from_source(Arena *arena, const char *source, const Limits *limits, Trial *out) {
    /* A finding's case is kept for the whole run, and what the parser leaves behind need not be. */
    Arena scratch = {0};
    const Case *c = read_source(&scratch, source, limits);
    if (c) c = case_clone(arena, c);
    arena_free(&scratch);
    if (!c) return false;
    *out = checked(arena, c, limits);
    return out->check->verdict == CHECK_DEFINED;
}

static Outcome copy_outcome(Arena *arena, Trial trial, const Outcome *outcome) {
    Outcome copy = {.verdict = outcome->verdict,
                    .stage = outcome->stage,
                    .signature = string_copy(arena, outcome->signature),
                    .detail = string_copy(arena, outcome->detail),
                    .log = string_copy(arena, outcome->log),
                    .backtrace = string_copy(arena, outcome->backtrace),
                    .cpu_seconds = outcome->cpu_seconds};
    list_push(arena, &copy.company, trial);
    if (!outcome->results) return copy;

    copy.results = NEW_ARRAY(arena, Bytes, trial.c->buffers.count);
    for (size_t i = 0; i < trial.c->buffers.count; i++)
        copy.results[i] =
            (Bytes){arena_copy(arena, outcome->results[i].at, outcome->results[i].size), outcome->results[i].size};
    copy.differences = check_compare(arena, trial.c, trial.check, copy.results);
    return copy;
}

static const char *print_into(Arena *arena, const Case *c) {
    Arena scratch = {0};
    const char *source = string_copy(arena, case_print(&scratch, c));
    arena_free(&scratch);
    return source;
}

static void copy_company(Suspect *suspect, const Failure *failure) {
    TrialList company = failure->outcome.company;
    for (size_t i = 0; i < company.count; i++) {
        const Case *c = company.at[i].c;
        Companion companion = {.source = c == failure->trial.c ? NULL : print_into(&suspect->arena, c)};
        while (company.at[companion.program].c->program != c->program) companion.program++;
        list_push(&suspect->arena, &suspect->company, companion);
    }
}

Suspect *suspect_new(size_t device, const Failure *failure, const Limits *limits) {
    Arena first = {0};
    Suspect *suspect = NEW(&first, Suspect);
    *suspect = (Suspect){.arena = first, .device = device};
    Arena *arena = &suspect->arena;

    Trial trial = checked(arena, case_clone(arena, failure->trial.c), limits);
    suspect->failure = (Failure){trial, copy_outcome(arena, trial, &failure->outcome)};
    suspect->source = print_into(arena, trial.c);
    suspect->size = trial.c->program->nodes.count;
    copy_company(suspect, failure);

    HashList features = case_features(arena, trial.c, trial.check);
    for (size_t i = 0; i < features.count; i++)
        suspect->sketch.words[features.at[i] / 64 % SKETCH_WORDS] |= (uint64_t)1 << features.at[i] % 64;
    return suspect;
}

void suspect_free(Suspect *suspect) {
    arena_free(&suspect->arena);
}

/* Trials that shared a program must share one again, or the driver would get another batch. */
static Program *shared_program(const Suspect *suspect, TrialList read, size_t index) {
    size_t program = suspect->company.at[index].program;
    for (size_t i = 0; i < suspect->company.count; i++)
        if (!suspect->company.at[i].source && suspect->company.at[i].program == program)
            return suspect->failure.trial.c->program;
    return program < index ? read.at[program].c->program : NULL;
}

TrialList suspect_company(void *context, Arena *arena, const Limits *limits) {
    const Suspect *suspect = context;
    TrialList company = {0};
    for (size_t i = 0; i < suspect->company.count; i++) {
        Trial trial = suspect->failure.trial;
        if (suspect->company.at[i].source) {
            Case *c = read_source(arena, suspect->company.at[i].source, limits);
            if (!c) return (TrialList){0};
            Program *shared = shared_program(suspect, company, i);
            if (shared) c->program = shared;
            trial = checked(arena, c, limits);
            if (trial.check->verdict != CHECK_DEFINED) return (TrialList){0};
        }
        list_push(arena, &company, trial);
    }
    return company;
}

bool suspects_alike(const Suspect *a, const Suspect *b) {
    return a->device == b->device && a->failure.outcome.verdict == b->failure.outcome.verdict &&
           strcmp(a->failure.outcome.signature, b->failure.outcome.signature) == 0;
}

double sketch_likeness(const Sketch *a, const Sketch *b) {
    int both = 0, either = 0;
    for (size_t i = 0; i < SKETCH_WORDS; i++) {
        both += __builtin_popcountll(a->words[i] & b->words[i]);
        either += __builtin_popcountll(a->words[i] | b->words[i]);
    }
    return either ? (double)both / either : 1;
}
