/* Keeps the start and the end of what a driver prints. While LLVM's passes are bisected it prints a line for each of
 * them, and the one that matters would be lost in the middle; so only the last pass that ran is kept. */
#include "fuzzer/worker/worker.h"

#include <stdio.h>
#include <string.h>

static const char bisect_mark[] = "BISECT: ", pass_mark[] = "BISECT: running pass";

static void keep(DriverOutput *output, char c) {
    *(output->size < KEPT_BYTES ? &output->head[output->size] : &output->tail[output->size % KEPT_BYTES]) = c;
    output->size++;
}

/* The start of a line is held back for as long as it may be one of the bisection's. */
static void release_line(DriverOutput *output) {
    for (size_t i = 0; i < output->line_size; i++) keep(output, output->line[i]);
    output->line_size = 0;
}

static void add_character(DriverOutput *output, char c) {
    bool is_bisection = output->line_size >= strlen(bisect_mark);
    if (output->line_is_ordinary || (!is_bisection && c != bisect_mark[output->line_size])) {
        release_line(output);
        keep(output, c);
        output->line_is_ordinary = c != '\n';
    } else if (c == '\n') {
        output->line[output->line_size] = 0;
        if (strncmp(output->line, pass_mark, strlen(pass_mark)) == 0)
            memcpy(output->last_pass, output->line, output->line_size + 1);
        output->line_size = 0;
    } else if (output->line_size + 1 < sizeof output->line) {
        output->line[output->line_size++] = c;
    }
}

void output_add(DriverOutput *output, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) add_character(output, (char)(bytes[i] ? bytes[i] : ' '));
}

const char *output_take(DriverOutput *output) {
    static char text[2 * KEPT_BYTES + LONGEST_PASS_LINE + 64];
    release_line(output);
    int size = sprintf(text, "%s%s%.*s", output->last_pass, *output->last_pass ? "\n" : "",
                       output->size < KEPT_BYTES ? (int)output->size : KEPT_BYTES, output->head);
    uint64_t resume = KEPT_BYTES;
    if (output->size > 2 * KEPT_BYTES) {
        resume = output->size - KEPT_BYTES;
        size += sprintf(text + size, "\n[%llu bytes left out]\n", (unsigned long long)(resume - KEPT_BYTES));
    }
    for (uint64_t i = resume; i < output->size; i++) text[size++] = output->tail[i % KEPT_BYTES];
    text[size] = 0;
    output->size = 0;
    output->last_pass[0] = 0;
    output->line_is_ordinary = false;
    return text;
}
