/* The checker's entry. A launch that leaves the local size to the driver is run with every size that the driver
 * could pick, if its kernel can tell them apart; otherwise once, with each work-item a group of its own. In the same
 * way a kernel with sub-groups is run for the sizes that they may have, and with work-items dealt to them in several
 * ways. */
#include "core/check/check.h"

#include "core/check/needs.h"
#include "core/check/run/run.h"
#include "core/lang/query.h"

#include <string.h>

/* The largest group that any known device allows. */
enum { LARGEST_GROUP = 8192 };

typedef LIST(Grouping) GroupingList;

typedef struct {
    Arena *results;
    Arena scratch, run_scratch, other_results;
    const Case *c;
    const CheckOptions *options;
    Check *out;
} Checking;

const char *check_verdict_name(CheckVerdict verdict) {
    static const char *const names[] = {[CHECK_DEFINED] = "defined",
                                        [CHECK_UNDEFINED] = "undefined",
                                        [CHECK_NOT_COMPARABLE] = "not-comparable",
                                        [CHECK_UNSUPPORTED] = "unsupported"};
    return names[verdict];
}

static bool tells_groups_apart(const Node *node, const void *context) {
    (void)context;
    if (node->kind == NODE_VAR) return node->var->space == SPACE_LOCAL || node->var->type->space == SPACE_LOCAL;
    return node->kind == NODE_BUILTIN &&
           (builtin_info(node->builtin)->peers != PEERS_ALONE || node_uses_sub_groups(node));
}

static void add_divisors(Arena *arena, const Launch *launch, Grouping grouping, size_t d, GroupingList *out) {
    if (d == 3) {
        list_push(arena, out, grouping);
        return;
    }
    size_t room = LARGEST_GROUP / (grouping.at[0] * grouping.at[1] * grouping.at[2]);
    for (size_t size = 1; size <= room && size <= launch->global[d]; size++) {
        grouping.at[d] = size;
        if (launch->global[d] % size == 0) add_divisors(arena, launch, grouping, d + 1, out);
    }
}

static bool uses_sub_groups(const Node *node, const void *context) {
    (void)context;
    return node_uses_sub_groups(node);
}

static const Node *sub_group_call(const Case *c, const Launch *launch) {
    if (c->program->language < 300) return NULL;
    return node_find_reachable(program_function(c->program, launch->kernel)->body, uses_sub_groups, NULL);
}

static void add_dealing(Arena *arena, const Launch *launch, Dealing dealing, GroupingList *out) {
    for (size_t i = 0; i < out->count; i++)
        if (memcmp(&out->at[i].dealing, &dealing, sizeof dealing) == 0) return;
    list_push(arena, out, (Grouping){{launch->local[0], launch->local[1], launch->local[2]}, dealing});
}

static void add_sub_group_size(Arena *arena, const Launch *launch, size_t size, DealOrder order, GroupingList *out) {
    uint32_t wanted = (uint32_t)size,
             filled = (uint32_t)(size < launch_group_size(launch) ? size : launch_group_size(launch));
    add_dealing(arena, launch, (Dealing){filled, filled, order}, out);
    if (order == DEAL_IN_ORDER) add_dealing(arena, launch, (Dealing){filled, wanted, order}, out);
}

/* Devices use a power of two, a row of the group, or all of it. The first size is the one that a trace shows. */
static void add_dealings(Arena *arena, const Launch *launch, const Function *kernel, GroupingList *out) {
    const size_t sizes[] = {8, 1, 2, 4, 16, 32, 64, 128, launch->local[0], launch_group_size(launch)};
    uint32_t required = kernel->required_sub_group;
    /* cl_intel_required_subgroup_size guarantees only the greatest size if the work-items do not divide evenly. */
    bool may_be_smaller = required && launch->local[0] % required != 0;
    for (DealOrder order = DEAL_IN_ORDER; order <= DEAL_AT_RANDOM; order++) {
        if (required) add_sub_group_size(arena, launch, required, order, out);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            if (!required) add_sub_group_size(arena, launch, sizes[i], order, out);
            if (may_be_smaller && sizes[i] < required && sizes[i] < launch_group_size(launch))
                add_dealing(arena, launch, (Dealing){(uint32_t)sizes[i], required, order}, out);
        }
    }
    /* A CPU may make each short row a sub-group, and give its vector width as their greatest size. */
    for (uint32_t width = 4; width <= 64 && !required; width *= 2)
        if (launch->local[0] < width)
            add_dealing(arena, launch, (Dealing){(uint32_t)launch->local[0], width, DEAL_IN_ORDER}, out);
}

