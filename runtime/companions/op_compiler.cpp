// libacl_op_compiler.so. Clients link it by habit and call nothing in it.
