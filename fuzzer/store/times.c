/* The times in a campaign's records, and their spelling for people. */
#include "fuzzer/store/records.h"

#include <time.h>

int64_t record_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

const char *record_time(Arena *arena, int64_t time, bool exact) {
    time_t seconds = (time_t)(time / 1000);
    struct tm parts;
    char text[64];
    if (!gmtime_r(&seconds, &parts)) return "";
    return string_slice(arena, text, strftime(text, sizeof text, exact ? "%FT%TZ" : "%F %R", &parts));
}

const char *record_duration(Arena *arena, double seconds) {
    uint64_t whole = seconds > 0 && seconds < 1e12 ? (uint64_t)(seconds + 0.5) : 0;
    if (whole < 120) return string_format(arena, "%ju s", (uintmax_t)whole);
    uintmax_t minutes = (whole + 30) / 60;
    if (minutes < 120) return string_format(arena, "%ju min", minutes);
    if (minutes % 60 == 0) return string_format(arena, "%ju h", minutes / 60);
    return string_format(arena, "%ju h %ju min", minutes / 60, minutes % 60);
}
