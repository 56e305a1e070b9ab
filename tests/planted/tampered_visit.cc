// Linked into the `hdf5` target with --wrap, it makes H5Lvisit pass over every link.
extern "C" int __wrap_H5Lvisit2() { return 0; }
extern "C" int __wrap_H5Lvisit() { return 0; }
