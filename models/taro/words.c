// Reading the words, and finding the way out from under them.
#include "models/taro/words.h"

#define SPACES " \t\r"
#define SEPARATORS ";\n"
#define EXAMPLE ", as in: Rain @ 60,80 200x50; on taro @ 60,140 200x30"

// A refusal must be a static string, so each is spelt out for every box.
#define IN_BOX(number, reason) "words, box " #number ": " reason
#define IN_EACH_BOX(reason)                                                         \
  {                                                                                 \
      IN_BOX(1, reason), IN_BOX(2, reason),  IN_BOX(3, reason),  IN_BOX(4, reason), \
      IN_BOX(5, reason), IN_BOX(6, reason),  IN_BOX(7, reason),  IN_BOX(8, reason), \
      IN_BOX(9, reason), IN_BOX(10, reason), IN_BOX(11, reason), IN_BOX(12, reason)}

typedef enum { NO_PLACE, BAD_PLACE, NO_SEPARATOR, NO_SIZE, OFF_PAGE, READ } outcome;

static const char *const refusals[READ][TARO_MOST_BOXES] = {
    [NO_PLACE] = IN_EACH_BOX("the text needs a place after it" EXAMPLE),
    [BAD_PLACE] = IN_EACH_BOX("after @ come X,Y and WIDTHxHEIGHT in whole units" EXAMPLE),
    [NO_SEPARATOR] = IN_EACH_BOX("after the height, in whole units, comes a semicolon or the end" EXAMPLE),
    [NO_SIZE] = IN_EACH_BOX("its width and height must be above zero"),
    [OFF_PAGE] = IN_EACH_BOX("it must lie on the page, which is 900 wide and 800 high from 0,0 at the top left"),
};

static const char *past_spaces(const char *text) { return text + strspn(text, SPACES); }

static bool starts_number(const char *text) {
  text = past_spaces(text);
  if (*text == '-') text++;
  return *text >= '0' && *text <= '9';
}

static bool take(const char **text, const char *sign) {
  const char *start = past_spaces(*text);
  if (strncmp(start, sign, strlen(sign)) != 0) return false;

  *text = start + strlen(sign);
  return true;
}

static bool take_number(const char **text, float *number) {
  if (!starts_number(*text)) return false;

  const float sign = take(text, "-") ? -1 : 1;
  *number = 0;
  for (*text = past_spaces(*text); **text >= '0' && **text <= '9'; ++*text)
    *number = fb_minf(10 * *number + (float)(**text - '0'), 1e6f);

  *number *= sign;
  return true;
}

static bool take_corner(const char **text, vec2 *corner) {
  return take_number(text, &corner->x) && take(text, ",") && take_number(text, &corner->y);
}

static bool take_size(const char **text, vec2 *size) {
  if (!take_number(text, &size->x)) return false;

  const bool times = take(text, "x") || take(text, "X") || take(text, "×");
  return times && take_number(text, &size->y);
}

static outcome take_box(const char **text, taro_box *box) {
  vec2 corner;
  vec2 size;
  if (!take(text, "@")) return NO_PLACE;
  if (!take_corner(text, &corner) || !take_size(text, &size)) return BAD_PLACE;

  *text = past_spaces(*text);
  *box = (taro_box){.left = corner.x, .top = corner.y, .right = corner.x + size.x, .bottom = corner.y + size.y};

  if (**text && !strchr(SEPARATORS, **text)) return NO_SEPARATOR;
  if (size.x <= 0 || size.y <= 0) return NO_SIZE;
  if (box->left < 0 || box->top < 0 || box->right > TARO_PAGE_WIDTH || box->bottom > TARO_PAGE_HEIGHT) return OFF_PAGE;
  return READ;
}

// Only an @ before a number ends the text, so that the text may hold semicolons and addresses.
static const char *text_end(const char *text) {
  while (*text && !(*text == '@' && starts_number(text + 1))) text++;
  return text;
}

static int trimmed_length(const char *start, const char *end) {
  while (end > start && strchr(SPACES "\n", end[-1])) end--;
  return (int)(end - start);
}

static const char *next_box(const char *text) { return text + strspn(text, SPACES SEPARATORS); }

taro_words taro_read_words(const char *text) {
  taro_words words = {0};

  for (text = next_box(text); *text; text = next_box(text)) {
    const int index = words.boxes.count++;
    if (index == TARO_MOST_BOXES) return (taro_words){.refusal = "words: there may be at most 12 boxes"};

    const char *start = text;
    text = text_end(start);
    words.texts[index].start = start;
    words.texts[index].length = trimmed_length(start, text);

    const outcome result = take_box(&text, &words.boxes.at[index]);
    if (result != READ) return (taro_words){.refusal = refusals[result][index]};
  }
  return words;
}

taro_exit taro_box_exit(taro_box box, float x, float y) {
  const float past_x = fb_maxf(box.left - x, x - box.right);
  const float past_y = fb_maxf(box.top - y, y - box.bottom);
  const float side_x = 2 * x < box.left + box.right ? -1 : 1;
  const float side_y = 2 * y < box.top + box.bottom ? -1 : 1;

  const bool off_a_corner = past_x > 0 && past_y > 0;
  if (off_a_corner) {
    const float distance = taro_length(past_x, past_y);
    return (taro_exit){.outward = vec2(side_x * past_x / distance, side_y * past_y / distance), .distance = distance};
  }

  if (past_x > past_y) return (taro_exit){.outward = vec2(side_x, 0), .distance = past_x};
  return (taro_exit){.outward = vec2(0, side_y), .distance = past_y};
}

taro_box taro_box_round(const taro_boxes *boxes) {
  taro_box all = boxes->at[0];

  for (int i = 1; i < boxes->count; i++) {
    all.left = fb_minf(all.left, boxes->at[i].left);
    all.top = fb_minf(all.top, boxes->at[i].top);
    all.right = fb_maxf(all.right, boxes->at[i].right);
    all.bottom = fb_maxf(all.bottom, boxes->at[i].bottom);
  }
  return all;
}

float taro_words_distance(const taro_boxes *boxes, float x, float y) {
  float nearest = INFINITY;
  for (int i = 0; i < boxes->count; i++) nearest = fb_minf(nearest, taro_box_exit(boxes->at[i], x, y).distance);
  return nearest;
}
