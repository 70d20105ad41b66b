// pocl 7.1: build refused: image functions are undeclared under -cl-std=CL1.2.
//@ case 1
//@ options -cl-std=CL1.2
//@ image out 1x1 rgba float
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__write_only image2d_t out) {
    write_imagef(out, (int2)(0), (float4)(1.0f));
}
