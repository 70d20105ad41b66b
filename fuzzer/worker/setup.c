/* Gives the driver its environment, and a cache for what it compiles when it starts.
 *
 * The driver reaches that cache through a link in the scratch folder, which is taken away once the device is open. So
 * no case is ever stored in it, or served from it. */
#include "fuzzer/worker/server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* A start that took less has compiled nothing worth keeping. */
enum { SLOW_START_US = 1000000 };
enum { STORE_POLL_MS = 20, STORE_POLLS = 1500 };

static void name_startup_cache(const Server *server, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/startup-cache", server->scratch);
}

/* Where the user has no cache folder, there is no link, and every start is a cold one. */
static void link_startup_cache(const char *link) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool is_named = caches && *caches == '/';
    if (!is_named && (!home || *home != '/')) return;
    const char *parts[] = {is_named ? caches : home, is_named ? "" : "/.cache", "/cldiverge", "/startup"};
    char folder[PATH_MAX];
    size_t size = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        size += (size_t)snprintf(folder + size, sizeof folder - size, "%s", parts[i]);
        if (size >= sizeof folder) return;
        mkdir(folder, 0700);
    }
    if (access(folder, W_OK) == 0 && symlink(folder, link) != 0) return;
}

static void set_variable(const char *setting, const char *value, bool replace) {
    char *name = strndup(setting, strcspn(setting, "="));
    if (!name || setenv(name, value, replace) != 0) reply_broken("cannot set %s", setting);
    free(name);
}

static const char *value_of(const char *setting) {
    const char *equals = strchr(setting, '=');
    return equals ? equals + 1 : "";
}

void setup_withdraw_startup_cache(const Server *server, WireTexts caches_off) {
    /* Mesa stores entries from a thread of the lowest priority. */
    bool was_cold = usage_cpu_us(RUSAGE_SELF) > SLOW_START_US;
    for (int polls = 0; was_cold && polls < STORE_POLLS && usage_other_threads_busy(); polls++)
        poll(NULL, 0, STORE_POLL_MS);

    char path[PATH_MAX], away[PATH_MAX];
    name_startup_cache(server, path);
    snprintf(away, sizeof away, "%s/withdrawn", server->scratch);
    rename(path, away);
    /* A file in its place keeps the driver from making the folder again. */
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0400);
    if (fd < 0) reply_broken("cannot turn off the driver's cache at %s: %s", path, strerror(errno));
    close(fd);
    /* A part of the driver that starts later would complain of that file. */
    for (size_t i = 0; i < caches_off.count; i++) set_variable(caches_off.at[i], value_of(caches_off.at[i]), true);
}

/* The dynamic loader and malloc read their variables only when a program starts, so this one starts again. */
void serve_setup(const Server *server, const WireSetup *setup) {
    char cache[PATH_MAX], self[PATH_MAX] = "";
    name_startup_cache(server, cache);
    link_startup_cache(cache);
    setenv("TMPDIR", server->scratch, true);
    setenv("XDG_CACHE_HOME", server->scratch, true);
    /* Compilers touch much fresh memory; with huge pages for malloc, they start sooner. */
    setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216", false);

    for (size_t i = 0; i < setup->defaults.count; i++)
        set_variable(setup->defaults.at[i], value_of(setup->defaults.at[i]), false);
    for (size_t i = 0; i < setup->fixed.count; i++) {
        const char *value = value_of(setup->fixed.at[i]);
        if (strcmp(value, "{scratch}") == 0) value = server->scratch;
        if (strcmp(value, "{startup-cache}") == 0) value = cache;
        set_variable(setup->fixed.at[i], value, true);
    }
    for (size_t i = 0; i < setup->settings.count; i++)
        set_variable(setup->settings.at[i], value_of(setup->settings.at[i]), true);

    if (readlink("/proc/self/exe", self, sizeof self - 1) > 0) execl(self, self, SERVE_FLAG, server->scratch, NULL);
    reply_broken("the worker cannot start itself again: %s", strerror(errno));
}
