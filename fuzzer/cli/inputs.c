/* The cases that a command line names. */
#include "core/base/file.h"
#include "core/check/infer.h"
#include "fuzzer/cli/campaign.h"
#include "fuzzer/target/resources.h"

#include <stdio.h>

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

Status cli_load_case(const Invocation *invocation, Arena *arena, const char *path, Case **out, Error *error) {
    TRY(case_load(arena, path, &invocation->read, out, error));
    TRY(infer_launches(arena, *out, &invocation->read.limits, error));
    if (!(*out)->launch_guessed) return STATUS_OK;
    fprintf(stderr,
            "%s has no //@ lines, so its launch is a guess. To change it, paste these into the file and edit them:\n%s",
            printable(arena, path), printable(arena, case_print_directives(arena, *out)));
    for (size_t i = 0; i < (*out)->left_out.count; i++)
        fprintf(stderr, "Not launched, since it is unsupported: %s\n", printable(arena, (*out)->left_out.at[i]));
    return STATUS_OK;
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
