/* Devices behind a command prefix, and behind an sshd of the test's own on the loopback interface. */
#include "core/base/file.h"
#include "tests/target/rig.h"

#include <arpa/inet.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char sshd[] = "/usr/sbin/sshd";
static Started server;

static const char *faulty_through(const char *command) {
    return string_format(test_arena(), "%s@%s", test_built("tests/faulty.icd"), command);
}

static void trouble_with_the_command_is_quoted(void **state) {
    (void)state;
    static const char *const troubles[][2] = {
        {"echo no route to board >&2; false", "the worker went away: no route to board"},
        {"echo Welcome; true", "something other than the worker answered, starting with \"Welcome\""},
        {"printf 'CLD\\1........'; true", "the worker is of another version of cldiverge (protocol 1, not 2)"},
    };
    for (size_t i = 0; i < COUNT_OF(troubles); i++) {
        TargetChoice choice = {0};
        target_choice_add(test_arena(), &choice, "device", faulty_through(troubles[i][0]));
        TargetList targets;
        Error error;
        assert_int_equal(targets_choose(test_arena(), &choice, &targets, &error), STATUS_SYSTEM);
        assert_contains(error.text, troubles[i][1]);
    }
}

static unsigned free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    close(fd);
    return ntohs(address.sin_port);
}

/* Returns the ssh command that logs in. One new key serves as the host's and the user's. */
static const char *start_server(void) {
    Arena *arena = test_arena();
    const char *key = path_join(arena, test_folder(), "key");
    unsigned port = free_port();
    assert_status(RUN("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key), 0);
    const char *settings = string_format(arena,
                                         "ListenAddress 127.0.0.1:%u\nHostKey %s\nAuthorizedKeysFile %s.pub\n"
                                         "AuthenticationMethods publickey\nStrictModes no\nPidFile none\n",
                                         port, key, key);
    const char *hosts =
        test_file("hosts", string_format(arena, "* %s", test_read(string_format(arena, "%s.pub", key))));
    if (geteuid() == 0) mkdir("/run/sshd", 0755); /* as root it wants this, which its service would make */
    server = START(sshd, "-D", "-e", "-f", test_file("sshd_config", settings));
    for (int tenths = 0; !file_exists(server.err_path) || !strstr(test_read(server.err_path), "listening"); tenths++) {
        if (tenths == 600) fail_msg("sshd did not start: %s", test_read(server.err_path));
        usleep(100000);
    }
    return string_format(
        arena, "ssh -F /dev/null -o BatchMode=yes -o IdentitiesOnly=yes -o UserKnownHostsFile=%s -i %s -p %u 127.0.0.1",
        hosts, key, port);
}

static int stop_server(void **state) {
    (void)state;
    if (!server.pid) return 0;
    kill(server.pid, SIGTERM);
    test_wait(server);
    return 0;
}

static void results_crashes_and_hangs_come_through_ssh(void **state) {
    (void)state;
    if (!file_exists(sshd)) skip();
    const char *temporary = test_folder();
    const char *command = string_format(test_arena(), "%s env TMPDIR=%s FAULTY=stacked@barrier,deadlock %s",
                                        start_server(), temporary, test_built("cldiverge-worker"));
    TargetChoice choice = {0};
    target_choice_add(test_arena(), &choice, "device",
                      string_format(test_arena(), "board=%s", faulty_through(command)));
    TargetList targets;
    Error error;
    if (targets_choose(test_arena(), &choice, &targets, &error) != STATUS_OK) fail_msg("%s", error.text);
    assert_string_equal(targets.at[1]->name, "board");

    Runner *runner;
    assert_int_equal(runner_open(targets.at[1], &(RunnerOptions){.timeout = 1}, &runner, NULL), STATUS_OK);
    Outcome *outcomes = rig_run(runner, rig_trials(3, 1, KERNEL_BARRIER), (RunOptions){0});
    rig_expect(outcomes, 3, 1, VERDICT_CRASH);
    assert_contains(outcomes[1].signature, "SIGSEGV in faulty_schedule_multiply");
    rig_expect(rig_run(runner, rig_trials(3, 1, KERNEL_DO), (RunOptions){0}), 3, 1, VERDICT_HANG);
    runner_close(runner);
    rig_await_entries(temporary, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trouble_with_the_command_is_quoted),
        cmocka_unit_test_teardown(results_crashes_and_hangs_come_through_ssh, stop_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
