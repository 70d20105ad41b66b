/* What is known about the variables that the code around a site has declared. */
#pragma once

#include "generators/kit/kit.h"

/* Fills kit->values and kit->inputs. */
void kit_scan_scope(Kit *kit);
