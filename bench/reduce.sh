#!/bin/bash
# Reduces each case with cldiverge and with C-Vise, and compares their CPU time and what is left.
# Usage: reduce.sh BUILD FACTOR CASE...
# A case names its driver in a line such as "// fails: pocl7 (wrong-result)"; the first one is used. C-Vise is stopped
# when it finishes, reaches our number of lines, or has used FACTOR times our CPU time. FACTOR 0 leaves it out.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: make bench-reduce CASES=DIR" >&2
    exit 2
fi
build=$(realpath "$1") factor=$2
shift 2
if [ "$factor" != 0 ] && ! command -v cvise >/dev/null; then
    echo "C-Vise is missing: apt install cvise, or leave it out with CVISE_FACTOR=0" >&2
    exit 2
fi
folder=$(mktemp -d "$build/reduce-XXXXXX")
session=
trap '[ -z "$session" ] || kill -KILL -- "-$session"' EXIT

# CPU seconds of a session's processes, with the children that they have waited for.
session_cpu() {
    { cat /proc/[0-9]*/stat 2>/dev/null || true; } | awk -v session="$1" -v hertz="$(getconf CLK_TCK)" '
        { sub(/.*\) /, "") } $4 == session { ticks += $12 + $13 + $14 + $15 } END { printf "%d\n", ticks / hertz }'
}

# C-Vise edits only the kernel: its test puts the launch back in front, and notes each size that still fails.
run_cvise() {
    local work=$1 case=$2 limit=$3 goal=$4 cpu=0 lines
    grep '^//@' "$case" | grep -v '^//@ *expect' >"$work/launch"
    grep -v '^//' "$case" >"$work/kernel.cl"
    printf '#!/bin/sh\necho >>%q\ncat %q kernel.cl >case.cl\nexec %q %q %q case.cl >>%q\n' \
        "$work/tries" "$work/launch" "$build/still-fails" "$icd" "$verdict" "$work/sizes" >"$work/test.sh"
    chmod +x "$work/test.sh"
    touch "$work/sizes"
    (cd "$work" && TMPDIR=$work exec setsid cvise --n 1 --tidy --skip-key-off test.sh kernel.cl >log 2>&1) &
    session=$!
    local ending=finished
    while kill -0 "$session" 2>/dev/null; do
        sleep 1
        lines=$(sort -n "$work/sizes" | sed -n 1p)
        cpu=$({ echo "$cpu" && session_cpu "$session"; } | sort -n | tail -1)
        if [ "${lines:-1000000}" -le "$goal" ] || [ "$cpu" -ge "$limit" ]; then
            ending=stopped
            kill -KILL -- "-$session"
            break
        fi
    done
    wait "$session" 2>/dev/null || true
    session=
    echo "    C-Vise:    ${lines:-no} lines, $cpu CPU s, $(wc -l <"$work/tries") tries, $ending"
}

for case; do
    read -r device verdict < <(sed -n 's|^// fails: *\([^ ]*\) (\([^)]*\)).*|\1 \2|p' "$case")
    icd=$("$build/cldiverge" devices --json -d "$device" | sed -n "s|^{\"name\": \"$device\".*\"icd\": \"\([^\"]*\)\".*|\1|p")
    work=$folder/$(basename "$case" .cl)
    mkdir "$work"
    TIMEFORMAT='%U %S %R'
    { time "$build/cldiverge" reduce "$case" -d "$device" -o "$work/reduced.cl" >"$work/reduce.log" 2>&1; } 2>"$work/time"
    read -r cpu wall < <(awk '{ printf "%.1f %.1f\n", $1 + $2, $3 }' "$work/time")
    lines=$("$build/still-fails" "$icd" "$verdict" "$work/reduced.cl")
    echo "$(basename "$case") on $device, from $("$build/still-fails" "$icd" "$verdict" "$case") lines"
    echo "    cldiverge: $lines lines, $cpu CPU s, $wall s"
    [ "$factor" = 0 ] || run_cvise "$work" "$case" "$(awk "BEGIN { printf \"%d\", $cpu * $factor + 1 }")" "$lines"
done
echo "The reduced cases are in $folder."
