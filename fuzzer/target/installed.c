/* Lists the system's drivers, then Oclgrind, then those that `make drivers` installed. */
#include "fuzzer/target/installed.h"

#include "core/base/file.h"
#include "fuzzer/target/probe.h"

#include <dirent.h>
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

/* Oclgrind registers no ICD. */
static void add_oclgrind(Arena *arena, TargetList *drivers) {
    static const char *const folders[] = {"/usr/lib/oclgrind", "/usr/lib", "/usr/lib64", "/usr/local/lib"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *library = path_join(arena, folders[i], "liboclgrind-rt-icd.so");
        if (!file_exists(library)) continue;
        add(arena, drivers, library, NULL);
        return;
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
    if (!vendors) add_oclgrind(arena, drivers);
}

static const char *own_drivers_folder(Arena *arena) {
    if (setting("CLDIVERGE_DRIVERS")) return setting("CLDIVERGE_DRIVERS");
    if (setting("XDG_DATA_HOME")) return path_join(arena, setting("XDG_DATA_HOME"), "cldiverge/drivers");
    return setting("HOME") ? path_join(arena, setting("HOME"), ".local/share/cldiverge/drivers") : NULL;
}

static void add_own(Arena *arena, TargetList *drivers) {
    const char *path = own_drivers_folder(arena);
    DIR *folder = path ? opendir(path) : NULL;
    if (!folder) return;
    StringList names = {0};
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.') list_push(arena, &names, string_copy(arena, entry->d_name));
    closedir(folder);
    strings_sort(names);
    for (size_t i = 0; i < names.count; i++)
        add_vendors(arena, drivers, string_format(arena, "%s/%s/etc/OpenCL/vendors", path, names.at[i]),
                    probe_plain_name(arena, names.at[i]));
}

TargetList installed_drivers(Arena *arena) {
    TargetList drivers = {0};
    add_system(arena, &drivers);
    add_own(arena, &drivers);
    return drivers;
}
