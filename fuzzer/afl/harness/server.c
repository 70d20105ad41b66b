/* AFL++'s own runtime can report a crash only by the death of the process. That would take the workers along, and a
 * driver needs seconds to start. So the protocol is spoken here: a relay passes each request to one long-lived child,
 * and answers with the wait status that the child would have had. */
#include "fuzzer/afl/harness/server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 198, REPLIES = 199 };

/* The greeting's bits for "has options" and "the map has this size". */
static const uint32_t greeting_with_map_size = 0x80000001U | 0x40000000U;

/* afl-fuzz looks for this in the program's file. */
static const char persistent_mark[] __attribute__((used)) = "##SIG_AFL_PERSISTENT##";

typedef struct {
    pid_t pid; /* 0 if there is none */
    int channel;
} Child;

static bool receive_word(int fd, uint32_t *word) {
    ssize_t size;
    do size = read(fd, word, sizeof *word);
    while (size < 0 && errno == EINTR);
    return size == sizeof *word;
}

static bool reply(uint32_t word) {
    return write(REPLIES, &word, sizeof word) == sizeof word;
}

static bool send_word(int channel, uint32_t word) {
    return send(channel, &word, sizeof word, MSG_NOSIGNAL) == sizeof word;
}

bool server_is_wanted(void) {
    return fcntl(REQUESTS, F_GETFD) >= 0 && fcntl(REPLIES, F_GETFD) >= 0;
}

bool server_await_input(int channel) {
    uint32_t request;
    return receive_word(channel, &request);
}

void server_report(int channel, bool crashed) {
    send_word(channel, crashed ? SIGABRT : 0);
}

static Status start_child(Child *child, void (*session)(void *, int), void *context, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return fail_errno(error, "cannot make a socket");
    pid_t relay = getpid(), pid = fork();
    if (pid == 0) {
        close(REQUESTS);
        close(REPLIES);
        close(ends[0]);
        /* Workers end when their connection to this process does. */
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == relay) session(context, ends[1]);
        _exit(0);
    }
    close(ends[1]);
    if (pid > 0) {
        *child = (Child){pid, ends[0]};
        return STATUS_OK;
    }
    close(ends[0]);
    return fail_errno(error, "cannot fork");
}

/* Returns its wait status. */
static int end_child(Child *child) {
    int status = 0;
    close(child->channel);
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) continue;
    child->pid = 0;
    return status;
}

Status server_run(size_t map_size, void (*session)(void *context, int channel), void *context, Error *error) {
    if (!reply(greeting_with_map_size | (uint32_t)(map_size - 1) << 1))
        return fail_errno(error, "cannot greet afl-fuzz");
    Child child = {0};
    for (uint32_t was_killed; receive_word(REQUESTS, &was_killed);) {
        /* A timeout may have struck just as the child answered. */
        if (child.pid && was_killed) end_child(&child);
        if (!child.pid) TRY(start_child(&child, session, context, error));
        uint32_t status = 0;
        if (!reply((uint32_t)child.pid)) break;
        if (!send_word(child.channel, 0) || !receive_word(child.channel, &status)) {
            int ending = end_child(&child);
            if (WIFEXITED(ending)) return fail(error, STATUS_SYSTEM, "cannot go on");
            status = (uint32_t)ending;
        }
        if (!reply(status)) break;
    }
    if (child.pid) end_child(&child);
    return STATUS_OK;
}
