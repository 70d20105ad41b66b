/* Searches for a launch under which a kernel is defined and runs as much of its code as possible. It changes one
 * answer of the likeliest guess at a time, then several at once; within each trial, memory grows for as long as the
 * checker finds an access past its end. The search is bounded by counts and steps, never by time, so it repeats. */
#include "core/check/infer.h"

#include "core/base/random.h"
#include "core/check/infer_guess.h"
#include "core/lang/build.h"
#include "core/lang/query.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_BUFFER = 1 << 20,
    LARGEST_LOCAL = 32 << 10, /* what every device has */
    LARGEST_REQUIRED_GROUP = 1024,
    GROWTHS = 40,
    RANDOM_TRIALS = 150,
    STEPS_PER_CHECK = 20000000,
    STEPS_PER_KERNEL = 60000000,
    STEPS_FOR_SETUP = 20000, /* charged to each check, so that the budget also bounds their number */
};

typedef struct {
    Guess guess;
    CheckVerdict verdict;
    uint64_t steps;
    size_t nodes_run; /* if defined */
    bool changes_memory;
} Trial;

typedef struct {
    Arena *arena;
    const Case *bare;
    Program *program; /* only the kernel and what it uses, so that a trial costs the same in a file of any size */
    Signature signature;
    CheckOptions options;
    size_t nodes; /* in the kernel's own body */
    uint64_t steps;
    Trial best;
} Search;

/* Whether there is a size to try next. It is at least doubled, so that growing takes few checks. */
static bool grow(const Search *search, const Case *c, const Problem *problem, Guess guess) {
    if (!problem->past_argument) return false;
    const Argument *argument = &c->launches.at[0].arguments.at[problem->argument];
    if (argument->kind != ARGUMENT_LOCAL && argument->kind != ARGUMENT_BUFFER) return false;
    size_t size = argument->kind == ARGUMENT_LOCAL ? argument->size : buffer_size(&c->buffers.at[argument->buffer]);
    size_t most = argument->kind == ARGUMENT_LOCAL ? LARGEST_LOCAL : LARGEST_BUFFER;
    if (most > search->options.limits.buffer_bytes / (c->buffers.count + 1))
        most = search->options.limits.buffer_bytes / (c->buffers.count + 1);
    if (problem->bytes_wanted <= size || problem->bytes_wanted > most) return false;
    while (size < problem->bytes_wanted) size *= 2;
    guess.least_bytes[problem->argument] = size < most ? size : most;
    return true;
}

static void measure(const Case *c, const Check *check, Trial *trial) {
    for (size_t id = 1; id < c->program->nodes.count; id++) trial->nodes_run += check->trace[id].runs > 0;
    for (size_t i = 0; i < c->buffers.count; i++)
        trial->changes_memory |= memcmp(c->buffers.at[i].data, check->allowed[i].bytes, check->allowed[i].size) != 0;
}

static Trial try_choices(Search *search, const unsigned *choices) {
    size_t questions = signature_questions(&search->signature);
    Trial trial = {.guess = {arena_copy(search->arena, choices, questions * sizeof *choices),
                             NEW_ARRAY(search->arena, size_t, questions)}};
    bool again = true;
    for (unsigned growth = 0; again; growth++) {
        Arena scratch = {0};
        Case c = {.options = search->bare->options, .program = search->program};
        Check check = {0};
        guess_apply(&scratch, &search->signature, trial.guess, &c);
        check_case(&scratch, &c, &search->options, &check);
        search->steps += check.steps + STEPS_FOR_SETUP;
        trial.verdict = check.verdict;
        trial.steps = check.steps;
        if (check.verdict == CHECK_DEFINED) measure(&c, &check, &trial);
        again = check.verdict == CHECK_UNDEFINED && growth < GROWTHS && grow(search, &c, &check.problem, trial.guess);
        arena_free(&scratch);
    }
    return trial;
}

/* A launch under which the kernel does next to nothing is defined too, but would only hide its faults. */
static bool is_worthwhile(const Search *search, const Trial *trial) {
    return trial->verdict == CHECK_DEFINED && trial->changes_memory && 2 * trial->nodes_run >= search->nodes;
}

/* Running a little more of the code is not worth a much larger launch. */
static void keep(Search *search, Trial trial) {
    uint64_t *most_steps = &search->options.limits.steps, enough = 4 * trial.steps + STEPS_FOR_SETUP;
    search->best = trial;
    if (is_worthwhile(search, &trial) && enough < *most_steps) *most_steps = enough;
}

