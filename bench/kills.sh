#!/bin/bash
# Usage: bench/kills.sh CLDIVERGE FOLDER MINUTES KILLS [FUZZ-FLAG...]
# Kills one campaign at random moments, and fills its disk once, half way. After each run it prints what the folder
# holds, and fails if a finding, a mark or a report is gone. The disk is a private one, which is copied to FOLDER at
# the end. The campaign's output goes to FOLDER.log.
set -euo pipefail
[ -n "${PRIVATE_MOUNTS-}" ] || PRIVATE_MOUNTS=1 exec unshare --map-root-user --mount "$0" "$@"
program=$1 copy=$2 minutes=$3 kills=$4
shift 4
mkdir "$copy"
disk=$(mktemp -d)
mount -t tmpfs -o size=256m disk "$disk"
folder=$disk/campaign
trap 'kill "$pid" 2>/dev/null || true; cp -a "$folder/." "$copy"; umount -l "$disk"; rmdir "$disk"' EXIT

ids() { { "$program" findings "$folder" --json || [ $? -eq 1 ]; } | grep "$1" | grep -o '"id": *"[^"]*"' | cut -d'"' -f4 || true; }
reports() { find "$folder" -name report.md -size +0; }
size() { { du -sk "$1" 2>/dev/null || true; } | cut -f1; }
contents() { { ids . && ids '"link": *"[^"]' | sed 's/^/mark of /' && reports; } | sort; }

before=
printf 'minute\tending\tpeak_mb\tfolder_kb\tfindings_kb\tfindings\n'
for ((run = 0; run <= kills; run++)); do
    "$program" fuzz -o "$folder" "$@" --time 24h >>"$copy.log" 2>&1 &
    pid=$!
    sleep "$((5 + RANDOM % (2 * minutes * 60 / kills - 9)))"
    peak=$(awk '$1 == "VmHWM:" { print int($2 / 1024) }' "/proc/$pid/status")
    if ((run == kills / 2)); then
        cat /dev/zero >"$disk/filler" 2>/dev/null || true
    else
        kill -KILL "$pid"
    fi
    ending=0
    wait "$pid" 2>/dev/null || ending=$?
    rm -f "$disk/filler"

    after=$(contents)
    lost=$(comm -23 <(echo "$before") <(echo "$after"))
    [ -z "$lost" ] || { echo "Lost: $lost" >&2 && exit 1; }
    printf '%s\t' "$((SECONDS / 60))" "$ending" "$peak" "$(size "$folder")" "$(size "$folder/findings")"
    ids . | wc -l
    ((run % 10)) || ids . | tail -n 1 | xargs -r -I ID "$program" mark "$folder" ID --link "run-$run" >/dev/null
    before=$(contents)
done
