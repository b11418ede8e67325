// The parts of the study FB_STUDY that a page needs. This file and the study's own are optimised together as they are
// linked, so its measures and figures, which nothing here reads, drop out with all that they call.
#include "kit/sim/study.h"

#ifndef FB_STUDY
#define FB_STUDY some_study
#endif

extern const fb_study FB_STUDY;

fb_study fb_page_study(void);
fb_study fb_page_study(void) {
  return (fb_study){
      .name = FB_STUDY.name,
      .summary = FB_STUDY.summary,
      .model = FB_STUDY.model,
      .duration = FB_STUDY.duration,
      .controls = FB_STUDY.controls,
      .series = FB_STUDY.series,
      .scene = FB_STUDY.scene,
      .keys = FB_STUDY.keys,
  };
}

// Each part alone, so that the linker can be asked what that part calls.
#define PART(name)                  \
  const void *fb_only_##name(void); \
  const void *fb_only_##name(void) { return FB_STUDY.name; }

PART(model)
PART(controls)
PART(series)
PART(scene)
