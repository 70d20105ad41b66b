/* The store and its pages, from records made here: versions, merging, and text that must stay text. */
#include "core/base/random.h"
#include "fuzzer/pages/pages.h"
#include "tests/campaign/folder.h"

#include <sqlite3.h>
#include <unistd.h>

static FindingRecord finding_at(const char *id, FindingState state, int64_t time, const char *version) {
    return (FindingRecord){.id = id,
                           .target = "gpu",
                           .title = id,
                           .evidence = {.program = hash_string(id), .settings = "", .host_cpu = ""},
                           .spec = "",
                           .fixed_version = "",
                           .signature = "",
                           .source = plain_case,
                           .verdict = VERDICT_WRONG_RESULT,
                           .state = state,
                           .first_seen = time,
                           .last_seen = time,
                           .checked = time,
                           .first_version = version,
                           .last_version = version,
                           .detail = "",
                           .link = ""};
}

static void require(Status status) {
    assert_int_equal(status, STATUS_OK);
}

/* A folder with these findings, each hit twice in one run, and one corpus entry. */
static const char *folder_with(FindingRecord *findings, size_t count, RunRecord run) {
    Arena *arena = test_arena();
    const char *folder = new_campaign();
    Store *store;
    require(store_open(arena, folder, STORE_CREATE, &store, NULL));
    for (size_t i = 0; i < count; i++) {
        FileChange change = {.subfolder = store_finding_subfolder(arena, findings[i].id)};
        list_push(arena, &change.files, (StoreFile){"case.cl", string_bytes(findings[i].source)});
        require(store_change_files(store, arena, &change, NULL, NULL));
        require(store_save_finding(store, &findings[i], NULL));
        require(store_save_hits(store, (Hits){findings[i].id, run.id, 2}, NULL));
        if (findings[i].known) require(store_save_mark(store, &findings[i], NULL));
    }
    require(store_save_run(store, &run, NULL));
    require(store_add_pending(store, (Pending){"gpu", run.id}, NULL));
    require(file_write(string_format(arena, "%s/corpus/%016x.cl", folder, (unsigned)run.shard),
                       string_bytes(plain_case), NULL));
    require(pages_write(store, NULL));
    store_close(store);
    return folder;
}

