// rusticl 22.3 and 26.2: wrong result: clEnqueueCopyBufferToImage from a sub-buffer reads beyond it.
//@ case 1
//@ buffer in uchar[1536]
//@ image out 8x1 rgba ushort
//@ subbuffer part1 of in at 1024 size 128
//@ copy part1 to out size 8
//@ expect in = 0
//@ expect out = 0
