/* The cases that a command line names. */
#include "fuzzer/cli/inputs.h"

#include "core/base/clock.h"
#include "core/base/file.h"
#include "core/case/flags.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/target/flags.h"
#include "fuzzer/target/resources.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

Status cli_case_paths(const Invocation *invocation, StringList *out, Error *error) {
    *out = (StringList){0};
    for (size_t i = 0; i < invocation->operands.count; i++) {
        const char *path = invocation->operands.at[i];
        if (!file_is_folder(path)) {
            list_push(invocation->arena, out, path);
            continue;
        }
        size_t before = out->count;
        TRY(folder_list(invocation->arena, path, ".cl", true, out, error));
        if (out->count == before) return fail(error, STATUS_INVALID, "%s: the folder holds no .cl file", path);
    }
    return STATUS_OK;
}

/* Short work shows nothing, and a log gets fewer lines than a terminal. */
static void show_progress(const char *task, const char *kernel, double done) {
    static _Thread_local double last_shown;
    if (last_shown == 0) last_shown = clock_now();
    if (clock_now() - last_shown < (isatty(STDERR_FILENO) ? 2 : 5)) return;
    last_shown = clock_now();
    cli_error("%s %s: %.0f%%", task, kernel, floor(100 * done));
}

CheckOptions cli_own_check_options(const Invocation *invocation) {
    return (CheckOptions){.limits = invocation->read.limits, .progress = show_progress, .admit_same_value_races = true};
}

static Status load(const Invocation *invocation, Arena *arena, const char *path, CheckOptions options, Case **out,
                   Inference *inference, Error *error) {
    StringList kernels = invocation->kernels;
    if (string_ends_with(path, ".sim"))
        return fail(error, STATUS_INVALID, "%s is Oclgrind's format; `cldiverge import` turns it into a case", path);
    TRY(case_load(arena, path, &invocation->read, out, error));
    if (kernels.count && (*out)->launches.count)
        return fail(error, STATUS_INVALID, "%s: --kernel is for a bare file, and this one has //@ run lines", path);
    TRY(infer_launches(arena, *out, kernels, &options, inference, error));
    if (!inference->guessed) return STATUS_OK;
    (void)fprintf(
        stderr,
        "%s has no //@ lines, so its launch is a guess. To change it, paste these into the file and edit them:\n%s",
        printable(arena, path), printable(arena, case_print_directives(arena, *out)));
    return STATUS_OK;
}

Status cli_load_own(const Invocation *invocation, Arena *arena, const char *path, Case **out, Inference *inference,
                    Error *error) {
    return load(invocation, arena, path, cli_own_check_options(invocation), out, inference, error);
}

Status cli_load_case(const Invocation *invocation, Arena *arena, const char *path, Case **out, Error *error) {
    Inference inference;
    TRY(load(invocation, arena, path, (CheckOptions){.limits = invocation->read.limits}, out, &inference, error));
    (void)fputs(inference_describe(arena, *out, &inference), stderr);
    return STATUS_OK;
}

static json_t *json_hazard(Arena *arena, const Hazard *hazard) {
    const Problem *problem = &hazard->check.problem;
    json_t *object = json_pack(
        "{s:s, s:s, s:I, s:s, s:s, s:b, s:s}", "kernel", printable(arena, hazard->c->launches.at[0].kernel), "kind",
        problem->kind, "line", (json_int_t)problem->line, "message", printable(arena, problem->message), "when",
        hazard->circumstance, "certain", hazard->is_certain, "launch", hazard_launch(arena, hazard));
    if (problem->other_line) json_object_set_new(object, "other_line", json_integer(problem->other_line));
    return object;
}

void cli_add_inference(Arena *arena, json_t *row, const Inference *inference) {
    json_t *hazards = json_array(), *left_out = json_array();
    for (size_t i = 0; i < inference->hazards.count; i++)
        json_array_append_new(hazards, json_hazard(arena, &inference->hazards.at[i]));
    for (size_t i = 0; i < inference->left_out.count; i++) {
        const LeftOut *kernel = &inference->left_out.at[i];
        json_array_append_new(left_out, json_pack("{s:s, s:s, s:I, s:s}", "kernel", printable(arena, kernel->kernel),
                                                  "kind", kernel->kind, "line", (json_int_t)kernel->line, "message",
                                                  printable(arena, kernel->reason)));
    }
    json_object_set_new(row, "launch_guessed", json_boolean(inference->guessed));
    json_object_set_new(row, "hazards", hazards);
    json_object_set_new(row, "left_out", left_out);
}

