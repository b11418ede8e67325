#include "kit/manuscript/package.h"

#include "kit/host/files.h"

static const unsigned char package_source[] = {
#embed "fieldbook.sty"
};

bool fb_provide_package(const fb_manuscript *manuscript, char **written_path, GError **error) {
  g_autofree char *path = g_build_filename(manuscript->directory, "fieldbook.sty", NULL);
  const bool exists = g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
  *written_path = NULL;
  if (exists || !g_hash_table_contains(manuscript->packages, "fieldbook")) return true;
  if (!fb_write_file(path, package_source, sizeof package_source, error)) return false;

  *written_path = g_steal_pointer(&path);
  return true;
}
