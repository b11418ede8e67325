// One notebook on its way to being a page of the site. site.c drives page.c, which calls on page_figure.c and
// page_scene.c; those call on page_control.c, page_data.c and page_files.c.
#pragma once

#include "kit/publish/html.h"
#include "kit/publish/linked.h"
#include "kit/publish/site.h"
#include "kit/publish/variants.h"

#define FB_SITE_FILES "fieldbook/" // the folder of all that the notebooks did not bring

typedef struct {
  fb_store *store;
  fb_site_options options;
  fb_output *output;
  GArray *documents;
  fb_plotters *plotters;
  const fb_variation *audit;     // see variants.h; set before the pages are written
  const GPtrArray *explore_data; // likewise, for each document
} fb_site;

// A picture that is in the site. Its size is in a browser's pixels, and zero if it is unknown.
typedef struct {
  char *address;
  double width, height;
  bool is_plot; // a chart with no heat map, which a dark page can show in reverse
} fb_picture;

void fb_picture_clear(fb_picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_picture, fb_picture_clear)

// An image of the notebook, and the HTML for its three slots. Owns its strings.
typedef struct {
  json_t *given;        // the outline's
  char *path, *address; // NULL if it is on the web, or cannot be published
  fb_generated *generated;

  // What its title asks for.
  bool live;
  char *run, *shot, *sliders;
  char *time;    // at which the scene rests, in the clock's unit
  char *still;   // "keep" or "replace", once the scene runs
  char *control; // "none" for no switch

  fb_picture picture;
  GString *attributes, *html, *tools;
  GError *error;
} fb_page_image;

typedef struct {
  const fb_site *site;
  fb_document *document;
  char *root;       // the way from the page up to the top of the site, such as "../"
  GPtrArray *links; // the href for each of the outline's links
  GArray *images;
  fb_picture still; // of the study's scene
  char *film;       // its address, or NULL
} fb_site_page;

// page.c
fb_site_page fb_page_open(const fb_site *site, fb_document *document); // settles links and checks live scenes
void fb_page_clear(void *page);
void fb_page_draw(fb_site_page *page);
json_t *fb_page_parts(const fb_site_page *page);             // for page.html; the caller owns them
const fb_picture *fb_page_picture(const fb_site_page *page); // the one that stands for it, or NULL
const char *fb_page_summary(const fb_site_page *page);

// page_figure.c
void fb_page_image_open(fb_site_page *page, fb_page_image *image);
void fb_page_image_draw(const fb_site_page *page, fb_page_image *image);
void fb_page_image_clear(void *image);

// page_scene.c
bool fb_site_is_live(const fb_site *site, const fb_study *study);
void fb_page_check_sliders(fb_document *document, const fb_study *study, const char *sliders, const char *near);
bool fb_page_shoot_scene(fb_site_page *page, GError **error);
void fb_page_append_scene(const fb_site_page *page, GString *html);

// page_control.c: the control that a figure can be flipped to, or NULL; and what that run measures, in words.
const fb_control *fb_page_control_for(const fb_site_page *page, const fb_page_image *image);
void fb_page_append_control_caption(const fb_site_page *page, const fb_page_image *image, const fb_control *control,
                                    const fb_spec *controlled, GString *html);

// page_audit.c: appends the rows of a card for a claim that has been audited. `claim` may be NULL.
void fb_page_append_audit(const fb_varied_claim *claim, GString *html);

// page_data.c: publishes the numbers that a figure plots of a run, and appends a list item for each file.
// `control` is the control that `spec` is under, or NULL.
bool fb_page_append_data(const fb_site_page *page, const fb_figure_def *def, const fb_spec *spec,
                         const fb_control *control, GString *html, GError **error);

// page_files.c
char *fb_page_href(const fb_site_page *page, const char *address); // the caller frees it

// Adds a picture under an address with no extension. A PNG is made smaller, where cwebp is installed. `width` is the
// width to show it at.
fb_picture fb_site_add_picture(const fb_site *site, const char *stem, GBytes *bytes, double width);
