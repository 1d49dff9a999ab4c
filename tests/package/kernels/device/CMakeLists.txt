foothill_add_kernels(kernels fill.asc)
