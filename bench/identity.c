/* Measures both errors of finding_same() on labelled cases. It reads lines of `cldiverge explain --json`, and files the
 * cases in that order, as a campaign would. A case has a cause of its own unless it says "// twin of: NAME.cl". */
#include "core/base/file.h"
#include "core/base/random.h"
#include "fuzzer/triage/name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TWIN_MARK "// twin of: "

typedef struct {
    const char *name, *cause;
    Finding finding;
} Labelled;

/* The shape is derived again, so that one run of the experiments serves for trying several rules. */
static bool read_case(Arena *arena, const json_t *line, Labelled *out) {
    const char *path, *target, *verdict, *signature;
    Case *c = NULL;
    if (json_unpack((json_t *)line, "{s:s, s:s, s:s, s:s}", "case", &path, "device", &target, "verdict", &verdict,
                    "signature", &signature) != 0 ||
        case_load(arena, path, NULL, &c, NULL) != STATUS_OK)
        return false;
    Finding finding = {
        .target = string_copy(arena, target), .signature = string_copy(arena, signature), .c = c, .reduced = true};
    if (!verdict_named(verdict, &finding.verdict) || !verdict_is_failure(finding.verdict)) return false;
    finding_rebuild_evidence(arena, DEFAULT_LIMITS, &finding);
    Evidence derived = finding.evidence;
    finding.evidence = evidence_from_json(arena, line);
    finding.evidence.shape = derived.shape;
    finding.evidence.program = derived.program;
    finding.evidence.device = hash_string(string_split(arena, target, "+").at[0]);
    name_refresh(arena, &finding);

    const char *name = string_copy(arena, path_name(path)), *mark = strstr(c->source, TWIN_MARK);
    const char *cause = mark ? string_split(arena, mark + strlen(TWIN_MARK), "\n").at[0] : name;
    *out = (Labelled){name, cause, finding};
    return true;
}

int main(void) {
    Arena arena = {0};
    LIST(Labelled) filed = {0};
    StringList causes = {0};
    size_t cases = 0, passing = 0, merges = 0, twins = 0;
    for (json_t *line; (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line)) {
        Labelled next;
        if (!read_case(&arena, line, &next)) {
            passing++;
            continue;
        }
        size_t known = 0;
        while (known < filed.count && !finding_same(&filed.at[known].finding, &next.finding)) known++;
        const char *cause = string_format(&arena, "%s on %016" PRIx64, next.cause, next.finding.evidence.device);
        bool is_new_cause = !strings_contain(causes, cause);
        if (known < filed.count && !string_equal(filed.at[known].cause, next.cause)) {
            printf("false merge: %s into %s\n", next.name, filed.at[known].name);
            merges++;
        } else if (known == filed.count && !is_new_cause) {
            printf("twin: %s of %s\n", next.name, next.cause);
            twins++;
        }
        if (known == filed.count) list_push(&arena, &filed, next);
        if (is_new_cause) list_push(&arena, &causes, cause);
        cases++;
    }
    printf("%zu cases of %zu causes make %zu findings: %zu false merges, %zu twins.\n", cases, causes.count,
           filed.count, merges, twins);
    printf("%zu further cases do not fail on their target here.\n", passing);
    arena_free(&arena);
    return cases ? 0 : 1;
}
