/* A trigger is the set of traits that a case shows. In a reduced case nothing is left that the failure can do
 * without, so its trigger names the bug. */
#pragma once

#include "core/check/check.h"

typedef enum {
#define TRAIT(name, telling, phrase) TRAIT_##name,
#include "fuzzer/triage/traits.def"
#undef TRAIT
    TRAIT_COUNT
} TraitKind;

typedef struct {
    TraitKind kind;
    const char *detail; /* "" for none; no commas */
    NodeList sites;     /* where it shows; empty for the host side and in a stored trigger */
} Trait;

/* Sorted, the most telling trait first. */
typedef LIST(Trait) Trigger;

/* `check` has a trace. */
Trigger trigger_of(Arena *arena, const Case *c, const Check *check);

void trigger_add(Arena *arena, Trigger *trigger, TraitKind kind, const char *detail, Node *site);
const Trait *trigger_find(Trigger trigger, const Trait *like);
bool trigger_includes(Trigger whole, Trigger part);
bool trait_is_telling(const Trait *trait);
/* Whether two reduced cases are taken to show one bug. */
bool triggers_match(Trigger known, Trigger fresh);

const char *trigger_store(Arena *arena, Trigger trigger);
Trigger trigger_restore(Arena *arena, const char *stored);
/* "cospi on float", "a barrier in a loop, with a private array". */
const char *trigger_words(Arena *arena, Trigger trigger);
