// On a GeForce GTX 470 (driver 256.25), once a kernel with __constant pointer arguments had run, the next launch
// from the same program crashed, even of an empty kernel.
// This is that form; with __global it worked.
//@ case 1
//@ image input 6x3 rgba float readonly = 9 0 0.5 1 8 1 0.5 1 7 2 0.5 1 6 3 0.5 1 5 4 0.5 1 4 5 0.5 1 3 6 0.5 1 1.3 7 0.5 1 -9999 8 0.5 1 2.55 9 0.5 1 -0.7 10 0.5 1 2 11 0.5 1 1 12 0.5 1 100.2 13 0.5 1 0.05 14 0.5 1 -9999 15 0.5 1 -17.95 16 0.5 1 0 17 0.5 1
//@ buffer attr float[10] readonly = 6 3 0 0 -9999 0 1 1 1 0
//@ image filled 6x3 rgba float = -1
//@ buffer precision float[1] readonly = 0.25
//@ run quantize(input, attr, filled, precision) global 2x2x2 local 2x1x2
//@ run test() global 1 local 1
//@ expect filled = -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 1.25 7 0.5 1 -1 -1 -1 -1 2.5 9 0.5 1 -0.75 10 0.5 1 -1 -1 -1 -1 -1 -1 -1 -1 100.25 13 0.5 1 0 14 0.5 1 -1 -1 -1 -1 -18 16 0.5 1 -1 -1 -1 -1
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* attr: 0 and 1 are the image's size, 4 is the no-data value, 6 to 9 are the left, top, right and bottom margins. */
__kernel void quantize(__read_only image2d_t input, __constant float *attr, __write_only image2d_t filled,
                       __constant float *precision) {
    int index = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    int inner_width = (int)(attr[0] - (attr[6] + attr[8]));
    int x = index % inner_width + (int)attr[6];
    int y = index / inner_width + (int)attr[7];
    float4 pixel = read_imagef(input, nearest, (int2)(x, y));
    if (pixel.x == attr[4]) return;
    pixel.x = round(pixel.x / *precision) * *precision;
    write_imagef(filled, (int2)(x, y), pixel);
}

__kernel void test(void) {
    float unused = 1.0f;
}
