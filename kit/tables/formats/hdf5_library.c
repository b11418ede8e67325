#include "kit/tables/formats/hdf5_library.h"

#include <dlfcn.h>
#include <glib.h>

static GMutex mutex;
static fb_hdf5 library;
static bool is_loaded;

static void *open_library(void) {
  // Without the development package, only a name with the ABI's version exists.
  static const char *const stems[] = {"libhdf5_serial.so", "libhdf5.so"};
  static const char *const versions[] = {"", ".320", ".310", ".200", ".103"};
  void *handle = nullptr;
  for (size_t stem = 0; stem < G_N_ELEMENTS(stems); stem++)
    for (size_t version = 0; !handle && version < G_N_ELEMENTS(versions); version++) {
      g_autofree char *name = g_strconcat(stems[stem], versions[version], nullptr);
      handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    }
  return handle;
}

static bool load_function(void *handle, const char *name, void *function) {
  void *address = dlsym(handle, name);
  memcpy(function, (const void *)&address, sizeof address);
  return address;
}

static bool load_library(void) {
  void *handle = open_library();
  if (!handle) return false;

  bool is_complete = load_function(handle, "H5Lvisit2", (void *)&library.H5Lvisit) ||
                     load_function(handle, "H5Lvisit", (void *)&library.H5Lvisit);
#define LOAD_FUNCTION(result, name, ...) is_complete &= load_function(handle, #name, (void *)&library.name);
  FB_HDF5_FUNCTIONS(LOAD_FUNCTION)

  const fb_hid *double_type = dlsym(handle, "H5T_NATIVE_DOUBLE_g");
  const fb_hid *file_access_class = dlsym(handle, "H5P_CLS_FILE_ACCESS_ID_g");
  if (!is_complete || !double_type || !file_access_class || library.H5open() < 0) return false;

  library.double_type = *double_type;
  library.file_access_class = *file_access_class;
  return true;
}

const fb_hdf5 *fb_lock_hdf5(void) {
  g_mutex_lock(&mutex);
  if (!is_loaded) is_loaded = load_library();
  if (!is_loaded) {
    g_mutex_unlock(&mutex);
    return nullptr;
  }

  library.H5Eset_auto2(FB_H5_DEFAULT, nullptr, nullptr); // or it prints its errors; the setting may be per thread
  return &library;
}

void fb_unlock_hdf5(void) { g_mutex_unlock(&mutex); }
