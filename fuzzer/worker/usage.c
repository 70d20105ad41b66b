/* Reads from /proc what the processes of one group are doing. */
#include "fuzzer/worker/worker.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the state. */
enum { FIELD_USER_TIME = 11, FIELD_CHILDREN_SYSTEM_TIME = 14, FIELD_RESIDENT = 21 };

/* What follows the command's name, which may itself hold spaces and brackets; NULL if the process has gone. */
static char *read_stat(const char *path, char *text, size_t capacity) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return NULL;
    ssize_t size = read(fd, text, capacity - 1);
    close(fd);
    text[size > 0 ? size : 0] = 0;
    char *name_end = strrchr(text, ')');
    return name_end && name_end[1] ? name_end + 2 : NULL;
}

/* The next entry that is a number, or 0. */
static pid_t next_id(DIR *folder) {
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        long id = strtol(entry->d_name, NULL, 10);
        if (id > 0) return (pid_t)id;
    }
    return 0;
}

static void add_threads(Usage *usage, pid_t pid, bool leader) {
    char path[64], text[1024];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    for (pid_t thread; !usage->running && (thread = next_id(threads));) {
        snprintf(path, sizeof path, "/proc/%d/task/%d/stat", pid, thread);
        const char *state = read_stat(path, text, sizeof text);
        if (state && (*state == 'R' || *state == 'T' || *state == 't')) usage->active = true;
        if (state && *state == 'R' && leader) usage->running = thread;
        if (state && *state == 'D') usage->in_the_kernel = true;
    }
    if (threads) closedir(threads);
}

static void add_process(Usage *usage, pid_t pid) {
    char path[64], text[1024];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    char *at = read_stat(path, text, sizeof text);
    if (!at) return;
    at++;
    for (int field = 1; field <= FIELD_RESIDENT; field++) {
        long long value = strtoll(at, &at, 10);
        if (field >= FIELD_USER_TIME && field <= FIELD_CHILDREN_SYSTEM_TIME)
            usage->cpu_seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        /* A child that was just forked shows its parent's pages, so sizes cannot be added up. */
        uint64_t bytes = (uint64_t)value * (uint64_t)sysconf(_SC_PAGESIZE);
        if (field == FIELD_RESIDENT && bytes > usage->resident_bytes) usage->resident_bytes = bytes;
    }
}

Usage usage_of_group(pid_t group) {
    Usage usage = {0};
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_id(processes));) {
        if (getpgid(pid) != group) continue;
        add_process(&usage, pid);
        add_threads(&usage, pid, pid == group);
    }
    if (processes) closedir(processes);
    return usage;
}

uint64_t usage_cpu_us(int who) {
    struct rusage used;
    getrusage(who, &used);
    return (uint64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 +
           (uint64_t)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

bool usage_other_threads_busy(void) {
    char path[64], text[1024];
    bool busy = false;
    DIR *threads = opendir("/proc/self/task");
    for (pid_t thread; !busy && (thread = next_id(threads));) {
        snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
        const char *state = thread == getpid() ? NULL : read_stat(path, text, sizeof text);
        busy = state && (*state == 'R' || *state == 'D');
    }
    if (threads) closedir(threads);
    return busy;
}
