// Words laid over the leaf, written "TEXT @ X,Y WIDTHxHEIGHT" with semicolons or new lines between boxes.
// X,Y is a box's top left corner on the page. The water sees only the boxes.
#pragma once

#include "models/taro/leaf.h"

enum { TARO_MOST_BOXES = 12 };
#define TARO_CALM 30.0f // units round a box where no drop lands

typedef struct {
  float left, top, right, bottom;
} taro_box;

typedef struct {
  int count;
  taro_box at[TARO_MOST_BOXES];
} taro_boxes;

typedef struct {
  taro_boxes boxes;
  struct {
    const char *start; // within the text that was read
    int length;
  } texts[TARO_MOST_BOXES];
  const char *refusal; // static; NULL if all was read
} taro_words;

taro_words taro_read_words(const char *text);

// The way out of a box by its nearest edge, and the distance from it, which is negative inside.
typedef struct {
  vec2 outward;
  float distance;
} taro_exit;

taro_exit taro_box_exit(taro_box box, float x, float y);
taro_box taro_box_round(const taro_boxes *boxes);                     // of which there must be one at least
float taro_words_distance(const taro_boxes *boxes, float x, float y); // infinite if there are none
