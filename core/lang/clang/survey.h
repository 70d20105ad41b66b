/* What the text says before preprocessing. Every answer errs on the safe side. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"

/* Start with a zeroed one, and add the main file and then those that it includes. */
typedef struct {
    bool may_exhaust_clang; /* by macros, included files, depth or designators */
    bool device_macros;     /* it tests or uses a macro that a driver may define in its own way */
    bool has_directions;    /* to the compiler, in an attribute or pragma that the tree drops */
    bool measures_addresses;
    bool contraction_off, contraction_varies;
    StringList extensions; /* those that it enables or names a type of, and that a 1.2 device may lack */
    LIST(Bytes) includes;  /* the names that are written out, in place */
    unsigned files;
    Map defined; /* hashes of the macros' names */
} Survey;

void survey_text(Arena *arena, Survey *survey, const char *text);
