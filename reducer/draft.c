/* Makes one reduction on a copy, and lets the resolver, the size and the checker refuse it, cheapest first. */
#include "reducer/draft.h"

#include "core/base/map.h"
#include "core/case/command.h"
#include "reducer/influence.h"
#include "reducer/names.h"
#include "reducer/narrowing.h"

/* A reduction may make a loop endless; a candidate gets this many steps more than twice its parent's. */
enum { SPARE_STEPS = 20000 };

void draft_free(Draft *draft) {
    arena_free(&draft->arena);
    *draft = (Draft){0};
}

void draft_move(Draft *to, Draft *from) {
    draft_free(to);
    *to = *from;
    *from = (Draft){0};
}

static void clear_tags(Case *c) {
    for (size_t id = 1; id < c->program->nodes.count; id++) c->program->nodes.at[id]->line = 0;
    for (size_t i = 0; i < c->launches.count; i++) c->launches.at[i].line = 0;
    for (size_t i = 0; i < c->commands.count; i++) c->commands.at[i].line = 0;
}

/* Numbers the nodes, launches and commands that are new, and the copies of old ones. */
static void add_tags(Drafting *drafting, Draft *draft) {
    Map seen = {0};
    const Case *c = draft->c;
    for (size_t id = 1; id < c->program->nodes.count; id++) {
        Node *node = c->program->nodes.at[id];
        if (node->line == 0 || !map_add(&draft->arena, &seen, node->line)) node->line = ++drafting->last_tag;
    }
    for (size_t i = 0; i < c->launches.count; i++)
        if (c->launches.at[i].line == 0) c->launches.at[i].line = ++drafting->last_tag;
    for (size_t i = 0; i < c->commands.count; i++)
        if (c->commands.at[i].line == 0) c->commands.at[i].line = ++drafting->last_tag;
}

static bool check_draft(Draft *draft, Limits limits) {
    check_case(&draft->arena, draft->c, &(CheckOptions){.limits = limits, .trace = true}, &draft->check);
    return draft->check.verdict == CHECK_DEFINED;
}

bool draft_start(Drafting *drafting, const Case *start, Draft *out) {
    out->c = case_derive(&out->arena, start);
    clear_tags(out->c);
    add_tags(drafting, out);
    names_make_distinct(&out->arena, out->c);
    out->size = size_of_case(out->c);
    return check_draft(out, drafting->limits);
}

/* The id of the node with this tag, or 0. */
static size_t find_node(const Case *c, uint32_t tag) {
    for (size_t id = 1; id < c->program->nodes.count; id++)
        if (c->program->nodes.at[id]->line == tag) return id;
    return 0;
}

static Launch *find_launch(const Case *c, uint32_t tag) {
    for (size_t i = 0; i < c->launches.count; i++)
        if (c->launches.at[i].line == tag) return &c->launches.at[i];
    return NULL;
}

static bool try_form(Drafting *drafting, const Draft *from, const Reduction *reduction, unsigned form, Draft *out) {
    size_t id = reduction->node ? find_node(from->c, reduction->node->line) : 0;
    if ((reduction->node && id == 0) || (reduction->launch && !find_launch(from->c, reduction->launch->line)))
        return false;

    out->c = case_clone(&out->arena, from->c);
    Site site = {.arena = &out->arena,
                 .c = out->c,
                 .check = &from->check,
                 .node = out->c->program->nodes.at[id],
                 .launch = reduction->launch ? find_launch(out->c, reduction->launch->line) : NULL,
                 .name = reduction->name,
                 .choice = reduction->choice,
                 .form = form};
    if (!reduction->pass->apply(&site) || case_resolve(&out->arena, out->c, NULL) != STATUS_OK) return false;

    out->size = size_of_case(out->c);
    if (!size_less(out->size, from->size)) return false;
    if (drafting->needs_output && influence_output(out->c) == OUTPUT_NONE) return false;

    Limits limits = drafting->limits;
    uint64_t steps = (2 * from->check.steps) + SPARE_STEPS;
    if (steps < limits.steps) limits.steps = steps;
    if (!check_draft(out, limits)) return false;
    add_tags(drafting, out);
    names_make_distinct(&out->arena, out->c);
    return true;
}

bool draft_reduce(Drafting *drafting, const Draft *from, const Reduction *reduction, Draft *out) {
    for (unsigned form = 0; form < reduction->forms; form++) {
        if (try_form(drafting, from, reduction, form, out)) return true;
        draft_free(out);
    }
    return false;
}

static bool respell(const Drafting *drafting, const Check *check, Respelling respelling, Draft *draft) {
    switch (respelling) {
    case RESPELL_OUTPUTS: return narrowing_widen_outputs(&draft->arena, draft->c, check->trace);
    case RESPELL_NARROWING: return narrowing_spell_out(&draft->arena, draft->c, drafting->limits);
    default: return names_tidy(&draft->arena, draft->c, check);
    }
}

bool draft_respell(Drafting *drafting, const Draft *from, Respelling respelling, Draft *out) {
    out->c = case_clone(&out->arena, from->c);
    out->size = from->size;
    if (respell(drafting, &from->check, respelling, out) && case_resolve(&out->arena, out->c, NULL) == STATUS_OK &&
        check_draft(out, drafting->limits))
        return true;
    draft_free(out);
    return false;
}

Case *draft_export(Arena *arena, const Draft *draft) {
    Case *c = case_clone(arena, draft->c);
    clear_tags(c);
    return c;
}
