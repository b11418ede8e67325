// Grids of titled pictures on a canvas, which take fewer columns on a narrow page.
#include "kit/plot/page.h"
#include "kit/plot/words.h"

constexpr int HEADING_HEIGHT = 28;
constexpr int TITLE_LINE = 17;
constexpr int REMARK_LINE = 16;
constexpr int REMARK_INSET = 14;
constexpr int LEAST_LINE_GAP = 8;

static const fb_text_style title_style = {.size = FB_TITLE_TEXT, .bold = true};
static const fb_text_style remark_style = {.colour = FB_MUTED, .size = FB_SMALL_TEXT};

static fb_box area_of(const fb_figure *figure, fb_tiles tiles) {
  return tiles.area.width > 0 ? tiles.area : fb_page_body(figure);
}

// What a tile measures on the usual page, from which the strips around the area are taken to be the same.
static fb_box usual_tile(const fb_figure *figure, fb_tiles tiles) {
  const fb_box body = fb_page_body(figure);
  const fb_box area = area_of(figure, tiles);
  fb_box usual = fb_usual_body(figure);
  usual.width -= body.width - area.width;
  usual.height -= body.height - area.height;
  return fb_cell(usual, tiles.columns, tiles.rows, 0, tiles.gap);
}

// As many as fit, but even: four tiles make two lines of two, rather than one of three and one left over.
static int choose_columns(fb_tiles tiles, double width, double usual_width) {
  const double least =
      tiles.least_width > 0 ? tiles.least_width : fb_clamp(0.55 * usual_width, fmin(100, usual_width), 220);
  const int count = tiles.columns * tiles.rows;
  int fitting = (int)fb_clamp((width + tiles.gap) / (least + tiles.gap), 1, tiles.columns);
  if (fitting == 1 && count > 3 && tiles.least_width == 0 && width > 300)
    fitting = MIN(2, tiles.columns); // or too tall
  if (fitting == tiles.columns) return fitting;

  for (int columns = fitting; 2 * columns > fitting && columns > 1; columns--)
    if (count % columns == 0) return columns;
  if (count == 3) return 1;

  const int rows = (count + fitting - 1) / fitting;
  return (count + rows - 1) / rows;
}

static double line_gap(const fb_tile_plan *plan) {
  return plan->columns == plan->asked.columns ? plan->asked.gap : fmax(plan->asked.gap, LEAST_LINE_GAP);
}

static void plan_tiles(fb_figure *figure, fb_tiles tiles, bool headed) {
  const fb_box area = area_of(figure, tiles);
  const fb_box usual = usual_tile(figure, tiles);
  fb_tile_plan *plan = &figure->tiles;
  *plan = (fb_tile_plan){.asked = tiles, .columns = tiles.columns, .rows = tiles.rows};
  plan->heading_height = headed ? HEADING_HEIGHT : 0;
  if (fb_has_usual_page(figure)) return;

  plan->columns = choose_columns(tiles, area.width, usual.width);
  plan->rows = (tiles.columns * tiles.rows + plan->columns - 1) / plan->columns;
  if (figure->height_is_chosen) return;

  // A tile that has a narrow page to itself is no larger than the author saw it.
  const double width = fb_cell(area, plan->columns, 1, 0, tiles.gap).width;
  const double most_growth = fmax((double)figure->width / FB_FIGURE_WIDTH, 1);
  const double usual_picture = fmax(usual.height - plan->heading_height, 1);
  const double room =
      (fb_tallest_page(figure) - 2 * figure->margin) / plan->rows - line_gap(plan) - plan->heading_height;
  const double picture = fmin(usual_picture * fmin(width / usual.width, most_growth), fmax(room, 90));

  const double height = plan->heading_height + floor(tiles.keep_height ? usual_picture : picture);
  fb_start_again(figure, figure->height - area.height + plan->rows * (height + line_gap(plan)) - line_gap(plan));
}

// Only the first grid reflows, and only if it has most of the page: no one height would suit two.
static bool follows_plan(const fb_figure *figure, fb_tiles tiles) {
  const fb_tiles planned = figure->tiles.asked;
  return figure->tiles.columns && tiles.columns == planned.columns && tiles.rows == planned.rows &&
         tiles.area.x == planned.area.x && tiles.area.y == planned.area.y;
}

