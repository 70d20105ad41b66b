/* Answers "is it my kernel or the driver?" in plain words, or as one JSON object for each device. */
#include "fuzzer/cli/answer.h"

#include "fuzzer/triage/range.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_DIFFERENCES = 6, SHOWN_LOG_LINES = 8 };

static const char *subject(const Comparison *comparison) {
    return comparison->c->launches.count ? "kernel" : "list of commands";
}

static const char *element_name(Arena *arena, const Case *c, const Difference *difference) {
    const Buffer *buffer = &c->buffers.at[difference->buffer];
    if (!buffer_is_image(buffer)) return string_format(arena, "%s[%zu]", buffer->name, difference->index);
    size_t pixel = difference->index / buffer->channels;
    size_t row = pixel / buffer->width;
    const char *slice = buffer->depth ? string_format(arena, ", %zu", row / buffer->height) : "";
    return string_format(arena, "%s(%zu, %zu%s).%c", buffer->name, pixel % buffer->width, row % buffer->height, slice,
                         "xyzw"[difference->index % buffer->channels]);
}

static const char *element_text(Arena *arena, const Case *c, const Difference *difference, uint64_t bits) {
    return scalar_text(arena, c->buffers.at[difference->buffer].scalar, bits);
}

/* `expected_by` introduces the reference value: "expected", "pocl3 gives". */
static void add_differences(Text *out, const Case *c, const Differences *differences, const char *expected_by) {
    Arena *arena = out->arena;
    size_t shown = differences->first.count < SHOWN_DIFFERENCES ? differences->first.count : SHOWN_DIFFERENCES;
    for (size_t i = 0; i < shown; i++) {
        const Difference *d = &differences->first.at[i];
        text_format(out, "    %s is %s, %s %s", element_name(arena, c, d), element_text(arena, c, d, d->actual),
                    expected_by, element_text(arena, c, d, d->expected));
        if (d->range && d->range->low < d->range->high)
            text_format(out, " (%s is allowed)", range_text(arena, d->range, c->buffers.at[d->buffer].scalar));
        text_add(out, "\n");
    }
    size_t more = differing_elements(differences) - shown;
    if (more) text_format(out, "    and %zu more\n", more);
    StringList lines = string_split(arena, differences->printed ? differences->printed : "", "\n");
    for (size_t i = 0; i < lines.count; i++) text_format(out, "    %s\n", lines.at[i]);
}

static void add_lines(Text *out, const char *text) {
    StringList lines = string_split(out->arena, text, "\r\n");
    for (size_t i = 0; i < lines.count && i < SHOWN_LOG_LINES; i++) text_format(out, "    %.200s\n", lines.at[i]);
    if (lines.count > SHOWN_LOG_LINES) text_format(out, "    and %zu more lines\n", lines.count - SHOWN_LOG_LINES);
}

static const char *deed(Verdict verdict) {
    switch (verdict) {
    case VERDICT_WRONG_RESULT: return "its result is wrong";
    case VERDICT_CRASH: return "it crashes";
    case VERDICT_HANG: return "it hangs";
    case VERDICT_BUILD_ERROR: return "it refuses the program";
    default: return "it refuses a valid call";
    }
}

static void add_table(Text *out, const Comparison *comparison) {
    int width = 0;
    for (size_t i = 0; i < comparison->results.count; i++)
        width = cli_wider(width, comparison->results.at[i].target->name);
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        const Outcome *outcome = &result->outcome;
        text_format(out, "  %-*s  %s%s%s%s\n", width, result->target->name, verdict_name(outcome->verdict),
                    comparison->unverified && outcome->verdict != VERDICT_SKIPPED ? " (unverified)" : "",
                    *outcome->detail ? ": " : "", outcome->detail);
    }
}

static const char *options_phrase(Arena *arena, const char *options) {
    return *options ? string_format(arena, "the build options %s", options) : "no build options";
}

