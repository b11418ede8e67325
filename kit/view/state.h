// All that the parts of the live view share.
#pragma once

#include "kit/host/spec.h"
#include "kit/scene/governor.h"
#include "kit/view/readout.h"
#include "kit/view/time_text.h"
#include "kit/view/view.h"
#include "kit/view/window.h"

#include <stdatomic.h>

constexpr int FB_PANEL_WIDTH = 320;
constexpr int FB_TIMELINE_HEIGHT = 44;
constexpr int FB_PANEL_MARGIN = 16;
enum {
  FB_HEADING_SHEET,
  FB_PLOTS_SHEET,
  FB_SETTINGS_SHEET,
  FB_TIMELINE_SHEET,
  FB_LABEL_SHEET,
  FB_TWIN_LABEL_SHEET,
  FB_DIVIDER_SHEET,
  FB_NOTICE_SHEET,
  FB_HELP_SHEET,
  FB_SHEETS
};

typedef enum {
  FB_NOTHING,
  FB_ON_SCENE,
  FB_ON_PLAY,
  FB_ON_TIMELINE,
  FB_ON_CONTROL,
  FB_ON_SLIDER,
  FB_ON_CHOICE,
  FB_ON_TEXT,
  FB_ON_RESET
} fb_target_kind;

enum { FB_EVERY_PARAMETER = -1 }; // as the index of a reset

// Something under the pointer.
typedef struct {
  fb_target_kind kind;
  fb_box box; // in the window
  int index;  // of the scene, control or parameter
  int option; // of a choice
} fb_target;

typedef struct {
  const fb_study *study;
  fb_view_options options;
  fb_player *player;
  fb_window window;
  fb_governor governor;
  double draw_seconds; // of the last frame
  fb_readout *readout;
  fb_readings readings;
  fb_cache *caches[2];
  fb_camera camera;
  char *record_path;
  uint64_t record_stamp; // of that file, as this view found it or last left it
  atomic_bool closing, closed;

  fb_box area, scenes[2]; // the window, and the run and its twin in it
  double ratio;
  fb_sheet sheets[FB_SHEETS];
  GArray *targets;    // of the settings
  void *shown_params; // what the settings were last painted with
  bool panel_hidden, help_shown;
  bool stale, panel_stale; // the frame, and the sheets that do not change with time, need painting
  double scroll;
  char *notice, *shown_notice;
  double notice_until;

  double pointer_x, pointer_y;
  bool pointer_inside;
  fb_target dragged, hovered;
  int64_t dragged_span; // the timeline's length is held while it is dragged
  double draft;         // a slider's value that is not applied until it is let go
  GString *typed;       // the text being edited, or NULL
  int typed_row;
} fb_view;

void fb_view_notify(fb_view *view, const char *format, ...) FB_PRINTF(2);
void fb_view_complain(fb_view *view, GError **error); // shows the error, if there is one, and clears it
void fb_view_repaint(fb_view *view);                  // the frame and the panel

const fb_shot *fb_view_shot(const fb_view *view);
fb_frame fb_view_frame(fb_view *view, int slot);

int64_t fb_view_second(const fb_view *view); // the ticks in a second of play; one at least

int fb_view_side_count(const fb_view *view); // two while the run is compared with its twin
