/* A generator's corpus as plain files, each named after the hash of its text. Other files are never deleted. */
#pragma once

#include "generators/generator.h"

/* The names of the entries, sorted. A missing folder has none. */
Status corpus_names(Arena *arena, const char *folder, StringList *out, Error *error);
/* Adds a file to the generator. False if it is unreadable or not admitted. */
bool corpus_load_file(Generator *generator, const char *path, const ReadOptions *options);
/* Makes the folder hold the generator's entries, seeds apart. */
Status corpus_save(const Generator *generator, const char *folder, Error *error);
/* Writes one case under its name, unless it is there. */
Status corpus_write(Arena *arena, const char *folder, const Case *c, const char **name, Error *error);
