#!/bin/bash
# Writes a report for each case, and runs its repro.c on every device outside a private root. It must fail on
# exactly the devices of the case's line "// fails: pocl3 (hang), rusticl (crash)".
# Usage: repro.sh BUILD CASE...
set -euo pipefail

if [ $# -lt 2 ]; then
    echo "usage: make bench-repro CASES=DIR" >&2
    exit 2
fi
build=$1
shift
folder=$(mktemp -d "$build/repro-XXXXXX")
"$build/cldiverge" devices --json |
    sed -n 's|^{"name": "\([^"]*\)".*"usable": true.*"icd": "/[^"]*", "library": "\([^"]*\)".*|\1 \2|p' >"$folder/devices"

surprises=0
for case; do
    failing=$(sed -n 's|^// fails: *||p' "$case" | sed 's/ *([^)]*),*//g')
    work=$folder/$(basename "$case" .cl)
    "$build/cldiverge" report "$case" -d "${failing%% *}" -o "$work" >/dev/null
    cc -Wall -Wextra -Werror "$work/repro.c" -lOpenCL -o "$work/repro"
    echo -n "$(basename "$case"):"
    while read -r device library; do
        # Debian's ICD loader takes the one driver to load from this variable, and "" matches any device.
        status=0
        { OCL_ICD_VENDORS=$library "$work/repro" "" || status=$?; } >"$work/$device.log" 2>&1 </dev/null
        if [[ " $failing " == *" $device "* ]]; then
            [ "$status" != 0 ] && [ "$status" != 2 ] && echo -n " $device" && continue
        elif [ "$status" = 0 ]; then
            continue
        fi
        echo -n " [$device: unexpected exit status $status]"
        surprises=$((surprises + 1))
    done <"$folder/devices"
    echo
done
echo "$surprises surprises on $(wc -l <"$folder/devices") devices; the reports are in $folder."
[ "$surprises" = 0 ]