static void run_sql(const char *folder, const char *sql) {
    sqlite3 *database;
    assert_int_equal(sqlite3_open(path_join(test_arena(), folder, "campaign.db"), &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

static void expect_refusal(const char *folder, const char *message) {
    Ran ran = RUN("cldiverge", "merge", "-o", folder, folder_with(NULL, 0, (RunRecord){.id = "other"}));
    assert_status(ran, 2);
    assert_contains(ran.err, message);
}

static void a_folder_that_is_not_ours_to_change_is_refused(void **state) {
    (void)state;
    FindingRecord finding = finding_at("a", FINDING_NEW, 1, "1");
    const char *newer = folder_with(&finding, 1, (RunRecord){.id = "r"});
    run_sql(newer, "UPDATE findings SET id = '../a'");
    expect_refusal(newer, "is damaged");
    run_sql(newer, "PRAGMA user_version = 99");
    expect_refusal(newer, "has schema version 99");

    expect_refusal(path_folder(test_arena(), test_file("campaign.db", "no database at all, but long enough")),
                   "not a database");
}

static const char *checksums(const char *folder) {
    Ran ran = RUN("sh", "-c", "cd \"$0\" && find . -type f ! -name lock | sort | xargs cksum", folder);
    assert_status(ran, 0);
    return ran.out;
}

static json_t *finding_named(const char *folder, const char *id) {
    json_t *findings = findings_of(folder), *finding;
    size_t i;
    json_array_foreach(findings, i, finding) {
        if (string_equal(test_json_string(finding, "id"), id)) return finding;
    }
    fail_msg("no finding %s", id);
}

static void merging_joins_everything_once(void **state) {
    (void)state;
    FindingRecord left[] = {finding_at("both", FINDING_STILL_FAILING, 1000, "1"),
                            finding_at("left", FINDING_NEW, 1000, "1"),
                            finding_at("returns", FINDING_FIXED, 1000, "1")};
    FindingRecord right[] = {finding_at("both", FINDING_NEW, 2000, "2"), finding_at("returns", FINDING_NEW, 2000, "2")};
    right[0].source = do_loop_case;
    right[0].reduced = right[0].known = true;
    right[0].marked = 5;
    const char *a = folder_with(left, 3, (RunRecord){.id = "a", .shards = 2, .cases = 100});
    const char *b = folder_with(right, 2, (RunRecord){.id = "b", .shard = 1, .shards = 2, .cases = 11});
    const char *merged = new_campaign(), *reversed = new_campaign();
    assert_status(RUN("cldiverge", "merge", "-o", merged, a, b), 0);

    assert_int_equal(json_array_size(findings_of(merged)), 3);
    json_t *both = finding_named(merged, "both");
    assert_int_equal(test_json_integer(both, "hits"), 4);
    assert_string_equal(test_json_string(both, "status"), "still-failing");
    assert_string_equal(test_json_string(both, "first_version"), "1");
    assert_string_equal(test_json_string(both, "last_version"), "2");
    assert_true(json_is_true(json_object_get(both, "known")));
    assert_string_equal(read_in(merged, "findings/both/case.cl"), do_loop_case);
    assert_string_equal(test_json_string(finding_named(merged, "returns"), "status"), "back-again");
    assert_int_equal(test_files(path_join(test_arena(), merged, "corpus"), ".cl").count, 2);
    assert_contains(read_in(merged, "summary.md"), "Cases: 111\n");

    const char *before = checksums(merged);
    assert_status(RUN("cldiverge", "merge", "-o", merged, b, a, merged), 0);
    assert_string_equal(checksums(merged), before);
    assert_status(RUN("cldiverge", "merge", "-o", reversed, b, a), 0);
    assert_string_equal(read_in(reversed, "index.html"), read_in(merged, "index.html"));
}

static void grave_findings_come_first_and_doubted_ones_apart(void **state) {
    (void)state;
    FindingRecord findings[] = {
        finding_at("fixed", FINDING_FIXED, 1, "1"), finding_at("oracle", FINDING_NEW, 2, "1"),
        finding_at("doubted", FINDING_NEW, 3, "1"), finding_at("library", FINDING_NEW, 4, "1"),
        finding_at("crash", FINDING_NEW, 5, "1"),   finding_at("miscompile", FINDING_STILL_FAILING, 6, "1")};
    findings[0].fixed_version = "2.5";
    findings[1].of_oracle = true;
    findings[2].evidence.doubt = "the suite waives it";
    findings[3].evidence.class = CLASS_LIBRARY;
    findings[4].evidence.class = CLASS_CRASH;
    findings[4].evidence.first_pass = findings[5].evidence.first_pass = "licm";
    const char *folder = folder_with(findings, COUNT_OF(findings), (RunRecord){.id = "r"});
    json_t *listed = findings_of(folder);
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        assert_string_equal(test_json_string(json_array_get(listed, i), "id"), findings[COUNT_OF(findings) - 1 - i].id);
    assert_string_equal(test_json_string(json_array_get(listed, 0), "first_pass"), "licm");

    const char *page = read_in(folder, "index.html");
    assert_contains(page, "3 new (1 doubted), 1 fixed, 1 still failing, 1 in the oracle");
    assert_contains(page, "2 need the pass licm on gpu");
    assert_contains(page, "fixed in 2.5 on 1970-01-01");
    assert_contains(page, "crash (not yet reduced)");
    assert_contains(read_in(folder, "junit.xml"), "failures=\"3\"");
}

#define MARKUP "</pre></td>'\"><script>document.title='ran'</script><img src=x>]]>&amp;|[a](b)\033\xff"

static const char *folder_with_markup(void) {
    FindingRecord finding = finding_at("a'><img src=x>", FINDING_NEW, 1000, MARKUP);
    finding.target = finding.title = finding.signature = finding.detail = finding.source = MARKUP;
    list_push(test_arena(), &finding.wrong, (WrongValue){MARKUP, "12345", "54321"});
    finding.evidence.first_pass = finding.evidence.doubt = MARKUP;
    list_push(test_arena(), &finding.evidence.cured_by, MARKUP);
    list_push(test_arena(), &finding.settings, "--env");
    list_push(test_arena(), &finding.settings, MARKUP);
    FindingRecord marked = finding_at("b", FINDING_NEW, 1000, "1");
    marked.known = true;
    marked.target = marked.evidence.first_pass = MARKUP;
    marked.link = "javascript:void(0)";
    RunRecord run = {.id = "r", .error = MARKUP, .ending = RUN_FAILED, .seconds = 60};
    list_push(test_arena(), &run.targets,
              (TargetRecord){.name = MARKUP, .version = MARKUP, .previous_version = MARKUP, .set_aside = MARKUP});
    list_push(test_arena(), &run.mutations, (MutationRecord){.name = MARKUP, .tried = 1});
    list_push(test_arena(), &run.samples, (Sample){0});
    list_push(test_arena(), &run.samples, (Sample){60, 100, 50, 2});
    return folder_with((FindingRecord[]){finding, marked}, 2, run);
}

static void expect_no_markup(const char *page) {
    static const char *const markup[] = {"<script", "<img", "=\"javascript:", "='javascript:", "\033", "\xff"};
    for (size_t i = 0; i < COUNT_OF(markup); i++)
        if (strstr(page, markup[i])) fail_msg("a page holds %s", markup[i]);
}

static void foreign_text_stays_text_in_every_file(void **state) {
    (void)state;
    const char *folder = folder_with_markup();
    expect_no_markup(read_in(folder, "index.html"));
    expect_no_markup(read_in(folder, "summary.md"));
    assert_contains(read_in(folder, "summary.md"), "\\|\\[a\\](b)");
    assert_int_equal(json_array_size(findings_of(folder)), 2);
    assert_null(strchr(RUN("cldiverge", "findings", folder).out, '\033'));

    Ran xml = RUN("xmllint", "--xpath", "string(//failure/@message)", path_join(test_arena(), folder, "junit.xml"));
    if (xml.status == 127) skip();
    assert_status(xml, 0);
    assert_contains(xml.out, "'\"><script>document.title='ran'</script>");
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++) count++;
    return count;
}

static void chromium_shows_the_page(void **state) {
    (void)state;
    Arena *arena = test_arena();
    const char *page = string_format(arena, "file://%s/index.html", folder_with_markup());
    Ran ran = RUN("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-background-networking", "--disable-component-update", "--disable-sync",
                  "--host-resolver-rules=MAP * ~NOTFOUND", string_format(arena, "--user-data-dir=%s", test_folder()),
                  "--dump-dom", page, geteuid() == 0 ? "--no-sandbox" : NULL);
    if (ran.status == 127) skip();
    assert_status(ran, 0);
    assert_contains(ran.out, "<title>cldiverge: 1 new (1 doubted), 1 known</title>");
    assert_contains(ran.out, "<pre>&lt;/pre&gt;&lt;/td&gt;'\"&gt;&lt;script&gt;");
    assert_contains(ran.out, "<td class=\"n\">12345</td><td class=\"n fails\">54321</td>");
    assert_int_equal(count_of(ran.out, "<article"), 2);
    assert_int_equal(count_of(ran.out, "</polyline>"), 3);
    assert_int_equal(count_of(ran.out, "</rect>"), 3);
    assert_int_equal(count_of(ran.out, "<script") + count_of(ran.out, "<img src=\""), 0);
}

int main(int argc, char **argv) {
    choose_tests(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_that_is_not_ours_to_change_is_refused),
        cmocka_unit_test(merging_joins_everything_once),
        cmocka_unit_test(grave_findings_come_first_and_doubted_ones_apart),
        cmocka_unit_test(foreign_text_stays_text_in_every_file),
        cmocka_unit_test(chromium_shows_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
