// Linked into the sanitised build. Once the GL driver is unloaded, its caches look like leaks from nowhere, which
// support/leaks.txt cannot name.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