static bool consider(Search *search, const unsigned *choices) {
    if (search->steps > STEPS_PER_KERNEL) return false;
    Trial trial = try_choices(search, choices);
    if (!is_worthwhile(search, &trial)) return false;
    if (is_worthwhile(search, &search->best) && trial.nodes_run <= search->best.nodes_run) return false;
    keep(search, trial);
    return true;
}

static void change_each_answer(Search *search) {
    size_t questions = signature_questions(&search->signature);
    unsigned *choices = NEW_ARRAY(search->arena, unsigned, questions);
    for (size_t question = 0; question < questions; question++) {
        if (question == QUESTION_OFFSET && is_worthwhile(search, &search->best)) continue; /* only ever a remedy */
        memcpy(choices, search->best.guess.choices, questions * sizeof *choices);
        unsigned tried = choices[question];
        for (unsigned choice = 0; choice < signature_choices(&search->signature, question); choice++) {
            choices[question] = choice;
            if (choice != tried) consider(search, choices);
        }
    }
}

static bool change_several_answers(Search *search) {
    size_t questions = signature_questions(&search->signature);
    unsigned *choices = NEW_ARRAY(search->arena, unsigned, questions);
    Rng rng = {1};
    for (unsigned trial = 0; trial < RANDOM_TRIALS; trial++) {
        for (size_t question = 0; question < questions; question++) {
            bool changed = rng_one_in(&rng, question == QUESTION_OFFSET ? 8 : 2);
            choices[question] =
                changed ? (unsigned)rng_below(&rng, signature_choices(&search->signature, question)) : 0;
        }
        if (consider(search, choices)) return true;
    }
    return false;
}

static Guess search_launch(Search *search) {
    keep(search, try_choices(search, NEW_ARRAY(search->arena, unsigned, signature_questions(&search->signature))));
    change_each_answer(search);
    if (!is_worthwhile(search, &search->best) && change_several_answers(search)) change_each_answer(search);
    return search->best.guess;
}

/* What the signature alone asks for may be more than anyone should allocate. */
static Status validate_signature(const Case *c, const Function *kernel, const Limits *limits, Error *error) {
    const size_t *group = kernel->required_group;
    const char *path = c->path ? c->path : kernel->name;
    if ((double)group[0] * (double)group[1] * (double)group[2] > LARGEST_REQUIRED_GROUP)
        return fail(error, STATUS_LIMIT,
                    "%s:%u: no launch is guessed for groups of more than %d work-items; write a //@ run line", path,
                    kernel->line, LARGEST_REQUIRED_GROUP);
    double bytes = 0;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Type *type = kernel->parameters.at[i]->type, *object = type->kind == TYPE_POINTER ? type->target : type;
        if (object->kind == TYPE_RECORD || object->kind == TYPE_ARRAY) bytes += (double)type_size(object);
    }
    if (bytes > (double)limits->buffer_bytes)
        return fail(error, STATUS_LIMIT,
                    "%s:%u: the arguments of %s take more than %" PRIu64 " bytes; see --max-buffer-bytes", path,
                    kernel->line, kernel->name, limits->buffer_bytes);
    return STATUS_OK;
}

Status infer_launch(Arena *arena, Case *c, const Function *kernel, const Limits *limits, Error *error) {
    TRY(validate_signature(c, kernel, limits, error));
    Arena scratch = {0};
    Search search = {.arena = &scratch, .bare = c, .options = {.limits = *limits, .trace = true}};
    search.program = NEW(&scratch, Program);
    search.program->contraction_off = c->program->contraction_off;
    function_import(&scratch, search.program, kernel);
    program_resolve(&scratch, search.program, NULL); /* cannot fail: it is part of a valid program */
    search.signature = signature_read(&scratch, search.program, program_function(search.program, kernel->name));
    search.nodes = node_count(kernel->body);
    if (limits->steps > STEPS_PER_CHECK) search.options.limits.steps = STEPS_PER_CHECK;
    guess_apply(arena, &search.signature, search_launch(&search), c);
    c->launches.at[c->launches.count - 1].kernel = kernel->name;
    arena_free(&scratch);
    c->launch_guessed = true;
    return STATUS_OK;
}

Status infer_launches(Arena *arena, Case *c, const Limits *limits, Error *error) {
    if (!c->program || c->launches.count > 0) return STATUS_OK;
    for (size_t i = 0; i < c->program->functions.count; i++)
        if (c->program->functions.at[i]->is_kernel)
            TRY(infer_launch(arena, c, c->program->functions.at[i], limits, error));
    return c->launches.count > 0
               ? STATUS_OK
               : fail(error, STATUS_INVALID, "%s: the file has no kernel", c->path ? c->path : "case");
}
