/* Every kernel asks something of its host, so a launch under which it is undefined proves little. A variation of the
 * defined launch counts only if it fails for want of synchronisation, and no change to an argument mends it. */
#include "core/check/infer/hazard.h"

#include "core/lang/query.h"

#include <string.h>

enum {
    WIDE_GROUP = 128, /* wider than any warp or wavefront */
    STEPS_PER_VARIATION = 20000000,
};

typedef struct {
    const char *circumstance;
    bool (*apply)(const Search *search, Guess *guess); /* false if it does not apply */
    bool counts_overlap; /* two work-items that write one element count, which a broken contract often causes too */
    bool counts_bounds;
} Variation;

static bool without_offset(const Search *search, Guess *guess) {
    (void)search;
    bool had_one = guess->choices[QUESTION_OFFSET] != 0;
    guess->choices[QUESTION_OFFSET] = 0;
    return had_one;
}

static bool with_several_groups(const Search *search, Guess *guess) {
    bool had_other_count = guess->choices[QUESTION_GROUP_COUNT] != 0;
    guess->choices[QUESTION_GROUP_COUNT] = 0;
    return had_other_count && (search->signature.asked & (SOURCE_GLOBAL_IDS | SOURCE_GROUP_IDS));
}

/* A kernel that is written for one size of group is only tried with the size that its text suggests. */
static bool with_wide_groups(const Search *search, Guess *guess) {
    const Signature *signature = &search->signature;
    if (!(signature->asked & SOURCE_LOCAL_IDS) || guess->choices[QUESTION_GROUP_HEIGHT]) return false;
    unsigned *choice = &guess->choices[QUESTION_GROUP_SIZE], before = *choice;
    for (unsigned i = 0; i < (signature->fixed_group ? 1 : guess_choices(signature, QUESTION_GROUP_SIZE)); i++) {
        size_t side = signature->group_sides.at[i];
        if (side > signature->group_sides.at[*choice] && (side <= WIDE_GROUP || i == 0)) *choice = i;
    }
    return *choice != before;
}

static unsigned bounded_dimensions(const Signature *signature) {
    unsigned dimensions = 0;
    for (size_t i = 0; i < signature->kernel->parameters.count; i++)
        if (guess_is_bound(signature, i)) dimensions |= signature->roles[i].bounds;
    return dimensions;
}

static bool with_ragged_size(const Search *search, Guess *guess) {
    guess->ragged = true;
    return bounded_dimensions(&search->signature) != 0;
}

/* Only if the width and the height alone lay out its data, since other arguments would have to change in step. */
static bool can_be_oblong(const Signature *signature) {
    for (size_t i = 0; i < signature->kernel->parameters.count; i++)
        if (signature->roles[i].beside && !guess_is_bound(signature, i)) return false;
    return bounded_dimensions(signature) == 3;
}

static bool with_wide_grid(const Search *search, Guess *guess) {
    guess->stretched = 1;
    return can_be_oblong(&search->signature);
}

static bool with_tall_grid(const Search *search, Guess *guess) {
    guess->stretched = 2;
    return can_be_oblong(&search->signature);
}

static bool with_more_trips(const Search *search, Guess *guess) {
    guess->longer = true;
    return search->best.single_phase;
}

static const Variation variations[] = {
    {"with no global offset", without_offset, .counts_bounds = true},
    {"with several groups", with_several_groups, .counts_overlap = true},
    {"with wider groups", with_wide_groups, .counts_overlap = false},
    {"when its size is no multiple of the group's", with_ragged_size, .counts_overlap = false},
    {"when its grid is wider than tall", with_wide_grid, .counts_overlap = true},
    {"when its grid is taller than wide", with_tall_grid, .counts_overlap = true},
    {"when its loop makes a second trip", with_more_trips, .counts_overlap = false},
};

static bool is_of_kind(const Problem *problem, const char *const *kinds) {
    while (*kinds && !string_equal(problem->kind, *kinds)) kinds++;
    return *kinds != NULL;
}

static bool lacks_synchronisation(const Problem *problem) {
    return is_of_kind(problem, (const char *[]){"race-read-write", "barrier-divergence", "waits-for-work-item",
                                                "race-async-copy", "async-copy-divergence", NULL});
}

