// nvidia 580.178: wrong result: ceil is lost when its result goes to uint and back to float.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, float(130816.5)) global 1 local 1
//@ expect out = 130817
__kernel void k(__global uint *out, float a) {
    out[0] = (float)(uint)ceil(a);
}
