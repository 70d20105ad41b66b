# libclang does not find its own headers, which declare the types and constants of OpenCL C.
CLANG_HEADERS ?= $(patsubst %/opencl-c-base.h,%,$(firstword $(wildcard $(LLVM)/lib*/clang/*/include/opencl-c-base.h)))
LANGUAGE += -DCLANG_HEADERS='"$(CLANG_HEADERS)"'
