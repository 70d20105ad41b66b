// rusticl 26.2: wrong result: rootn gives zero for a small normal result.
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out within 16 ulp = -1.5461996e-38
__kernel void k(__global float *out) {
    out[0] = rootn(-6.46747e+37f, -1);
}