/* How a target's build differed from the case's own, as clauses. */
static StringList differences_in_sending(Arena *arena, const TargetResult *result, const char *usual_options) {
    static const char *const routes[] = {
        [ROUTE_LINK] = "compiled it and then linked it", [ROUTE_BINARY] = "reloaded it as a binary"};
    const Sent *sent = &result->outcome.sent;
    const Target *target = result->target;
    StringList clauses = {0}, variables = {0};
    if (!string_equal(sent->options, usual_options))
        list_push(arena, &clauses, string_format(arena, "got %s", options_phrase(arena, sent->options)));
    if (target->translator)
        list_push(arena, &clauses, string_format(arena, "got it as SPIR-V from %s", target->translator->device_name));
    else if (sent->route != ROUTE_SOURCE)
        list_push(arena, &clauses, routes[sent->route]);
    for (size_t i = 0; i < target->environment.count; i++) {
        const char *setting = target->environment.at[i];
        bool comes_with_it = strings_contain(driver_list(target->driver->needs), setting) ||
                             (strings_contain(target->implied, setting) && !target->is_variant);
        if (!comes_with_it) list_push(arena, &variables, setting);
    }
    if (variables.count)
        list_push(arena, &clauses, string_format(arena, "ran under %s", strings_join(arena, variables, " ")));
    return clauses;
}

static void add_what_was_sent(Text *out, const Comparison *comparison) {
    Arena *arena = out->arena;
    const char *usual = case_build_options(arena, comparison->c);
    bool is_first = true;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        const Sent *sent = &result->outcome.sent;
        if (!sent->options) continue;
        if (is_first && sent->own_text)
            text_format(out, "Sent: the file's own text, with %s.\n", options_phrase(arena, usual));
        else if (is_first)
            text_format(out, "Sent: the parsed program, with %s. The file's own text was not sent, since %s.\n",
                        options_phrase(arena, usual), sent->why_parsed ? sent->why_parsed : "it has none");
        is_first = false;
        StringList clauses = differences_in_sending(arena, result, usual);
        if (clauses.count) text_format(out, "  %s %s.\n", result->target->name, strings_join(arena, clauses, ", and "));
    }
}

static void add_evidence(Text *out, const Comparison *comparison, const Outcome *outcome) {
    const char *reference = "expected";
    if (comparison->unverified)
        reference = string_format(out->arena, "%s gives", comparison->results.at[0].target->name);
    if (outcome->verdict == VERDICT_WRONG_RESULT)
        add_differences(out, comparison->c, &outcome->differences, reference);
    else
        add_lines(out, *outcome->log ? outcome->log : outcome->backtrace);
}

static void add_blame(Text *out, const TargetResult *result, const char *premise) {
    const Target *target = result->target;
    const char *name = target->name, *did = deed(result->outcome.verdict), *reason = result->blame.reason;
    if (result->blame.culprit == CULPRIT_TRANSLATOR)
        text_format(out, "The SPIR-V compiler, %s, is at fault, and not %s: %s, but %s.\n",
                    target->translator->device_name, name, premise, reason);
    else if (result->blame.culprit == CULPRIT_UNKNOWN)
        text_format(out, "Either %s or the SPIR-V compiler is at fault: %s, but %s; %s.\n", name, premise, did, reason);
    else
        text_format(out, "%s%s is at fault: %s, but %s%s%s.\n", name, target->is_oracle ? ", the oracle itself," : "",
                    premise, did, reason ? "; " : "", reason ? reason : "");
}

/* Returns how many targets failed. */
static size_t add_failures(Text *out, const Comparison *comparison) {
    size_t failures = 0;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        const Outcome *outcome = &result->outcome;
        if (!verdict_is_failure(outcome->verdict)) continue;
        failures++;
        if (comparison->unverified)
            text_format(out, "On %s, unverified, %s.\n", result->target->name,
                        outcome->verdict == VERDICT_WRONG_RESULT ? "the result is not the oracle's" : "the run failed");
        else
            add_blame(out, result,
                      comparison->build_only ? "the program is valid and was not even launched"
                                             : string_format(out->arena, "the %s is defined", subject(comparison)));
        add_evidence(out, comparison, outcome);
        if (result->failures < result->runs)
            text_format(out, "  It comes and goes: %u of %u runs failed.\n", result->failures, result->runs);
        if (result->own_text_builds)
            text_add(out, "  Only cldiverge's rewrite of the program fails so: the file's own text builds.\n");
        else if (!outcome->sent.own_text && outcome->stage == STAGE_LAUNCH && outcome->sent.options)
            text_add(out, "  That was cldiverge's rewrite of the program, so the file's own text may not fail.\n");
    }
    return failures;
}

