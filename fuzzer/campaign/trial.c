#include "fuzzer/campaign/trial.h"

static Trial checked(Arena *arena, const Case *c, const Limits *limits) {
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = *limits, .trace = true}, check);
    return (Trial){c, check};
}

Case *case_from_source(Arena *arena, const char *source, const Limits *limits) {
    Case *c;
    Error ignored;
    Status status = case_parse(arena, "case.cl", string_bytes(source), &(ReadOptions){.limits = *limits}, &c, &ignored);
    return status == STATUS_OK && c->program && case_has_work(c) ? c : NULL;
}

bool trial_from_source(Arena *arena, const char *source, const Limits *limits, Trial *out) {
    const Case *c = case_from_source(arena, source, limits);
    if (!c) return false;
    *out = checked(arena, c, limits);
    return out->check->verdict == CHECK_DEFINED;
}

Trial trial_from_packed(Arena *arena, Packed packed, const Limits *limits) {
    Trial trial = checked(arena, case_unpack(arena, packed), limits);
    if (trial.check->verdict != CHECK_DEFINED) arena_exhausted(); /* nothing else can have changed */
    return trial;
}
