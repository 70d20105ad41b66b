// zink 26.2: wrong result: clEnqueueReadImage reads the wrong layer of a 1D array in host memory.
//@ case 1
//@ host out uchar[16]
//@ image in 1x2 array rgba uint alloc_host_ptr = 0 1 0 0 0 0 0
//@ read in at (0, 1) to out size 1
//@ expect out = 0
//@ expect in = 0 1 0 0 0 0 0
