/* What the writers of a case's lines share. */
#pragma once

#include "core/case/case.h"

void write_argument(Text *out, const Case *c, const Argument *argument);
/* " KERNEL(ARGUMENTS) global SIZE ..." */
void write_launch(Text *out, const Case *c, const Launch *launch);
/* " word 4x2" */
void write_extent(Text *out, const char *word, const size_t *extent, unsigned dimensions);
/* Each word after a space. */
void write_host_flags(Text *out, unsigned flags);
