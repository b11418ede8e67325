// The numbers that a figure plots, as files of the site.
#include "kit/plot/plotted.h"
#include "kit/publish/page.h"

#include <gio/gio.h>

#define FILE_TYPE "(ssay)" // its name, its label and its bytes
enum { LARGEST_PLAIN_CSV = 24 * 1024, FOLDER_NAME_LENGTH = 10, QUICK_COMPRESSION = 4 };

static GBytes *gzipped(const char *text) {
  g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, QUICK_COMPRESSION);
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(compressor));
  g_output_stream_write_all(stream, text, strlen(text), NULL, NULL, NULL);
  g_output_stream_close(stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

typedef struct {
  fb_store *store;
  const fb_spec *spec;
  const fb_figure_def *def;
} packing;

// All of a figure's files in one piece, for the store.
static GBytes *pack_files(void *context, GError **error) {
  const packing *self = context;
  g_autoptr(GPtrArray) files = fb_plotted_files(self->store, self->spec, self->def, error);
  if (!files) return NULL;

  GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FILE_TYPE));
  for (guint i = 0; i < files->len; i++) {
    const fb_plotted_file *file = files->pdata[i];
    const bool is_large = strlen(file->csv) > LARGEST_PLAIN_CSV;
    g_autofree char *name = g_strconcat(file->name, is_large ? ".gz" : "", NULL);
    g_autoptr(GBytes) bytes = is_large ? gzipped(file->csv) : g_bytes_new(file->csv, strlen(file->csv));
    g_variant_builder_add(&list, "(ss@ay)", name, file->label,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
  }

  g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_builder_end(&list));
  return g_variant_get_data_as_bytes(packed);
}

// A download loses the directory, which is named by checksum, so a control's file name starts with `control->name`.
static void append_file(const fb_site_page *page, GVariant *file, const fb_control *control, GString *html) {
  const char *name;
  const char *label;
  g_autoptr(GVariant) content = NULL;
  g_variant_get(file, "(&s&s@ay)", &name, &label, &content);

  g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(content);
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
  g_autofree char *address = g_strdup_printf(FB_SITE_FILES "data/%.*s/%s%s%s", FOLDER_NAME_LENGTH, checksum,
                                             control ? control->name : "", control ? "-" : "", name);
  fb_output_add(page->site->output, address, bytes);

  g_autofree char *href = fb_page_href(page, address);
  fb_html(html, "<li><a href=\"%s\" download>%s</a> (%s)</li>", href, label,
          g_str_has_suffix(name, ".gz") ? "CSV, gzipped" : "CSV");
}

bool fb_page_append_data(const fb_site_page *page, const fb_figure_def *def, const fb_spec *spec,
                         const fb_control *control, GString *html, GError **error) {
  fb_store *store = page->site->store;
  g_autofree char *run = fb_spec_key(spec);
  g_autofree char *key = g_strdup_printf("numbers that %s plots of %s", def->name, run);
  const fb_recipe recipe = {.words = key, .study = spec->study, .figure = def};
  g_autoptr(GBytes) packed =
      fb_store_file(store, recipe, pack_files, &(packing){.store = store, .spec = spec, .def = def}, error);
  if (!packed) return false;

  g_autoptr(GVariant) files =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("a" FILE_TYPE), packed, FALSE));
  for (size_t i = 0; i < g_variant_n_children(files); i++) {
    g_autoptr(GVariant) file = g_variant_get_child_value(files, i);
    append_file(page, file, control, html);
  }
  return true;
}
