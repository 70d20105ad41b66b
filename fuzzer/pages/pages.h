/* What a campaign's folder shows in the morning: index.html, summary.md and junit.xml. */
#pragma once

#include "fuzzer/store/store.h"

/* An error if a file of the user's has the name of a page. Ask before any work. */
Status pages_check(Store *store, Error *error);
/* From the store alone, so the same store gives the same files. */
Status pages_write(Store *store, Error *error);
