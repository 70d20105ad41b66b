/* Distils a corpus: makes mutants from the seeds with the checker alone, then takes, one by one, the mutant that
 * adds the most features for its size. Usage: distil SEEDS OUT MUTANTS KEPT */
#include "core/base/file.h"
#include "core/base/map.h"
#include "generators/generator.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *seeds, *output;
    uint64_t mutants, kept;
    Arena arena;
    Generator *generator;
    Error error;
} Job;

typedef struct {
    const Case *c;
    HashList features;
} Candidate;
typedef LIST(Candidate) CandidateList;

static Status add_seeds(Job *job) {
    StringList paths = {0};
    TRY(folder_list(&job->arena, job->seeds, ".cl", false, &paths, &job->error));
    for (size_t i = 0; i < paths.count; i++) {
        Case *c;
        TRY(case_load(&job->arena, paths.at[i], NULL, &c, &job->error));
        TRY(generator_add(job->generator, c, true, &job->error));
    }
    return STATUS_OK;
}

static void make_mutants(Job *job) {
    for (uint64_t n = 0; n < job->mutants; n++) {
        Arena scratch = {0};
        Mutant mutant;
        if (generator_make(job->generator, &scratch, n, &mutant))
            generator_learn(job->generator, generator_feedback(job->generator, &scratch, &mutant), (Yield){0});
        arena_free(&scratch);
    }
}

static size_t cover(Arena *arena, Map *covered, HashList features) {
    for (size_t i = 0; i < features.count; i++) map_add(arena, covered, features.at[i]);
    return covered->count;
}

/* What the seeds show is covered from the start. */
static CandidateList list_candidates(Job *job, Map *covered) {
    CandidateList candidates = {0};
    for (size_t i = 0; i < generator_corpus_size(job->generator); i++) {
        bool is_seed;
        const Case *c = generator_corpus_case(job->generator, &job->arena, i, &is_seed);
        Check check;
        check_case(&job->arena, c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = true}, &check);
        Candidate candidate = {c, case_features(&job->arena, c, &check)};
        if (is_seed)
            cover(&job->arena, covered, candidate.features);
        else
            list_push(&job->arena, &candidates, candidate);
    }
    return candidates;
}

static double gain(const Candidate *candidate, const Map *covered) {
    enum { FIXED_COST = 400 }; /* of compiling any kernel, in nodes */
    size_t added = 0;
    for (size_t i = 0; i < candidate->features.count; i++) added += !map_find(covered, candidate->features.at[i]);
    return (double)added / (double)(FIXED_COST + candidate->c->program->nodes.count);
}

static Status distil(void *context) {
    Job *job = context;
    TRY(generator_new(&(GeneratorOptions){.seed = 1}, &job->generator, &job->error));
    TRY(add_seeds(job));
    make_mutants(job);
    Map covered = {0};
    CandidateList candidates = list_candidates(job, &covered);
    TRY(folder_make(job->output, &job->error));
    size_t features = covered.count, written = 0;
    for (; written < job->kept && candidates.count; written++) {
        size_t best = 0;
        for (size_t i = 1; i < candidates.count; i++)
            if (gain(&candidates.at[i], &covered) > gain(&candidates.at[best], &covered)) best = i;
        const char *name = string_format(&job->arena, "mutant-%03zu.cl", written);
        TRY(case_save(path_join(&job->arena, job->output, name), candidates.at[best].c, &job->error));
        features = cover(&job->arena, &covered, candidates.at[best].features);
        list_remove(&candidates, best);
    }
    printf("%zu mutants and the seeds show %zu of the %zu features seen\n", written, features,
           generator_feature_count(job->generator));
    return STATUS_OK;
}

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

int main(int argc, char **argv) {
    Job job = {0};
    if (argc != 5 || !read_count(argv[3], &job.mutants) || !read_count(argv[4], &job.kept)) {
        fputs("usage: distil SEEDS OUT MUTANTS KEPT\n", stderr);
        return 2;
    }
    job.seeds = argv[1];
    job.output = argv[2];
    Status status = arena_try(distil, &job, &job.error);
    if (status != STATUS_OK) fprintf(stderr, "distil: %s\n", job.error.text);
    generator_free(job.generator);
    arena_free(&job.arena);
    return status == STATUS_OK ? 0 : 2;
}
