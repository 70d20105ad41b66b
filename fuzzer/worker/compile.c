/* Serves a compiler that is a command. Its programs run in the server's process group and print where a driver would,
 * so the supervisor times, bounds and ends them in the same way. No shell reads the command. */
#include "fuzzer/worker/server.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const uint8_t spirv_magic[] = {0x03, 0x02, 0x23, 0x07};

typedef struct {
    char in[PATH_MAX], out[PATH_MAX];
} Files;

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* As posix_spawnp() would find it, with links resolved. */
static const char *find_program(const char *name) {
    if (strchr(name, '/')) {
        if (is_program(name)) return realpath(name, NULL);
        reply_broken("%s %s", name, access(name, F_OK) == 0 ? "is not a program" : "does not exist");
    }
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin"; *at; at += strspn(at, ":")) {
        char path[PATH_MAX];
        int size = (int)strcspn(at, ":");
        snprintf(path, sizeof path, "%.*s/%s", size, at, name);
        if (is_program(path)) return realpath(path, NULL);
        at += size;
    }
    reply_broken("no program called %s is on the PATH", name);
}

void serve_open_compiler(Server *server, const Message *request) {
    Message message = {.kind = MESSAGE_DEVICE};
    for (size_t i = request->open.programs.count; i--;)
        message.device.library = find_program(request->open.programs.at[i]);
    describe_machine(request->open.variables, &message.device);
    setup_withdraw_startup_cache(server, request->open.caches_off);
    reply(&message);
}

static char *with_files(const char *word, const Files *files) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) reply_broken("the worker ran out of memory");
    while (*word) {
        bool is_in = strncmp(word, "{in}", 4) == 0, is_out = strncmp(word, "{out}", 5) == 0;
        is_in || is_out ? fputs(is_in ? files->in : files->out, stream) : fputc(*word, stream);
        word += is_in ? 4 : is_out ? 5 : 1;
    }
    fclose(stream);
    return text;
}

/* Returns its wait status. */
static int run_program(const char **words, size_t count, const Files *files) {
    char **arguments = (char **)server_allocate(count + 1, sizeof *arguments);
    for (size_t i = 0; i < count; i++) arguments[i] = with_files(words[i], files);
    signal(SIGPIPE, SIG_DFL);
    pid_t pid;
    int failure = posix_spawnp(&pid, arguments[0], NULL, NULL, arguments, environ), status = 0;
    if (failure) reply_broken("cannot start %s: %s", arguments[0], strerror(failure));
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
    for (size_t i = 0; i < count; i++) free(arguments[i]);
    free((void *)arguments);
    return status;
}

static void reply_program_failed(const char *program, int status) {
    char code[32];
    snprintf(code, sizeof code, "exit status %d", WEXITSTATUS(status));
    Message message = {.kind = MESSAGE_FAILED, .failed = {.call = program, .code = code}};
    /* A shell or a launcher in between gives 128 and the signal's number. */
    int passed_on = WEXITSTATUS(status) > 128 && WEXITSTATUS(status) <= 128 + SIGSYS ? WEXITSTATUS(status) - 128 : 0;
    message.failed.signal = (uint64_t)(WIFSIGNALED(status) ? WTERMSIG(status) : passed_on);
    reply(&message);
}

/* At the first program that fails, it replies and returns false. The reply names the `role`, or else the program. */
static bool run_command(WireTexts command, const char *role, const Files *files) {
    for (size_t start = 0, end; start < command.count; start = end + 1) {
        for (end = start + 1; end < command.count && strcmp(command.at[end], "&&") != 0;) end++;
        int status = run_program(command.at + start, end - start, files);
        if (status == 0) continue;
        reply_program_failed(role ? role : basename(command.at[start]), status);
        return false;
    }
    return true;
}

void serve_compile(Server *server, const WireBuild *build) {
    Files files;
    snprintf(files.in, sizeof files.in, "%s/input.cl", server->scratch);
    snprintf(files.out, sizeof files.out, "%s/output", server->scratch);
    remove(files.out);
    FILE *file = fopen(files.in, "we");
    if (!file || fputs(build->source, file) < 0 || fclose(file) != 0)
        reply_broken("cannot write %s: %s", files.in, strerror(errno));
    if (!run_command(build->command, NULL, &files)) return;

    Blob module = read_whole_file(files.out);
    bool is_spirv = module.size >= sizeof spirv_magic && memcmp(module.at, spirv_magic, sizeof spirv_magic) == 0;
    if (!is_spirv || run_command(build->validator, "the validator", &files)) reply_done(server, "", &module, is_spirv);
    free((void *)module.at);
}