static GroupingList groupings_of(Arena *arena, const Case *c, const Launch *launch) {
    GroupingList sizes = {0};
    const Function *kernel = program_function(c->program, launch->kernel);
    Grouping ones = {.at = {1, 1, 1}};
    if (!launch->driver_picks_local && sub_group_call(c, launch))
        add_dealings(arena, launch, kernel, &sizes);
    else if (!launch->driver_picks_local)
        list_push(arena, &sizes, (Grouping){.at = {launch->local[0], launch->local[1], launch->local[2]}});
    else if (node_find_reachable(kernel->body, tells_groups_apart, NULL))
        add_divisors(arena, launch, ones, 0, &sizes);
    if (!sizes.count) list_push(arena, &sizes, ones);
    return sizes;
}

static const char *local_size_text(Arena *arena, const Launch *launch, Grouping grouping) {
    Text text = {.arena = arena};
    for (unsigned d = 0; d < launch->dimensions; d++) text_format(&text, d ? "x%zu" : "%zu", grouping.at[d]);
    return text_string(&text);
}

static void blame_dealing(Arena *arena, const Function *kernel, Dealing dealing, const Problem *why, Problem *problem) {
    const char *outcome = why ? why->message : "the result is another";
    if (dealing.order != DEAL_IN_ORDER) {
        problem->kind = "sub-group-mapping";
        problem->message =
            string_format(arena,
                          "the device decides which work-items share a sub-group, and if they are dealt %s %s; "
                          "index by get_sub_group_id() and get_sub_group_local_id()",
                          dealing.order == DEAL_BACKWARDS ? "backwards" : "at random", outcome);
        return;
    }
    problem->kind = "sub-group-size";
    if (kernel->required_sub_group)
        problem->message = string_format(arena,
                                         "the required size does not divide a row of the group, so the device decides "
                                         "the size of sub-groups, and with %u of at most %u work-items %s",
                                         dealing.size, dealing.max_size, outcome);
    else
        problem->message = string_format(arena,
                                         "the device decides the size of sub-groups, and with %u %s; "
                                         "give the kernel intel_reqd_sub_group_size",
                                         dealing.max_size, outcome);
}

/* `why` is what went wrong with `size`, or NULL if it only gave another result. */
static void blame_grouping(Checking *checking, size_t index, Grouping size, const Problem *why) {
    Arena *arena = checking->results;
    const Launch *launch = &checking->c->launches.at[index];
    const Function *kernel = program_function(checking->c->program, launch->kernel);
    const Node *query =
        node_find_reachable(kernel->body, size.dealing.size ? uses_sub_groups : tells_groups_apart, NULL);
    Problem problem = why ? *why : (Problem){.line = query ? query->line : launch->line, .launch = index};
    problem.kind = "local-size";
    problem.past_argument = false;
    problem.message =
        string_format(arena, "the launch leaves the local size to the driver, and with %s %s",
                      local_size_text(arena, launch, size), why ? why->message : "the result is not that with 1");
    if (size.dealing.size) blame_dealing(arena, kernel, size.dealing, why, &problem);
    Check *out = checking->out;
    *out = (Check){.verdict = CHECK_NOT_COMPARABLE, .problem = problem, .needs = out->needs, .steps = out->steps};
}

/* Each further run takes every launch's next size. Since the buffers are compared after each launch, that covers
 * all combinations. What is undefined with only some sizes is the launch's fault as much as the kernel's. */
static void try_other_sizes(Checking *checking, Run run, const GroupingList *choices, size_t rounds) {
    size_t launches = checking->c->launches.count;
    Check *out = checking->out;
    const uint64_t *wanted = run.fingerprints;
    Grouping *sizes = NEW_ARRAY(&checking->scratch, Grouping, launches);
    run.groupings = sizes;
    run.fingerprints = NEW_ARRAY(&checking->scratch, uint64_t, launches);
    if (run.options.trace) run.code = lower_case(&checking->scratch, run.c, false);
    run.options.trace = false;
    for (size_t round = 1; round < rounds; round++) {
        for (size_t i = 0; i < launches; i++) sizes[i] = choices[i].at[round < choices[i].count ? round : 0];
        Check other = {.needs = out->needs, .steps = out->steps, .longest_work_item = out->longest_work_item};
        arena_free(&checking->run_scratch);
        arena_free(&checking->other_results);
        run_once(&checking->other_results, &checking->run_scratch, &run, &other);
        out->needs = other.needs;
        out->steps = other.steps;
        out->longest_work_item = other.longest_work_item;

        if (out->verdict == CHECK_UNDEFINED) {
            size_t launch = out->problem.launch;
            if (other.verdict == CHECK_UNDEFINED) continue;
            blame_grouping(checking, launch, choices[launch].at[0], &out->problem);
        } else if (other.verdict != CHECK_DEFINED) {
            blame_grouping(checking, other.problem.launch, sizes[other.problem.launch], &other.problem);
        } else {
            size_t launch = 0;
            while (launch < launches && run.fingerprints[launch] == wanted[launch]) launch++;
            if (launch == launches) continue;
            blame_grouping(checking, launch, sizes[launch], NULL);
        }
        return;
    }
}

