// libhdf5, loaded on first use: linking it would load dozens of shared libraries at every start. The declarations are
// those that have kept their ABI since version 1.10, so any later version serves.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int64_t fb_hid;
typedef unsigned long long fb_hsize;

enum { FB_H5_DEFAULT = 0, FB_H5_ALL = 0, FB_H5_READ_ONLY = 0, FB_H5_SELECT_SET = 0, FB_H5_MAX_RANK = 32 };
enum { FB_H5_BY_NAME = 0, FB_H5_INCREASING = 0, FB_H5_HARD_LINK = 0, FB_H5_DATASET = 5, FB_H5_VIRTUAL = 3 };
enum { FB_H5_INTEGER = 0, FB_H5_FLOAT = 1, FB_H5_STRING = 3, FB_H5_COMPOUND = 6, FB_H5_ENUM = 8 };

// A link's information starts with its type.
typedef int fb_hdf5_visitor(fb_hid parent, const char *name, const int *information, void *context);

#define FB_HDF5_FUNCTIONS(F)                                                                                       \
  F(int, H5open, void)                                                                                             \
  F(int, H5free_memory, void *)                                                                                    \
  F(int, H5Eset_auto2, fb_hid, void *, void *)                                                                     \
  F(int, H5Idec_ref, fb_hid)                                                                                       \
  F(int, H5Iget_type, fb_hid)                                                                                      \
  F(fb_hid, H5Pcreate, fb_hid)                                                                                     \
  F(int, H5Pset_fapl_core, fb_hid, size_t, unsigned)                                                               \
  F(int, H5Pset_file_image, fb_hid, const void *, size_t)                                                          \
  F(int, H5Pget_external_count, fb_hid)                                                                            \
  F(int, H5Pget_layout, fb_hid)                                                                                    \
  F(fb_hid, H5Fopen, const char *, unsigned, fb_hid)                                                               \
  F(fb_hid, H5Oopen, fb_hid, const char *, fb_hid)                                                                 \
  F(int, H5Aiterate2, fb_hid, int, int, fb_hsize *, fb_hdf5_visitor *, void *)                                     \
  F(int, H5Aexists, fb_hid, const char *)                                                                          \
  F(fb_hid, H5Aopen, fb_hid, const char *, fb_hid)                                                                 \
  F(fb_hid, H5Aget_type, fb_hid)                                                                                   \
  F(fb_hid, H5Aget_space, fb_hid)                                                                                  \
  F(int, H5Aread, fb_hid, fb_hid, void *)                                                                          \
  F(fb_hid, H5Dget_type, fb_hid)                                                                                   \
  F(fb_hid, H5Dget_space, fb_hid)                                                                                  \
  F(fb_hid, H5Dget_create_plist, fb_hid)                                                                           \
  F(int, H5Dread, fb_hid, fb_hid, fb_hid, fb_hid, fb_hid, void *)                                                  \
  F(fb_hid, H5Screate_simple, int, const fb_hsize *, const fb_hsize *)                                             \
  F(int, H5Sget_simple_extent_dims, fb_hid, fb_hsize *, fb_hsize *)                                                \
  F(long long, H5Sget_simple_extent_npoints, fb_hid)                                                               \
  F(int, H5Sselect_hyperslab, fb_hid, int, const fb_hsize *, const fb_hsize *, const fb_hsize *, const fb_hsize *) \
  F(fb_hid, H5Tcreate, int, size_t)                                                                                \
  F(int, H5Tinsert, fb_hid, const char *, size_t, fb_hid)                                                          \
  F(int, H5Tget_class, fb_hid)                                                                                     \
  F(size_t, H5Tget_size, fb_hid)                                                                                   \
  F(int, H5Tis_variable_str, fb_hid)                                                                               \
  F(int, H5Tget_nmembers, fb_hid)                                                                                  \
  F(int, H5Tget_member_class, fb_hid, unsigned)                                                                    \
  F(char *, H5Tget_member_name, fb_hid, unsigned)

typedef struct {
#define FB_DECLARE_HDF5_FUNCTION(result, name, ...) result (*name)(__VA_ARGS__);
  FB_HDF5_FUNCTIONS(FB_DECLARE_HDF5_FUNCTION)
  int (*H5Lvisit)(fb_hid, int, int, fb_hdf5_visitor *, void *);
  fb_hid double_type, file_access_class;
} fb_hdf5;

// The library may not be thread-safe, so a caller holds its lock while it uses it. Returns NULL, with no lock held, if
// it is not installed.
const fb_hdf5 *fb_lock_hdf5(void);
void fb_unlock_hdf5(void);
