// pocl 3.1: crash: clEnqueueCopyBufferToImage from a sub-buffer.
//@ case 1
//@ image out 1x1 rgba uchar
//@ buffer in uchar[4]
//@ subbuffer part1 of in size 4
//@ copy part1 to out size 1
//@ expect out = 0
//@ expect in = 0
