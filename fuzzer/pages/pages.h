/* What a campaign's folder shows in the morning: index.html, summary.md and junit.xml. */
#pragma once

#include "fuzzer/store/store.h"

/* From the store alone, so the same store gives the same files. */
Status pages_write(Store *store, Error *error);
