#!/bin/sh
# Usage: bench/large-seed.sh BUILD
# The peak memory of a campaign whose one seed has a buffer of 4 MiB, fails on the test driver, and is reduced.
set -eu
build=$1 goal=256
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

cat >"$folder/seed.cl" <<'SEED'
//@ buffer in int[1048576] = random(1)
//@ buffer out int[64]
//@ run k(in, out, int(3)) global 64 local 8
__kernel void k(__global const int *in, __global int *out, int n) {
    int i = 0, s = 0;
    do { s ^= in[get_global_id(0) * 1024 + i]; i++; } while (i < n);
    out[get_global_id(0)] = s;
}
SEED
FAULTY=group-id-index@do-loop "$build/cldiverge" fuzz "$folder/seed.cl" -o "$folder/campaign" --seed 1 -j 2 --cases 8 \
    --lazy-oracle -d "$build/tests/faulty.icd" --json >"$folder/summary" || [ $? -eq 1 ]
peak=$(sed -n 's/.*"peak_mib": *\([0-9]*\).*/\1/p' "$folder/summary")
echo "peak memory: $peak MiB (goal: at most $goal)"
[ "$peak" -le "$goal" ]