/* A target agrees only if some element of its result was compared. */
static void add_agreement(Text *out, const Comparison *comparison) {
    Arena *arena = out->arena;
    const Check *check = &comparison->check;
    StringList ran = {0}, right = {0}, built = {0};
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        if (result->outcome.verdict != VERDICT_OK) continue;
        StringList *list = !result->outcome.results ? &built : result->compared ? &right : &ran;
        list_push(arena, list, result->target->name);
    }
    const char *ran_on = strings_join(arena, ran, ", "), *right_on = strings_join(arena, right, ", ");
    size_t skipped = comparison->results.count - ran.count - right.count - built.count;
    if (right.count) {
        bool all_agree = !skipped && !ran.count && !built.count;
        text_format(out, "%s %s is defined, and its result is right on %s", all_agree ? "All agree: the" : "The",
                    subject(comparison), right_on);
        if (ran.count) text_format(out, "; any result is allowed on %s", ran_on);
        if (built.count) text_format(out, "; it builds on %s", strings_join(arena, built, ", "));
        text_format(out, "%s.\n", skipped ? "; the rest were skipped" : "");
        text_format(out, "Compared: %zu of the %zu elements that it writes.\n", check->compared, check->elements);
    } else if (!ran.count) {
        text_add(out, "Nothing was compared: no device could run this case.\n");
    } else if (comparison->unverified) {
        text_format(out, "Unverified, no difference showed on %s.\n", ran_on);
    } else {
        text_format(out, "Nothing was compared: the %s is defined and runs on %s, but %s.\n", subject(comparison),
                    ran_on, check->elements ? "any value is allowed for all that it writes" : "it writes no element");
    }
}

static StringList warnings_of(Arena *arena, const Comparison *comparison) {
    bool defined = comparison->check.verdict == CHECK_DEFINED;
    return defined ? check_describe_warnings(arena, comparison->c, &comparison->check) : (StringList){0};
}

static void add_checkers_view(Text *out, const Comparison *comparison) {
    Arena *arena = out->arena;
    StringList warnings = warnings_of(arena, comparison);
    for (size_t i = 0; i < warnings.count; i++) text_format(out, "%s\n", warnings.at[i]);
    text_add(out, inference_describe(arena, comparison->c, &comparison->inference));
    if (comparison->unmet.total) {
        text_add(out, "The case's `expect` lines are not met: the specification gives other values.\n");
        add_differences(out, comparison->c, &comparison->unmet, "but the line says");
    }
    if (comparison->check.verdict == CHECK_DEFINED) return;
    if (!comparison->results.count && comparison->built_on.count)
        text_format(out, "It builds on %s.\n", strings_join(arena, comparison->built_on, ", "));
    if (!comparison->results.count) text_add(out, "No device ran it. --force runs it all the same, unverified.\n");
    text_add(out, check_describe_diagnostic(arena, comparison->c, &comparison->check));
}

void answer_print_words(Arena *arena, const Comparison *comparison) {
    Text out = {.arena = arena};
    if (comparison->results.count) {
        text_format(&out, "%s\n", comparison->c->path);
        add_table(&out, comparison);
        add_what_was_sent(&out, comparison);
        if (!add_failures(&out, comparison)) add_agreement(&out, comparison);
    }
    add_checkers_view(&out, comparison);
    (void)fputs(printable(arena, text_string(&out)), stdout);
    (void)fflush(stdout);
}

static void set_text(Arena *arena, json_t *object, const char *key, const char *text) {
    if (text && *text) json_object_set_new(object, key, json_string(printable(arena, text)));
}

/* Values are strings, since JSON has neither 64-bit integers nor NaN. */
static json_t *json_differences(Arena *arena, const Case *c, const Differences *differences) {
    json_t *list = json_array();
    for (size_t i = 0; i < differences->first.count; i++) {
        const Difference *d = &differences->first.at[i];
        json_array_append_new(list, json_pack("{s:s, s:I, s:s, s:s}", "buffer", c->buffers.at[d->buffer].name, "index",
                                              (json_int_t)d->index, "expected", element_text(arena, c, d, d->expected),
                                              "actual", element_text(arena, c, d, d->actual)));
    }
    return list;
}

