/* The file holds the inputs, each followed by a NUL. afl-fuzz never runs the mutator and the harness at once. */
#include "fuzzer/afl/upcoming.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FILE_VARIABLE "CLDIVERGE_UPCOMING_FD"

int upcoming_create(void) {
    int file = memfd_create("upcoming", MFD_ALLOW_SEALING);
    char number[16];
    (void)snprintf(number, sizeof number, "%d", file);
    setenv(FILE_VARIABLE, number, 1);
    return file;
}

void upcoming_announce(int file, StringList inputs) {
    if (ftruncate(file, 0) != 0) return;
    off_t end = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        size_t size = strlen(inputs.at[i]) + 1;
        if (pwrite(file, inputs.at[i], size, end) != (ssize_t)size) return;
        end += (off_t)size;
    }
}

int upcoming_attach(void) {
    const char *number = getenv(FILE_VARIABLE);
    int file = number ? (int)strtol(number, NULL, 10) : -1;
    /* A wrapper may have closed it, and its number may now be another file's. */
    return fcntl(file, F_GET_SEALS) == 0 && fcntl(file, F_SETFD, FD_CLOEXEC) == 0 ? file : -1;
}

StringList upcoming_take(Arena *arena, int file, Bytes input) {
    StringList inputs = {0};
    off_t size = lseek(file, 0, SEEK_END);
    if (size <= 0) return inputs;
    char *all = NEW_ARRAY(arena, char, (size_t)size + 1);
    if (pread(file, all, (size_t)size, 0) != size) return inputs;
    bool is_among = false;
    for (const char *next = all; next < all + size; next += strlen(next) + 1) {
        list_push(arena, &inputs, next);
        is_among |= strlen(next) == input.size && memcmp(next, input.at, input.size) == 0;
    }
    return is_among && ftruncate(file, 0) == 0 ? inputs : (StringList){0};
}
