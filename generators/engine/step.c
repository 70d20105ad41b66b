/* Picks a site, applies a mutation to a copy, and admits the copy if it is valid, cheap and defined. */
#include "generators/engine/step.h"

#include "core/lang/query.h"
#include "generators/engine/reach.h"
#include "generators/engine/schedule.h"

#include <string.h>

/* A mutant stays within each of these, unless its parent was already past it. */
enum {
    MOST_NODES = 1600,
    MOST_GROWTH = 400, /* in nodes, which even a large parent may add */
    MOST_COMPILATIONS = 3,
    MOST_LAUNCHES = 6,
    MOST_TRIPS = 70000,
    MOST_MEMORY = 256 << 10,
    /* The least that OpenCL 1.2 lets a device offer (table 4.3), so that none has to skip the case. */
    MOST_LOCAL_BYTES = 32 << 10,
    MOST_CONSTANT_ARGUMENTS = 8,
    MOST_PARAMETER_BYTES = 1024
};

enum { REACHING_SITE_BONUS = 4, RECENT_SITE_BONUS = 6, MOST_REPAIRS = 3, MOST_GUARDS = 4 };

static bool within(uint64_t value, uint64_t most, uint64_t parents) {
    return value <= most || value <= parents;
}

CheckedCase checked_case_of(Arena *arena, const Case *c, const Check *check) {
    return (CheckedCase){.c = c, .check = *check, .reaches = reach_outputs(arena, c, check)};
}

Check step_check(Arena *arena, const Case *c, uint64_t budget) {
    CheckOptions options = {.limits = DEFAULT_LIMITS, .trace = true};
    options.limits.steps = budget;
    /* The user may have raised these two for the seed. The budget bounds a launch anyway. */
    options.limits.work_items = UINT64_MAX;
    options.limits.buffer_bytes += case_buffer_bytes(c);
    Check check;
    check_case(arena, c, &options, &check);
    return check;
}

bool step_is_short_running(const Check *check, const Check *parent) {
    return within(check->longest_work_item, MOST_TRIPS, parent->longest_work_item);
}

static bool has_offset(const Launch *launch) {
    return launch->offset[0] || launch->offset[1] || launch->offset[2];
}

static bool compiled_alike(const Launch *a, const Launch *b) {
    return string_equal(a->kernel, b->kernel) && has_offset(a) == has_offset(b) &&
           a->driver_picks_local == b->driver_picks_local && memcmp(a->local, b->local, sizeof a->local) == 0;
}

size_t case_compilations(const Case *c) {
    size_t count = 0;
    for (size_t i = 0; i < c->launches.count; i++) {
        size_t first = 0;
        while (!compiled_alike(&c->launches.at[first], &c->launches.at[i])) first++;
        count += first == i;
    }
    return count;
}

size_t case_bytes_written(const Case *c, const Check *check) {
    size_t count = 0;
    for (size_t i = 0; i < c->buffers.count; i++) {
        const Allowed *allowed = &check->allowed[i];
        for (size_t at = 0; allowed->writer && at < allowed->size; at++) count += allowed->writer[at] != 0;
    }
    return count + check->printed.text.size;
}

bool case_is_large(const Case *c) {
    return case_buffer_bytes(c) > MOST_MEMORY;
}

static bool is_cheap_to_compile(const Case *c, const Case *parent) {
    return within(c->program->nodes.count, MOST_NODES, parent->program->nodes.count + MOST_GROWTH) &&
           within(case_compilations(c), MOST_COMPILATIONS, case_compilations(parent)) &&
           within(c->launches.count, MOST_LAUNCHES, parent->launches.count);
}

static bool is_cheap_to_run(const Case *c, const Check *check, const CheckedCase *parent) {
    const Needs *needs = &check->needs, *before = &parent->check.needs;
    return step_is_short_running(check, &parent->check) &&
           within(case_buffer_bytes(c), MOST_MEMORY, case_buffer_bytes(parent->c)) &&
           within(needs->local_bytes, MOST_LOCAL_BYTES, before->local_bytes) &&
           within(needs->constant_arguments, MOST_CONSTANT_ARGUMENTS, before->constant_arguments) &&
           within(needs->parameter_bytes, MOST_PARAMETER_BYTES, before->parameter_bytes);
}