static json_t *json_row(Arena *arena, const Comparison *comparison, const char *target, const char *verdict) {
    const Check *check = &comparison->check;
    json_t *row = json_pack("{s:s, s:s?, s:s, s:s}", "case", printable(arena, comparison->c->path), "device", target,
                            "verdict", verdict, "check", check_verdict_name(check_user_verdict(comparison->c, check)));
    cli_add_inference(arena, row, &comparison->inference);
    if (check->verdict == CHECK_DEFINED) {
        json_object_set_new(row, "expect_met", json_boolean(!comparison->unmet.total));
        json_object_set_new(row, "elements", json_integer((json_int_t)check->elements));
        json_object_set_new(row, "warnings", cli_json_strings(arena, warnings_of(arena, comparison)));
        return row;
    }
    set_text(arena, row, "kind", check->problem.kind);
    json_object_set_new(row, "line", json_integer(check->problem.line));
    set_text(arena, row, "message", check->problem.message);
    return row;
}

static void set_what_was_sent(Arena *arena, json_t *row, const TargetResult *result) {
    const Sent *sent = &result->outcome.sent;
    if (!sent->options) return;
    json_object_set_new(row, "sent", json_string(sent->own_text ? "own-text" : "parsed"));
    set_text(arena, row, "why_parsed", sent->why_parsed);
    json_object_set_new(row, "options", json_string(printable(arena, sent->options)));
    set_text(arena, row, "route", route_name(sent->route));
    json_object_set_new(row, "environment", cli_json_strings(arena, result->target->environment));
    set_text(arena, row, "cpu", result->target->cpu);
}

static void set_failure(Arena *arena, json_t *row, const Case *c, const TargetResult *result) {
    static const char *const culprits[] = {
        [CULPRIT_DRIVER] = "driver", [CULPRIT_TRANSLATOR] = "translator", [CULPRIT_UNKNOWN] = "unknown"};
    const Outcome *outcome = &result->outcome;
    set_text(arena, row, "stage", stage_name(outcome->stage));
    set_text(arena, row, "signature", outcome->signature);
    set_text(arena, row, "log", outcome->log);
    set_text(arena, row, "backtrace", outcome->backtrace);
    if (result->own_text_builds) json_object_set_new(row, "own_text_builds", json_true());
    if (result->blame.reason) set_text(arena, row, "at_fault", culprits[result->blame.culprit]);
    if (!outcome->differences.total) return;
    json_object_set_new(row, "differing", json_integer((json_int_t)outcome->differences.total));
    json_object_set_new(row, "differences", json_differences(arena, c, &outcome->differences));
    if (outcome->differences.printed) set_text(arena, row, "printed_difference", outcome->differences.printed);
}

void answer_print_json(Arena *arena, const Comparison *comparison) {
    if (!comparison->results.count)
        cli_print_json(json_row(arena, comparison, NULL,
                                check_verdict_name(check_user_verdict(comparison->c, &comparison->check))));
    for (size_t i = 0; i < comparison->results.count; i++) {
        const TargetResult *result = &comparison->results.at[i];
        json_t *row = json_row(arena, comparison, result->target->name, verdict_name(result->outcome.verdict));
        json_object_set_new(row, "oracle", json_boolean(result->target->is_oracle));
        json_object_set_new(row, "disputed", json_boolean(comparison->disputed));
        json_object_set_new(row, "unverified", json_boolean(comparison->unverified));
        json_object_set_new(row, "compile_only", json_boolean(result->target->compile_only || comparison->build_only));
        json_object_set_new(row, "compared", json_integer((json_int_t)result->compared));
        set_text(arena, row, "detail", result->outcome.detail);
        set_what_was_sent(arena, row, result);
        if (verdict_is_failure(result->outcome.verdict)) set_failure(arena, row, comparison->c, result);
        cli_print_json(row);
    }
}
