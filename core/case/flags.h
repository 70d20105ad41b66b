/* The flags of every program that reads cases. */
#pragma once

#include "core/base/flags.h"
#include "core/case/case.h"

/* Their values are a ReadOptions. */
extern const Flag case_flags[];
/* Those that a campaign does not take, since it follows one path. */
extern const Flag own_case_flags[];
