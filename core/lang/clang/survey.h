/* What the text says before preprocessing. Every answer errs on the safe side. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"

/* Start with a zeroed one, and add the main file and then those that it includes. */
typedef struct {
    bool may_exhaust_clang;       /* by macros, included files, depth or designators */
    const char *why_not_portable; /* the first device macro, or attribute or pragma that the tree drops; or NULL */
    bool measures_addresses, names_private;
    uint32_t short_address_line; /* of the first sizeof a type that points to local or private memory, or 0 */
    bool contraction_off, contraction_varies;
    StringList extensions; /* those that it enables or names a type of, and that a 1.2 device may lack */
    LIST(Bytes) includes;  /* the names that are written out, in place */
    unsigned files;
    Map defined;           /* by the hash of a macro's name: its MACRO_ flags */
    bool sizes_sub_groups; /* it names intel_reqd_sub_group_size */
} Survey;

void survey_text(Arena *arena, Survey *survey, const char *text);
