/* The exit statuses of the programs. docs/commands.md promises these numbers. */
#pragma once

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1,
    EXIT_USAGE = 2, /* also unreadable input, and no usable device */
    EXIT_UNDEFINED = 3,
    EXIT_NOT_COMPARABLE = 4,
} ExitStatus;

/* Of two cases' statuses, the one that a command with both should exit with. */
static inline ExitStatus exit_graver(ExitStatus a, ExitStatus b) {
    static const int rank[] = {
        [EXIT_CLEAN] = 0, [EXIT_NOT_COMPARABLE] = 1, [EXIT_UNDEFINED] = 2, [EXIT_FINDING] = 3, [EXIT_USAGE] = 4};
    return rank[a] > rank[b] ? a : b;
}
