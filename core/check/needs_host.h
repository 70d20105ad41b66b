/* What a device must have for a case's host commands, and for the memory that only they can use. */
#pragma once

#include "core/check/check.h"

void needs_note_host(Needs *needs, const Case *c);
