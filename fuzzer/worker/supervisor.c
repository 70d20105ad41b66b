/* Passes on the server's messages and the driver's output, and ends the server when it hangs, swells or babbles.
 *
 * A slow machine is no hang. A request is charged for CPU time, and for wall time only while no thread of the server
 * wants a CPU, as in a deadlock or a wait for a GPU. */
#include "fuzzer/worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 200, TICKS_A_PULSE = 5, PIPE_BYTES = 1 << 16, KEPT_BYTES = 1 << 14, REAP_ATTEMPTS = 3000 };

/* What the driver printed during one request: its start, and its end, where an assertion would be. */
typedef struct {
    char head[KEPT_BYTES + 1], tail[KEPT_BYTES + 1];
    uint64_t size;
} Output;

typedef enum { SERVING, CALLER_GONE, SERVER_GONE, SERVER_CONDEMNED } State;

typedef struct {
    pid_t server;
    int replies, output_pipe;
    const Scratch *scratch;
    State state;
    Ending sentence; /* if condemned */

    uint8_t *pending; /* the start of the server's next frame */
    size_t pending_size, pending_capacity;
    Output output;

    bool busy;
    bool hung; /* and asked where; whatever it does now, that is the verdict */
    double timeout, charged, last_cpu, last_tick;
    uint64_t memory_limit, ticks;
} Supervisor;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void tell_caller(Supervisor *s, const Message *message) {
    if (!channel_send(STDOUT_FILENO, message)) s->state = CALLER_GONE;
}

static void condemn(Supervisor *s, Ending sentence) {
    if (s->state != SERVING) return;
    s->state = SERVER_CONDEMNED;
    s->sentence = sentence;
}

static void read_output(Supervisor *s) {
    static char bytes[PIPE_BYTES];
    ssize_t size = s->output_pipe < 0 ? -1 : read(s->output_pipe, bytes, sizeof bytes);
    if (size == 0) s->output_pipe = -1;
    Output *output = &s->output;
    for (ssize_t i = 0; i < size; i++, output->size++) {
        char *place =
            output->size < KEPT_BYTES ? &output->head[output->size] : &output->tail[output->size % KEPT_BYTES];
        *place = bytes[i] ? bytes[i] : ' ';
    }
}

static void pass_output(Supervisor *s) {
    read_output(s);
    Output *output = &s->output;
    if (!output->size) return;
    static char text[2 * KEPT_BYTES + 64];
    int size = sprintf(text, "%.*s", output->size < KEPT_BYTES ? (int)output->size : KEPT_BYTES, output->head);
    uint64_t resume = KEPT_BYTES;
    if (output->size > 2 * KEPT_BYTES) {
        resume = output->size - KEPT_BYTES;
        size += sprintf(text + size, "\n[%llu bytes left out]\n", (unsigned long long)(resume - KEPT_BYTES));
    }
    for (uint64_t i = resume; i < output->size; i++) text[size++] = output->tail[i % KEPT_BYTES];
    text[size] = 0;
    output->size = 0;
    tell_caller(s, &(Message){.kind = MESSAGE_OUTPUT, .text = text});
}

/* A driver that cannot write its files fails in odd ways, none of them its fault. */
static void pass_reply(Supervisor *s, const Message *reply) {
    s->busy = false;
    pass_output(s);
    if (reply->kind != MESSAGE_DONE && reply->kind != MESSAGE_DEVICE && scratch_is_full(s->scratch)) {
        char text[sizeof s->scratch->path + 64];
        snprintf(text, sizeof text, "no space is left on the disk that holds %s", s->scratch->path);
        tell_caller(s, &(Message){.kind = MESSAGE_BROKEN, .cpu_us = reply->cpu_us, .text = text});
    } else {
        tell_caller(s, reply);
    }
}

static void start_watch(Supervisor *s, const Message *watch) {
    s->busy = true;
    s->timeout = (double)watch->timeout_ms / 1e3;
    s->memory_limit = watch->watch.memory_bytes;
    s->charged = 0;
    s->last_cpu = -1; /* most requests are over before the first tick, so /proc is not read until then */
    s->last_tick = now();
}

static void pass_message(Supervisor *s, const Message *message) {
    if (message->kind == MESSAGE_WATCH) start_watch(s, message);
    if (message_is_reply(message->kind))
        pass_reply(s, message);
    else
        tell_caller(s, message);
}

static void pass_frames(Supervisor *s) {
    for (size_t size; s->pending_size;) {
        Message message;
        FrameState state = frame_state(s->pending, s->pending_size, &size);
        if (state == FRAME_PARTIAL) return;
        if (state != FRAME_WHOLE || !message_decode(s->pending, size, &message)) {
            s->pending_size = 0;
            condemn(s, END_GARBLED);
            return;
        }
        if (!s->hung || message.kind == MESSAGE_FRAME) pass_message(s, &message);
        message_free(&message);
        s->pending_size -= size;
        memmove(s->pending, s->pending + size, s->pending_size);
    }
}

