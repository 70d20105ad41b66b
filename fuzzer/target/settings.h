/* What a user may set for one target, and the rules that keep a setting from causing a false report. */
#pragma once

#include "core/base/text.h"
#include "fuzzer/protocol/protocol.h"

typedef struct {
    StringList environment; /* --env: VAR=VALUE, each variable once */
    const char *options;    /* --build-options, added to each case's; NULL for none */
    Route route;
} TargetSettings;

bool settings_are_plain(const TargetSettings *settings);
/* Takes the value of the flag `env`, `build-options` or `route`. */
Status settings_take(Arena *arena, TargetSettings *settings, const char *flag, const char *value, Error *error);

/* A new list, in which `setting` replaces any earlier value of its variable. */
StringList environment_with(Arena *arena, StringList environment, const char *setting);
/* The entry for a variable, given as VAR or VAR=VALUE; or NULL. */
const char *environment_find(StringList environment, const char *variable);
/* Whether workers set this variable themselves, to keep caches off and other drivers out. */
bool environment_is_reserved(const char *setting);

/* `first`, and the words of `more` that it lacks; a -cl-std in `first` wins. Either may be NULL. */
const char *options_join(Arena *arena, const char *first, const char *more);

const char *route_name(Route route); /* "spirv" */
bool route_named(const char *name, Route *out);
