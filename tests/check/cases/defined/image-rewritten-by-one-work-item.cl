// A work-item needs no fence for its own writes.
//@ options -cl-std=CL2.0
//@ expect picture = 2 0 0 0
//@ image picture 2x2 r int
//@ run k(picture) global 2 local 2
__kernel void k(__write_only image2d_t picture) {
    if (get_local_id(0) == 0) write_imagei(picture, (int2)(0), (int4)(1));
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) write_imagei(picture, (int2)(0), (int4)(2));
}
