#!/bin/bash
# Usage: bench/soak.sh CLDIVERGE FOLDER MINUTES [FUZZ-FLAG...]
# Runs a campaign, and prints once a minute what it holds: the main process's memory (now, at its peak, and without
# mapped libraries) and open files, its workers, and the size of its folder. The campaign's output goes to FOLDER.log.
set -euo pipefail
program=$1 folder=$2 minutes=$3
shift 3

"$program" fuzz -o "$folder" --time "${minutes}m" "$@" >"$folder.log" 2>&1 &
pid=$!
trap 'kill "$pid" 2>/dev/null || true' EXIT

megabytes() { awk -v key="$1:" '$1 == key { print int($2 / 1024) }' "/proc/$pid/status" 2>/dev/null; }
count() { find "$1" -mindepth 1 -maxdepth 1 | wc -l; }
size() { { du -sk "$1" 2>/dev/null || true; } | cut -f1; }

printf 'minute\trss_mb\tpeak_mb\theap_mb\topen_files\tworkers\tfolder_kb\tcorpus_kb\tfindings_kb\tfindings\n'
for ((minute = 1; ; minute++)); do
    sleep 60
    rss=$(megabytes VmRSS) || break
    [ -n "$rss" ] || break
    printf '%s\t' "$minute" "$rss" "$(megabytes VmHWM)" "$(megabytes RssAnon)" \
        "$(count "/proc/$pid/fd")" "$(cat "/proc/$pid"/task/*/children | wc -w)" \
        "$(size "$folder")" "$(size "$folder/corpus")" "$(size "$folder/findings")"
    count "$folder/findings"
done
wait "$pid" || [ $? -eq 1 ] || { echo "The campaign failed: $(tail -n 1 "$folder.log")" >&2; exit 2; }
