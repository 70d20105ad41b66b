/* What the tests share. Each NAME_test.c is a cmocka program, run from the top of the tree. */
#pragma once

#include "core/check/check.h"

/* cmocka.h wants these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <jansson.h>

/* Ours is the function in status.h; cmocka's macro of that name would hide it. Tests call fail_msg(). */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error("ERROR: " __VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort())

/* Lives until the program ends. */
Arena *test_arena(void);
/* A new, empty folder that is removed when the program ends, unless TEST_KEEP is set. */
const char *test_folder(void);
/* Writes a file in a new folder, and returns its path. */
const char *test_file(const char *name, const char *contents);
const char *test_read(const char *path);
/* The files below `folder` whose names end in `suffix`; there must be some. */
StringList test_files(const char *folder, const char *suffix);
/* The path of a build product, such as "cldiverge". */
const char *test_built(const char *name);

/* These fail the test if the case cannot be read. */
Case *test_parse(const char *text);
Case *test_load(const char *path);
/* With a trace. */
Check test_check(const Case *c);

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} Ran;

/* Runs a program with no shell. Leading NAME=VALUE words set its environment, and "cldiverge" is the built one. */
#define RUN(...) test_run((const char *[]){__VA_ARGS__, NULL})
Ran test_run(const char *const *words);
/* The same in the background, in its own process group. */
#define START(...) test_start((const char *[]){__VA_ARGS__, NULL})
typedef struct {
    int pid;
    const char *out_path, *err_path;
} Started;
Started test_start(const char *const *words);
Ran test_wait(Started started);

/* One JSON object a line, as an array that lives until the program ends. */
json_t *test_json_lines(const char *text);
const char *test_json_string(const json_t *object, const char *key);
int64_t test_json_integer(const json_t *object, const char *key);

void test_expect_status(Ran ran, int status, const char *file, int line);
void test_expect_contains(const char *text, const char *part, const char *file, int line);
/* On failure these show the output or the text. */
#define assert_status(ran, status) test_expect_status(ran, status, __FILE__, __LINE__)
#define assert_contains(text, part) test_expect_contains(text, part, __FILE__, __LINE__)
