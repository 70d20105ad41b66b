// fails:
//@ host in int[16] = iota
//@ host out int[16] = -1
//@ host seen int[4]
//@ buffer a int[16] use_host_ptr
//@ buffer b int[16] host_noaccess = 9
//@ buffer c int[16] noinit
//@ image picture 2x2 rgba int
//@ image other 3x2 rgba int alloc_host_ptr = 5
//@ queue q1 profiling
//@ userevent go
//@ write in to a nonblocking on q1 after go event written
//@ run add(a, int(100)) global 16 after written
//@ run add(a, int(1000)) global 2 event added
//@ signal go
//@ release written
//@ copy a at (4, 1) pitch 16 to b pitch 8 size 8x2 on q1 after added
//@ marker on q1 event copied
//@ release q1
//@ wait copied
//@ fill c with int2(7, 8)
//@ copy b to picture
//@ fill picture at (1, 1) with int4(1, 2, 3, 4)
//@ copy picture at (0, 1) to other at (1, 0) size 2x1
//@ read other at (1, 0) to out pitch 32 size 1x2
//@ map a at 4 size 8 as m nonblocking event mapped
//@ wait mapped
//@ memcpy m to seen
//@ memcpy in at 60 to m at 4
//@ unmap m
//@ migrate a to_host
//@ barrier
//@ flush
//@ map other at (2, 0) size 1x1 as pixel read
//@ unmap pixel
//@ expect a = 1100 1101 15 103 104 105 106 107 108 109 110 111 112 113 114 115
//@ expect b = 105 106 109 110 9 9 9 9 9 9 9 9 9 9 9 9
//@ expect c = 7 8
//@ expect out = 9 9 9 9 -1 -1 -1 -1 5 5 5 5 -1 -1 -1 -1
//@ expect other = 5 5 5 5 9 9 9 9 1 2 3 4 5 5 5 5 5 5 5 5 5 5 5 5
//@ expect seen = 1101 102 0 0
__kernel void add(__global int *v, int n) { v[get_global_id(0)] += n; }
