/* Looks for a launch under which a kernel is defined and runs as much of its code as possible. It changes one answer of
 * the likeliest guess at a time, then several at once. */
#include "core/check/infer/search.h"

#include "core/base/random.h"
#include "core/lang/build.h"
#include "core/lang/query.h"

#include <string.h>

enum {
    /* The likeliest guess may need much memory, for a size that is written into the kernel. Another that needs more
     * than it did has only gone astray. */
    LARGEST_BUFFER = 16 << 20,
    LARGEST_USUAL_BUFFER = 1 << 20,
    LARGEST_LOCAL = 32 << 10, /* what every device has */
    GROWTHS = 100,
    RANDOM_ATTEMPTS = 150,
    STEPS_PER_CHECK = 20000000,
    STEPS_PER_KERNEL = 40000000,
    STEPS_FOR_SETUP = 20000, /* charged to each check, so that the budget also bounds their number */
};

bool problems_are_alike(const Problem *a, const Problem *b) {
    return a->kind && b->kind && string_equal(a->kind, b->kind) && a->line == b->line;
}

/* Whether there is a size to try next. It is at least doubled, so that growing takes few checks. */
static bool grow(const Search *search, const Case *c, const Problem *problem, size_t *least_bytes) {
    if (!problem->past_argument) return false;
    const Argument *argument = &c->launches.at[0].arguments.at[problem->argument];
    if (argument->kind != ARGUMENT_LOCAL && argument->kind != ARGUMENT_BUFFER) return false;
    size_t size = argument->kind == ARGUMENT_LOCAL ? argument->size : buffer_size(&c->buffers.at[argument->buffer]);
    size_t most = argument->kind == ARGUMENT_LOCAL ? LARGEST_LOCAL : search->largest_buffer;
    if (most > search->options.limits.buffer_bytes / (c->buffers.count + 1))
        most = search->options.limits.buffer_bytes / (c->buffers.count + 1);
    if (problem->bytes_wanted <= size || problem->bytes_wanted > most) return false;
    while (size < problem->bytes_wanted) size *= 2;
    least_bytes[problem->argument] = size < most ? size : most;
    return true;
}

static void measure(Search *search, const Case *c, const Check *check, Attempt *attempt) {
    for (size_t id = 1; id < c->program->nodes.count; id++) {
        const Node *node = c->program->nodes.at[id];
        uint64_t runs = check->trace[id].runs;
        attempt->nodes_run += runs > 0;
        if (runs) map_add(search->arena, &search->lines_run, node->line);
        attempt->single_phase |=
            runs && node_is_loop(node) && check->trace[node->body->id].runs <= runs && node_synchronises(node);
    }
    attempt->is_idle = !check->elements && attempt->nodes_run + 1 < c->program->nodes.count;
    for (size_t i = 0; i < c->buffers.count; i++)
        attempt->changes_memory |= memcmp(c->buffers.at[i].data, check->allowed[i].bytes, check->allowed[i].size) != 0;
}

Attempt search_try(Search *search, Guess guess) {
    size_t questions = guess_questions(&search->signature);
    guess.choices = arena_copy(search->arena, guess.choices, questions * sizeof *guess.choices);
    guess.least_bytes = NEW_ARRAY(search->arena, size_t, questions);
    Attempt attempt = {0};
    bool again = true;
    for (unsigned growth = 0; again; growth++) {
        Arena scratch = {0};
        Case c = {.options = search->bare->options, .program = search->program};
        Check check = {0};
        guess_apply(&scratch, &search->signature, &guess, &c);
        check_case(&scratch, &c, &search->options, &check);
        search->steps += check.steps + STEPS_FOR_SETUP + case_buffer_bytes(&c) / 2;
        attempt = (Attempt){.guess = guess, .verdict = check.verdict, .problem = check.problem, .steps = check.steps};
        attempt.problem.kind = check.problem.kind ? string_copy(search->arena, check.problem.kind) : NULL;
        attempt.problem.message = NULL;
        if (check.verdict == CHECK_DEFINED) measure(search, &c, &check, &attempt);
        again =
            check.verdict == CHECK_UNDEFINED && growth < GROWTHS && grow(search, &c, &check.problem, guess.least_bytes);
        arena_free(&scratch);
    }
    list_push(search->arena, &search->attempts, attempt);
    return attempt;
}

bool search_is_worthwhile(const Search *search, const Attempt *attempt) {
    return attempt->verdict == CHECK_DEFINED && attempt->changes_memory &&
           2 * attempt->nodes_run >= node_count(search->signature.kernel->body);
}

