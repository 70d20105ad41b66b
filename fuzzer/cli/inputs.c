/* The cases that a command line names. */
#include "core/base/file.h"
#include "fuzzer/cli/command.h"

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
