/* Triggers as sets, as stored text and as words. */
#include "fuzzer/triage/trigger.h"

#include <string.h>

static const struct {
    const char *name;
    bool telling;
    const char *phrase;
} traits[TRAIT_COUNT] = {
#define TRAIT(name, telling, phrase) {#name, telling, phrase},
#include "fuzzer/triage/traits.def"
#undef TRAIT
};

/* Built-ins that drivers write once for all of a row and all their types, so that one fault shows in each. */
static const char *const families[][8] = {
    {"sin", "cos", "tan", "sincos", "half_sin", "half_cos", "half_tan"},
    {"sinpi", "cospi", "tanpi"},
    {"min", "max", "clamp"},
    {"fmin", "fmax"},
    {"read_imagei", "read_imageui"},
    {"write_imagei", "write_imageui"},
};

/* What tells a trait from others of its kind. A built-in's detail starts with its name. */
static const char *identity(const Trait *trait) {
    size_t length = strcspn(trait->detail, " ");
    for (size_t f = 0; trait->kind == TRAIT_builtin && f < COUNT_OF(families); f++)
        for (const char *const *name = families[f]; *name; name++)
            if (strlen(*name) == length && strncmp(*name, trait->detail, length) == 0) return families[f][0];
    return trait->detail;
}

static int compare_traits(const Trait *a, const Trait *b) {
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(identity(a), identity(b));
}

void trigger_add(Arena *arena, Trigger *trigger, TraitKind kind, const char *detail, Node *site) {
    Trait added = {.kind = kind, .detail = detail};
    size_t index = 0;
    while (index < trigger->count && compare_traits(&trigger->at[index], &added) < 0) index++;
    if (index == trigger->count || compare_traits(&trigger->at[index], &added) != 0)
        list_insert(arena, trigger, index, added);
    if (site) list_push(arena, &trigger->at[index].sites, site);
}

const Trait *trigger_find(Trigger trigger, const Trait *like) {
    for (size_t i = 0; i < trigger.count; i++)
        if (compare_traits(&trigger.at[i], like) == 0) return &trigger.at[i];
    return NULL;
}

bool trigger_includes(Trigger whole, Trigger part) {
    for (size_t i = 0; i < part.count; i++)
        if (!trigger_find(whole, &part.at[i])) return false;
    return true;
}

bool trait_is_telling(const Trait *trait) {
    return traits[trait->kind].telling;
}

static Trigger telling_part(Trigger trigger) {
    while (trigger.count && !trait_is_telling(&trigger.at[trigger.count - 1])) trigger.count--;
    return trigger;
}

/* Reduction stops at a local minimum, so two reductions of one bug often differ by leftovers. */
bool triggers_match(Trigger known, Trigger fresh) {
    Trigger known_core = telling_part(known), fresh_core = telling_part(fresh);
    if (known_core.count == 0 || fresh_core.count == 0) {
        if (known_core.count != fresh_core.count || (known.count == 0) != (fresh.count == 0)) return false;
        return trigger_includes(known, fresh) || trigger_includes(fresh, known);
    }
    bool same_head = compare_traits(&known.at[0], &fresh.at[0]) == 0;
    return trigger_includes(fresh, known) ||
           (same_head && (trigger_includes(fresh_core, known_core) || trigger_includes(known_core, fresh_core)));
}

const char *trigger_store(Arena *arena, Trigger trigger) {
    StringList parts = {0};
    for (size_t i = 0; i < trigger.count; i++) {
        const Trait *trait = &trigger.at[i];
        list_push(arena, &parts,
                  string_format(arena, "%s%s%s", traits[trait->kind].name, *trait->detail ? "=" : "", trait->detail));
    }
    return strings_join(arena, parts, ",");
}

Trigger trigger_restore(Arena *arena, const char *stored) {
    Trigger trigger = {0};
    StringList parts = string_split(arena, stored, ",");
    for (size_t i = 0; i < parts.count; i++) {
        size_t length = strcspn(parts.at[i], "=");
        const char *name = string_slice(arena, parts.at[i], length), *detail = parts.at[i] + length;
        for (TraitKind kind = 0; kind < TRAIT_COUNT; kind++)
            if (string_equal(name, traits[kind].name))
                trigger_add(arena, &trigger, kind, *detail ? detail + 1 : "", NULL);
    }
    return trigger;
}

/* Whether the phrases so far already say it, as "a barrier in a loop" says "a loop". */
static bool is_said(StringList phrases, const Trait *trait) {
    static const char *const gist[TRAIT_COUNT] = {
        [TRAIT_computed_dimension] = "work-item function",
        [TRAIT_early_return] = "return",
        [TRAIT_barrier_in_loop] = "loop with a barrier",
        [TRAIT_barrier_in_branch] = "conditional barrier",
        [TRAIT_nested_loops] = "outer counter",
        [TRAIT_many_trips] = "iterations",
        [TRAIT_unused_dimension] = "work-item function",
        [TRAIT_barrier] = "barrier",
        [TRAIT_jump] = "jump",
        [TRAIT_struct] = "struct",
        [TRAIT_local_memory] = "local memory",
        [TRAIT_loop] = "loop",
        [TRAIT_floating] = " on ",
        [TRAIT_vector] = "vector",
    };
    for (size_t i = 0; gist[trait->kind] && i < phrases.count; i++)
        if (strstr(phrases.at[i], gist[trait->kind])) return true;
    return false;
}

const char *trigger_words(Arena *arena, Trigger trigger) {
    enum { MOST_PHRASES = 3 };
    StringList phrases = {0};
    for (size_t i = 0; i < trigger.count && phrases.count < MOST_PHRASES; i++) {
        const Trait *trait = &trigger.at[i];
        if (!is_said(phrases, trait))
            list_push(arena, &phrases, string_format(arena, "%s%s", traits[trait->kind].phrase, trait->detail));
    }
    if (phrases.count == 0) return "plain integer code";
    Text words = {.arena = arena};
    for (size_t i = 0; i < phrases.count; i++)
        text_format(&words, "%s%s", i == 0 ? "" : i == 1 ? ", with " : " and ", phrases.at[i]);
    return text_string(&words);
}
