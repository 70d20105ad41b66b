/* The commands' dealings with the terminal: messages, JSON lines and Ctrl-C. */
#include "fuzzer/cli/command.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static Status print_message(void *message) {
    Arena arena = {0};
    (void)fprintf(stderr, "cldiverge: %s\n", printable(&arena, message));
    arena_free(&arena);
    return STATUS_OK;
}

ExitStatus cli_error(const char *format, ...) {
    char message[2 * sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)fflush(stdout);
    if (arena_try(print_message, message, NULL) != STATUS_OK) (void)fputs("cldiverge: out of memory\n", stderr);
    return EXIT_USAGE;
}

void cli_print_json(json_t *object) {
    flockfile(stdout);
    if (json_dumpf(object, stdout, JSON_REAL_PRECISION(12)) == 0) putchar('\n');
    (void)fflush(stdout);
    funlockfile(stdout);
    json_decref(object);
}

int cli_wider(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

/* When the first signal came, in milliseconds; 0 before. */
static atomic_llong interrupted_at;
static _Atomic pid_t foreground;

/* timeout(1) and make pass on a signal that the process group has had already: that is no second Ctrl-C. */
static void note_interrupt(int number) {
    enum { ECHO_MILLISECONDS = 300 };
    pid_t child = foreground;
    if (child) {
        kill(child, SIGINT);
        return;
    }
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long long now = 1 + time.tv_sec * 1000LL + time.tv_nsec / 1000000, first = 0;
    if (atomic_compare_exchange_strong(&interrupted_at, &first, now) || now - first < ECHO_MILLISECONDS) return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void cli_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL); /* unless under nohup */
    /* A closed pipe or a file size limit becomes an error, so that the work still ends in order. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void cli_set_foreground(pid_t child) {
    foreground = child;
}

bool cli_has_foreground(void) {
    return foreground != 0;
}

bool cli_interrupted(void) {
    return atomic_load(&interrupted_at) != 0;
}
