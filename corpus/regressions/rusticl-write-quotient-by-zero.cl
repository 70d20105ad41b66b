// rusticl 26.2: wrong result: write_imagef stores 0 for the NaN of a division by zero.
//@ case 1
//@ image out 1x1 rgba float
//@ run k(out, int(0)) global 1 local 1
//@ expect out = nan
__kernel void k(__write_only image2d_t out, int a) {
    write_imagef(out, (int2)(0), (float4)(a / 0.0f));
}
