#!/bin/bash
# Runs `afl` and `fuzz` side by side for the same time, each on one core, and prints what each did.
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
    local core=$1 command=$2 status=0 TIMEFORMAT="%0R s on the clock, %0U s + %0S s of CPU"
    { time AFL_NO_UI=1 taskset -c "$core" "$build/cldiverge" "$command" "$inputs" -o "$folder/$command" --time "$time" \
        "${devices[@]}" >"$folder/$command.log" 2>&1; } 2>"$folder/$command.time" || status=$?
    [ "$status" -le 1 ] || { tail "$folder/$command.log" >&2 && return "$status"; }
}

measure 0 afl &
afl=$!
measure 1 fuzz
wait "$afl"

for command in afl fuzz; do
    echo "$command: $(cat "$folder/$command.time")"
    [ "$command" = fuzz ] || cat "$folder/afl/default/harness.json"
    grep -aE '^(Cases|Corpus|Failures):' "$folder/$command.log"
    "$build/cldiverge" findings "$folder/$command" || [ $? -eq 1 ]
    echo
done
