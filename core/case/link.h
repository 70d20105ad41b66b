/* Programs of several files. The checker sees one program; a driver gets each function that a `link` line names as a
 * file of its own. */
#pragma once

#include "core/case/case.h"

/* Whether each such function can stand alone. */
Status links_validate(const Program *program, Error *error);
bool case_is_linked(const Case *c);
/* The //@ link lines. */
void links_write(Text *out, const Program *program);
