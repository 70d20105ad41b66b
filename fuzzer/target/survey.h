/* The devices of the installed drivers and of those that the user added, each under a name of its own.
 *
 * Only a driver can say what it is, and starting one costs up to a second. So a survey asks only the drivers whose file
 * names suggest that they are wanted, until it is told to ask all. */
#pragma once

#include "fuzzer/target/target.h"

/* One driver or compiler, with the settings to open it under. */
typedef struct {
    Target *place; /* says where it is; its `name` and `spec` are set if it was given them */
    bool is_installed, is_due, is_probed;
    TargetList devices;
} SurveyEntry;

typedef struct {
    Arena *arena;
    LIST(SurveyEntry *) entries;
    TargetList targets; /* the devices of the probed entries, each once */
} Survey;

typedef enum { SURVEY_DUE, SURVEY_RUNNABLE, SURVEY_ALL } SurveyScope;

/* Installed drivers come first, so that what the user adds never takes their names or the oracle's place. */
Survey survey_start(Arena *arena);
SurveyEntry *survey_add(Survey *survey, Target *place);
/* Makes the installed drivers due that may have a device of this name. */
void survey_suggest(Survey *survey, const char *name);
void survey_probe(Survey *survey, SurveyScope scope);

Target *targets_named(TargetList targets, const char *name);
/* `name`, or the first of name-2, name-3, ... that none of the targets has. */
const char *targets_free_name(Arena *arena, TargetList targets, const char *name);
