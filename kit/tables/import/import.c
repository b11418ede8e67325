// Chooses a file's reader by its signature.
#include "kit/tables/import.h"

#include "kit/tables/formats/formats.h"
#include "kit/tables/import/inflate.h"
#include "kit/tables/import/lines.h"

#include <errno.h>
#include <glib/gstdio.h>

#define BOM "\xef\xbb\xbf"
#define GZIP_SIGNATURE "\x1f\x8b"

static const fb_format *const formats[] = {
    &fb_npy_format,        &fb_npz_format,         &fb_hdf5_format,    &fb_json_format,   &fb_ecsv_format,
    &fb_lammps_fix_format, &fb_lammps_log_format,  &fb_xvg_format,     &fb_comsol_format, &fb_openfoam_format,
    &fb_spice_raw_format,  &fb_spice_print_format, &fb_ltspice_format,
};

static const struct {
  const char *signature, *message;
} unsupported_formats[] = {
    {GZIP_SIGNATURE, "compressed with gzip twice; compress it once"},
    {"BZh91AY", "compressed with bzip2, which is not supported; use gzip"},
    {"\xfd\x37zXZ", "compressed with xz, which is not supported; use gzip"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd, which is not supported; use gzip"},
    {"PAR1\x15", "a Parquet file, which is not supported; save it as CSV or HDF5"},
    {"CDF\x01", "a classic NetCDF file, which is not supported; save it as NetCDF-4"},
    {"CDF\x02", "a classic NetCDF file, which is not supported; save it as NetCDF-4"},
    {"MATLAB 5.0 MAT", "a version 5 MAT-file, which is not supported; save it with -v7.3"},
    {"ITEM: TIME", "a LAMMPS dump, which is not supported; write the values with fix ave/time"},
};

static bool read_uncompressed(fb_import *import, fb_rest file) {
  if (fb_starts_with(file, BOM)) file.at += strlen(BOM);
  if (!fb_get_size(file)) return fb_import_fail(import, 0, "the file is empty");

  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (formats[i]->matches(file)) return formats[i]->read(import, file);

  for (size_t i = 0; i < G_N_ELEMENTS(unsupported_formats); i++)
    if (fb_starts_with(file, unsupported_formats[i].signature))
      return fb_import_fail(import, 0, "%s", unsupported_formats[i].message);
  return fb_read_delimited(import, file);
}

static bool read_file(fb_import *import, fb_rest file) {
  if (!fb_starts_with(file, GZIP_SIGNATURE)) return read_uncompressed(import, file);

  g_autoptr(GBytes) content = fb_inflate(import, file, FB_GZIP, FB_MAX_TABLE_BYTES);
  return content && read_uncompressed(import, fb_view_bytes(content));
}

bool fb_table_parse_output(fb_table *table, const char *path, const void *bytes, size_t size, GError **error) {
  if (!size) return fb_error(error, "%s: the file is empty", path);
  if (size > FB_MAX_TABLE_BYTES) return fb_error(error, "%s: larger than the limit of %d MiB", path, FB_MOST_TABLE_MIB);
  if (!table->width) return fb_error(error, "%s: its table declares no columns", path);

  g_auto(fb_import) import = fb_import_begin(table, path, error);
  return read_file(&import, (fb_rest){.at = bytes, .end = (const char *)bytes + size}) &&
         (table->rows || fb_import_fail(&import, 0, "no rows under the header"));
}

bool fb_table_parse(fb_table *table, const char *path, const void *bytes, size_t size, GError **error) {
  if (!fb_table_parse_output(table, path, bytes, size, error)) return false;

  for (size_t column = 0; column < table->width; column++)
    if (!fb_count(fb_table_values(table, column)))
      return fb_error(error, "%s: column %s has no number in any row", path, table->names[column]);
  return true;
}

static bool check_file(const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0) return fb_error(error, "%s: %s", path, g_strerror(errno));
  if (!S_ISREG(status.st_mode)) return fb_error(error, "%s: not a regular file", path);
  if (status.st_size > (off_t)FB_MOST_TABLE_MIB << 20)
    return fb_error(error, "%s: larger than the limit of %d MiB", path, FB_MOST_TABLE_MIB);
  return true;
}

GBytes *fb_table_file(const char *path, GError **error) {
  char *bytes;
  gsize size;
  if (!check_file(path, error) || !g_file_get_contents(path, &bytes, &size, error)) return NULL;
  return g_bytes_new_take(bytes, size);
}

bool fb_table_read_csv(fb_table *table, const char *path, GError **error) {
  g_autoptr(GBytes) file = fb_table_file(path, error);
  return file && fb_table_parse(table, path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}
