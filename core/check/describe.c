/* Tells the user why a case is not admitted, in the shape of a compiler's diagnostic. */
#include "core/check/describe.h"

#include "core/base/printable.h"
#include "core/lang/query.h"

#include <string.h>

enum { LONGEST_SOURCE_LINE = 200 };

CheckVerdict check_user_verdict(const Case *c, const Check *check) {
    return check->verdict == CHECK_UNDEFINED && c->launch_guessed ? CHECK_NOT_COMPARABLE : check->verdict;
}

ExitStatus check_exit_status(const Case *c, const Check *check) {
    CheckVerdict verdict = check_user_verdict(c, check);
    return verdict == CHECK_DEFINED ? EXIT_CLEAN : verdict == CHECK_UNDEFINED ? EXIT_UNDEFINED : EXIT_NOT_COMPARABLE;
}

static void add_source_line(Text *out, const char *source, uint32_t line) {
    if (!source || !line) return;
    for (uint32_t at = 1; at < line; at++) {
        source += strcspn(source, "\r\n");
        if (!*source) return;
        source += string_starts_with(source, "\r\n") ? 2 : 1;
    }
    size_t size = strcspn(source, "\r\n");
    bool is_long = size > LONGEST_SOURCE_LINE;
    text_format(out, "%6u | %.*s%s\n", line, is_long ? LONGEST_SOURCE_LINE : (int)size, source, is_long ? "..." : "");
}

static void add_whereabouts(Text *out, const Case *c, const Problem *problem) {
    if (!problem->in_work_item) return;
    const Launch *launch = &c->launches.at[problem->launch];
    text_add(out, launch->dimensions > 1 ? "In work-item (" : "In work-item ");
    for (unsigned d = 0; d < launch->dimensions; d++) text_format(out, d ? ", %zu" : "%zu", problem->work_item[d]);
    text_format(out, "%s of %s", launch->dimensions > 1 ? ")" : "", launch->kernel);
    if (c->launches.count > 1) text_format(out, ", launch %zu of %zu", problem->launch + 1, c->launches.count);
    text_add(out, ".\n");
}

const char *check_conclusion(const Case *c, const Check *check) {
    if (check->verdict == CHECK_UNSUPPORTED) return "The checker cannot judge this case; it may well be valid.";
    if (check->problem.in_command)
        return check->verdict == CHECK_UNDEFINED
                   ? "The host commands are at fault, not the driver: a device may do anything."
                   : "The host commands may be valid, but the checker can promise no single result to hold a device "
                     "to.";
    if (check->verdict == CHECK_NOT_COMPARABLE)
        return "The kernel may be valid, but the checker can promise no single result to hold a device to.";
    if (c->launch_guessed)
        return "The launch and its data were guessed, so the guess may be at fault and not the kernel.";
    return "The kernel is at fault, not the driver: with this launch and data a device may do anything.";
}

static void add_problem(Text *out, const Case *c, const char *label, const Problem *problem) {
    text_add(out, c->path ? c->path : "the case");
    if (problem->line) text_format(out, ":%u", problem->line);
    text_format(out, ": %s: %s", label, problem->message);
    if (!string_equal(problem->kind, "unsupported")) text_format(out, " [%s]", problem->kind);
    text_add(out, "\n");
    if (problem->other_line < problem->line) add_source_line(out, c->source, problem->other_line);
    add_source_line(out, c->source, problem->line);
    if (problem->other_line > problem->line) add_source_line(out, c->source, problem->other_line);
    add_whereabouts(out, c, problem);
}

const char *check_describe_diagnostic(Arena *arena, const Case *c, const Check *check) {
    Text out = {.arena = arena};
    add_problem(&out, c, check_verdict_name(check_user_verdict(c, check)), &check->problem);
    return printable(arena, text_string(&out));
}

const char *check_describe_problem(Arena *arena, const Case *c, const Check *check) {
    return string_format(arena, "%s%s", check_describe_diagnostic(arena, c, check), check_conclusion(c, check));
}

