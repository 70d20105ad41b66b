/* Up to a hundred suspects wait for hours, so each keeps its cases packed and no check. */
#include "fuzzer/campaign/suspect.h"

#include "fuzzer/campaign/trial.h"
#include "generators/generator.h"

#include <string.h>

static void describe_sources(Packer *packer, const void *object) {
    PACK_LIST(packer, *(const StringList *)object, pack_string);
}

static const char *print_into(Arena *arena, const Case *c) {
    Arena scratch = {0};
    const char *source = string_copy(arena, case_print(&scratch, c));
    arena_free(&scratch);
    return source;
}

/* As text, which names a buffer's random contents in a line and deflates far better than trees do. */
static Packed pack_company(Arena *arena, Arena *scratch, TrialList batch_mates) {
    StringList sources = {0};
    for (size_t i = 0; i < batch_mates.count; i++) {
        bool repeats = i > 0 && batch_mates.at[i].c == batch_mates.at[i - 1].c;
        list_push(scratch, &sources, repeats ? sources.at[i - 1] : print_into(scratch, batch_mates.at[i].c));
    }
    return pack(arena, &sources, sizeof sources, describe_sources);
}

Suspect *suspect_new(size_t target, const Failure *failure) {
    const Case *c = failure->trial.c;
    const Outcome *outcome = &failure->outcome;
    Arena first = {0}, scratch = {0};
    Suspect *suspect = NEW(&first, Suspect);
    *suspect = (Suspect){.arena = first, .target = target, .size = c->program->nodes.count};
    Arena *arena = &suspect->arena;
    suspect->outcome = (Outcome){.verdict = outcome->verdict,
                                 .stage = outcome->stage,
                                 .signature = string_copy(arena, outcome->signature),
                                 .detail = string_copy(arena, outcome->detail),
                                 .log = "",
                                 .backtrace = ""};
    suspect->c = case_pack(arena, c);
    suspect->batch_mates = pack_company(arena, &scratch, outcome->batch_mates);
    suspect_set_source(suspect, c);

    HashList features = case_features(&scratch, c, failure->trial.check);
    for (size_t i = 0; i < features.count; i++)
        suspect->sketch.words[features.at[i] / 64 % SKETCH_WORDS] |= (uint64_t)1 << features.at[i] % 64;
    arena_free(&scratch);
    suspect->bytes = arena->reserved + TRIAL_BYTES_A_BYTE * case_buffer_bytes(c);
    return suspect;
}

void suspect_free(Suspect *suspect) {
    arena_free(&suspect->arena);
}

Failure suspect_failure(Arena *arena, const Suspect *suspect, const Limits *limits) {
    return (Failure){trial_from_packed(arena, suspect->c, limits), suspect->outcome};
}

void suspect_set_source(Suspect *suspect, const Case *c) {
    suspect->source = print_into(&suspect->arena, c);
}

TrialList suspect_company(void *context, Arena *arena, const Limits *limits) {
    const Suspect *suspect = context;
    const StringList *sources = unpack(arena, suspect->batch_mates);
    TrialList batch_mates = {0};
    for (size_t i = 0; i < sources->count; i++) {
        const Case *c = case_from_source(arena, sources->at[i], limits);
        if (!c) return (TrialList){0};
        list_push(arena, &batch_mates, (Trial){.c = c});
    }
    return batch_mates;
}

bool suspects_alike(const Suspect *a, const Suspect *b) {
    return a->target == b->target && a->outcome.verdict == b->outcome.verdict &&
           strcmp(a->outcome.signature, b->outcome.signature) == 0;
}

double sketch_likeness(const Sketch *a, const Sketch *b) {
    int both = 0, either = 0;
    for (size_t i = 0; i < SKETCH_WORDS; i++) {
        both += __builtin_popcountll(a->words[i] & b->words[i]);
        either += __builtin_popcountll(a->words[i] | b->words[i]);
    }
    return either ? (double)both / either : 1;
}
