/* Answers "is it my kernel or the driver?" in plain words, or as one JSON object for each device. */
#include "fuzzer/cli/answer.h"

#include "core/case/flags.h"
#include "fuzzer/target/flags.h"

#include "core/base/file.h"
#include "fuzzer/triage/range.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_DIFFERENCES = 6, SHOWN_LOG_LINES = 8 };

static const char *element_name(Arena *arena, const Case *c, const Difference *difference) {
    const Buffer *buffer = &c->buffers.at[difference->buffer];
    if (!buffer_is_image(buffer)) return string_format(arena, "%s[%zu]", buffer->name, difference->index);
    size_t pixel = difference->index / buffer->channels;
    return string_format(arena, "%s(%zu, %zu).%c", buffer->name, pixel % buffer->width, pixel / buffer->width,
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
    if (differences->total > shown) text_format(out, "    and %zu more\n", differences->total - shown);
}

static void add_lines(Text *out, const char *text) {
    StringList lines = string_split(out->arena, text, "\r\n");
    for (size_t i = 0; i < lines.count && i < SHOWN_LOG_LINES; i++) text_format(out, "    %.200s\n", lines.at[i]);
    if (lines.count > SHOWN_LOG_LINES) text_format(out, "    and %zu more lines\n", lines.count - SHOWN_LOG_LINES);
}

static void add_word(Text *command, const char *word) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    if (*word && !word[strspn(word, plain)]) {
        text_format(command, " %s", word);
        return;
    }
    text_add(command, " '");
    for (; *word; word++) *word == '\'' ? text_add(command, "'\\''") : text_add_bytes(command, word, 1);
    text_add(command, "'");
}

static void add_flag(Text *command, const char *flag, const char *value) {
    add_word(command, flag);
    add_word(command, value);
}

static void add_reduce_command(Text *out, const Invocation *invocation, const Case *c, const Target *target) {
    const char *name = path_name(c->path);
    int stem = (int)strlen(name) - (string_ends_with(name, ".cl") ? 3 : 0);
    text_add(out, "  To reduce it: cldiverge reduce");
    add_word(out, c->path);
    add_flag(out, "-d", target->spec);
    StringList shared = {0};
    TargetChoice oracle = {.oracle = invocation->targets.oracle};
    flags_spell(invocation->arena, target_flags, &oracle, &(TargetChoice){0}, &shared);
    flags_spell(invocation->arena, runner_flags, &invocation->runner, &(RunnerOptions){0}, &shared);
    flags_spell(invocation->arena, case_flags, &invocation->read, &(ReadOptions){.limits = DEFAULT_LIMITS}, &shared);
    for (size_t i = 0; i < shared.count; i++) add_word(out, shared.at[i]);
    add_flag(out, "-o", string_format(out->arena, "%.*s-%s.cl", stem, name, target->name));
    text_add(out, "\n");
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
    for (size_t i = 0; i < comparison->device_count; i++) width = cli_wider(width, comparison->targets[i]->name);
    for (size_t i = 0; i < comparison->device_count; i++) {
        const Outcome *outcome = &comparison->outcomes[i];
        text_format(out, "  %-*s  %s%s%s%s\n", width, comparison->targets[i]->name, verdict_name(outcome->verdict),
                    comparison->unverified && outcome->verdict != VERDICT_SKIPPED ? " (unverified)" : "",
                    *outcome->detail ? ": " : "", outcome->detail);
    }
}

static void add_evidence(Text *out, const Comparison *comparison, const Outcome *outcome) {
    const char *reference = "expected";
    if (comparison->unverified) reference = string_format(out->arena, "%s gives", comparison->targets[0]->name);
    if (outcome->verdict == VERDICT_WRONG_RESULT)
        add_differences(out, comparison->c, &outcome->differences, reference);
    else
        add_lines(out, *outcome->log ? outcome->log : outcome->backtrace);
}

