#include "kit/publish/paper_plates.h"

#define TEXT_WIDTH (160 * FB_MM) // as in template.tex

typedef struct {
  fb_plate_job job;
  GArray *plates;
} printing;

// Read from a pipe, a drawing cannot include other files.
static GBytes *convert_svg(const char *path, const char *format, GError **error) {
  g_autoptr(GBytes) svg = fb_file_bytes(path, error);
  const char *const arguments[] = {
      "rsvg-convert", "--format", format, "--zoom", g_str_equal(format, "png") ? "2" : "1", NULL};
  return svg ? fb_tool_run((fb_tool){.arguments = arguments, .goal = "paper", .input = svg}, error) : NULL;
}

// A PNG, JPEG or PDF of the author's own comes as it is, whatever the format.
static GBytes *bytes_of(const fb_plate_job *job, fb_plate *plate, fb_file_format format) {
  if (plate->generated) {
    const fb_figure_options options = {.format = format,
                                       .width = job->options.figure_width > 0 ? job->options.figure_width : TEXT_WIDTH,
                                       .font_size = job->options.font_size,
                                       .print = true,
                                       .letters = true,
                                       .plotters = job->plotters,
                                       .type_kept = &plate->type_kept};
    return fb_stored_figure(job->store, plate->generated->spec, plate->generated->def, options, NULL, &plate->error);
  }
  if (fb_same_name(strrchr(plate->path, '.'), ".svg"))
    return convert_svg(plate->path, fb_format_extension(format), &plate->error);
  return fb_file_bytes(plate->path, &plate->error);
}

static bool write_file(const fb_plate_job *job, fb_plate *plate, fb_file_format format, const char *address) {
  g_autoptr(GBytes) bytes = bytes_of(job, plate, format);
  g_autofree char *path = g_build_filename(job->folder, address, NULL);
  return bytes && fb_write_bytes(path, bytes, &plate->error);
}

static void draw_plate(void *context, size_t index) {
  const printing *self = context;
  fb_plate *plate = &g_array_index(self->plates, fb_plate, index);
  if (write_file(&self->job, plate, FB_FORMAT_PDF, plate->for_latex) && self->job.options.docx)
    write_file(&self->job, plate, FB_FORMAT_PNG, plate->for_word);
}

static void clear_plate(void *memory) {
  fb_plate *plate = memory;
  g_free(plate->path);
  g_free(plate->for_latex);
  g_free(plate->for_word);
  g_clear_pointer(&plate->generated, fb_generated_free);
  g_clear_error(&plate->error);
}

static void plan_plate(const fb_plate_job *job, GArray *plates, const char *source) {
  FB_EACH_IN(other, fb_plate, plates)
    if (g_str_equal(other->source, source)) return;

  fb_plate plate = {.source = source, .type_kept = 1};
  g_autofree char *address = fb_linked_address(job->document, job->options.notebooks, source, &plate.path);
  if (!address) return;

  g_autofree char *name = g_path_get_basename(plate.path);
  const char *dot = strrchr(name, '.');
  g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
  if (!g_strv_contains((const char *const[]){"svg", "png", "jpg", "jpeg", "pdf", NULL}, extension))
    fb_document_problem(job->document, source, "a paper takes an image as SVG, PDF, PNG or JPEG, and %s is none",
                        source);

  plate.generated = fb_generated_find(job->store, plate.path);
  if (plate.generated && plate.generated->staleness)
    fb_document_problem(job->document, source, "%s is stale: %s; run %s", plate.path, plate.generated->staleness,
                        fb_get_figures_command());

  const bool is_redrawn = plate.generated || g_str_equal(extension, "svg");
  const guint number = plates->len + 1;
  name[strcspn(name, ".")] = '\0';
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
  plate.for_latex =
      g_strdup_printf("%s" FB_PLATES_FOLDER "%u-%s.%s", job->stem, number, name, is_redrawn ? "pdf" : extension);
  plate.for_word = g_strdup_printf("fieldbook-figure-%u.%s", number, is_redrawn ? "png" : extension);
  g_array_append_val(plates, plate);
}

static void remark_on(fb_document *document, const fb_plate *plate) {
  const char *source = plate->source;
  if (plate->error)
    fb_document_problem(document, source, "cannot draw %s for print: %s", source, plate->error->message);
  else if (plate->type_kept < 1) fb_document_notice(document, source, FB_CROWDED_NOTE, source, 100 * plate->type_kept);
}

GArray *fb_plates_make(fb_plate_job job, json_t *images) {
  GArray *plates = g_array_new(FALSE, FALSE, sizeof(fb_plate));
  g_array_set_clear_func(plates, clear_plate);

  size_t index;
  json_t *image;
  json_array_foreach(images, index, image) plan_plate(&job, plates, fb_json_string(image, "source"));
  if (!fb_document_is_sound(job.document)) return plates;

  fb_threads *threads = fb_store_threads(job.store);
  threads->each(threads, plates->len, draw_plate, &(printing){.job = job, .plates = plates});
  FB_EACH_IN(plate, fb_plate, plates) remark_on(job.document, plate);
  return plates;
}
