/* Lists the system's drivers, then those that register no ICD, then those that `make drivers` installed. */
#include "fuzzer/target/installed.h"

#include "core/base/file.h"
#include "fuzzer/target/probe.h"

#include <dirent.h>
#include <glib.h>
#include <stdlib.h>

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void add(Arena *arena, TargetList *drivers, const char *icd, const char *name) {
    Target *target = NEW(arena, Target);
    target->icd = icd;
    target->name = name;
    list_push(arena, drivers, target);
}

static void add_vendors(Arena *arena, TargetList *drivers, const char *folder, const char *name) {
    StringList files = {0};
    if (folder_list(arena, folder, ".icd", false, &files, NULL) != STATUS_OK) return;
    for (size_t i = 0; i < files.count; i++) add(arena, drivers, files.at[i], files.count == 1 ? name : NULL);
}

static void add_unregistered(Arena *arena, TargetList *drivers) {
    const Driver *driver;
    for (size_t i = 0; (driver = driver_at(i)); i++) {
        StringList libraries = driver_list(driver->libraries);
        size_t l = 0;
        while (l < libraries.count && !file_exists(libraries.at[l])) l++;
        if (l < libraries.count) add(arena, drivers, libraries.at[l], NULL);
    }
}

/* The same variables as the ICD loaders read, so that we see what other programs see. */
static void add_system(Arena *arena, TargetList *drivers) {
    const char *vendors = setting("OCL_ICD_VENDORS"), *libraries = setting("OCL_ICD_FILENAMES");
    if (!vendors || file_is_folder(vendors))
        add_vendors(arena, drivers, vendors ? vendors : "/etc/OpenCL/vendors", NULL);
    else if (!file_exists(vendors) && string_ends_with(vendors, ".icd"))
        add(arena, drivers, path_join(arena, "/etc/OpenCL/vendors", vendors), NULL);
    else
        add(arena, drivers, vendors, NULL);
    StringList listed = string_split(arena, libraries ? libraries : "", ":");
    for (size_t i = 0; i < listed.count; i++) add(arena, drivers, listed.at[i], NULL);
    if (!vendors) add_unregistered(arena, drivers);
}

/* The folders that `make drivers` has filled, in order. */
static StringList own_folders(Arena *arena) {
    const char *path = setting("CLDIVERGE_DRIVERS");
    if (!path && setting("XDG_DATA_HOME")) path = path_join(arena, setting("XDG_DATA_HOME"), "cldiverge/drivers");
    if (!path && setting("HOME")) path = path_join(arena, setting("HOME"), ".local/share/cldiverge/drivers");
    StringList found = {0};
    DIR *folder = path ? opendir(path) : NULL;
    if (!folder) return found;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.') list_push(arena, &found, path_join(arena, path, entry->d_name));
    closedir(folder);
    strings_sort(found);
    return found;
}

/* A folder with a private root has a list of its targets, and a program `enter` that runs others in the root. Both
 * come from scripts/install-sid.sh. NULL for any other folder. */
static GKeyFile *read_list(Arena *arena, const char *folder) {
    GKeyFile *list = g_key_file_new();
    if (g_key_file_load_from_file(list, path_join(arena, folder, "targets.ini"), G_KEY_FILE_NONE, NULL)) return list;
    g_key_file_free(list);
    return NULL;
}

static const char *listed_text(Arena *arena, GKeyFile *list, const char *group, const char *key) {
    g_autofree char *text = g_key_file_get_value(list, group, key, NULL);
    return text ? string_copy(arena, text) : NULL;
}

static Target *listed_target(Arena *arena, const char *folder, GKeyFile *list, const char *group) {
    Target *target = NEW(arena, Target);
    target->name = target->installed_as = probe_plain_name(arena, group);
    target->launcher = path_join(arena, folder, "enter");
    target->packages = listed_text(arena, list, group, "packages");
    target->command = listed_text(arena, list, group, "command");
    target->driver_version = listed_text(arena, list, group, "version");
    const char *icd = listed_text(arena, list, group, "icd");
    const char *environment = listed_text(arena, list, group, "environment");
    target->icd = icd ? icd : "";
    target->implied = string_split(arena, environment ? environment : "", ";");
    target->is_software = g_key_file_get_boolean(list, group, "software", NULL);
    target->compile_only = target->command || g_key_file_get_boolean(list, group, "compile-only", NULL);
    return target;
}

static void add_listed(Arena *arena, TargetList *drivers, const char *folder) {
    g_autoptr(GKeyFile) list = read_list(arena, folder);
    g_auto(GStrv) groups = list ? g_key_file_get_groups(list, NULL) : NULL;
    for (char **group = groups; group && *group; group++)
        if (g_key_file_has_key(list, *group, "icd", NULL) || g_key_file_has_key(list, *group, "command", NULL))
            list_push(arena, drivers, listed_target(arena, folder, list, *group));
}

TargetList installed_drivers(Arena *arena) {
    TargetList drivers = {0};
    add_system(arena, &drivers);
    StringList folders = own_folders(arena);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.at[i];
        add_vendors(arena, &drivers, path_join(arena, folder, "etc/OpenCL/vendors"),
                    probe_plain_name(arena, path_name(folder)));
        add_listed(arena, &drivers, folder);
    }
    return drivers;
}

RootTools installed_tools(Arena *arena) {
    StringList folders = own_folders(arena);
    for (size_t i = 0; i < folders.count; i++) {
        g_autoptr(GKeyFile) list = read_list(arena, folders.at[i]);
        const char *clang = list ? listed_text(arena, list, "spirv", "clang") : NULL;
        if (!clang) continue;
        return (RootTools){path_join(arena, folders.at[i], "enter"), clang,
                           listed_text(arena, list, "spirv", "version"),
                           listed_text(arena, list, "spirv", "validator")};
    }
    return (RootTools){0};
}
