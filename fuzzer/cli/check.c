/* cldiverge check: the checker alone, with no driver. */
#include "fuzzer/cli/conclusion.h"
#include "fuzzer/triage/range.h"

#include <stdio.h>

enum { DIFFERENCES_SHOWN = 8 };

static const char *allowed_text(Arena *arena, const Buffer *buffer, const Difference *difference) {
    const OpenValue *range = difference->range;
    const char *usual = scalar_text(arena, buffer->scalar, difference->actual);
    if (!range || range->scalar != buffer->scalar) return usual;
    if (open_value_is_unbounded(range)) return string_format(arena, "%s by IEEE 754, with no error limit", usual);
    return range_text(arena, range, buffer->scalar);
}

static void print_defined(Arena *arena, const Case *c, const Check *check, const Differences *unmet) {
    const char *path = printable(arena, c->path);
    bool expects = c->expected_text != NULL;
    for (size_t i = 0; i < c->buffers.count; i++) expects |= c->buffers.at[i].expect.data != NULL;
    printf("%s: defined%s\n", path,
           unmet->total                    ? ", but its `expect` lines are not met"
           : check_compares_nothing(check) ? ", but no result of it can be called right or wrong"
           : expects && check_untestable_expectations(c, check)
               ? ", and its `expect` lines are met where they can be tested"
           : expects           ? ", and its `expect` lines are met"
           : c->launch_guessed ? " for the guessed launch"
                               : "");
    for (size_t i = 0; i < unmet->first.count && i < DIFFERENCES_SHOWN; i++) {
        const Difference *difference = &unmet->first.at[i];
        const Buffer *buffer = &c->buffers.at[difference->buffer];
        printf("%s:%u: expected %s[%zu] = %s, but the kernel gives %s\n", path, buffer->expect.line, buffer->name,
               difference->index, scalar_text(arena, buffer->scalar, difference->expected),
               allowed_text(arena, buffer, difference));
    }
    size_t elements = differing_elements(unmet);
    if (elements > DIFFERENCES_SHOWN) printf("%zu more elements differ.\n", elements - DIFFERENCES_SHOWN);
    if (unmet->printed) printf("%s: the printed text differs:\n%s", path, unmet->printed);
    if (!check->elements) printf("%s: warning: it writes to no buffer\n", path);
    StringList warnings = check_describe_warnings(arena, c, check);
    for (size_t i = 0; i < warnings.count; i++) puts(warnings.at[i]);
    if (c->why_not_portable)
        printf("%s: note: drivers get the program as parsed, since %s\n", path, printable(arena, c->why_not_portable));
}

static void print_words(Arena *arena, const Case *c, const Check *check, const Differences *unmet,
                        const Inference *inference) {
    if (check->verdict == CHECK_DEFINED) print_defined(arena, c, check, unmet);
    (void)fputs(inference_describe(arena, c, inference), stdout);
    if (check->verdict != CHECK_DEFINED) (void)fputs(check_describe_diagnostic(arena, c, check), stdout);
}

static void set_integer(json_t *object, const char *key, uint64_t value) {
    json_object_set_new(object, key, json_integer((json_int_t)value));
}

static void add_problem(Arena *arena, json_t *row, const Problem *problem) {
    json_object_set_new(row, "kind", json_string(problem->kind));
    set_integer(row, "line", problem->line);
    if (problem->other_line) set_integer(row, "other_line", problem->other_line);
    json_object_set_new(row, "message", json_string(printable(arena, problem->message)));
    if (!problem->in_work_item) return;
    const size_t *id = problem->work_item;
    set_integer(row, "launch", problem->launch);
    json_object_set_new(row, "work_item",
                        json_pack("[I, I, I]", (json_int_t)id[0], (json_int_t)id[1], (json_int_t)id[2]));
}

static void add_expectations(Arena *arena, json_t *row, const Case *c, const Differences *unmet) {
    json_object_set_new(row, "expect_met", json_boolean(!unmet->total));
    if (!unmet->total) return;
    json_t *list = json_array();
    for (size_t i = 0; i < unmet->first.count; i++) {
        const Difference *difference = &unmet->first.at[i];
        const Buffer *buffer = &c->buffers.at[difference->buffer];
        json_array_append_new(list, json_pack("{s:s, s:I, s:s, s:s}", "buffer", buffer->name, "index",
                                              (json_int_t)difference->index, "expected",
                                              scalar_text(arena, buffer->scalar, difference->expected), "actual",
                                              allowed_text(arena, buffer, difference)));
    }
    set_integer(row, "differing", unmet->total);
    json_object_set_new(row, "differences", list);
    if (unmet->printed) json_object_set_new(row, "printed_difference", json_string(unmet->printed));
}

