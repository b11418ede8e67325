#include "kit/backend/linking.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <gsl/gsl_version.h>
#include <link.h>
#include <string.h>

// The record is lines of "component DIGEST NAME" and "undefined NAME", and then this with the size of those lines.
#define FOOTER "\nfieldbook-link-record "
constexpr size_t SIZE_DIGITS = 12;

static char *extract_record(const char *bytes, size_t size) {
  const size_t footer_size = strlen(FOOTER) + SIZE_DIGITS;
  if (size < footer_size || memcmp(bytes + size - footer_size, FOOTER, strlen(FOOTER)) != 0) return NULL;

  g_autofree char *digits = g_strndup(bytes + size - SIZE_DIGITS, SIZE_DIGITS);
  const size_t length = g_ascii_strtoull(digits, NULL, 10);
  return length <= size - footer_size ? g_strndup(bytes + size - footer_size - length, length) : NULL;
}

fb_link_record fb_read_link_record(void) {
  fb_link_record record = {.components = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           .undefined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_autoptr(GMappedFile) file = g_mapped_file_new("/proc/self/exe", FALSE, NULL);
  g_autofree char *text =
      file ? extract_record(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : NULL;
  if (!text) {
    record.digest = fb_digest_of_file("/proc/self/exe");
    g_hash_table_insert(record.components, g_strdup("the program"), g_strdup(fb_digest_text(record.digest).text));
    return record;
  }

  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, " ", 3);
    const guint count = g_strv_length(fields);
    if (count == 2) g_hash_table_add(record.undefined, g_strdup(fields[1]));
    if (count != 3) continue;

    g_hash_table_insert(record.components, g_strdup(fields[2]), g_strdup(fields[1]));
    fb_digest_add_text(&record.digest, fields[1]);
  }
  return record;
}

void fb_clear_link_record(fb_link_record *record) {
  g_clear_pointer(&record->components, g_hash_table_unref);
  g_clear_pointer(&record->undefined, g_hash_table_unref);
}

// The linker exports from an executable only the names that a shared library refers to.
bool fb_is_used_by_libraries(const void *record, const char *name) {
  return g_hash_table_contains(((const fb_link_record *)record)->undefined, name) || dlsym(RTLD_DEFAULT, name);
}

static const char *get_file_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

static bool has_any_prefix(const char *name, const char *const *prefixes) {
  for (; *prefixes; prefixes++)
    if (g_str_has_prefix(name, *prefixes)) return true;
  return false;
}

static bool is_system_library(const char *name) {
  return has_any_prefix(name, (const char *const[]){"ld-", "libc.so", "libm.so", "libmvec.so", "libpthread.so",
                                                    "libdl.so", "librt.so", "libutil.so", NULL});
}

// The kit links these to draw and to read notebooks. Their frequent updates must not discard runs.
static bool is_presentation_library(const char *name) {
  return has_any_prefix(name,
                        (const char *const[]){"libcairo", "libpango", "libgio-", "libgobject-", "libglib-", "libpng",
                                              "libglfw", "libepoxy", "libX11", "libmd4c", "libudunits2", NULL});
}

static const struct link_map *find_loaded_library(const char *name) {
  for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
    if (g_str_equal(get_file_name(library->l_name), name)) return library;
  return NULL;
}

static void add_needed_libraries(GPtrArray *names, const struct link_map *owner) {
  const char *strings = NULL;
  for (const ElfW(Dyn) *entry = owner->l_ld; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_STRTAB) strings = (const char *)entry->d_un.d_ptr;

  for (const ElfW(Dyn) *entry = owner->l_ld; strings && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag != DT_NEEDED) continue;
    const char *name = get_file_name(strings + entry->d_un.d_val);
    if (is_system_library(name) || (owner == _r_debug.r_map && is_presentation_library(name))) continue;

    const struct link_map *library = find_loaded_library(name);
    if (!library || g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) continue;
    g_ptr_array_add(names, g_strdup(name));
    add_needed_libraries(names, library);
  }
}

GPtrArray *fb_list_model_libraries(void) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  add_needed_libraries(names, _r_debug.r_map);
  return names;
}

fb_digest fb_get_system_digest(void) {
  fb_digest digest = {0};
  fb_digest_add_text(&digest, gnu_get_libc_version());
  fb_digest_add_text(&digest, gsl_version);
#ifdef __x86_64__
  const bool variants[] = {__builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2"),
                           __builtin_cpu_supports("fma4")};
  FB_DIGEST_ADD(&digest, variants);
#endif
  return digest;
}

bool fb_is_system_symbol(const char *name) {
  Dl_info location;
  const void *address = dlsym(RTLD_NEXT, name);
  return address && dladdr(address, &location) && is_system_library(get_file_name(location.dli_fname));
}

static bool is_installed(const char *path) {
  return has_any_prefix(path, (const char *const[]){"/usr/lib", "/lib", NULL}) || !strchr(path, '/') ||
         has_any_prefix(get_file_name(path), (const char *const[]){"libstdc++", "libgcc_s", "libgfortran", "libgomp",
                                                                   "libquadmath", "libasan", "libubsan", NULL});
}

const char *fb_find_own_library(const char *name) {
  Dl_info location;
  const void *address = dlsym(RTLD_NEXT, name);
  if (!address || !dladdr(address, &location)) return g_str_equal(name, "__dso_handle") ? NULL : "";
  return is_installed(location.dli_fname) ? NULL : location.dli_fname;
}

static int add_writable_segments(struct dl_phdr_info *object, [[maybe_unused]] size_t size, void *digest) {
  if (*object->dlpi_name && is_installed(object->dlpi_name)) return 0;

  for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
      fb_digest_add(digest, (const void *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz);
  return 0;
}

fb_digest fb_digest_globals(void) {
  fb_digest digest = {0};
  dl_iterate_phdr(add_writable_segments, &digest);
  return digest;
}

bool fb_is_openmp_loaded(void) { return dlsym(RTLD_DEFAULT, "omp_get_max_threads") != NULL; }
