/* The cases that a command line names. */
#include "core/base/file.h"
#include "core/check/infer.h"
#include "fuzzer/cli/command.h"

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