static json_t *json_needs(const Needs *needs) {
    json_t *extensions = json_array();
    for (size_t i = 0; i < needs->extensions.count; i++)
        json_array_append_new(extensions, json_string(needs->extensions.at[i]));
    json_t *object =
        json_pack("{s:b, s:b, s:b, s:b, s:o}", "doubles", needs->doubles, "images", needs->images, "addresses_64_bit",
                  needs->addresses_64_bit, "narrow_stores", needs->narrow_stores, "extensions", extensions);
    json_object_set_new(object, "floats", json_boolean(needs->floats));
    json_object_set_new(object, "longs", json_boolean(needs->longs));
    json_object_set_new(object, "rounded_divide_sqrt", json_boolean(needs->rounded_divide_sqrt));
    if (needs->language) set_integer(object, "language", needs->language);
    set_integer(object, "group_size", needs->group_size);
    set_integer(object, "local_bytes", needs->local_bytes);
    set_integer(object, "private_bytes", needs->private_bytes);
    set_integer(object, "constant_bytes", needs->constant_bytes);
    set_integer(object, "constant_arguments", needs->constant_arguments);
    return object;
}

static void print_json(Arena *arena, const Case *c, const Check *check, const Differences *unmet,
                       const Inference *inference) {
    /* The verdict is the file's: one kernel that is undefined for certain outweighs those that are defined. */
    const Hazard *certain = inference_certain_hazard(inference);
    if (certain) check = &certain->check;
    json_t *row = json_pack("{s:s, s:s}", "case", printable(arena, c->path), "verdict",
                            check_verdict_name(certain ? CHECK_UNDEFINED : check_user_verdict(c, check)));
    if (check->verdict == CHECK_DEFINED)
        add_expectations(arena, row, c, unmet);
    else
        add_problem(arena, row, &check->problem);
    set_integer(row, "compared", check->compared);
    set_integer(row, "elements", check->elements);
    json_t *list = json_array();
    StringList warnings = check_describe_warnings(arena, c, check);
    for (size_t i = 0; i < warnings.count; i++) json_array_append_new(list, json_string(warnings.at[i]));
    json_object_set_new(row, "warnings", list);
    if (c->why_not_portable) json_object_set_new(row, "why_parsed", json_string(printable(arena, c->why_not_portable)));
    cli_add_inference(arena, row, inference);
    set_integer(row, "steps", check->steps);
    if (c->program) json_object_set_new(row, "needs", json_needs(&check->needs));
    cli_print_json(row);
}

static ExitStatus check_file(const Invocation *invocation, Arena *arena, const char *path, const Comparison **out) {
    Error error;
    Case *c = NULL;
    Inference inference;
    if (cli_load_own(invocation, arena, path, &c, &inference, &error) != STATUS_OK) return cli_error("%s", error.text);
    Check check;
    CheckOptions options = cli_own_check_options(invocation);
    check_case(arena, c, &options, &check);
    Differences unmet = check.verdict == CHECK_DEFINED ? check_expectations(arena, c, &check) : (Differences){0};
    ExitStatus status = unmet.total                      ? EXIT_FINDING
                        : check_compares_nothing(&check) ? EXIT_NOT_COMPARABLE
                                                         : check_exit_status(c, &check);
    status = exit_graver(status, inference_exit_status(&inference));
    if (invocation->json)
        print_json(arena, c, &check, &unmet, &inference);
    else
        print_words(arena, c, &check, &unmet, &inference);
    *out =
        arena_copy(arena, &(Comparison){.c = c, .check = check, .inference = inference, .unmet = unmet}, sizeof **out);
    return status;
}

static ExitStatus check_files(const Invocation *invocation) {
    Error error;
    StringList paths;
    if (cli_case_paths(invocation, &paths, &error) != STATUS_OK) return cli_error("%s", error.text);
    Conclusions conclusions = {.cases = paths.count};
    for (size_t i = 0; i < paths.count; i++) {
        Arena arena = {0};
        const Comparison *comparison = NULL;
        ExitStatus status = check_file(invocation, &arena, paths.at[i], &comparison);
        conclude_case(invocation, &arena, comparison, status, &conclusions);
        arena_free(&arena);
    }
    return conclude_cases(invocation, &conclusions, false);
}

const Command command_check = {.name = "check",
                               .operands = "CASE|DIR...",
                               .summary = "say whether a case is defined, with no driver, and test its `expect` lines",
                               .least_operands = 1,
                               .most_operands = SIZE_MAX,
                               .takes = TAKES_JSON | TAKES_CASES | TAKES_OWN,
                               .run = check_files};
