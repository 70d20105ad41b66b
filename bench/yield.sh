#!/bin/sh
# Runs a fresh campaign from seeds/ alone, and counts its findings by device and verdict.
# Usage: yield.sh BUILD TIME JOBS SEED DEVICE...
set -eu

if [ $# -lt 5 ]; then
    echo "usage: $0 BUILD TIME JOBS SEED DEVICE..." >&2
    exit 2
fi
build=$1 time=$2 jobs=$3 seed=$4
shift 4
for device; do
    shift
    set -- "$@" -d "$device"
done

# A new folder each time: fuzz would resume in an old one, and earlier findings are worth keeping.
folder=$(mktemp -d "$build/yield-XXXXXX")
status=0
"$build/cldiverge" fuzz seeds -o "$folder/campaign" --time "$time" -j "$jobs" --seed "$seed" "$@" || status=$?
[ "$status" -le 1 ] || exit "$status"
"$build/cldiverge" findings "$folder/campaign" --json >"$folder/findings.json" || [ $? -eq 1 ]

field() {
    sed -n "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/p" "$folder/findings.json" | sort | uniq -c
}

echo "findings by device:"
field device
echo "findings by verdict:"
field verdict
echo "$(wc -l <"$folder/findings.json") findings, in $folder/campaign/findings"
