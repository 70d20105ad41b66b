// intel 2026.22: wrong result: step of a NaN in a vectorised kernel.
//@ case 1
//@ buffer out int[8]
//@ buffer in float[64] = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2.5217426 1.0176469e-23 0.22186679 nan -43.35022 -0.0 2.434422 -0.826766 2 -11.640878 -1.5661466e-31 1.9720733 0 1.5707964 -40.499996 0.189105
//@ run k(out, in) global 8 local 8
//@ expect out = 1 0 0
//@ expect in = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2.5217426 1.0176469e-23 0.22186679 nan -43.35022 -0.0 2.434422 -0.826766 2 -11.640878 -1.5661466e-31 1.9720733 0 1.5707964 -40.499996 0.189105
__kernel void k(__global int *out, __global float *in) {
    out[get_global_id(0)] = step(1.0f, in[get_global_id(0) + 48]);
}