const char *hazard_launch(Arena *arena, const Hazard *hazard) {
    Case launch = {.buffers = hazard->c->buffers, .launches = hazard->c->launches};
    return printable(arena, strchr(case_print_directives(arena, &launch), '\n') + 1);
}

static void add_hazard(Text *out, const Hazard *hazard) {
    const char *kernel = hazard->c->launches.at[0].kernel;
    add_problem(out, hazard->c, hazard->is_certain ? "undefined" : "hazard", &hazard->check.problem);
    text_format(out, "%s is undefined %s", kernel, hazard->circumstance);
    if (hazard->is_certain)
        text_add(out, ".\n");
    else
        text_format(out, ", as in this launch:\n%s", hazard_launch(out->arena, hazard));
}

static bool has_hazard(const Inference *inference, const char *kernel) {
    for (size_t i = 0; i < inference->hazards.count; i++)
        if (string_equal(inference->hazards.at[i].c->launches.at[0].kernel, kernel)) return true;
    return false;
}

const char *inference_describe(Arena *arena, const Case *c, const Inference *inference) {
    Text out = {.arena = arena};
    for (size_t i = 0; i < inference->hazards.count; i++) {
        const Hazard *hazard = &inference->hazards.at[i];
        if (!hazard->is_the_case) add_hazard(&out, hazard);
    }
    for (size_t i = 0; i < inference->left_out.count; i++) {
        const LeftOut *left_out = &inference->left_out.at[i];
        text_format(&out, "%s:%u: note: %s is left out", c->path ? c->path : "the case", left_out->line,
                    left_out->kernel);
        if (has_hazard(inference, left_out->kernel))
            text_add(&out, ", for the fault above\n");
        else
            text_format(&out, ": %s [%s]\n", left_out->reason, left_out->kind);
    }
    return printable(arena, text_string(&out));
}

ExitStatus inference_exit_status(const Inference *inference) {
    if (inference_certain_hazard(inference)) return EXIT_UNDEFINED;
    return inference->hazards.count || inference->left_out.count ? EXIT_NOT_COMPARABLE : EXIT_CLEAN;
}

bool check_compares_nothing(const Check *check) {
    return check->verdict == CHECK_DEFINED && check->elements > 0 && check->compared == 0;
}

StringList check_describe_warnings(Arena *arena, const Case *c, const Check *check) {
    StringList lines = {0};
    if (check->verdict != CHECK_DEFINED) return lines;
    const char *path = c->path ? c->path : "the case";
    const Problem *warning = &check->warning;
    if (warning->kind)
        list_push(arena, &lines,
                  string_format(arena,
                                "%s:%u: warning: %s; that is a data race, though real devices give this value [%s]",
                                path, warning->line, warning->message, warning->kind));
    if (c->source_warning) list_push(arena, &lines, string_format(arena, "%s: warning: %s", path, c->source_warning));
    const Node *entry = program_side_entry(c->program);
    if (entry)
        list_push(arena, &lines,
                  string_format(arena, "%s:%u: warning: this enters a loop in the middle, which a driver may refuse",
                                path, entry->line));
    if (check->compared < check->elements)
        list_push(
            arena, &lines,
            string_format(arena,
                          "%s: warning: %s: any value is allowed for %zu of the %zu elements written, which come from "
                          "native_ functions, fast math, or a comparison that rounding leaves open",
                          path, check->compared ? "not all is compared" : "nothing is compared",
                          check->elements - check->compared, check->elements));
    size_t untestable = check_untestable_expectations(c, check);
    if (untestable)
        list_push(
            arena, &lines,
            string_format(arena, "%s: warning: no device can be held to %zu of the `expect` values", path, untestable));
    for (size_t i = 0; i < lines.count; i++) lines.at[i] = printable(arena, lines.at[i]);
    return lines;
}
