/* Runs programs for tests, with their output in files. */
#include "tests/support/support.h"

#include "core/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127 };

static void redirect(int descriptor, const char *path, int flags) {
    int opened = open(path, flags | O_CLOEXEC, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0) _exit(CANNOT_RUN);
}

static bool is_setting(const char *word) {
    size_t name = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return name > 0 && word[name] == '=';
}

static _Noreturn void become(const char *const *words, Started started) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a failed test leaves nothing running */
    (void)signal(SIGINT, SIG_DFL);    /* a shell's background job inherits it ignored */
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, started.out_path, O_WRONLY);
    redirect(STDERR_FILENO, started.err_path, O_WRONLY);
    for (; is_setting(*words); words++) putenv(string_copy(test_arena(), *words));

    size_t count = 0;
    while (words[count]) count++;
    const char **arguments = arena_copy(test_arena(), words, (count + 1) * sizeof *words);
    if (string_equal(arguments[0], "cldiverge")) arguments[0] = test_built("cldiverge");
    execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(CANNOT_RUN);
}

static const char *empty_file(const char *folder, const char *name) {
    const char *path = path_join(test_arena(), folder, name);
    int descriptor = creat(path, 0600);
    assert_true(descriptor >= 0);
    close(descriptor);
    return path;
}

Started test_start(const char *const *words) {
    const char *folder = test_folder();
    Started started = {.out_path = empty_file(folder, "out"), .err_path = empty_file(folder, "err")};
    started.pid = fork();
    assert_true(started.pid >= 0);
    if (started.pid == 0) become(words, started);
    setpgid(started.pid, started.pid);
    return started;
}

Ran test_wait(Started started) {
    int status = 0;
    while (waitpid(started.pid, &status, 0) < 0) assert_int_equal(errno, EINTR);
    return (Ran){.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                 .out = test_read(started.out_path),
                 .err = test_read(started.err_path)};
}

Ran test_run(const char *const *words) {
    return test_wait(test_start(words));
}
