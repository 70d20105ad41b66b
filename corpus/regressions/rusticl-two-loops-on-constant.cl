// rusticl 22.3: wrong result: two loops bounded by one __constant element.
//@ case 1
//@ buffer in uint[4] = 0 1 2
//@ buffer out uint[6]
//@ run k(in, out) global 3 local 3
//@ expect in = 0 1 2
//@ expect out = 0 1 1 0 0
__kernel void k(__constant uint *in, __global uint *out) {
    uint a = 1u;
    for (int i = 0; i < in[get_global_id(0) + 1]; i++) {}
    for (int j = 0; j < in[get_global_id(0) + 1]; j++)
        a = get_global_id(0);
    out[get_global_id(0)] = a;
}