/* From OpenCL C 2.0 on, the driver may pick a local size that does not divide the global one. */
static bool require_uniform_groups(Checking *checking) {
    const Case *c = checking->c;
    if (!case_allows_non_uniform_groups(c)) return true;
    for (size_t i = 0; i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        if (!launch->driver_picks_local) continue;
        const Node *query =
            node_find_reachable(program_function(c->program, launch->kernel)->body, tells_groups_apart, NULL);
        if (!query) continue;
        checking->out->verdict = CHECK_NOT_COMPARABLE;
        checking->out->problem = (Problem){
            .kind = "local-size",
            .message = "the launch leaves the local size to the driver, which from OpenCL C 2.0 on may make groups of "
                       "unequal size; give `local`, or the option -cl-uniform-work-group-size",
            .line = query->line,
            .launch = i};
        return false;
    }
    return true;
}

/* The API's "Execution Model" promises nothing of the sub-groups in a short group. */
static bool require_whole_groups(Checking *checking) {
    const Case *c = checking->c;
    for (size_t i = 0; i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        const Node *call =
            launch->driver_picks_local || launch_is_non_uniform(launch) ? sub_group_call(c, launch) : NULL;
        if (!call) continue;
        checking->out->verdict = CHECK_UNSUPPORTED;
        checking->out->problem =
            (Problem){.kind = "unsupported",
                      .message = "sub-groups in a launch without a local size that divides the global one",
                      .line = call->line,
                      .launch = i};
        return false;
    }
    return true;
}

static Status check(void *context) {
    Checking *checking = context;
    const Case *c = checking->c;
    Arena *scratch = &checking->scratch;
    checking->out->needs = needs_of(checking->results, scratch, c);

    GroupingList *choices = NEW_ARRAY(scratch, GroupingList, c->launches.count);
    Grouping *sizes = NEW_ARRAY(scratch, Grouping, c->launches.count);
    size_t rounds = 1;
    for (size_t i = 0; i < c->launches.count; i++) {
        choices[i] = groupings_of(scratch, c, &c->launches.at[i]);
        sizes[i] = choices[i].at[0];
        if (choices[i].count > rounds) rounds = choices[i].count;
    }
    if (!require_whole_groups(checking) || !require_uniform_groups(checking)) return STATUS_OK;
    Schedule schedule;
    if (!schedule_commands(checking->results, scratch, c, &schedule, checking->out)) return STATUS_OK;
    Run run = {.c = c,
               .schedule = &schedule,
               .code = lower_case(scratch, c, checking->options->trace),
               .options = *checking->options,
               .groupings = sizes,
               .fingerprints = rounds > 1 ? NEW_ARRAY(scratch, uint64_t, c->launches.count) : NULL};
    run_once(checking->results, rounds > 1 ? &checking->run_scratch : scratch, &run, checking->out);
    CheckVerdict verdict = checking->out->verdict;
    if (rounds > 1 && (verdict == CHECK_DEFINED || verdict == CHECK_UNDEFINED))
        try_other_sizes(checking, run, choices, rounds);
    return STATUS_OK;
}

void check_case(Arena *arena, const Case *c, const CheckOptions *options, Check *out) {
    *out = (Check){0};
    if (!c->program) {
        static const struct {
            CheckVerdict verdict;
            const char *kind;
        } faults[] = {[FAULT_NONE] = {CHECK_UNSUPPORTED, "unsupported"},
                      [FAULT_CONSTANT_OVERFLOW] = {CHECK_UNDEFINED, "constant-overflow"},
                      [FAULT_IMPLEMENTATION_DEFINED] = {CHECK_NOT_COMPARABLE, "implementation-defined"}};
        out->verdict = faults[c->fault].verdict;
        out->problem = (Problem){.kind = faults[c->fault].kind, .message = c->unsupported, .line = c->unsupported_line};
        return;
    }
    Checking checking = {.results = arena, .c = c, .options = options, .out = out};
    if (arena_try(check, &checking, NULL) != STATUS_OK)
        *out = (Check){.verdict = CHECK_UNSUPPORTED,
                       .problem = {.kind = "memory-limit", .message = "the checker ran out of memory"}};
    arena_free(&checking.scratch);
    arena_free(&checking.run_scratch);
    arena_free(&checking.other_results);
}
