/* Keeps what kernels print apart from the driver's own messages: while a trial runs, standard output is a file. */
#include "fuzzer/worker/server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void name_file(const Server *server, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/printed", server->scratch);
}

void printed_begin(const Server *server) {
    char path[PATH_MAX];
    name_file(server, path);
    fflush(stdout);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0 || dup2(file, STDOUT_FILENO) < 0) reply_broken("cannot write %s: %s", path, strerror(errno));
    close(file);
}

Blob printed_end(const Server *server) {
    char path[PATH_MAX];
    name_file(server, path);
    if (fflush(stdout) != 0 || ferror(stdout)) reply_broken("cannot write %s: %s", path, strerror(errno));
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return read_whole_file(path);
}
