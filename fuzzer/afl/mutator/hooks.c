/* cldiverge-mutator.so: the generators as a custom mutator. afl-fuzz keeps the queue and picks parents; each hook runs
 * on a thread of its own, whose stack holds the deepest tree and which turns a lack of memory into no answer. */
#include "fuzzer/afl/mutator/hooks.h"

#include "core/base/thread.h"
#include "fuzzer/afl/choice.h"
#include "fuzzer/afl/mutator/trim.h"
#include "fuzzer/afl/upcoming.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MUTANTS_A_TURN = 12,    /* they make one batch; afl-fuzz would ask for hundreds, which takes minutes */
    MOST_PASSED_OVER = 200, /* entries in a row, in case the queue has no good parent */
    MOST_STEPS = 20 * STEP_BUDGET
};

/* A queue entry, kept while afl-fuzz asks about it. */
typedef struct {
    Arena arena;
    uint64_t hash;
    Case *c; /* NULL unless it is admitted */
    Check check;
    size_t wanted; /* mutants that afl-fuzz has been told to ask for, and that are not made yet */
} Parent;

/* The parent's mutants that are made in advance. */
typedef struct {
    Arena arena;
    StringList texts;
    LIST(char *) descriptions;
    size_t next;
} Mutants;

typedef struct {
    Generator *generator;
    Rng rng;
    ReadOptions read;
    Parent parent;
    unsigned passed_over;
    Mutants mutants;
    int upcoming;

    Arena scratch; /* of the hook that ran last, and all below */
    Bytes input, other;
    const char *output;
    char *description;
} Mutator;

static void drop_mutants(Mutator *mutator) {
    arena_free(&mutator->mutants.arena);
    mutator->mutants = (Mutants){0};
}

static void load_parent(Mutator *mutator) {
    Parent *parent = &mutator->parent;
    uint64_t hash = hash_bytes(mutator->input.at, mutator->input.size);
    if (parent->hash == hash) return;
    drop_mutants(mutator);
    arena_free(&parent->arena);
    *parent = (Parent){.hash = hash};
    Case *c = NULL;
    if (case_parse(&parent->arena, "input.cl", mutator->input, &mutator->read, &c, NULL) != STATUS_OK) return;
    if (!c->program || !case_has_work(c)) return;
    check_case(&parent->arena, c, &(CheckOptions){.limits = mutator->read.limits, .trace = true}, &parent->check);
    if (parent->check.verdict == CHECK_DEFINED) parent->c = c;
}

/* Runs `work` on the input, and says whether that is an admitted case. */
static bool run_hook(Mutator *mutator, Status (*work)(void *), Bytes input, Bytes other) {
    if (!mutator) return false;
    arena_free(&mutator->scratch);
    mutator->input = input;
    mutator->other = other;
    mutator->output = mutator->description = NULL;
    Thread thread = {.work = work, .context = mutator};
    if (thread_start(&thread, &mutator->read.limits, NULL) != STATUS_OK) return false;
    return thread_join(&thread) == STATUS_OK && mutator->parent.c;
}

static Status start(void *context) {
    Mutator *mutator = context;
    TRY(afl_generator(&mutator->generator, NULL));
    mutator->upcoming = upcoming_create();
    return STATUS_OK;
}

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    Mutator *mutator = calloc(1, sizeof *mutator);
    if (!mutator) return NULL;
    mutator->rng = (Rng){seed};
    mutator->read.limits = DEFAULT_LIMITS;
    mutator->read.limits.steps = MOST_STEPS;
    if (arena_try(start, mutator, NULL) == STATUS_OK) return mutator;
    free(mutator);
    return NULL;
}

void afl_custom_deinit(void *state) {
    Mutator *mutator = state;
    if (!mutator) return;
    generator_free(mutator->generator);
    close(mutator->upcoming);
    drop_mutants(mutator);
    arena_free(&mutator->parent.arena);
    arena_free(&mutator->scratch);
    free(mutator);
}

static Status only_load(void *context) {
    load_parent(context);
    return STATUS_OK;
}

