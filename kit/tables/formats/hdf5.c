// HDF5, and so NetCDF-4 and MATLAB 7.3: datasets, the members of compound datasets, and numeric attributes.
#include "kit/tables/formats/formats.h"
#include "kit/tables/formats/hdf5_library.h"
#include "kit/tables/import/fields.h"
#include "kit/tables/import/lines.h"

#include <math.h>

#define SIGNATURE "\x89HDF\r\n\x1a\n"

typedef struct {
  const fb_hdf5 *h5;
  fb_hid file;
  fb_fields *fields;
  GPtrArray *allocations;
  const char *object_path; // of the object whose attributes are being listed
} reader;

typedef struct {
  const reader *reader;
  const char *path;   // of a dataset, or NULL for an attribute
  const char *member; // of a compound dataset, or NULL
  double value;       // of an attribute
} source;

// An identifier that is closed at the end of its scope. The library's functions fail on a negative one.
typedef struct {
  const fb_hdf5 *h5;
  fb_hid id;
} handle;

static void close_handle(handle *self) {
  if (self->id >= 0) self->h5->H5Idec_ref(self->id);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(handle, close_handle)

static bool is_numeric(int type_class) {
  return type_class == FB_H5_INTEGER || type_class == FB_H5_FLOAT || type_class == FB_H5_ENUM;
}

// Attributes.

// A negative identifier unless the attribute exists and has `count` elements.
static fb_hid open_attribute(const fb_hdf5 *h5, fb_hid object, const char *name, size_t count) {
  if (h5->H5Aexists(object, name) <= 0) return -1;

  g_auto(handle) attribute = {h5, h5->H5Aopen(object, name, FB_H5_DEFAULT)};
  g_auto(handle) space = {h5, h5->H5Aget_space(attribute.id)};
  if (h5->H5Sget_simple_extent_npoints(space.id) != (long long)count) return -1;

  const fb_hid id = attribute.id;
  attribute.id = -1;
  return id;
}

static bool read_number_attribute(const fb_hdf5 *h5, fb_hid object, const char *name, double *value) {
  g_auto(handle) attribute = {h5, open_attribute(h5, object, name, 1)};
  return attribute.id >= 0 && h5->H5Aread(attribute.id, h5->double_type, value) >= 0;
}

// NULL unless the attribute is `count` strings. The caller frees them.
static GStrv read_string_attribute(const fb_hdf5 *h5, fb_hid object, const char *name, size_t count) {
  g_auto(handle) attribute = {h5, open_attribute(h5, object, name, count)};
  if (attribute.id < 0) return nullptr;

  g_auto(handle) type = {h5, h5->H5Aget_type(attribute.id)};
  const size_t size = h5->H5Tget_size(type.id);
  if (h5->H5Tget_class(type.id) != FB_H5_STRING || size > 1024) return nullptr;
  g_autofree char *buffer = g_malloc0_n(count, size);
  if (h5->H5Aread(attribute.id, type.id, buffer) < 0) return nullptr;

  const bool is_variable = h5->H5Tis_variable_str(type.id) > 0;
  GStrv strings = g_new0(char *, count + 1);
  for (size_t i = 0; i < count; i++) {
    char *allocated = is_variable ? ((char **)(void *)buffer)[i] : nullptr;
    strings[i] = is_variable ? g_strdup(allocated ? allocated : "") : g_strndup(buffer + i * size, size);
    h5->H5free_memory(allocated);
  }
  return strings;
}

static GStrv read_units(const fb_hdf5 *h5, fb_hid object, size_t count) {
  static const char *const names[] = {"units", "unit", "Units", "Unit", "UNITS"};
  GStrv units = nullptr;
  for (size_t i = 0; !units && i < G_N_ELEMENTS(names); i++) units = read_string_attribute(h5, object, names[i], count);
  return units;
}

// Listing.

static const char *copy_text(const reader *self, const char *text) {
  char *copy = g_strdup(text);
  g_ptr_array_add(self->allocations, copy);
  return copy;
}

static const source *copy_source(const reader *self, source value) {
  source *copy = g_memdup2(&value, sizeof value);
  copy->reader = self;
  g_ptr_array_add(self->allocations, copy);
  return copy;
}

static int list_attribute(fb_hid object, const char *name, const int *, void *context) {
  const reader *self = context;
  double value;
  if (!read_number_attribute(self->h5, object, name, &value)) return 0;

  g_autofree char *path = g_strconcat(self->object_path, *self->object_path ? "/" : "", name, nullptr);
  fb_add_field(self->fields, path, nullptr,
               (fb_field){.source = copy_source(self, (source){.value = value}), .length = 1, .is_scalar = true});
  return 0;
}

static void list_attributes(reader *self, fb_hid object, const char *path) {
  self->object_path = path;
  self->h5->H5Aiterate2(object, FB_H5_BY_NAME, FB_H5_INCREASING, nullptr, list_attribute, self);
}

// Data in other files would not be part of a result's cache key.
static const char *check_dataset(const fb_hdf5 *h5, fb_hid dataset, int type_class) {
  g_auto(handle) properties = {h5, h5->H5Dget_create_plist(dataset)};
  if (h5->H5Pget_external_count(properties.id) != 0 || h5->H5Pget_layout(properties.id) == FB_H5_VIRTUAL)
    return "is stored in another file";
  return is_numeric(type_class) ? nullptr : "is not numeric";
}

static void list_members(const reader *self, fb_hid dataset, fb_hid type, const char *path, size_t rank,
                         const size_t shape[static 2]) {
  const fb_hdf5 *h5 = self->h5;
  const int member_count = h5->H5Tget_nmembers(type);
  if (member_count <= 0) return;
  g_auto(GStrv) units = read_units(h5, dataset, (size_t)member_count);
  g_auto(GStrv) common_unit = units ? nullptr : read_units(h5, dataset, 1);

  for (unsigned i = 0; i < (unsigned)member_count; i++) {
    char *allocated = h5->H5Tget_member_name(type, i);
    const char *name = copy_text(self, allocated ? allocated : "");
    h5->H5free_memory(allocated);

    fb_field field = {.source = copy_source(self, (source){.path = path, .member = name}),
                      .unsupported = check_dataset(h5, dataset, h5->H5Tget_member_class(type, i))};
    const char *unit = common_unit ? *common_unit : nullptr;
    g_autofree char *member_path = g_strconcat(path, "/", name, nullptr);
    fb_add_array(self->fields, member_path, units ? units[i] : unit, rank, shape, field);
  }
}

// A matrix may have a unit for each of its columns.
static void assign_component_units(const reader *self, fb_hid dataset, size_t first_field, size_t width) {
  g_auto(GStrv) units = read_units(self->h5, dataset, width);
  for (size_t i = first_field; units && i < self->fields->fields->len; i++) {
    fb_heading *heading = fb_get_heading(self->fields->headings, i);
    const char *unit = units[g_array_index(self->fields->fields, fb_field, i).component];
    if (!heading->unit && *unit) heading->unit = fb_cell_text(unit);
  }
}

static void list_dataset(const reader *self, fb_hid dataset, const char *path) {
  const fb_hdf5 *h5 = self->h5;
  g_auto(handle) type = {h5, h5->H5Dget_type(dataset)};
  g_auto(handle) space = {h5, h5->H5Dget_space(dataset)};
  fb_hsize lengths[FB_H5_MAX_RANK] = {};
  int rank = h5->H5Sget_simple_extent_dims(space.id, lengths, nullptr);
  if (rank < 0) return;
  if (rank == 0 && h5->H5Sget_simple_extent_npoints(space.id) == 0) rank = 1; // a null dataspace

  const size_t shape[2] = {lengths[0], lengths[1]};
  const int type_class = h5->H5Tget_class(type.id);
  if (type_class == FB_H5_COMPOUND) {
    list_members(self, dataset, type.id, path, (size_t)rank, shape);
    return;
  }

  const size_t first_field = self->fields->fields->len;
  g_auto(GStrv) unit = read_units(h5, dataset, 1);
  fb_add_array(self->fields, path, unit ? *unit : nullptr, (size_t)rank, shape,
               (fb_field){.source = copy_source(self, (source){.path = path}),
                          .unsupported = check_dataset(h5, dataset, type_class)});
  if (rank == 2 && shape[1] > 1) assign_component_units(self, dataset, first_field, shape[1]);
}

// Only hard links are followed, since another kind may lead out of the file.
static int list_link(fb_hid root, const char *path, const int *link_type, void *context) {
  reader *self = context;
  if (*link_type != FB_H5_HARD_LINK) return 0;

  g_auto(handle) object = {self->h5, self->h5->H5Oopen(root, path, FB_H5_DEFAULT)};
  if (object.id < 0) return -1;
  if (self->h5->H5Iget_type(object.id) == FB_H5_DATASET) list_dataset(self, object.id, copy_text(self, path));
  list_attributes(self, object.id, path);
  return self->fields->fields->len > FB_MAX_HEADING_COUNT;
}

// Loading.

// The CF conventions of NetCDF files.
static void unpack_values(const fb_hdf5 *h5, fb_hid dataset, double *values, size_t count) {
  double fill = NAN;
  double missing = NAN;
  double scale = 1;
  double offset = 0;
  read_number_attribute(h5, dataset, "_FillValue", &fill);
  read_number_attribute(h5, dataset, "missing_value", &missing);
  read_number_attribute(h5, dataset, "scale_factor", &scale);
  read_number_attribute(h5, dataset, "add_offset", &offset);

  for (size_t i = 0; i < count; i++)
    values[i] = values[i] == fill || values[i] == missing ? NAN : values[i] * scale + offset;
}

static bool load_field(const fb_field *field, double *values) {
  const source *origin = field->source;
  if (!origin->path) {
    *values = origin->value;
    return true;
  }

  const fb_hdf5 *h5 = origin->reader->h5;
  g_auto(handle) dataset = {h5, h5->H5Oopen(origin->reader->file, origin->path, FB_H5_DEFAULT)};
  g_auto(handle) member_type = {h5, origin->member ? h5->H5Tcreate(FB_H5_COMPOUND, sizeof(double)) : -1};
  if (origin->member) h5->H5Tinsert(member_type.id, origin->member, 0, h5->double_type);
  const fb_hid type = origin->member ? member_type.id : h5->double_type;

  g_auto(handle) space = {h5, h5->H5Dget_space(dataset.id)};
  const bool is_component = h5->H5Sget_simple_extent_npoints(space.id) != (long long)field->length;
  const fb_hsize start[FB_H5_MAX_RANK] = {0, field->component};
  const fb_hsize count[FB_H5_MAX_RANK] = {field->length, 1};
  g_auto(handle) memory = {h5, h5->H5Screate_simple(2, count, nullptr)};
  if (is_component && h5->H5Sselect_hyperslab(space.id, FB_H5_SELECT_SET, start, nullptr, count, nullptr) < 0)
    return false;
  if (h5->H5Dread(dataset.id, type, is_component ? memory.id : FB_H5_ALL, space.id, FB_H5_DEFAULT, values) < 0)
    return false;

  unpack_values(h5, dataset.id, values, field->length);
  return true;
}

static fb_hid open_image(const fb_hdf5 *h5, fb_rest file) {
  g_auto(handle) access = {h5, h5->H5Pcreate(h5->file_access_class)};
  if (h5->H5Pset_fapl_core(access.id, 1 << 16, false) < 0) return -1;
  if (h5->H5Pset_file_image(access.id, file.at, fb_get_size(file)) < 0) return -1;
  return h5->H5Fopen("/dev/null/image", FB_H5_READ_ONLY, access.id); // the name must be that of no file
}

static bool read_image(const fb_hdf5 *h5, fb_import *import, fb_rest file) {
  g_auto(handle) image = {h5, open_image(h5, file)};
  g_auto(fb_fields) fields = fb_fields_new(import);
  g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
  reader self = {.h5 = h5, .file = image.id, .fields = &fields, .allocations = allocations};

  if (image.id < 0 || h5->H5Lvisit(image.id, FB_H5_BY_NAME, FB_H5_INCREASING, list_link, &self) < 0)
    return fb_import_fail(import, 0, "the HDF5 file is truncated or corrupt, or its writer did not close it");

  g_auto(handle) root = {h5, h5->H5Oopen(image.id, "/", FB_H5_DEFAULT)};
  list_attributes(&self, root.id, "");
  return fb_read_fields(&fields, load_field);
}

static bool read_hdf5(fb_import *import, fb_rest file) {
  const fb_hdf5 *h5 = fb_lock_hdf5();
  if (!h5)
    return fb_import_fail(import, 0, "an HDF5 file, but libhdf5 1.10 or later is not installed; install libhdf5-dev");

  const bool is_read = read_image(h5, import, file);
  fb_unlock_hdf5();
  return is_read;
}

// The signature may follow a user block of 512 bytes, or twice that, and so on.
static bool is_hdf5(fb_rest file) {
  for (size_t offset = 0; offset < fb_get_size(file); offset = MAX(512, 2 * offset))
    if (fb_starts_with((fb_rest){.at = file.at + offset, .end = file.end}, SIGNATURE)) return true;
  return false;
}

const fb_format fb_hdf5_format = {.matches = is_hdf5, .read = read_hdf5};
