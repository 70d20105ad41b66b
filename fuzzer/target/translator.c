/* A valid module that other drivers run right was translated right. One that fails on them, though they run the source
 * right, probably was not. */
#include "fuzzer/target/translator.h"

#include "fuzzer/target/spirv.h"
#include "fuzzer/target/survey.h"

#include <string.h>

typedef struct {
    StringList right, wrong; /* the drivers that run the module right, and those that run only the source right */
    bool right_on_two_drivers;
} Opinions;

static Status verdict_on(Arena *arena, const Target *target, const RunnerOptions *options, const Trial *trial,
                         const Sent *sent, Verdict *out, Error *error) {
    Runner *runner = NULL;
    Outcome outcome = outcome_skipped("");
    TRY(runner_open(target, options, &runner, error));
    Status status = runner_run(runner, arena, trial, 1, &(RunOptions){.own_text = sent->own_text}, &outcome, error);
    runner_close(runner);
    *out = status == STATUS_OK ? outcome.verdict : VERDICT_SKIPPED;
    return status == STATUS_INTERRUPTED ? status : STATUS_OK;
}

static bool is_other_driver(const Target *target, const Target *other) {
    return !other->unusable && !other->is_gpu && !other->compile_only && strstr(other->il_versions, "SPIR-V") &&
           !target_same_device(target, other);
}

static bool has_driver(TargetList targets, const Driver *driver) {
    for (size_t i = 0; i < targets.count; i++)
        if (targets.at[i]->driver == driver) return true;
    return false;
}

static Status gather(Arena *arena, const Target *target, const RunnerOptions *options, const Trial *trial,
                     const Outcome *outcome, Opinions *out, Error *error) {
    Survey survey = survey_start(arena);
    survey_probe(&survey, SURVEY_RUNNABLE);
    TargetList right = {0}, wrong = {0};
    /* A wrong module may give the right result by chance, so for a wrong result every driver is asked. */
    bool asks_all = outcome->verdict == VERDICT_WRONG_RESULT;
    for (size_t i = 0; i < survey.targets.count && (asks_all || !right.count); i++) {
        Target other = *survey.targets.at[i];
        if (!is_other_driver(target, &other)) continue;
        other.settings = (TargetSettings){.options = target->settings.options, .route = ROUTE_SPIRV};
        other.translator = target->translator;
        Verdict as_module, as_source;
        TRY(verdict_on(arena, &other, options, trial, &outcome->sent, &as_module, error));
        if (as_module == VERDICT_OK) list_push(arena, &right, survey.targets.at[i]);
        /* Versions of one driver share their faults, and a crash says nothing of what the module computes. */
        if (as_module != outcome->verdict || other.driver == target->driver) continue;
        TRY(verdict_on(arena, survey.targets.at[i], options, trial, &outcome->sent, &as_source, error));
        if (as_source == VERDICT_OK) list_push(arena, &wrong, survey.targets.at[i]);
    }
    for (size_t i = 0; i < wrong.count; i++) list_push(arena, &out->wrong, wrong.at[i]->name);
    for (size_t i = 0; i < right.count; i++) {
        if (asks_all && has_driver(wrong, right.at[i]->driver)) continue;
        list_push(arena, &out->right, right.at[i]->name);
        out->right_on_two_drivers |= right.at[i]->driver != right.at[0]->driver;
    }
    return STATUS_OK;
}

/* A stray read often gives zeros, so one driver that gives them shows little. */
static bool expects_only_zeros(const Outcome *outcome) {
    const Differences *differences = &outcome->differences;
    for (size_t i = 0; i < differences->first.count; i++)
        if (differences->first.at[i].expected != 0) return false;
    return differences->first.count > 0;
}

Status translator_blame(Arena *arena, const Target *target, const RunnerOptions *options, const Trial *trial,
                        const Outcome *outcome, Blame *out, Error *error) {
    *out = (Blame){CULPRIT_TRANSLATOR, "it gave the driver no valid module"};
    if (outcome->in_translator) return STATUS_OK;
    /* Some drivers resolve such a call from their own library, but none has to. */
    StringList imports = spirv_imported_functions(arena, outcome->sent.module);
    for (size_t i = 0; i < imports.count && outcome->verdict != VERDICT_WRONG_RESULT; i++) {
        if (!strstr(outcome->log, imports.at[i])) continue;
        out->reason = string_format(arena, "its module calls %s, and does not define it", imports.at[i]);
        return STATUS_OK;
    }
    Opinions opinions = {0};
    TRY(gather(arena, target, options, trial, outcome, &opinions, error));
    const char *module =
        target->translator->validator ? "the module is valid" : "no spirv-val is installed to check the module";
    if (opinions.right.count && opinions.wrong.count && outcome->verdict == VERDICT_WRONG_RESULT)
        *out = (Blame){CULPRIT_UNKNOWN, string_format(arena, "%s, and it runs right on %s but wrong on %s", module,
                                                      opinions.right.at[0], opinions.wrong.at[0])};
    else if (opinions.right.count && !opinions.right_on_two_drivers && expects_only_zeros(outcome))
        *out = (Blame){CULPRIT_UNKNOWN,
                       string_format(arena, "%s, but the zeros that it gives on %s may be right by chance", module,
                                     opinions.right.at[0])};
    else if (opinions.right.count && strstr(outcome->signature, "kernel code"))
        *out =
            (Blame){CULPRIT_UNKNOWN,
                    string_format(arena, "%s, but a stray access of its own may do no harm on %s, where it runs right",
                                  module, opinions.right.at[0])};
    else if (opinions.right.count && (target->translator->validator || outcome->verdict == VERDICT_WRONG_RESULT))
        *out =
            (Blame){CULPRIT_DRIVER, string_format(arena, "%s, and it runs right on %s", module, opinions.right.at[0])};
    else if (opinions.wrong.count && outcome->verdict == VERDICT_WRONG_RESULT)
        *out = (Blame){CULPRIT_TRANSLATOR,
                       string_format(arena, "the module's result is wrong on %s too, where the source's is right",
                                     strings_join(arena, opinions.wrong, ", "))};
    else if (opinions.right.count)
        *out = (Blame){CULPRIT_UNKNOWN,
                       string_format(arena, "%s, though it runs right on %s", module, opinions.right.at[0])};
    else
        *out =
            (Blame){CULPRIT_UNKNOWN, string_format(arena, "%s, but no other installed driver runs it right", module)};
    return STATUS_OK;
}