const char *cli_command_line(const Invocation *invocation, Arena *arena, const char *command, const char *path,
                             StringList words) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    StringList all = {0};
    list_push(arena, &all, path);
    const ReadOptions usual = {.limits = own_case_limits()};
    flags_spell(arena, case_flags, &invocation->read, &usual, &all);
    if (!string_equal(command, "fuzz")) flags_spell(arena, own_case_flags, &invocation->read, &usual, &all);
    if (invocation->kernels.count)
        list_push(arena, &all, string_format(arena, "--kernel=%s", strings_join(arena, invocation->kernels, ",")));
    for (size_t i = 0; i < words.count; i++) list_push(arena, &all, words.at[i]);
    Text line = {.arena = arena};
    text_format(&line, "cldiverge %s", command);
    for (size_t i = 0; i < all.count; i++) {
        const char *word = all.at[i];
        g_autofree char *quoted = g_shell_quote(word);
        text_format(&line, " %s", *word && !word[strspn(word, plain)] ? word : quoted);
    }
    return printable(arena, text_string(&line));
}

StringList cli_target_words(const Invocation *invocation, Arena *arena, const Target *target) {
    StringList words = target_spell(arena, target);
    TargetChoice oracle = {.oracle = invocation->targets.oracle};
    flags_spell(arena, target_flags, &oracle, &(TargetChoice){0}, &words);
    flags_spell(arena, runner_flags, &invocation->runner, &(RunnerOptions){0}, &words);
    return words;
}

ExitStatus cli_load_defined(const Invocation *invocation, const char *path, const char *refusal, Case **out,
                            Check *traced) {
    Error error;
    if (cli_load_case(invocation, invocation->arena, path, out, &error) != STATUS_OK)
        return cli_error("%s", error.text);

    Arena scratch = {0}, *arena = traced ? invocation->arena : &scratch;
    Check check;
    check_case(arena, *out, &(CheckOptions){.limits = invocation->read.limits, .trace = traced != NULL}, &check);
    if (check.verdict != CHECK_DEFINED) cli_error("%s\n%s", refusal, check_describe_problem(arena, *out, &check));
    if (traced) *traced = check;
    ExitStatus status = check_exit_status(*out, &check);
    arena_free(&scratch);
    return status;
}

static Status input_paths(const Invocation *invocation, StringList *out, Error *error) {
    if (invocation->operands.count) return cli_case_paths(invocation, out, error);
    const char *seeds = NULL;
    TRY(resource_folder(invocation->arena, "seeds", &seeds, error));
    return folder_list(invocation->arena, seeds, ".cl", true, out, error);
}

/* One bad file in a folder does not stop a campaign, but one that the user named and that cannot be read does. */
ExitStatus cli_load_inputs(const Invocation *invocation, CaseList *out) {
    StringList paths = {0};
    Error error;
    if (input_paths(invocation, &paths, &error) != STATUS_OK) return cli_error("%s", error.text);

    ExitStatus gravest = paths.count ? EXIT_CLEAN : EXIT_USAGE;
    for (size_t i = 0; i < paths.count; i++) {
        Case *c = NULL;
        const char *refusal = string_format(invocation->arena, "%s is left out", paths.at[i]);
        ExitStatus status = cli_load_defined(invocation, paths.at[i], refusal, &c, NULL);
        if (status == EXIT_USAGE && strings_contain(invocation->operands, paths.at[i])) return status;
        if (status == EXIT_CLEAN) list_push(invocation->arena, out, c);
        gravest = exit_graver(gravest, status);
    }
    if (out->count > 0) return EXIT_CLEAN;
    cli_error("there is nothing to mutate: none of the cases is defined");
    return gravest;
}
