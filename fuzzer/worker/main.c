/* Starts the server and supervises it. Requests come on standard input, and replies go to standard output. */
#include "core/base/version.h"
#include "fuzzer/worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static int give_up(const char *why) {
    channel_send(STDOUT_FILENO, &(Message){.kind = MESSAGE_BROKEN, .text = why});
    return 1;
}

static int give_up_on(const char *what) {
    char text[256];
    snprintf(text, sizeof text, "the worker cannot %s: %s", what, strerror(errno));
    return give_up(text);
}

/* If memory runs out, the system should pick the driver and not the campaign. */
static void volunteer_for_oom_killer(void) {
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd < 0) return;
    channel_write(fd, "1000", 4);
    close(fd);
}

/* The driver gets standard streams that do not carry the protocol, and a process group to be killed by. */
static _Noreturn void become_server(pid_t supervisor, int replies, int output, const Scratch *scratch) {
    setpgid(0, 0);
    /* This signal follows the parent *thread*. The supervisor has only one. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != supervisor) _exit(1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    volunteer_for_oom_killer();

    int requests = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, REPLIES_FD + 1);
    replies = fcntl(replies, F_DUPFD_CLOEXEC, REPLIES_FD + 1);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(requests, REQUESTS_FD);
    dup2(replies, REPLIES_FD);
    serve(scratch->path);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], SERVE_FLAG) == 0) serve(argv[2]);
    if (argc > 1 || isatty(STDIN_FILENO)) {
        printf("cldiverge-worker %s, protocol %d\n", CLDIVERGE_VERSION, PROTOCOL_VERSION);
        if (argc > 1 && strcmp(argv[1], "--version") == 0) return 0;
        puts("cldiverge starts this program, and talks to it on its standard input and output.");
        return argc > 1 && strcmp(argv[1], "--help") == 0 ? 0 : 2;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    /* A linker that the driver started comes to us when the server dies, so that we can wait for it. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    int replies[2], output[2];
    if (pipe2(replies, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0) return give_up_on("make a pipe");
    Scratch scratch;
    const char *trouble = scratch_make(&scratch);
    if (trouble) return give_up(trouble);

    pid_t supervisor = getpid(), server = fork();
    if (server == 0) {
        close(replies[0]);
        close(output[0]);
        become_server(supervisor, replies[1], output[1], &scratch);
    }
    int status = server < 0 ? give_up_on("start a process") : 0;
    close(replies[1]);
    close(output[1]);
    if (server > 0) {
        setpgid(server, server);
        supervise(server, replies[0], output[0], &scratch);
    }
    scratch_remove(&scratch);
    return status;
}
