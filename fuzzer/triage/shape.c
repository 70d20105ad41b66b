/* Shapes as sets and as words. The files in shape/ find the traits. */
#include "core/lang/query.h"
#include "fuzzer/triage/shape/search.h"

#include <string.h>

/* Reduction stops at a local minimum, so a reduced case keeps a stray operator far more often than a stray loop around
 * a barrier. The weights follow that; `make bench-identity` measures them. Names are stored, so they never change. */
static const struct {
    const char *name;
    double weight;
} kinds[TRAIT_KIND_COUNT] = {
    [TRAIT_COMMAND] = {"command: ", 3},   [TRAIT_OPERAND] = {"operand: ", 3},
    [TRAIT_LENGTH] = {"length: ", 10},    [TRAIT_BUILTIN] = {"builtin: ", 2},
    [TRAIT_NESTING] = {"nesting: ", 3},   [TRAIT_MEMORY] = {"memory: ", 3},
    [TRAIT_ORDER] = {"order: ", 2},       [TRAIT_FLOW] = {"flow: ", 1},
    [TRAIT_OPERATOR] = {"operator: ", 1}, [TRAIT_CONVERSION] = {"conversion: ", 1},
    [TRAIT_RARE] = {"rare: ", 3},         [TRAIT_CONSTRUCT] = {"construct: ", 1},
    [TRAIT_CONTEXT] = {"context: ", 1},
};

void trait_add_as(TraitSearch *search, TraitKind kind, const char *name, const char *words, Node *site) {
    TraitList *traits = &search->traits;
    Trait *trait = NULL;
    size_t end = 0;
    for (; end < traits->count && traits->at[end].kind <= kind; end++)
        if (traits->at[end].kind == kind && string_equal(traits->at[end].key + strlen(kinds[kind].name), name))
            trait = &traits->at[end];
    if (!trait) {
        const char *key = string_format(search->arena, "%s%s", kinds[kind].name, name);
        list_insert(search->arena, traits, end, (Trait){.kind = kind, .key = key, .words = words});
        trait = &traits->at[end];
    }
    for (size_t i = 0; i < trait->sites.count; i++)
        if (trait->sites.at[i] == site) return;
    if (site) list_push(search->arena, &trait->sites, site);
}

void trait_add(TraitSearch *search, TraitKind kind, const char *name, Node *site) {
    trait_add_as(search, kind, name, name, site);
}

static void note_groups(TraitSearch *search, const Launch *launch) {
    const Function *kernel = program_function(search->c->program, launch->kernel);
    if (kernel->required_group[0]) trait_add(search, TRAIT_RARE, trait_words(TRAIT_REQUIRED_GROUP), NULL);
    if (!launch->driver_picks_local && launch_group_size(launch) == 1 && node_synchronises(kernel->body))
        trait_add(search, TRAIT_CONTEXT, trait_words(TRAIT_LONE_BARRIER), NULL);
    if (!kernel->required_sub_group) return;
    /* A size that divides the group is often needed only to make several sub-groups. */
    trait_add(search, TRAIT_CONTEXT, "a required sub-group size", NULL);
    if (launch_group_size(launch) % kernel->required_sub_group != 0)
        trait_add(search, TRAIT_RARE, trait_words(TRAIT_UNFILLED_SUB_GROUP), NULL);
}

static void note_launches(TraitSearch *search) {
    const Case *c = search->c;
    size_t kernels = 0;
    for (size_t i = 0; i < c->program->functions.count; i++) kernels += c->program->functions.at[i]->is_kernel;
    if (kernels > 1 || c->launches.count > 1) trait_add(search, TRAIT_CONTEXT, "a second kernel or launch", NULL);
    for (size_t i = 0; i < c->launches.count; i++) {
        const size_t *offset = c->launches.at[i].offset;
        if (offset[0] || offset[1] || offset[2]) trait_add(search, TRAIT_CONTEXT, "a global offset", NULL);
        if (launch_is_non_uniform(&c->launches.at[i])) trait_add(search, TRAIT_MEMORY, "a short last group", NULL);
        note_groups(search, &c->launches.at[i]);
    }
    StringList options = string_split(search->arena, c->options, " ");
    for (size_t i = 0; i < options.count; i++) {
        bool is_implied = string_starts_with(options.at[i], "-cl-std") && c->program->language > 120;
        if (!is_implied) trait_add(search, TRAIT_CONTEXT, options.at[i], NULL);
    }
}

TraitList shape_of(Arena *arena, const Case *c, const Check *check) {
    TraitSearch search = {.arena = arena, .c = c, .check = check};
    find_command_traits(&search);
    find_operation_traits(&search);
    find_format_traits(&search);
    find_control_traits(&search);
    find_memory_traits(&search);
    note_launches(&search);
    return search.traits;
}

StringList shape_keys(Arena *arena, TraitList shape) {
    StringList keys = {0};
    for (size_t i = 0; i < shape.count; i++) list_push(arena, &keys, shape.at[i].key);
    return keys;
}

const Trait *shape_find(TraitList shape, const char *key) {
    for (size_t i = 0; i < shape.count; i++)
        if (string_equal(shape.at[i].key, key)) return &shape.at[i];
    return NULL;
}

TraitKind trait_kind(const char *key) {
    TraitKind kind = 0;
    while (kind < TRAIT_CONTEXT && !string_starts_with(key, kinds[kind].name)) kind++;
    return kind;
}

