#!/bin/bash
# Usage: bench/known-crash.sh BUILD CASES [FLAG]...
# Fuzzes rusticl-sid from ten small kernels, and again with a line that crashes its compiler added to three of them.
# It prints the CPU time a case of each campaign, all processes counted. The flags are for `cldiverge fuzz`.
set -euo pipefail
program=$1/cldiverge
cases=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

operators=('+' '-' '*' '^' '|' '&' '>>' '<<' '<' '==')
for corpus in clean crashing; do
    mkdir "$work/$corpus"
    for i in "${!operators[@]}"; do
        term=2u
        [[ $corpus == clean || $i -ge 3 ]] || term='as_ushort2(2u).x'
        cat >"$work/$corpus/$i.cl" <<EOF
//@ buffer in uint[16] readonly = iota
//@ buffer out uint[16]
//@ run k(out, in) global 16 local 4
__kernel void k(__global uint *out, __global const uint *in) {
    size_t id = get_global_id(0);
    uint x = in[id];
    for (uint i = 1; i < 4; i++) x += in[i] ${operators[i]} x;
    out[id] = x + $term;
}
EOF
    done
done

if [[ $("$program" run "$work/crashing/0.cl" -d rusticl-sid || true) != *'it crashes'* ]]; then
    echo "rusticl-sid is absent, or no longer has this crash." >&2
    exit 2
fi

TIMEFORMAT='%U %S'
for corpus in clean crashing; do
    { time "$program" fuzz "$work/$corpus" -o "$work/$corpus-out" -d rusticl-sid -j 1 --seed 1 --cases "$cases" --json \
        "$@" >"$work/$corpus.json" 2>"$work/$corpus.log" || [ $? -eq 1 ]; } 2>"$work/time"
    crashes=$(tail -n 1 "$work/$corpus.json" | grep -oE '"crash": [0-9]+' | tail -n 1 | tr -dc 0-9)
    read -r user system <"$work/time"
    awk "BEGIN { printf \"$corpus: %.0f CPU ms a case; $crashes of $cases crashed\\n\", 1000 * ($user + $system) / $cases }"
done
