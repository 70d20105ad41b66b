// Every kind of statement, with helpers, options and two launches.
//@ options -cl-mad-enable
//@ buffer out int[64]
//@ buffer in int[8192] readonly = iota
//@ buffer spare int[4] = 5 6 7 8
//@ run prepare(out) global 8 local 4
//@ run walk(out, in, int(3), local(64), uint(900)) global 8x2 local 4x1
__constant int weights[4] = {2, 3, 5, 7};

static inline int pick(int a, int b) {
    if (a > b)
        return a - b;
    b++;
    return b;
}

int unused_helper(int a) { return a; }

__kernel void prepare(__global int *out) { out[get_global_id(0)] = 1; }

__kernel void walk(__global int *restrict out, __constant int *in, int n, __local int *tile, uint unused) {
    const size_t id = get_global_id(1) * get_global_size(0) + get_global_id(0);
    __local short seen[4];
    volatile int guard = 100;
    int sum = in[id], k, idle = 4;
    idle *= 2;
    seen[get_local_id(0)] = 1;
    tile[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#pragma unroll 2
    for (k = n; k > 0; k -= 1)
        sum += weights[k] * tile[3 - get_local_id(0)];
    int turns = 0;
    while (turns < n) {
        sum ^= pick(sum & 15, turns);
        turns++;
    }
    do {
        sum = sum / 2;
    } while (sum > guard);
    switch (sum % 3) {
    case 0: sum += 4; break;
    case 1: sum -= 1;
    default: sum *= 2;
    }
    if (sum > 5000)
        goto done;
    sum = sum + seen[0];
done:
    if (id & 1) {
        sum += n > 2 ? 1 : 2;
    } else {
        sum -= 3;
    }
    *(out + id) = sum + 1;
}
