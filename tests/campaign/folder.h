/* Runs campaigns on the faulty test driver, and looks into their folders. */
#pragma once

#include "core/base/file.h"
#include "tests/support/support.h"

#include <string.h>
#include <time.h>

/* Most of the driver's faults strike a `do` loop. */
static const char do_loop_case[] =
    "//@ buffer out int[4]\n//@ run k(out, int(3)) global 4 local 2\n"
    "__kernel void k(__global int *out, int n) { int i = 0; do i++; while (i < n); out[get_global_id(0)] = i; }\n";
static const char plain_case[] =
    "//@ buffer out int[4]\n//@ run k(out, int(3)) global 4 local 2\n"
    "__kernel void k(__global int *out, int n) { for (int i = 0; i < n; i++) out[get_global_id(0)] += i; }\n";

#define FAULTS(faults) string_format(test_arena(), "FAULTY=%s", faults)
#define FAULTY_DEVICE "-d", test_built("tests/faulty.icd")
/* The words of a cheap campaign; more may follow. These families stay clear of the wrapped driver's own bugs. */
#define FUZZ_WORDS(folder)                                                                                             \
    "cldiverge", "fuzz", "-o", folder, "--json", "--lazy-oracle", "--only", "loop,index,space,width"
#define FUZZ(faults, folder, ...) RUN(FAULTS(faults), FUZZ_WORDS(folder), FAULTY_DEVICE, __VA_ARGS__)

/* With a word as its argument, a test program runs only the tests whose names have that word. */
static inline void choose_tests(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(string_format(test_arena(), "*%s*", argv[1]));
}

static inline const char *new_campaign(void) {
    return path_join(test_arena(), test_folder(), "a campaign");
}

static inline json_t *summary_of(Ran ran) {
    json_t *lines = test_json_lines(ran.out);
    assert_int_equal(json_array_size(lines), 1);
    return json_array_get(lines, 0);
}

static inline json_t *device_in(const json_t *summary, const char *name) {
    json_t *target;
    size_t i;
    json_array_foreach(json_object_get(summary, "devices"), i, target) {
        if (string_equal(test_json_string(target, "device"), name)) return target;
    }
    fail_msg("the summary has no device %s", name);
}

static inline json_t *findings_of(const char *folder) {
    Ran ran = RUN("cldiverge", "findings", folder, "--json");
    assert_status(ran, 0);
    return test_json_lines(ran.out);
}

static inline json_t *only_finding(const char *folder) {
    json_t *findings = findings_of(folder);
    assert_int_equal(json_array_size(findings), 1);
    return json_array_get(findings, 0);
}

static inline const char *read_in(const char *folder, const char *name) {
    return test_read(path_join(test_arena(), folder, name));
}

static inline void sleep_milliseconds(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

/* Until a program in the background has said something on stderr. */
static inline void await_message(Started started, const char *message) {
    for (int tries = 0; tries < 6000 && !strstr(test_read(started.err_path), message); tries++) sleep_milliseconds(50);
    assert_contains(test_read(started.err_path), message);
}
