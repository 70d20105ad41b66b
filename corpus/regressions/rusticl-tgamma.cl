// rusticl 22.3: wrong result: tgamma(FLT_MIN) is off by more than 16 ulp.
//@ case 1
//@ buffer out float[1]
//@ run k(out) global 1 local 1
//@ expect out within 16 ulp = 8.507059e+37
__kernel void k(__global float *out) {
    out[0] = tgamma(1.1754944e-38f);
}
