#!/bin/bash
# Usage: bench/known-crash.sh BUILD CASES
# Runs a campaign over a corpus of so many mutants of one small kernel on rusticl-sid, and again with a function that
# crashes its compiler added to three in ten. It prints the CPU time a case of each, all processes counted.
set -euo pipefail
program=$1/cldiverge
cases=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$program" mutate seeds/quantize-working.cl -o "$work/clean" --count "$cases" >/dev/null
cp -r "$work/clean" "$work/crashing"
n=0
for path in "$work"/crashing/*.cl; do
    ((n++ * 3 % 10 >= 3)) || echo 'uint crashes(void) { return as_ushort2(2u).x; }' >>"$path"
done
set -- "$work"/crashing/*.cl
if [[ $("$program" run "$1" -d rusticl-sid || true) != *'it crashes'* ]]; then
    echo "rusticl-sid is absent, or no longer has this crash." >&2
    exit 2
fi

TIMEFORMAT='%U %S'
for corpus in clean crashing; do
    { time "$program" fuzz "$work/$corpus" -o "$work/$corpus-out" -d rusticl-sid -j 1 --seed 1 --cases "$cases" --json \
        --lazy-oracle --no-reduce >"$work/$corpus.json" 2>"$work/$corpus.log" || [ $? -eq 1 ]; } 2>"$work/time"
    crashes=$(tail -n 1 "$work/$corpus.json" | grep -oE '"crash": [0-9]+' | tail -n 1 | tr -dc 0-9)
    read -r user system <"$work/time"
    awk "BEGIN { printf \"$corpus: %.0f CPU ms a case; $crashes of $cases crashed\\n\", 1000 * ($user + $system) / $cases }"
done
