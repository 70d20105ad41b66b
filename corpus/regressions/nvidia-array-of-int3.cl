// nvidia 580.178: wrong result: an initialised array of 3-lane vectors, indexed at run time.
//@ case 1
//@ buffer out int[4]
//@ run k(out, int(1)) global 1 local 1
//@ expect out = -1 -1 -1 _
__kernel void k(__global int3 *out, int a) {
    int3 b[2] = {(int3)(1), (int3)(-1)};
    out[0] = b[a];
}
