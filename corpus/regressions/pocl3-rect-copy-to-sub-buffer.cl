// pocl 3.1: crash: clEnqueueCopyBufferRect to a sub-buffer.
//@ case 1
//@ buffer in uchar[1]
//@ buffer out uchar[1]
//@ subbuffer part1 of out size 1
//@ copy in to part1 size 1x1
//@ expect in = 0
//@ expect out = 0
