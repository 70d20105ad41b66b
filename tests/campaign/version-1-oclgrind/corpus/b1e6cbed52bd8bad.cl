//@ case 1
//@ origin cldiverge 0.2.1 seed 1 case 0 parent oclgrind-bit-reversal.cl steps index-pointer index-pointer index-group-form index-group-form index-split index-pointer index-arithmetic index-global-form
//@ buffer out uint[1]
//@ run k(out, int(7)) global 1 local 1
__kernel void k(__global uint *out, int n) {
    __global uint *place = out + 0;
    *(place + (int)mad24((uint)(0 / n), (uint)n, (uint)(0 % n))) = ((get_global_id(0) & 2 & 2) >> 1) + (((get_group_id(0) * get_local_size(0) + get_local_id(0) + get_global_offset(0) + 1 + 1) & 1) << 1);
}
