// Addresses and pictures of the site.
#include "kit/publish/page.h"
#include "kit/publish/svg_trim.h"

#define PNG_SIGNATURE "\x89PNG"
enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, PNG_HEADER_SIZE = 24, SVG_HEADER_SIZE = 1000 };

void fb_picture_clear(fb_picture *picture) { g_clear_pointer(&picture->address, g_free); }

char *fb_page_href(const fb_site_page *page, const char *address) {
  g_autofree char *escaped = g_uri_escape_string(address, "/", TRUE);
  return g_strconcat(page->root, escaped, NULL);
}

static double big_endian(const char *bytes) {
  guint32 number;
  memcpy(&number, bytes, sizeof number);
  return GUINT32_FROM_BE(number);
}

// Its height over its width, or zero.
static double svg_shape(const char *svg, size_t size) {
  g_autofree char *header = g_strndup(svg, MIN(size, SVG_HEADER_SIZE));
  const char *box = strstr(header, "viewBox=\"0 0 ");
  if (!box) return 0;

  char *after_width;
  const double width = g_ascii_strtod(box + strlen("viewBox=\"0 0 "), &after_width);
  return width > 0 ? g_ascii_strtod(after_width, NULL) / width : 0;
}

typedef struct {
  GBytes *png;
  const char *quality;
} squeezing;

static GBytes *make_webp(void *context, GError **error) {
  const squeezing *self = context;
  const char *const arguments[] = {"cwebp",      "-quiet", "-q", self->quality, "-m", "2",
                                   "-sharp_yuv", "-o",     "-",  "--",          "-",  NULL};
  return fb_tool_run((fb_tool){.arguments = arguments, .goal = "article", .input = self->png}, error);
}

// NULL unless it is smaller. Where two pixels stand for one of the browser's, a coarser picture looks as good.
static GBytes *as_webp(fb_store *store, GBytes *png, double ratio) {
  if (!fb_has_program("cwebp")) return NULL;

  squeezing work = {.png = png, .quality = ratio >= 2 ? "66" : "80"};
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, png);
  g_autofree char *key = g_strdup_printf("webp %s %s", work.quality, checksum);
  g_autoptr(GBytes) webp = fb_store_file(store, (fb_recipe){.words = key}, make_webp, &work, NULL);
  return webp && g_bytes_get_size(webp) < g_bytes_get_size(png) ? g_steal_pointer(&webp) : NULL;
}

static GBytes *make_trimmed(void *context, GError **error) {
  (void)error;
  GBytes *svg = context;
  return fb_svg_trim(svg);
}

static GBytes *as_trimmed(fb_store *store, GBytes *svg) {
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, svg);
  g_autofree char *key = g_strconcat("trimmed svg ", checksum, NULL);
  return fb_store_file(store, (fb_recipe){.words = key}, make_trimmed, svg, NULL);
}

fb_picture fb_site_add_picture(const fb_site *site, const char *stem, GBytes *bytes, double width) {
  size_t size;
  const char *data = g_bytes_get_data(bytes, &size);
  const bool is_png = size > PNG_HEADER_SIZE && memcmp(data, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0;
  fb_picture picture = {.width = width};

  if (!is_png) {
    picture.address = g_strconcat(stem, ".svg", NULL);
    picture.height = width * svg_shape(data, size);
    // Only gnuplot writes its words as text. A heat map is an image inside the plot.
    picture.is_plot = memmem(data, size, "<text", strlen("<text")) && !memmem(data, size, "<image", strlen("<image"));
    g_autoptr(GBytes) trimmed = as_trimmed(site->store, bytes);
    fb_output_add(site->output, picture.address, trimmed ? trimmed : bytes);
    return picture;
  }

  g_autoptr(GBytes) webp = as_webp(site->store, bytes, big_endian(data + PNG_WIDTH_AT) / width);
  picture.address = g_strconcat(stem, webp ? ".webp" : ".png", NULL);
  picture.height = width * big_endian(data + PNG_HEIGHT_AT) / big_endian(data + PNG_WIDTH_AT);
  fb_output_add(site->output, picture.address, webp ? webp : bytes);
  return picture;
}
