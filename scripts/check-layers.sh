#!/bin/bash
# Usage: scripts/check-layers.sh
# Holds every #include of the product to the table of folders in docs/architecture.md, which lists them bottom up.
set -euo pipefail

mapfile -t sources < <(find core generators reducer fuzzer -name '*.[ch]' -o -name '*.def')
awk '
    function folder_of(path,    folder) {
        for (folder in folders) if (index(path, folder) == 1) return folder
        return ""
    }
    function complain(why) { print FILENAME ":" FNR ": " why; failed = 1 }

    FILENAME ~ /\.md$/ {
        if (split($0, cell, "|") != 5 || cell[2] !~ /^ `[a-z\/]+\/` $/) next
        folder = substr(cell[2], 3, length(cell[2]) - 4)
        count = split(cell[4], used, "`")
        for (i = 2; i <= count; i += 2) {
            if (!(used[i] in folders)) complain(used[i] " does not stand above " folder)
            for (lower in folders) if ((used[i], lower) in allowed) allowed[folder, lower]
        }
        folders[folder]
        allowed[folder, folder]
        next
    }
    FNR == 1 && (own = folder_of(FILENAME)) == "" { complain("its folder is not in the table") }
    /^#include "/ {
        split($0, part, "\"")
        if (!((own, folder_of(part[2])) in allowed)) complain(own " may not include " part[2])
    }
    END { exit failed }
' docs/architecture.md "${sources[@]}"