const char *trait_words(const char *key) {
    const char *name = kinds[trait_kind(key)].name;
    return string_starts_with(key, name) ? key + strlen(name) : key;
}

StringList shape_part(Arena *arena, StringList shape, TraitKind kind) {
    StringList part = {0};
    for (size_t i = 0; i < shape.count; i++)
        if (trait_kind(shape.at[i]) == kind) list_push(arena, &part, shape.at[i]);
    return part;
}

StringList shape_host_part(Arena *arena, StringList shape) {
    StringList part = {0};
    for (size_t i = 0; i < shape.count; i++)
        if (trait_kind(shape.at[i]) <= TRAIT_OPERAND) list_push(arena, &part, shape.at[i]);
    return part;
}

StringList shape_control_part(Arena *arena, StringList shape) {
    StringList part = {0};
    for (size_t i = 0; i < shape.count; i++) {
        TraitKind kind = trait_kind(shape.at[i]);
        if (kind == TRAIT_NESTING || kind == TRAIT_ORDER || kind == TRAIT_CONSTRUCT)
            list_push(arena, &part, shape.at[i]);
    }
    return part;
}

bool shape_has_kind(StringList shape, TraitKind kind) {
    for (size_t i = 0; i < shape.count; i++)
        if (trait_kind(shape.at[i]) == kind) return true;
    return false;
}

bool shape_is_telling(StringList shape) {
    /* Twice what the largest of the reduced cases in `make bench-identity` has. */
    enum { MOST_TRAITS = 30 };
    return shape.count <= MOST_TRAITS;
}

bool shape_is_simple(StringList shape) {
    return shape_is_telling(shape) && !shape_has_kind(shape, TRAIT_NESTING) && !shape_has_kind(shape, TRAIT_LENGTH) &&
           !strings_contain(shape, "construct: a barrier");
}

/* Of the traits that `a` and `b` have in common. */
static double common_weight(StringList a, StringList b) {
    double weight = 0;
    for (size_t i = 0; i < a.count; i++)
        if (strings_contain(b, a.at[i])) weight += kinds[trait_kind(a.at[i])].weight;
    return weight;
}

double shape_share(StringList part, StringList whole) {
    return part.count ? common_weight(part, whole) / common_weight(part, part) : 0;
}

double shape_likeness(StringList a, StringList b) {
    double common = common_weight(a, b);
    return common > 0 ? common / (common_weight(a, a) + common_weight(b, b) - common) : 0;
}

static bool is_operation(const Trait *trait) {
    return trait->kind >= TRAIT_FLOW && trait->kind <= TRAIT_CONVERSION;
}

static bool is_control(const Trait *trait) {
    return trait->kind == TRAIT_LENGTH || trait->kind == TRAIT_NESTING || trait->kind == TRAIT_ORDER;
}

/* Whether an earlier phrase makes this one idle, as "a barrier in a loop" does "a barrier" and any arithmetic. */
static bool is_said(TraitList said, const Trait *trait) {
    if (trait->kind == TRAIT_COMMAND) return false;
    if (string_equal(trait->key, TRAIT_LONE_BARRIER)) return true; /* most reduced cases have one work-item */
    if (string_equal(trait->key, TRAIT_EARLY_RETURN) || string_equal(trait->key, TRAIT_GUARDED_LOOP) ||
        string_equal(trait->key, TRAIT_UNEVEN_SUB_GROUPS))
        return true; /* other traits name their parts */
    for (size_t i = 0; i < said.count; i++) {
        const Trait *earlier = &said.at[i];
        const char *noun = string_starts_with(trait->words, "a ") ? trait->words + strlen("a ") : trait->words;
        if (string_ends_with(trait->words, " in a format")) return true; /* the conversion is quoted whole */
        if (strstr(earlier->words, noun)) return true;
        if (is_operation(trait)) {
            if (earlier->kind != TRAIT_BUILTIN || trait->kind != TRAIT_OPERATOR) return true;
        } else if (is_control(earlier) && trait->kind != TRAIT_CONTEXT && trait->sites.count && earlier->sites.count &&
                   node_is_within(earlier->sites.at[0], trait->sites.at[0])) {
            return true;
        }
    }
    return false;
}

/* Of "a branch before a barrier" and "a return before a barrier", the inner one says more. */
static bool has_inner_like(TraitList shape, const Trait *trait) {
    for (size_t i = 0; trait->kind == TRAIT_ORDER && i < shape.count; i++) {
        const Trait *other = &shape.at[i];
        if (other->kind == TRAIT_ORDER && other->sites.at[0] != trait->sites.at[0] &&
            node_is_within(other->sites.at[0], trait->sites.at[0]))
            return true;
    }
    return false;
}

const char *shape_words(Arena *arena, TraitList shape) {
    enum { MOST_PHRASES = 3, ENOUGH_LETTERS = 60 };
    Text words = {.arena = arena};
    TraitList said = {0};
    for (size_t i = 0; i < shape.count && said.count < MOST_PHRASES && words.size < ENOUGH_LETTERS; i++) {
        const Trait *trait = &shape.at[i];
        if (is_said(said, trait) || has_inner_like(shape, trait)) continue;
        text_format(&words, "%s%s", said.count == 0 ? "" : said.count == 1 ? ", with " : " and ", trait->words);
        list_push(arena, &said, *trait);
    }
    return said.count ? text_string(&words) : "a kernel that only loads and stores";
}