static fb_box planned_cell(const fb_figure *figure, fb_tiles tiles, int index) {
  const fb_tile_plan *plan = &figure->tiles;
  const fb_box area = area_of(figure, tiles);
  const fb_box line = fb_cell(area, 1, plan->rows, index / plan->columns, line_gap(plan));
  return fb_cell(line, plan->columns, 1, index % plan->columns, tiles.gap);
}

typedef struct {
  fb_lines title, remark;
  bool remark_below;
  double height;
} heading;

// A remark stands beside the title or, where there is no room, under it.
static heading lay_out_heading(fb_figure *figure, double width, const char *title, const char *remark) {
  heading self = {.title = fb_wrap(figure->run, fb_clean_text(figure->run, title), title_style, width + 2),
                  .remark = fb_wrap(figure->run, fb_clean_text(figure->run, remark), remark_style, width + 2),
                  .height = HEADING_HEIGHT};
  if (self.title.count > 1) self.height += (self.title.count - 1) * TITLE_LINE;
  if (self.remark.width == 0) return self;

  const bool on_one_line = self.title.count <= 1 && self.remark.count == 1;
  self.remark_below = !on_one_line || self.title.width + self.remark.width + REMARK_INSET + 4 > width;
  if (self.remark_below) self.height += self.remark.count * REMARK_LINE;
  return self;
}

static void write_heading(cairo_t *cr, fb_box cell, heading self, bool remark_below) {
  double y = cell.y + 10;
  fb_text_style style = title_style;
  style.limit = cell.width + 8;
  for (int i = 0; i < self.title.count; i++, y += TITLE_LINE) fb_text(cr, cell.x, y, style, "%s", self.title.at[i]);

  // Beside the title it keeps clear of the next tile's, to which it would seem to belong.
  style = remark_style;
  style.align = remark_below ? FB_LEFT : FB_RIGHT;
  const double x = remark_below ? cell.x : cell.x + cell.width - REMARK_INSET;
  if (!remark_below) y = cell.y + 11;
  for (int i = 0; i < self.remark.count; i++, y += REMARK_LINE) fb_text(cr, x, y, style, "%s", self.remark.at[i]);
}

// Every tile of a grid gets the heading that the most crowded one needs, so that their pictures line up.
static void make_room(fb_figure *figure, heading needed) {
  fb_tile_plan *plan = &figure->tiles;
  const double more = fmax(needed.height - plan->heading_height, 0);
  if (more == 0 && (plan->remarks_below || !needed.remark_below)) return;

  plan->heading_height += more;
  if (needed.remark_below) plan->remarks_below = true;
  fb_start_again(figure, figure->height + (figure->height_is_chosen ? 0 : more * plan->rows));
}

fb_box fb_tile(fb_figure *figure, fb_tiles tiles, int index, const char *title, const char *remark) {
  cairo_t *cr = fb_canvas(figure);
  tiles.columns = MAX(tiles.columns, 1);
  tiles.rows = MAX(tiles.rows, 1);
  title = fb_lettered(figure, title, index, tiles.columns * tiles.rows);

  const fb_box area = area_of(figure, tiles);
  const fb_box body = fb_page_body(figure);
  const bool has_most_of_page =
      area.width > 0.6 * body.width && body.height - area.height < 0.4 * fb_usual_body(figure).height;
  if (!figure->tiles.columns && has_most_of_page) plan_tiles(figure, tiles, title || remark);

  const bool planned = follows_plan(figure, tiles);
  fb_box cell =
      planned ? planned_cell(figure, tiles, index) : fb_cell(area, tiles.columns, tiles.rows, index, tiles.gap);
  if (!title && !remark) return cell;

  const heading words = lay_out_heading(figure, cell.width, title ? title : "", remark);
  if (planned) make_room(figure, words);
  write_heading(cr, cell, words, planned ? figure->tiles.remarks_below : words.remark_below);

  const double height = planned ? figure->tiles.heading_height : words.height;
  cell.y += height;
  cell.height -= height;
  return cell;
}
