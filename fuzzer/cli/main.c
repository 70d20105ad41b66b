/* Picks the command, and runs it on a stack that is deep enough for its limits. */
#include "core/base/thread.h"
#include "core/base/version.h"
#include "core/case/flags.h"
#include "fuzzer/cli/command.h"
#include "fuzzer/target/flags.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define COMMAND(name) extern const Command command_##name;
#include "fuzzer/cli/commands.def"
#undef COMMAND

static const Command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "fuzzer/cli/commands.def"
#undef COMMAND
};

typedef struct {
    char **words; /* after the program's name */
    Arena arena;
    const Command *command;
    Invocation invocation;
    ExitStatus exit;
    Error error;
} Main;

static void print_overview(FILE *stream) {
    (void)fputs("Usage: cldiverge COMMAND [FLAG]... [OPERAND]...\n\n"
                "Finds bugs in OpenCL compilers and drivers: it mutates kernels, runs them on\n"
                "several devices, and reduces each difference to a report.\n\nCommands:\n",
                stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        (void)fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    (void)fputs("\n`cldiverge COMMAND --help` lists a command's flags. To start: cldiverge fuzz -o out\n\n"
                "Exit status:\n"
                "  0  nothing found\n"
                "  1  a finding, or a failed `expect`\n"
                "  2  wrong usage, unreadable input or no usable device\n"
                "  3  the case is undefined\n"
                "  4  the case is not comparable, or unsupported\n",
                stream);
}

static const Command *find_command(Arena *arena, const char *name) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (string_equal(commands[i]->name, name)) return commands[i];
        list_push(arena, &names, commands[i]->name);
    }
    const char *nearest = strings_nearest(names, name);
    if (nearest)
        cli_error("unknown command '%s'; did you mean '%s'?", name, nearest);
    else
        cli_error("unknown command '%s'; `cldiverge --help` lists the commands", name);
    return NULL;
}

static Status run_command(void *context) {
    Main *state = context;
    state->exit = state->command->run(&state->invocation);
    return STATUS_OK;
}

static CommandSyntax syntax_of(const Command *command, Invocation *invocation) {
    static const Flag json_flags[] = {
        {"json", 0, FLAG_SWITCH, offsetof(Invocation, json), NULL, "print one JSON object a line", false},
        {0},
    };
    static const Flag kernel_flags[] = {
        {"kernel", 0, FLAG_NAMES, offsetof(Invocation, kernels), "NAME", "in a bare file, take only these kernels",
         false},
        {0},
    };
    Arena *arena = invocation->arena;
    CommandSyntax syntax = {.program = string_format(arena, "cldiverge %s", command->name),
                            .operands = command->operands,
                            .summary = command->summary,
                            .least_operands = command->least_operands,
                            .most_operands = command->most_operands,
                            .passes_on = command->passes_on};
    list_push(arena, &syntax.groups, (FlagGroup){command->flags, invocation->settings});
    if (command->takes & TAKES_JSON) list_push(arena, &syntax.groups, (FlagGroup){json_flags, invocation});
    if (command->takes & TAKES_TARGETS) {
        list_push(arena, &syntax.groups, (FlagGroup){target_flags, &invocation->targets});
        list_push(arena, &syntax.groups, (FlagGroup){runner_flags, &invocation->runner});
    }
    if (command->takes & TAKES_CASES) {
        list_push(arena, &syntax.groups, (FlagGroup){kernel_flags, invocation});
        list_push(arena, &syntax.groups, (FlagGroup){case_flags, &invocation->read});
    }
    if (command->takes & TAKES_OWN) list_push(arena, &syntax.groups, (FlagGroup){own_case_flags, &invocation->read});
    return syntax;
}

static Status start_command(Main *state, const char *name, char **words) {
    Arena *arena = &state->arena;
    const Command *command = state->command = find_command(arena, name);
    if (!command) {
        state->exit = EXIT_USAGE;
        return STATUS_OK;
    }
    Invocation *invocation = &state->invocation;
    Limits limits = command->takes & TAKES_OWN ? own_case_limits() : DEFAULT_LIMITS;
    *invocation = (Invocation){.arena = arena, .runner.stopping = cli_interrupted, .read.limits = limits};
    invocation->settings = arena_alloc(arena, 1, command->settings_size);
    if (command->defaults) memcpy(invocation->settings, command->defaults, command->settings_size);

    CommandSyntax syntax = syntax_of(command, invocation);
    CommandLine line;
    TRY(flags_parse(arena, &syntax, words, &line, &state->error));
    if (line.answer) {
        (void)fputs(line.answer, stdout);
        return STATUS_OK;
    }
    if (invocation->read.limits.steps != limits.steps) invocation->read.limits.group_steps = 0; /* it is the only one */
    invocation->operands = line.operands;
    invocation->passed_on = line.passed_on;
    invocation->output = (Output){.arena = arena, .command = command->name, .inputs = line.operands};

    Thread thread = {.work = run_command, .context = state, .error = &state->error};
    TRY(thread_start(&thread, &state->invocation.read.limits, &state->error));
    return thread_join(&thread);
}

static Status dispatch(void *context) {
    Main *state = context;
    const char *first = state->words[0];
    if (!first) {
        print_overview(stderr);
        state->exit = EXIT_USAGE;
    } else if (string_equal(first, "help") && state->words[1]) {
        return start_command(state, state->words[1], (char *[]){"--help", NULL});
    } else if (string_equal(first, "help") || string_equal(first, "--help") || string_equal(first, "-h")) {
        print_overview(stdout);
    } else if (string_equal(first, "--version")) {
        puts("cldiverge " CLDIVERGE_VERSION);
    } else if (first[0] == '-') {
        state->exit = cli_error("the command comes before its flags; `cldiverge --help` lists the commands");
    } else {
        return start_command(state, first, state->words + 1);
    }
    return STATUS_OK;
}

int main(int argc, char **argv) {
    Main state = {.words = argv + (argc > 0)};
    if (arena_try(dispatch, &state, &state.error) != STATUS_OK) state.exit = cli_error("%s", state.error.text);
    if (fflush(stdout) != 0 || ferror(stdout)) state.exit = cli_error("cannot write the output: %s", strerror(errno));
    arena_free(&state.arena);
    return (int)state.exit;
}