uint32_t afl_custom_fuzz_count(void *state, const uint8_t *input, size_t size) {
    Mutator *mutator = state;
    if (!run_hook(mutator, only_load, (Bytes){input, size}, (Bytes){0})) return 0;
    Parent *parent = &mutator->parent;
    if (parent->c->origin && !case_may_breed(parent->c, &parent->check) && mutator->passed_over++ < MOST_PASSED_OVER)
        return 0;
    mutator->passed_over = 0;
    parent->wanted = MUTANTS_A_TURN;
    return MUTANTS_A_TURN;
}

/* The checker admits the result of splicing, so the donor need only parse. */
static const Case *load_donor(Mutator *mutator) {
    Case *donor = NULL;
    if (!mutator->other.at ||
        case_parse(&mutator->scratch, "other.cl", mutator->other, &mutator->read, &donor, NULL) != STATUS_OK)
        return NULL;
    return donor->program && donor->launches.count ? donor : NULL;
}

static void make_mutants(Mutator *mutator) {
    Arena *arena = &mutator->scratch;
    Parent *parent = &mutator->parent;
    Mutants *made = &mutator->mutants;
    const Case *donor = load_donor(mutator);
    size_t count = parent->wanted ? parent->wanted : 1;
    parent->wanted = 0;
    drop_mutants(mutator);
    while (count--) {
        Mutant mutant;
        if (!generator_mutate(mutator->generator, arena, parent->c, &parent->check, donor, &mutator->rng, &mutant))
            continue;
        StringList names = {0};
        for (size_t i = 0; i < mutant.steps.count; i++) list_push(arena, &names, mutations[mutant.steps.at[i]]->name);
        list_push(&made->arena, &made->descriptions,
                  string_format(&made->arena, "op:%s", strings_join(arena, names, "+")));
        list_push(&made->arena, &made->texts, string_copy(&made->arena, case_print(arena, mutant.c)));
    }
    upcoming_announce(mutator->upcoming, made->texts);
}

static Status mutate(void *context) {
    Mutator *mutator = context;
    Mutants *made = &mutator->mutants;
    load_parent(mutator);
    if (mutator->parent.c && (mutator->parent.wanted || made->next == made->texts.count)) make_mutants(mutator);
    if (made->next == made->texts.count) return STATUS_OK;
    mutator->description = made->descriptions.at[made->next];
    mutator->output = made->texts.at[made->next++];
    return STATUS_OK;
}

/* afl-fuzz gives up on a null buffer, even with a size of 0. */
static size_t hand_back(const Mutator *mutator, size_t most_size, const uint8_t **out) {
    const char *text = mutator && mutator->output && strlen(mutator->output) <= most_size ? mutator->output : "";
    *out = (const uint8_t *)text;
    return strlen(text);
}

size_t afl_custom_fuzz(void *state, const uint8_t *input, size_t size, const uint8_t **out, const uint8_t *other,
                       size_t other_size, size_t most_size) {
    run_hook(state, mutate, (Bytes){input, size}, (Bytes){other, other_size});
    return hand_back(state, most_size, out);
}

const char *afl_custom_describe(void *state, size_t most_length) {
    Mutator *mutator = state;
    if (!mutator || !mutator->description) return "";
    char *description = mutator->description;
    while (strlen(description) > most_length) {
        char *last_step = strrchr(description, '+');
        *(last_step ? last_step : description + most_length) = '\0';
    }
    return description;
}

static Status trim(void *context) {
    Mutator *mutator = context;
    load_parent(mutator);
    const Parent *parent = &mutator->parent;
    /* What the user gave stays as it is, and what will not breed is not worth a run. */
    if (!parent->c || !parent->c->origin || !case_may_breed(parent->c, &parent->check)) return STATUS_OK;
    const Case *trimmed = trim_case(&mutator->scratch, parent->c, &parent->check);
    if (trimmed) mutator->output = case_print(&mutator->scratch, trimmed);
    return STATUS_OK;
}

int32_t afl_custom_init_trim(void *state, const uint8_t *input, size_t size) {
    const uint8_t *candidate = NULL;
    return run_hook(state, trim, (Bytes){input, size}, (Bytes){0}) && hand_back(state, size - 1, &candidate) > 0;
}

size_t afl_custom_trim(void *state, const uint8_t **out) {
    return hand_back(state, SIZE_MAX, out);
}

int32_t afl_custom_post_trim(void *state, uint8_t kept) {
    (void)state;
    (void)kept;
    return 1;
}
