// rusticl 26.2: wrong result: mul_hi of widened shorts.
// twin of: rusticl-mad-hi-of-zero.cl
//@ case 1
//@ buffer in short[1] = -8192
//@ buffer out short[1]
//@ run k(in, out) global 1 local 1
//@ expect in = -8192
//@ expect out = -1
__kernel void k(__global short *in, __global short *out) {
    out[0] = mul_hi(mul_hi(in[0] / -7632, -1), in[get_global_id(0)] / -7632);
}
