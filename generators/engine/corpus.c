/* An entry's score is how rare its features are, over what its children cost, corrected by how they fared. The score
 * decides both which entry becomes a parent and which is evicted. */
#include "generators/engine/corpus.h"

#include "core/base/file.h"
#include "generators/engine/schedule.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* A parent leaves room for its children's new code. */
    MOST_PARENT_NODES = 170,
    MOST_PARENT_STEPS = STEP_BUDGET / 4,
    NODES_A_COMPILATION = 50,
    STEPS_A_COMPILATION = 50000,
    SEED_PERCENT = 60, /* of parents, however large the corpus: long lines of descent drift to a few shapes */
    SCORE_UNIT = 1 << 20
};

void corpus_free(Corpus *corpus) {
    for (size_t i = 0; i < corpus->entries.count; i++) arena_free(&corpus->entries.at[i]->arena);
    tally_free(&corpus->holders);
    tally_free(&corpus->seen);
    arena_free(&corpus->arena);
}

double case_cost(const Case *c, const Check *check) {
    return (double)case_compilations(c) + (double)c->program->nodes.count / NODES_A_COMPILATION +
           (double)check->steps / STEPS_A_COMPILATION;
}

/* Children that only hit known failures count against a parent: it probably holds half of a known trigger. */
static double children_score(const Entry *entry) {
    const double prior = 8;
    double good = prior + entry->children.novel + 8.0 * entry->children.found;
    return good / (prior + entry->children.all + 4.0 * entry->children.known);
}

static double score(const Entry *entry) {
    return (entry->seed ? 1 : sqrt(entry->rarity)) * children_score(entry) / entry->cost;
}

static void update_rarities(Corpus *corpus) {
    for (size_t i = 0; i < corpus->entries.count; i++) {
        Entry *entry = corpus->entries.at[i];
        entry->rarity = 0;
        for (size_t f = 0; f < entry->features.count; f++)
            entry->rarity += 1 / (double)tally_of(&corpus->holders, entry->features.at[f]);
    }
}

static void evict(Corpus *corpus) {
    size_t least = corpus->entries.count;
    for (size_t i = 0; i < corpus->entries.count; i++) {
        if (corpus->entries.at[i]->seed) continue;
        if (least == corpus->entries.count || score(corpus->entries.at[i]) < score(corpus->entries.at[least]))
            least = i;
    }
    Entry *entry = corpus->entries.at[least];
    for (size_t f = 0; f < entry->features.count; f++) --*tally_at(&corpus->holders, entry->features.at[f]);
    list_remove(&corpus->entries, least);
    arena_free(&entry->arena);
}

/* A seed goes by its file's name, as one word; any other entry by its hash. */
static const char *entry_name(Arena *arena, const Case *c, uint64_t hash, bool is_seed) {
    if (!is_seed || !c->path) return string_format(arena, "%016" PRIx64, hash);
    char *name = string_copy(arena, path_name(c->path));
    for (char *at = name; *at; at++)
        if (*at <= ' ' || *at > '~' || *at == '\\' || *at == '?') *at = '_';
    return name;
}

static Entry *entry_new(const Case *c, const Check *check, HashList features, bool is_seed) {
    Arena arena = {0};
    Entry *entry = NEW(&arena, Entry);
    *entry = (Entry){.hash = case_program_hash(c), .cost = case_cost(c, check)};
    entry->name = entry_name(&arena, c, entry->hash, is_seed);
    list_copy(&arena, &entry->features, &features);
    if (is_seed)
        entry->seed = case_clone(&arena, c);
    else
        entry->mutant = case_pack(&arena, c);
    entry->arena = arena;
    return entry;
}

const Case *entry_case(Arena *arena, const Entry *entry) {
    return entry->seed ? entry->seed : case_unpack(arena, entry->mutant);
}

CheckedCase entry_checked(Arena *arena, const Entry *entry) {
    const Case *c = entry_case(arena, entry);
    Check check = step_check(arena, c, INT64_MAX);
    return check.verdict == CHECK_DEFINED ? checked_case_of(arena, c, &check) : (CheckedCase){.check = check};
}

Status corpus_add(Corpus *corpus, const Case *c, bool is_seed, const Limits *limits, Error *error) {
    if (!c->program) return fail(error, STATUS_INVALID, "unsupported: %s", c->unsupported);
    if (!case_has_work(c)) return fail(error, STATUS_INVALID, "the case has no `//@ run` line");
    Arena scratch = {0};
    Check check;
    check_case(&scratch, c, &(CheckOptions){.limits = *limits, .trace = true}, &check);
    Entry *entry = NULL;
    if (check.verdict == CHECK_DEFINED)
        entry = entry_new(c, &check, case_features(&scratch, c, &check), is_seed);
    else
        (void)fail(error, STATUS_INVALID, "%s (%s): %s", check_verdict_name(check.verdict), check.problem.kind,
                   check.problem.message);
    arena_free(&scratch);
    if (!entry) return STATUS_INVALID;

    if (!is_seed && corpus->entries.count - corpus->seeds >= CORPUS_CAPACITY) evict(corpus);
    list_push(&corpus->arena, &corpus->entries, entry);
    corpus->seeds += is_seed;
    for (size_t f = 0; f < entry->features.count; f++) ++*tally_at(&corpus->holders, entry->features.at[f]);
    corpus_see(corpus, entry->features);
    update_rarities(corpus);
    return STATUS_OK;
}

bool corpus_see(Corpus *corpus, HashList features) {
    bool any_new = false;
    for (size_t i = 0; i < features.count; i++) any_new |= ++*tally_at(&corpus->seen, features.at[i]) == 1;
    return any_new;
}

bool case_may_breed(const Case *c, const Check *check) {
    if (c->program->nodes.count > MOST_PARENT_NODES || check->steps > MOST_PARENT_STEPS || case_is_large(c))
        return false;
    /* Children would inherit these. Devices without doubles skip a case, and options split batches. */
    return !check->needs.doubles && !*c->options;
}

bool corpus_lacks(const Corpus *corpus, HashList features) {
    for (size_t i = 0; i < features.count; i++)
        if (!tally_has(&corpus->holders, features.at[i])) return true;
    return false;
}

Entry *corpus_find(const Corpus *corpus, uint64_t hash) {
    for (size_t i = 0; i < corpus->entries.count; i++)
        if (corpus->entries.at[i]->hash == hash) return corpus->entries.at[i];
    return NULL;
}

size_t corpus_draw(Arena *arena, const Corpus *corpus, Rng *rng) {
    size_t count = corpus->entries.count;
    bool from_seeds = corpus->seeds == count || (corpus->seeds && rng_below(rng, 100) < SEED_PERCENT);
    uint64_t *weights = NEW_ARRAY(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = corpus->entries.at[i];
        if ((entry->seed != NULL) == from_seeds) weights[i] = 1 + (uint64_t)(score(entry) * SCORE_UNIT);
    }
    return schedule_draw(rng, weights, count);
}
