#include "fuzzer/target/preflight.h"

#include "fuzzer/target/runner.h"

#include <string.h>

/* A target that is slower than this on the smallest kernel is left to be judged on real cases. */
enum { TIMEOUT = 2 };

static Status check_offers(const Target *target, Error *error) {
    const char *name = target->name, *options = target->settings.options ? target->settings.options : "";
    Route route = target->settings.route;
    if (target->command && route != ROUTE_SOURCE)
        return fail(error, STATUS_INVALID, "%s is a compiler, and has no --route %s", name, route_name(route));
    if (route == ROUTE_LINK && !target->has_linker)
        return fail(error, STATUS_INVALID, "%s has no linker, so it cannot take --route link", name);
    if (route == ROUTE_SPIRV && !strstr(target->il_versions, "SPIR-V"))
        return fail(error, STATUS_INVALID, "%s takes no SPIR-V, so it cannot take --route spirv", name);
    if (target->command && *options && !strstr(target->command, "{options}"))
        return fail(error, STATUS_INVALID, "%s: the command needs {options} where --build-options go", name);
    if (strstr(options, "-cl-fp32-correctly-rounded-divide-sqrt") && !target->offers.rounded_divide_sqrt)
        return fail(error, STATUS_INVALID, "%s has no correctly rounded division, which --build-options ask for", name);
    return STATUS_OK;
}

static Status build_smallest_kernel(Arena *arena, const Target *target, Outcome *outcome, Error *error) {
    static const char text[] = "//@ buffer out int[1]\n//@ run k(out) global 1\n"
                               "__kernel void k(__global int *out) { *out = 1; }\n";
    Case *c = NULL;
    TRY(case_parse(arena, "smallest.cl", string_bytes(text), NULL, &c, error));
    Target unlaunched = *target;
    unlaunched.compile_only = true;
    Runner *runner = NULL;
    TRY(runner_open(&unlaunched, &(RunnerOptions){.timeout = TIMEOUT}, &runner, error));
    Status status = runner_run(runner, arena, &(Trial){c, NULL}, 1, NULL, outcome, error);
    runner_close(runner);
    return status;
}

Status preflight_check(Arena *arena, const Target *target, Error *error) {
    if (target->unusable) {
        const char *place = target->command ? target->command : target->icd;
        return fail(error, STATUS_SYSTEM, "%s (%s) is unusable: %s", target->name, place, target->unusable);
    }
    bool is_users_command = target->command && !target->installed_as;
    if (!is_users_command && !target->settings.options && target->settings.route == ROUTE_SOURCE) return STATUS_OK;
    TRY(check_offers(target, error));
    Outcome outcome;
    TRY(build_smallest_kernel(arena, target, &outcome, error));
    bool cannot_take_module = outcome.verdict == VERDICT_SKIPPED && target->translator;
    if (outcome.verdict != VERDICT_BUILD_ERROR && !cannot_take_module) return STATUS_OK;
    const char *hint = outcome.in_translator ? "; `make drivers DRIVERS=sid` or --spirv-compiler gives another" : "";
    return fail(error, STATUS_INVALID, "with these settings, %s cannot build even a kernel that stores 1: %s%s",
                target->name, outcome.detail, hint);
}
