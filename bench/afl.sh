#!/bin/bash
# Runs `afl` and `fuzz -j 1` side by side for the same time, and prints what each did. It wants two free cores.
# Usage: afl.sh BUILD TIME INPUTS DEVICE...
set -eu

if [ $# -lt 4 ]; then
    echo "usage: $0 BUILD TIME INPUTS DEVICE..." >&2
    exit 2
fi
build=$1 time=$2 inputs=$3
shift 3
devices=()
for device; do devices+=(-d "$device"); done
folder=$(mktemp -d "$build/afl-XXXXXX")

# Exit status 1 only says that there are findings.
measure() {
    local start=$SECONDS status=0
    AFL_NO_UI=1 "$build/cldiverge" "$@" "$inputs" -o "$folder/$1" --time "$time" "${devices[@]}" \
        >"$folder/$1.log" 2>&1 || status=$?
    [ "$status" -le 1 ] || { tail "$folder/$1.log" >&2 && return "$status"; }
    echo "$((SECONDS - start)) s in all, reducing included" >"$folder/$1.time"
}

measure afl &
afl=$!
measure fuzz -j 1
wait "$afl"

echo "afl: $(cat "$folder/afl.time")"
grep -E '^(run_time|stability|corpus_count|saved_crashes) ' "$folder/afl/default/fuzzer_stats"
cat "$folder/afl/default/harness.json"
echo "queue entries by minute:$(find "$folder/afl/default/queue" -maxdepth 1 -name '*,src:*' |
    sed 's/.*,time:\([0-9]*\),.*/\1/' | awk '{ n[m = int($1 / 60000)]++; if (m > last) last = m }
                                            END { for (m = 0; m <= last; m++) printf " %d", n[m] }')"
"$build/cldiverge" findings "$folder/afl" || [ $? -eq 1 ]
echo
echo "fuzz: $(cat "$folder/fuzz.time")"
grep -E '^(Cases|CPU|Failures):' "$folder/fuzz.log"
"$build/cldiverge" findings "$folder/fuzz" || [ $? -eq 1 ]
