// rusticl 26.2: wrong result: tgamma of a large negative number is infinite.
//@ case 1
//@ buffer out float[4]
//@ run k(out) global 1 local 1
//@ expect out within 16 ulp = 1 1 0 _
__kernel void k(__global float3 *out) {
    out[0] = tgamma((float3)(1.0f, 1.0f, -131.25f));
}
