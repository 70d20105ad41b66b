/* The names of verdicts and stages, and what several devices' verdicts say together. */
#include "fuzzer/target/runner.h"

static const char *const names[] = {
    [VERDICT_OK] = "ok",           [VERDICT_WRONG_RESULT] = "wrong-result", [VERDICT_CRASH] = "crash",
    [VERDICT_HANG] = "hang",       [VERDICT_BUILD_ERROR] = "build-error",   [VERDICT_API_ERROR] = "api-error",
    [VERDICT_SKIPPED] = "skipped",
};

const char *verdict_name(Verdict verdict) {
    return names[verdict];
}

bool verdict_named(const char *name, Verdict *out) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!string_equal(names[i], name)) continue;
        *out = (Verdict)i;
        return true;
    }
    return false;
}

const char *stage_name(Stage stage) {
    return stage == STAGE_BUILD ? "build" : stage == STAGE_KERNEL ? "kernel creation" : "launch";
}

bool verdict_is_failure(Verdict verdict) {
    return verdict != VERDICT_OK && verdict != VERDICT_SKIPPED;
}

Outcome outcome_skipped(const char *why) {
    return (Outcome){.verdict = VERDICT_SKIPPED, .detail = why, .signature = "", .log = "", .backtrace = ""};
}

void outcome_skip(Outcome *outcome, const char *why) {
    Outcome skipped = outcome_skipped(why);
    skipped.stage = outcome->stage;
    skipped.log = outcome->log;
    skipped.sent = outcome->sent;
    *outcome = skipped;
}

bool outcomes_disputed(const Outcome *outcomes, size_t count) {
    bool some_wrong = false;
    for (size_t i = 0; i < count; i++) {
        if (outcomes[i].verdict == VERDICT_OK && outcomes[i].results) return false;
        some_wrong |= outcomes[i].verdict == VERDICT_WRONG_RESULT;
    }
    return some_wrong;
}