static bool is_between_work_items(const Problem *problem) {
    return lacks_synchronisation(problem) || string_equal(problem->kind, "race-write-write");
}

/* The fault is in how the line is written, so it is one however the kernel gets there. */
static bool is_in_the_text(const Problem *problem) {
    return is_of_kind(
        problem, (const char *[]){"misaligned-access", "strict-aliasing", "volatile-dropped", "unsequenced", NULL});
}

static bool counts(const Variation *variation, const Attempt *attempt) {
    const Problem *problem = &attempt->problem;
    if (attempt->verdict != CHECK_UNDEFINED) return false;
    return lacks_synchronisation(problem) ||
           (variation->counts_overlap && string_equal(problem->kind, "race-write-write")) ||
           (variation->counts_bounds && string_starts_with(problem->kind, "out-of-bounds"));
}

/* Whether another value for one argument makes it defined, and still runs the code that the best launch runs. */
static bool can_be_mended(Search *search, Guess guess) {
    const Signature *signature = &search->signature;
    uint64_t last_step = search->steps + STEPS_PER_VARIATION;
    for (size_t i = 0; i < signature->kernel->parameters.count; i++) {
        bool is_varied = (guess_is_bound(signature, i) && (guess.ragged || guess.stretched)) ||
                         (signature->roles[i].bounds_phases && guess.longer);
        unsigned *choice = &guess.choices[QUESTION_PARAMETERS + i], tried = *choice;
        for (*choice = 0; !is_varied && *choice < guess_choices(signature, QUESTION_PARAMETERS + i); ++*choice) {
            if (*choice == tried || search->steps > last_step) continue;
            Attempt attempt = search_try(search, guess);
            if (search_is_worthwhile(search, &attempt) && attempt.nodes_run >= search->best.nodes_run &&
                attempt.single_phase <= search->best.single_phase)
                return true;
        }
        *choice = tried;
    }
    return false;
}

static bool is_listed(FaultyLaunches found, const Problem *problem) {
    for (size_t i = 0; i < found.count; i++)
        if (problems_are_alike(&found.at[i].attempt.problem, problem)) return true;
    return false;
}

static bool is_overwritten(const Node *use) {
    while (node_is_lvalue(use->parent) && use->parent->operand == use) use = use->parent;
    return use->parent->kind == NODE_ASSIGN && use->parent->op == OP_NONE && use->parent->left == use;
}

/* By an earlier statement, or by a later one in an earlier trip of a loop. */
static bool may_be_set(const Program *program, const Node *use) {
    const Node *outermost = NULL;
    for (const Node *loop = node_enclosing_loop(use); loop; loop = node_enclosing_loop(loop)) outermost = loop;
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        bool comes_first = id < use->id || (outermost && node_is_within(node, outermost));
        if (node->kind == NODE_GOTO && node->function == use->function) return true;
        if (comes_first && node_changed_var(node) == use->var && !node_is_within(use, node)) return true;
        if (node->kind == NODE_ADDRESS && node_named_var(node->operand) == use->var &&
            (comes_first || node->line == use->line))
            return true;
    }
    return false;
}

static bool reads_unset_variable(const Program *program, uint32_t line) {
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *use = program->nodes.at[id];
        if (use->line != line || use->kind != NODE_VAR) continue;
        const Var *var = use->var;
        bool is_aggregate = var->type->kind == TYPE_ARRAY || var->type->kind == TYPE_RECORD;
        if (var->declaration && !var->declaration->init && var->space == SPACE_PRIVATE &&
            !(is_aggregate && var->address_taken) && !is_overwritten(use) && !may_be_set(program, use))
            return true;
    }
    return false;
}

/* The search passes over a guess that fails, and with it over any line that fails whenever it is reached. */
static void add_faults_of_other_code(const Search *search, FaultyLaunches *found) {
    for (size_t i = 0; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.at[i];
        const Problem *problem = &attempt->problem;
        if (attempt->verdict != CHECK_UNDEFINED || map_find(&search->lines_run, problem->line)) continue;
        bool is_unset = string_equal(problem->kind, "uninitialised-private") &&
                        reads_unset_variable(search->program, problem->line);
        if ((is_unset || lacks_synchronisation(problem)) && !is_listed(*found, problem))
            list_push(search->arena, found, (FaultyLaunch){"with arguments that reach this line", *attempt});
    }
}

