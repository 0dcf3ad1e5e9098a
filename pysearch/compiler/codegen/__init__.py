"""The machinery for writing LLVM's intermediate language: values, memory, guards and dispatch."""