/* The id of a site, or the node count if there is none. Code that the last step touched is likelier, so that
 * mutations meet. */
static size_t draw_site(const Edit *edit, const CheckedCase *checked, const Mutation *mutation, Rng *rng) {
    NodeList nodes = checked->c->program->nodes;
    uint64_t *weights = NEW_ARRAY(edit->arena, uint64_t, nodes.count);
    bool *recent = NEW_ARRAY(edit->arena, bool, nodes.count);
    for (size_t id = nodes.count; id-- > 1;) {
        const Node *node = nodes.at[id];
        recent[id] |= checked->added && checked->added[id];
        if (recent[id] && node->parent) recent[node->parent->id] = true;
        bool dead = checked->check.trace[id].runs == 0;
        if (dead != mutation->on_dead_code || !mutation->applies(edit, node)) continue;
        weights[id] = (uint64_t)(checked->reaches[id] ? REACHING_SITE_BONUS : 1) * (recent[id] ? RECENT_SITE_BONUS : 1);
    }
    return schedule_draw(rng, weights, nodes.count);
}

/* Until the program is resolved again, these are the ones with no id. */
static NodeList new_nodes(Arena *arena, const Program *program) {
    NodeList added = {0};
    for (size_t f = 0; f < program->functions.count; f++) {
        NodeList all = node_list_all(arena, program->functions.at[f]->body);
        for (size_t i = 0; i < all.count; i++)
            if (!all.at[i]->id) list_push(arena, &added, all.at[i]);
    }
    return added;
}

/* An access a little past an argument's memory is cured by giving the argument more. */
static bool grow_argument(Arena *arena, Case *c, const Problem *problem) {
    if (!problem->past_argument || problem->bytes_wanted > MOST_LOCAL_BYTES) return false;
    Argument *argument = &c->launches.at[problem->launch].arguments.at[problem->argument];
    size_t size = problem->bytes_wanted * 2;
    if (argument->kind == ARGUMENT_LOCAL) {
        argument->size = size;
        return true;
    }
    if (argument->kind != ARGUMENT_BUFFER) return false;
    Buffer *buffer = &c->buffers.at[argument->buffer];
    if (buffer_is_image(buffer) || size <= buffer_size(buffer)) return false;
    buffer_resize(arena, buffer, size / scalar_size(buffer->scalar) + 1);
    return true;
}

static Status resolve_in_language(Arena *arena, Case *c, Error *error) {
    if (case_resolve(arena, c, error) == STATUS_OK) return STATUS_OK;
    if (c->program->language <= 120 || case_language(c)) return STATUS_INVALID;
    error->text[0] = '\0';
    case_add_language(arena, c);
    return case_resolve(arena, c, error);
}

static StepOutcome admit(Arena *arena, const CheckedCase *from, Case *c, bool may_grow, Step *out) {
    NodeList added = new_nodes(arena, c->program);
    if (resolve_in_language(arena, c, &out->why) != STATUS_OK) return STEP_INVALID;
    if (!is_cheap_to_compile(c, from->c)) return STEP_TOO_COSTLY;

    /* The margin lets a parent that is itself over the budget take new code. */
    uint64_t budget = from->check.steps > STEP_BUDGET ? from->check.steps + from->check.steps / 4 : STEP_BUDGET;
    Check check;
    int repairs = may_grow ? MOST_REPAIRS : 0;
    do {
        check = step_check(arena, c, budget);
        out->checker_steps += check.steps;
    } while (check.verdict == CHECK_UNDEFINED && repairs-- > 0 && grow_argument(arena, c, &check.problem));
    if (check.verdict != CHECK_DEFINED) {
        fail(&out->why, STATUS_INVALID, "%s: %s", check.problem.kind, check.problem.message);
        out->line = check.problem.line;
        return STEP_NOT_DEFINED;
    }
    if (!is_cheap_to_run(c, &check, from)) return STEP_TOO_COSTLY;

    bool *is_added = NEW_ARRAY(arena, bool, c->program->nodes.count);
    for (size_t i = 0; i < added.count; i++) {
        is_added[added.at[i]->id] = true;
        if (added.at[i]->line >= BARE_OPERATION_LINE) added.at[i]->line = 0;
    }
    out->checked = checked_case_of(arena, c, &check);
    out->checked.added = is_added;
    return STEP_ADMITTED;
}

