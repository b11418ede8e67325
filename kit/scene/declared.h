// The uniforms that a shader's text declares. GL forgets those that it optimises away, so only the text can tell an
// unused uniform from a misspelt one.
#pragma once

#include "kit/scene/named.h"

typedef struct {
  fb_named named; // "sun", or "view.scale" for a member of a struct
  bool sampler;
} fb_declared;

// Adds those of one stage's text to a list of fb_declared.
void fb_declared_read(fb_named **list, const char *text);

// Whether a name as GL takes it, such as "lights[2].colour", is in the list.
bool fb_declared_has(fb_named *list, const char *name);
