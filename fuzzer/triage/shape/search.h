/* What shape.c shares with the files that find traits. */
#pragma once

#include "fuzzer/triage/shape.h"

typedef struct {
    Arena *arena;
    const Case *c;
    const Check *check;
    TraitList traits;
} TraitSearch;

/* `site` may be NULL. The trait is compared by `name`, and shown as `words`. */
void trait_add_as(TraitSearch *search, TraitKind kind, const char *name, const char *words, Node *site);
void trait_add(TraitSearch *search, TraitKind kind, const char *name, Node *site);

void find_command_traits(TraitSearch *search);
void find_operation_traits(TraitSearch *search);
void find_format_traits(TraitSearch *search);
void find_control_traits(TraitSearch *search);
void find_memory_traits(TraitSearch *search);
