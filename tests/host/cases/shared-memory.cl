// fails:
//@ svm coarse int[8] = iota
//@ svm fine int[8] fine
//@ host seen int[4]
//@ queue any out_of_order
//@ fill fine with int(3) on any
//@ run add(coarse, int(10)) global 8 on any
//@ barrier on any
//@ run add(fine, int(10)) global 4 clone on any
//@ finish any
//@ copy fine at 12 to coarse size 8
//@ migrate coarse
//@ map coarse at 4 size 8 as m read
//@ memcpy m to seen
//@ unmap m
//@ memcpy fine at 12 to seen at 8 size 8
//@ release fine
//@ expect seen = 3 12 13 3
//@ expect coarse = 13 3 12 13 14 15 16 17
__kernel void add(__global int *v, int n) { v[get_global_id(0)] += n; }