FaultyLaunches search_hazards(Search *search) {
    FaultyLaunches found = {0};
    const Attempt *best = &search->best;
    if (best->verdict == CHECK_UNDEFINED && lacks_synchronisation(&best->problem))
        list_push(search->arena, &found, (FaultyLaunch){"under the likeliest launch", *best});
    for (size_t i = 0; best->verdict == CHECK_DEFINED && i < COUNT_OF(variations); i++) {
        size_t size = guess_questions(&search->signature) * sizeof *best->guess.choices;
        Guess guess = {.choices = arena_copy(search->arena, best->guess.choices, size)};
        if (!variations[i].apply(search, &guess)) continue;
        Attempt attempt = search_try(search, guess);
        if (counts(&variations[i], &attempt) && !is_listed(found, &attempt.problem) && !can_be_mended(search, guess))
            list_push(search->arena, &found, (FaultyLaunch){variations[i].circumstance, attempt});
    }
    if (best->verdict == CHECK_DEFINED) add_faults_of_other_code(search, &found);
    return found;
}

static bool is_jump(const Node *node) {
    return node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE ||
           node->kind == NODE_GOTO;
}

/* Whether arguments or data have a say in the fault. The size of the problem has none in which work-items take part. */
static bool depends_on_arguments(const Search *search, const Problem *problem) {
    const Signature *signature = &search->signature;
    Flow flow = flow_read(search->arena, search->program, signature->kernel, true);
    bool is_race = string_starts_with(problem->kind, "race-");
    bool about_addresses = is_race || is_in_the_text(problem) || string_starts_with(problem->kind, "out-of-bounds");
    Sources values = 0, conditions = 0;
    for (size_t id = 1; id < search->program->nodes.count; id++) {
        const Node *node = search->program->nodes.at[id];
        bool is_involved = node->line == problem->line || (problem->other_line && node->line == problem->other_line);
        if (is_involved && node->function != signature->kernel)
            conditions |= SOURCE_PARAMETERS; /* those of its calls */
        bool synchronises = (node->kind == NODE_BUILTIN || node->kind == NODE_CALL) && node_synchronises(node);
        if (is_involved || synchronises || is_jump(node)) conditions |= flow_conditions(&flow, node);
        if (!is_involved || !node_is_expression(node)) continue;
        values |= flow_address(&flow, node);
        if (!about_addresses || node->kind == NODE_BUILTIN || node->type->kind == TYPE_POINTER)
            values |= flow_value(&flow, node);
    }
    for (size_t i = 0; is_race && i < signature->kernel->parameters.count; i++)
        if (guess_is_bound(signature, i)) conditions &= ~flow_parameter(i);
    Sources sizes = is_between_work_items(problem) ? 0 : SOURCE_LOCAL_SIZE | SOURCE_GRID_SIZE;
    return (values | (is_in_the_text(problem) ? 0 : conditions)) & (SOURCE_PARAMETERS | SOURCE_MEMORY | sizes);
}

bool search_fault_is_certain(const Search *search) {
    const Problem *problem = &search->best.problem;
    if (search->best.verdict != CHECK_UNDEFINED || problem->past_argument) return false;
    if (string_equal(problem->kind, "uninitialised-private"))
        return reads_unset_variable(search->program, problem->line);

    /* A launch may be too small for a fault that the first work-item escapes, or large enough to fill its memory. */
    bool spares_first = problem->work_item[0] || problem->work_item[1] || problem->work_item[2];
    if ((spares_first && !is_between_work_items(problem)) || string_starts_with(problem->kind, "uninitialised"))
        return false;
    /* The group that it is written for may be none of ours, unless a missing barrier shows in one dimension. */
    const Signature *signature = &search->signature;
    bool group_is_unknown = signature->fixed_group && !signature->kernel->required_group[0];
    if (group_is_unknown && (signature->dimensions > 1 || !lacks_synchronisation(problem))) return false;
    for (size_t i = 0; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.at[i];
        bool other_group = attempt->guess.choices[QUESTION_GROUP_SIZE] != 0;
        bool is_excused =
            attempt->verdict == CHECK_DEFINED ? !attempt->changes_memory : other_group || is_in_the_text(problem);
        if (!is_excused && !problems_are_alike(&attempt->problem, problem)) return false;
    }
    return !depends_on_arguments(search, problem);
}