/* Returns how many devices failed. */
static size_t add_failures(Text *out, const Invocation *invocation, const Comparison *comparison) {
    size_t failures = 0;
    for (size_t i = 0; i < comparison->device_count; i++) {
        const Target *target = comparison->targets[i];
        const Outcome *outcome = &comparison->outcomes[i];
        if (!verdict_is_failure(outcome->verdict)) continue;
        failures++;
        if (comparison->unverified)
            text_format(out, "On %s, unverified, %s.\n", target->name,
                        outcome->verdict == VERDICT_WRONG_RESULT ? "the result is not the oracle's" : "the run failed");
        else
            text_format(out, "%s%s is at fault: the kernel is defined, but %s.\n", target->name,
                        target->is_oracle ? ", the oracle itself," : "", deed(outcome->verdict));
        add_evidence(out, comparison, outcome);
        if (!comparison->unverified) add_reduce_command(out, invocation, comparison->c, target);
    }
    return failures;
}

static void add_agreement(Text *out, const Comparison *comparison) {
    StringList agreeing = {0};
    for (size_t i = 0; i < comparison->device_count; i++)
        if (comparison->outcomes[i].verdict == VERDICT_OK)
            list_push(out->arena, &agreeing, comparison->targets[i]->name);
    const char *names = strings_join(out->arena, agreeing, ", ");
    if (!agreeing.count)
        text_add(out, "Nothing was compared: no device could run this case.\n");
    else if (comparison->unverified)
        text_format(out, "Unverified, no difference showed on %s.\n", names);
    else if (agreeing.count < comparison->device_count)
        text_format(out, "The kernel is defined, and its result is right on %s; the rest were skipped.\n", names);
    else
        text_format(out, "All agree: the kernel is defined, and its result is right on %s.\n", names);
}

void answer_print_words(const Invocation *invocation, Arena *arena, const Comparison *comparison) {
    const Case *c = comparison->c;
    Text out = {.arena = arena};
    if (comparison->device_count) {
        text_format(&out, "%s\n", c->path);
        add_table(&out, comparison);
        if (!add_failures(&out, invocation, comparison)) add_agreement(&out, comparison);
    }
    if (comparison->disputed)
        text_add(&out, "This is disputed: no device agrees with the checker, so suspect the checker first, or try "
                       "another device.\n");
    if (comparison->unmet.total) {
        text_add(&out, "The case's `expect` lines are not met: the specification gives other values.\n");
        add_differences(&out, c, &comparison->unmet, "but the line says");
    }
    if (comparison->check.verdict != CHECK_DEFINED) {
        const char *problem = check_describe_problem(arena, c, &comparison->check);
        text_format(&out, "%s%s", problem, string_ends_with(problem, "\n") ? "" : "\n");
        if (!comparison->device_count) text_add(&out, "No device ran it. --force runs it all the same, unverified.\n");
    }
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
    if (check->verdict == CHECK_DEFINED) {
        json_object_set_new(row, "expect_met", json_boolean(!comparison->unmet.total));
        return row;
    }
    set_text(arena, row, "kind", check->problem.kind);
    json_object_set_new(row, "line", json_integer(check->problem.line));
    set_text(arena, row, "message", check->problem.message);
    return row;
}

void answer_print_json(Arena *arena, const Comparison *comparison) {
    if (!comparison->device_count)
        cli_print_json(json_row(arena, comparison, NULL,
                                check_verdict_name(check_user_verdict(comparison->c, &comparison->check))));
    for (size_t i = 0; i < comparison->device_count; i++) {
        const Outcome *outcome = &comparison->outcomes[i];
        json_t *row = json_row(arena, comparison, comparison->targets[i]->name, verdict_name(outcome->verdict));
        json_object_set_new(row, "oracle", json_boolean(comparison->targets[i]->is_oracle));
        json_object_set_new(row, "disputed", json_boolean(comparison->disputed));
        json_object_set_new(row, "unverified", json_boolean(comparison->unverified));
        set_text(arena, row, "detail", outcome->detail);
        if (verdict_is_failure(outcome->verdict)) {
            set_text(arena, row, "stage", stage_name(outcome->stage));
            set_text(arena, row, "signature", outcome->signature);
            set_text(arena, row, "log", outcome->log);
            set_text(arena, row, "backtrace", outcome->backtrace);
        }
        if (outcome->differences.total) {
            json_object_set_new(row, "differing", json_integer((json_int_t)outcome->differences.total));
            json_object_set_new(row, "differences", json_differences(arena, comparison->c, &outcome->differences));
        }
        cli_print_json(row);
    }
}