void step_take(Arena *arena, const CheckedCase *from, const Mutation *mutation, const Case *donor, Rng *rng,
               Step *out) {
    out->checker_steps = 0;
    out->why.text[0] = '\0';
    /* applies() only reads, so it can be asked before a copy is paid for. */
    if (donor && donor->launches.count == 0) donor = NULL; /* host commands alone have no code to give */
    Edit edit = {.arena = arena, .c = (Case *)from->c, .check = &from->check, .donor = donor};
    size_t site = draw_site(&edit, from, mutation, rng);
    if (site == from->c->program->nodes.count) {
        out->outcome = STEP_NO_SITE;
        return;
    }
    /* Half of the steps have every guard from the start, since code that wraps must be tested too. */
    edit.guarded = rng_one_in(rng, 2) ? UINT64_MAX : 0;
    edit.rng = rng;
    const Rng start = *rng;
    for (unsigned guards = 1;; guards++) {
        edit.c = case_derive(arena, from->c);
        bool applied = mutation->apply(&edit, edit.c->program->nodes.at[site]);
        out->outcome = applied ? admit(arena, from, edit.c, !mutation->keeps_result, out) : STEP_GAVE_UP;
        if (out->outcome != STEP_NOT_DEFINED || out->line < BARE_OPERATION_LINE || edit.guarded == UINT64_MAX) return;
        edit.guarded |= guards < MOST_GUARDS ? 1ULL << (out->line - BARE_OPERATION_LINE) % 64 : UINT64_MAX;
        edit.risky_operations = 0;
        *rng = start;
        out->why.text[0] = '\0';
    }
}

/* A user's kernel may come with buffers of real size, and every check and launch of a mutant pays for each byte. So the
 * large ones start from a few elements, and each doubles whenever the checker finds an access past its end. */

enum { FIRST_COUNT = 1024, MOST_CHECKS = 48 };

static bool cut(Case *c) {
    bool any = false;
    for (size_t i = 0; i < c->buffers.count; i++) {
        Buffer *buffer = &c->buffers.at[i];
        if (buffer_is_image(buffer) || buffer->count <= FIRST_COUNT) continue;
        buffer->count = FIRST_COUNT;
        any = true;
    }
    return any;
}

/* The contents are still there, behind the cut. */
static bool restore_elements(Case *c, const Case *whole, const Problem *problem) {
    if (!problem->past_argument) return false;
    const Argument *argument = &c->launches.at[problem->launch].arguments.at[problem->argument];
    if (argument->kind != ARGUMENT_BUFFER) return false;
    Buffer *buffer = &c->buffers.at[argument->buffer];
    size_t all = whole->buffers.at[argument->buffer].count;
    if (buffer->count == all) return false;
    do {
        buffer->count = 2 * buffer->count < all ? 2 * buffer->count : all;
    } while (buffer->count < all && buffer_size(buffer) < problem->bytes_wanted);
    return true;
}

static bool grow_until_defined(Case *c, const CheckedCase *from) {
    for (unsigned checks = 0; checks < MOST_CHECKS && case_buffer_bytes(c) < case_buffer_bytes(from->c); checks++) {
        Arena scratch = {0};
        Check check = step_check(&scratch, c, from->check.steps);
        bool repaired = check.verdict == CHECK_UNDEFINED && restore_elements(c, from->c, &check.problem);
        arena_free(&scratch);
        if (!repaired) return check.verdict == CHECK_DEFINED;
    }
    return false;
}

bool trim_buffers(Arena *arena, const CheckedCase *from, CheckedCase *out) {
    if (!case_is_large(from->c)) return false;
    Case *c = case_derive(arena, from->c);
    if (!cut(c) || !grow_until_defined(c, from)) return false;
    Check check = step_check(arena, c, from->check.steps);
    if (check.verdict != CHECK_DEFINED) return false;
    *out = checked_case_of(arena, c, &check);
    return true;
}
