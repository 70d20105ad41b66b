/* What a case's launches print, taken together. */
#pragma once

#include "core/base/text.h"

/* In a Printed's text it stands for any characters, or none. */
enum { PRINTED_ANY = 0 };

typedef struct {
    Bytes text; /* in one allowed order */
    /* Several work-items of a launch print. Their characters may be mixed in any way (6.12.13.1), so only how often
     * each one occurs is certain. */
    bool mixed;
} Printed;

bool printed_allows(const Printed *printed, Bytes text);
/* Whether it has no PRINTED_ANY. */
bool printed_is_exact(const Printed *printed);
/* Lines for people that set the two texts side by side, from where they part. `source` introduces the second, as in
 * "it printed". */
const char *printed_contrast(Arena *arena, const Printed *printed, const char *source, Bytes text);