static void read_replies(Supervisor *s) {
    if (s->replies < 0) return;
    if (s->pending_capacity - s->pending_size < PIPE_BYTES) {
        size_t capacity = 2 * s->pending_capacity + PIPE_BYTES;
        uint8_t *larger = realloc(s->pending, capacity);
        if (!larger) {
            condemn(s, END_OUT_OF_MEMORY);
            return;
        }
        s->pending = larger;
        s->pending_capacity = capacity;
    }
    ssize_t size = read(s->replies, s->pending + s->pending_size, PIPE_BYTES);
    if (size == 0) s->replies = -1;
    if (size > 0) s->pending_size += (size_t)size;
    pass_frames(s);
}

/* A spinning thread gets a moment to report its frames through the crash handler. */
static void end_hang(Supervisor *s, pid_t thread) {
    if (s->hung || !thread || syscall(SYS_tgkill, s->server, thread, SIGTRAP) != 0) condemn(s, END_HUNG);
    s->hung = true;
    s->timeout = s->charged + 1;
}

static void tick(Supervisor *s) {
    s->last_tick = now();
    Usage usage = usage_of_group(s->server);
    double worked = s->last_cpu < 0 ? 0 : usage.cpu_seconds - s->last_cpu;
    /* A wait in the kernel is usually a slow disk, but may be a wedged GPU. */
    double waited = usage.active ? 0 : TICK_MS / (usage.in_the_kernel ? 1e4 : 1e3);
    s->charged += worked > waited ? worked : waited;
    if (usage.cpu_seconds > s->last_cpu) s->last_cpu = usage.cpu_seconds;

    if (usage.resident_bytes > s->memory_limit) condemn(s, END_OUT_OF_MEMORY);
    if (s->charged > s->timeout) end_hang(s, usage.running);
    if (++s->ticks % TICKS_A_PULSE == 0) tell_caller(s, &(Message){.kind = MESSAGE_PULSE});
}

/* Leaves the server unreaped, so that its number still names its process group. */
static bool server_has_ended(const Supervisor *s) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)s->server, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void watch(Supervisor *s, int signals) {
    if (server_has_ended(s)) s->state = SERVER_GONE;
    while (s->state == SERVING) {
        /* The server reads standard input; we only look for its end, which is how a killed caller shows. */
        struct pollfd fds[] = {
            {STDIN_FILENO, POLLRDHUP, 0}, {s->output_pipe, POLLIN, 0}, {s->replies, POLLIN, 0}, {signals, POLLIN, 0}};
        if (poll(fds, 4, s->busy ? TICK_MS : -1) < 0 && errno != EINTR) s->state = CALLER_GONE;
        if (fds[0].revents) s->state = CALLER_GONE;
        if (fds[1].revents) read_output(s);
        if (fds[2].revents) read_replies(s);
        struct signalfd_siginfo caught;
        if (fds[3].revents && read(signals, &caught, sizeof caught) > 0 && s->state == SERVING) {
            if (caught.ssi_signo != SIGCHLD)
                s->state = CALLER_GONE;
            else if (server_has_ended(s))
                s->state = SERVER_GONE;
        }
        if (s->state == SERVING && s->busy && now() - s->last_tick >= TICK_MS / 1e3) tick(s);
    }
}

/* Only SIGKILL will do: POCL survives the other signals. A process that is stuck in a GPU's kernel module survives
 * even that, so the wait is bounded. Returns the server's wait status. */
static int kill_and_reap(pid_t server) {
    kill(-server, SIGKILL);
    int server_status = SIGKILL;
    for (int attempt = 0; attempt < REAP_ATTEMPTS; attempt++) {
        int status;
        pid_t reaped = waitpid(-server, &status, WNOHANG);
        if (reaped < 0) break;
        if (reaped == server) server_status = status;
        if (reaped == 0) poll(NULL, 0, 2);
    }
    return server_status;
}

static Message epitaph(const Supervisor *s, int status) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    Message end = {.kind = MESSAGE_END};
    end.cpu_us = (uint64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 +
                 (uint64_t)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    end.end.how = WIFSIGNALED(status) ? END_SIGNALLED : END_EXITED;
    if (s->state == SERVER_CONDEMNED) end.end.how = s->sentence;
    if (s->hung) end.end.how = END_HUNG;
    end.end.code = (uint64_t)(WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    return end;
}

static int catch_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

void supervise(pid_t server, int replies, int output, const Scratch *scratch) {
    Supervisor s = {.server = server, .replies = replies, .output_pipe = output, .scratch = scratch};
    fcntl(replies, F_SETFL, O_NONBLOCK);
    fcntl(output, F_SETFL, O_NONBLOCK);
    watch(&s, catch_signals());
    int status = kill_and_reap(server);
    if (s.state == SERVER_GONE) read_replies(&s);
    if (s.state != CALLER_GONE) {
        Message end = epitaph(&s, status);
        pass_reply(&s, &end);
    }
    free(s.pending);
}
