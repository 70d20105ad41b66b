/* The tests' files, JSON and assertions. */
#include "tests/support/support.h"

#include "core/base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Arena arena;
static const char *scratch; /* holds every test_folder() */
static pid_t scratch_owner;
static json_t *kept_json;

Arena *test_arena(void) {
    return &arena;
}

static void require(Status status, const Error *error) {
    if (status != STATUS_OK) fail_msg("%s", error->text);
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner && !getenv("TEST_KEEP")) (void)folder_remove(scratch, NULL);
}

const char *test_folder(void) {
    static unsigned made;
    if (!scratch) {
        const char *parent = getenv("TMPDIR");
        scratch = mkdtemp(string_format(&arena, "%s/cldiverge-test-XXXXXX", parent && *parent ? parent : "/tmp"));
        assert_non_null(scratch);
        scratch_owner = getpid();
        assert_int_equal(atexit(remove_scratch), 0);
    }
    const char *folder = string_format(&arena, "%s/%u", scratch, made++);
    Error error;
    require(folder_make(folder, &error), &error);
    return folder;
}

const char *test_file(const char *name, const char *contents) {
    const char *path = path_join(&arena, test_folder(), name);
    Error error;
    require(folder_make(path_folder(&arena, path), &error), &error);
    require(file_write(path, string_bytes(contents), &error), &error);
    return path;
}

const char *test_read(const char *path) {
    Bytes contents = {0};
    Error error;
    require(file_read(&arena, path, (size_t)1 << 30, &contents, &error), &error);
    return (const char *)contents.at;
}

StringList test_files(const char *folder, const char *suffix) {
    StringList files = {0};
    Error error;
    require(folder_list(&arena, folder, suffix, true, &files, &error), &error);
    if (files.count == 0) fail_msg("no *%s in %s", suffix, folder);
    return files;
}

const char *test_built(const char *name) {
    const char *build = getenv("TEST_BUILD");
    if (build) return path_join(&arena, build, name);
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    return string_format(&arena, "%s/build/%s", here, name);
}

json_t *test_json_lines(const char *text) {
    if (!kept_json) kept_json = json_array();
    json_t *objects = json_array();
    json_array_append_new(kept_json, objects);
    StringList lines = string_split(&arena, text, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        json_error_t error;
        json_t *object = json_loads(lines.at[i], JSON_REJECT_DUPLICATES, &error);
        if (!json_is_object(object)) fail_msg("not a JSON object (%s): %s", error.text, lines.at[i]);
        json_array_append_new(objects, object);
    }
    return objects;
}

const char *test_json_string(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    if (!value) fail_msg("no string \"%s\" in %s", key, json_dumps(object, 0));
    return value;
}

int64_t test_json_integer(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_integer(value)) fail_msg("no integer \"%s\" in %s", key, json_dumps(object, 0));
    return json_integer_value(value);
}

/* cmocka cuts its own messages short, so long texts go straight to stderr. */
void test_expect_status(Ran ran, int status, const char *file, int line) {
    if (ran.status == status) return;
    (void)fprintf(stderr, "--- stdout\n%s--- stderr\n%s---\n", ran.out, ran.err);
    print_error("exit status %d, not %d\n", ran.status, status);
    _fail(file, line);
}

void test_expect_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    (void)fprintf(stderr, "--- text\n%s\n---\n", text ? text : "(null)");
    print_error("the text lacks \"%s\"\n", part);
    _fail(file, line);
}
