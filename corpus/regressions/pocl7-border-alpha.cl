// pocl 7.1: wrong result: the border colour of an image without alpha has an alpha of 0.
//@ case 1
//@ image in 1x1 rg half
//@ buffer out uint[1]
//@ run k(in, sampler(unnormalized, clamp, nearest), out) global 1 local 1
//@ expect in = 0
//@ expect out = 1
__kernel void k(__read_only image2d_t in, sampler_t smp, __global uint *out) {
    out[0] = read_imagef(in, smp, (int2)(1)).w;
}
