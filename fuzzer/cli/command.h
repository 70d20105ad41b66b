/* What a command is, and what all commands share. Only fuzzer/cli/ and the mains print or choose an exit status. */
#pragma once

#include "core/base/printable.h"
#include "fuzzer/device/runner.h"

#include <jansson.h>

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1,
    EXIT_USAGE = 2, /* also unreadable input, and no usable device */
    EXIT_UNDEFINED = 3,
    EXIT_NOT_COMPARABLE = 4,
} ExitStatus;

typedef enum {
    FLAG_SWITCH,   /* bool */
    FLAG_NUMBER,   /* uint64_t */
    FLAG_DURATION, /* double, in seconds, from "90", "10m" or "8h" */
    FLAG_STRING,   /* const char * */
    FLAG_STRINGS,  /* StringList; may be repeated */
    FLAG_NAMES,    /* StringList; may be repeated, and is split at commas */
} FlagKind;

typedef struct {
    const char *name; /* without the dashes; NULL ends a table */
    char letter;      /* or 0 */
    FlagKind kind;
    size_t offset; /* in the command's settings */
    const char *value_name, *help;
    bool required;
} Flag;

/* Groups of flags that several commands take. */
enum {
    TAKES_JSON = 1,    /* --json */
    TAKES_DEVICES = 2, /* -d, --oracle, --timeout, --worker-memory, --keep-gpu */
    TAKES_CASES = 4,   /* -I, -D and the --max- limits */
};

typedef struct {
    Arena *arena;
    StringList operands;
    StringList passed_on; /* after "--", for a command that `passes_on` */
    void *settings;       /* the command's own flags */
    bool json;
    DeviceChoice devices;
    RunnerOptions runner; /* its `stopping` is cli_interrupted */
    ReadOptions read;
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

/* Fills `out` from the words after the command's name, or answers --help, --version or wrong usage. False means
 * that the program is done, and should exit with *status. `usage` is how it is called: "cldiverge fuzz". */
bool cli_parse(Arena *arena, const Command *command, const char *usage, char **words, Invocation *out,
               ExitStatus *status);

/* Appends the words that would give another command the same device and case flags, -d apart. */
void cli_spell_shared_flags(const Invocation *invocation, StringList *words);

/* Prints "cldiverge: ..." to stderr, and returns EXIT_USAGE. */
ExitStatus cli_error(const char *format, ...) PRINTF_LIKE(1);
/* Prints one line and releases the object. Jansson refuses broken UTF-8, so foreign text needs printable() first. */
void cli_print_json(json_t *object);
/* The width of a column that also holds `text`. */
int cli_wider(int width, const char *text);

/* From now on SIGINT and SIGTERM only set the flag; a second one ends the process. */
void cli_catch_interrupts(void);
bool cli_interrupted(void);

/* Loads a case; for a bare kernel it infers the launches, and shows them on stderr. */
Status cli_load_case(const Invocation *invocation, Arena *arena, const char *path, Case **out, Error *error);
/* For a command that needs a defined case. For any other it prints `refusal` and the reason, and returns the status to
 * exit with. `traced`, if not NULL, gets the check with a trace. */
ExitStatus cli_load_defined(const Invocation *invocation, const char *path, const char *refusal, Case **out,
                            Check *traced);
/* The operands, with each folder replaced by the .cl files in it. */
Status cli_case_paths(const Invocation *invocation, StringList *out, Error *error);
/* Says in plain words why a case is not admitted, with the source line. */
const char *cli_explain_problem(Arena *arena, const Case *c, const Check *check);
/* The verdict to give the user: with a guessed launch, what is undefined may be the guess's fault. */
CheckVerdict cli_check_verdict(const Case *c, const Check *check);
ExitStatus cli_exit_for_check(const Case *c, const Check *check);
/* Of two cases' statuses, the one that a command with both should exit with. */
ExitStatus cli_graver(ExitStatus a, ExitStatus b);

/* A runner for each chosen device, the oracle first. */
Status cli_open_runners(const Invocation *invocation, RunnerList *out, Error *error);
void cli_close_runners(RunnerList runners);
/* The same, followed by every other usable device if `all`. `subject` is the runner of the first -d. */
Status cli_open_subject(const Invocation *invocation, bool all, RunnerList *out, Runner **subject, Error *error);