/* Running a little more of the code is not worth a much larger launch. */
static void keep(Search *search, Attempt attempt) {
    uint64_t *most_steps = &search->options.limits.steps, enough = 4 * attempt.steps + STEPS_FOR_SETUP;
    search->best = attempt;
    if (search_is_worthwhile(search, &attempt) && enough < *most_steps) *most_steps = enough;
}

static bool consider(Search *search, unsigned *choices) {
    bool has_launch = search_is_worthwhile(search, &search->best);
    bool runs_all = has_launch && search->best.nodes_run + 1 == search->program->nodes.count;
    if (search->steps > STEPS_PER_KERNEL || runs_all) return false;
    Attempt attempt = search_try(search, (Guess){.choices = choices});
    if (!search_is_worthwhile(search, &attempt)) return false;
    if (has_launch && attempt.nodes_run <= search->best.nodes_run) return false;
    keep(search, attempt);
    return true;
}

/* Arguments come first, since a change to the launch's shape is likelier to hide a fault. */
static void change_each_answer(Search *search) {
    size_t questions = guess_questions(&search->signature);
    unsigned *choices = NEW_ARRAY(search->arena, unsigned, questions);
    for (size_t i = 0; i < questions; i++) {
        size_t question = (QUESTION_PARAMETERS + i) % questions;
        if (question == QUESTION_OFFSET && search_is_worthwhile(search, &search->best)) continue; /* only a remedy */
        memcpy(choices, search->best.guess.choices, questions * sizeof *choices);
        unsigned tried = choices[question];
        for (unsigned choice = 0; choice < guess_choices(&search->signature, question); choice++) {
            choices[question] = choice;
            if (choice != tried) consider(search, choices);
        }
    }
}

/* Buffers that describe each other, such as two rectangles, fit more often if all are filled alike. */
static bool change_all_fills(Search *search) {
    const Signature *signature = &search->signature;
    unsigned *choices = NEW_ARRAY(search->arena, unsigned, guess_questions(signature));
    for (unsigned fill = 1;; fill++) {
        size_t changed = 0;
        for (size_t i = 0; i < signature->kernel->parameters.count; i++) {
            bool is_buffer = signature->kernel->parameters.at[i]->type->kind == TYPE_POINTER;
            if (!is_buffer || fill >= guess_choices(signature, QUESTION_PARAMETERS + i)) continue;
            choices[QUESTION_PARAMETERS + i] = fill;
            changed++;
        }
        if (changed < 2) return false;
        if (consider(search, choices)) return true;
    }
}

static bool change_several_answers(Search *search) {
    if (change_all_fills(search)) return true;
    size_t questions = guess_questions(&search->signature);
    unsigned *choices = NEW_ARRAY(search->arena, unsigned, questions);
    Rng rng = {1};
    for (unsigned attempt = 0; attempt < RANDOM_ATTEMPTS; attempt++) {
        for (size_t question = 0; question < questions; question++) {
            bool changed = rng_one_in(&rng, question == QUESTION_OFFSET ? 8 : 2);
            choices[question] = changed ? (unsigned)rng_below(&rng, guess_choices(&search->signature, question)) : 0;
        }
        if (consider(search, choices)) return true;
    }
    return false;
}

static void try_likeliest(Search *search) {
    size_t questions = guess_questions(&search->signature);
    search->largest_buffer = LARGEST_BUFFER;
    keep(search, search_try(search, (Guess){.choices = NEW_ARRAY(search->arena, unsigned, questions)}));
    search->largest_buffer = LARGEST_USUAL_BUFFER;
    for (size_t i = 0; i < questions; i++)
        if (search->best.guess.least_bytes[i] > search->largest_buffer)
            search->largest_buffer = search->best.guess.least_bytes[i];
}

Search search_launch(Arena *arena, const Case *bare, const Function *kernel, const CheckOptions *options) {
    Search search = {.arena = arena, .bare = bare, .program = NEW(arena, Program), .options = *options};
    search.options.trace = true;
    search.options.progress = NULL;
    if (options->limits.steps > STEPS_PER_CHECK) search.options.limits.steps = STEPS_PER_CHECK;
    CheckOptions usual = search.options;
    search.program->contraction_off = bare->program->contraction_off;
    function_import(arena, search.program, kernel);
    program_resolve(arena, search.program, NULL); /* cannot fail: it is part of a valid program */
    search.signature = signature_read(arena, search.program, program_function(search.program, kernel->name));

    try_likeliest(&search);
    change_each_answer(&search);
    if (!search_is_worthwhile(&search, &search.best) && change_several_answers(&search)) change_each_answer(&search);
    search.options = usual;
    return search;
}
