/* What a command is, and what all commands share. Only fuzzer/cli/ and the mains print or choose an exit status. */
#pragma once

#include "core/base/flags.h"
#include "core/base/output.h"
#include "core/base/printable.h"
#include "core/check/describe.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"

#include <jansson.h>
#include <sys/types.h>

/* Groups of flags that several commands take. */
enum {
    TAKES_JSON = 1,    /* --json */
    TAKES_TARGETS = 2, /* those of fuzzer/target/flags.h */
    TAKES_CASES = 4,   /* -I, -D, --kernel and the --max- limits */
    TAKES_OWN = 8,     /* with TAKES_CASES: --max-paths, and the limits start as own_case_limits() */
};

typedef struct {
    Arena *arena;
    StringList operands;
    StringList passed_on; /* after "--", for a command that `passes_on` */
    void *settings;       /* the command's own flags */
    bool json;
    TargetChoice targets;
    RunnerOptions runner; /* its `stopping` is cli_interrupted */
    ReadOptions read;
    StringList kernels; /* of a bare file, those to take; empty for all */
    Output output;      /* for writing where -o says; its inputs are the operands */
} Invocation;

typedef struct {
    const char *name;
    const char *operands; /* "CASE..." */
    const char *summary;
    size_t least_operands, most_operands;
    unsigned takes;
    bool passes_on;
    const Flag *flags;    /* may be NULL */
    const void *defaults; /* the settings before any flag; NULL for zeros */
    size_t settings_size;
    ExitStatus (*run)(const Invocation *invocation);
} Command;

/* Prints "cldiverge: ..." to stderr, and returns EXIT_USAGE. */
ExitStatus cli_error(const char *format, ...) PRINTF_LIKE(1);
/* Prints one line and releases the object. Jansson refuses broken UTF-8, so foreign text needs printable() first. */
void cli_print_json(json_t *object);
/* An array of the strings, each made printable. */
json_t *cli_json_strings(Arena *arena, StringList strings);
/* The width of a column that also holds `text`. */
int cli_wider(int width, const char *text);

/* From now on SIGINT and SIGTERM only set the flag; a second one ends the process. */
void cli_catch_interrupts(void);
bool cli_interrupted(void);
/* While a child is in the foreground, it gets the interrupts and no status is drawn. 0 is none. */
void cli_set_foreground(pid_t child);
bool cli_has_foreground(void);

/* Loads a case; for a bare kernel it infers the launches, and shows them and its hazards on stderr. */
Status cli_load_case(const Invocation *invocation, Arena *arena, const char *path, Case **out, Error *error);
/* For a command that needs a defined case. For any other it prints `refusal` and the reason, and returns the status to
 * exit with. `traced`, if not NULL, gets the check with a trace. */
ExitStatus cli_load_defined(const Invocation *invocation, const char *path, const char *refusal, Case **out,
                            Check *traced);
/* The operands, with each folder replaced by the .cl files in it. */
Status cli_case_paths(const Invocation *invocation, StringList *out, Error *error);
