// The state that the parts of the LaTeX reader share.
//
// The reader follows TeX's token stream: it expands the manuscript's simple macros, and writes what a reader of the PDF
// sees into the notebook's plain text. Maths and siunitx commands stay as they are written, for the parser of
// quantities.
#pragma once

#include "kit/claims/latex/manuscript.h"
#include "kit/claims/pattern.h"

typedef enum {
  FB_TEX_GROUP,
  FB_TEX_INLINE_MATHS,
  FB_TEX_DISPLAY_MATHS,
  FB_TEX_ENVIRONMENT,
  FB_TEX_ARGUMENT, // no token closes it, nor any frame below it
} fb_tex_frame_kind;

// What a frame inherits from the one that encloses it.
typedef struct {
  bool is_preamble;
  bool is_maths;
  bool is_code; // its numbers state no quantity: code, addresses, bibliographies and the coordinates of drawings
  bool is_caption;
  bool is_claimed;
  bool is_siunitx;
  unsigned heading_level;
  double line_width, text_width; // mm
} fb_tex_mode;

typedef struct fb_tex_table fb_tex_table;

typedef struct {
  fb_tex_frame_kind kind;
  fb_tex_mode mode;
  char *name;          // of an environment
  fb_tex_table *table; // if the environment is one
  bool follows_unknown_command;
  fb_notebook *notebook; // where it opens
  size_t offset;
} fb_tex_frame;

// The file that is being read.
typedef struct {
  fb_tex_file *file;
  fb_notebook *notebook;
  const char *directory;       // where \import looks for its inputs; NULL for the manuscript's
  GHashTable *unread_claims;   // the set of offsets, plus one, of claim commands that are lexed and not yet read
  GPtrArray *footnotes;        // token arrays, read last so that none separates a number from its unit
  size_t unknown_argument_end; // in the plain text, of the last argument of an unknown command
  bool ends_in_control_word;   // the plain text does
  bool is_finished;
} fb_tex_input;

typedef struct {
  GArray *pending;     // tokens that come before the lexer's, the next one last
  fb_tex_lexer *lexer; // NULL while an argument is read
} fb_tex_stream;

typedef struct {
  fb_manuscript *manuscript;
  fb_tex_input *input;
  fb_tex_stream *stream;
  GArray *frames;
  GHashTable *macros;
  GHashTable *switches;               // maps the name of a \newif conditional to its value
  GHashTable *unresolved_assignments; // maps a command's address in the source to the name that it assigns
  GHashTable *unresolved_counts;      // maps a name to how many of those assign it
  size_t preamble_group_depth;
  GByteArray *conditionals; // for each open one, whether its \else branch is known to be dead
  GPtrArray *graphics_directories;
  GHashTable *visited_files; // maps a canonical path to whether the file is still being read
  char *study;
  GStrv included_names; // the list of \includeonly; NULL if it has none, or that is conditional
  size_t file_depth, byte_count, pushed_token_count;
  double column_width, text_width; // mm, from the package's options; 0 if it gives none
  bool has_two_columns, has_narrow_margins, has_decimal_comma;
  bool requires_package; // so reading stops after a preamble that does not load it
  bool has_begun;        // the preamble has ended
  bool is_stopped;       // by a limit, or by an unclosed argument
} fb_tex_reader;

typedef void fb_tex_handler(fb_tex_reader *self, fb_tex_token command);

// stream.c: tokens and arguments. The caller frees every returned array and string.

fb_tex_token fb_tex_next_token(fb_tex_reader *self); // never a comment
fb_tex_token fb_tex_peek_token(fb_tex_reader *self);
void fb_tex_push_tokens(fb_tex_reader *self, const GArray *tokens);
GArray *fb_tex_tokens_new(void);
void fb_tex_skip_spaces(fb_tex_reader *self);
bool fb_tex_accept_character(fb_tex_reader *self, char character);
bool fb_tex_skip_pattern(fb_tex_reader *self, const GRegex *pattern); // within the next few tokens

GArray *fb_tex_take_argument(fb_tex_reader *self);                            // without its braces
GArray *fb_tex_take_delimited(fb_tex_reader *self, char opener, char closer); // NULL if `opener` is not next
GArray *fb_tex_take_option(fb_tex_reader *self);                              // the same for [ and ]
char *fb_tex_take_name(fb_tex_reader *self);                                  // an argument, as fb_tex_expand_name
char *fb_tex_join_tokens(const GArray *tokens);
void fb_tex_skip_argument(fb_tex_reader *self);
void fb_tex_skip_option(fb_tex_reader *self);

// Marks a claim command as accounted for. Returns false if it was already, or if the token is none.
bool fb_tex_mark_read(const fb_tex_reader *self, fb_tex_token token);

// output.c: the notebook.

void fb_tex_start_block(fb_tex_reader *self, size_t offset);
void fb_tex_emit_token(fb_tex_reader *self, fb_tex_token token);
void fb_tex_emit_text(fb_tex_reader *self, const char *text, size_t offset); // text that is not in the file
void fb_tex_emit_space(fb_tex_reader *self, size_t offset);
void fb_tex_emit_code(fb_tex_reader *self, const char *text, size_t offset);
void fb_tex_end_control_word(fb_tex_reader *self, size_t offset);
void fb_tex_add_code_block(fb_notebook *notebook, const char *text);

void fb_tex_report(const fb_tex_reader *self, size_t offset, const char *format, ...) FB_PRINTF(3);
void fb_tex_report_in(fb_notebook *notebook, size_t offset, char *reason); // takes over `reason`
void fb_tex_add_region(const fb_tex_reader *self, fb_tex_region_kind kind, fb_span span, const char *text);

// frames.c: groups, maths and environments.

fb_tex_frame *fb_tex_get_frame(const fb_tex_reader *self); // the innermost; it lasts until the next push
fb_tex_mode fb_tex_get_mode(const fb_tex_reader *self);
fb_tex_frame *fb_tex_push_frame(fb_tex_reader *self, fb_tex_frame_kind kind, fb_tex_mode mode, size_t offset);
void fb_tex_pop_frames(fb_tex_reader *self, size_t remaining_count, size_t offset);
void fb_tex_read_stream(fb_tex_reader *self);
void fb_tex_read_tokens(fb_tex_reader *self, const GArray *tokens, fb_tex_mode mode);
void fb_tex_break_line(fb_tex_reader *self, size_t offset);

// The index of the innermost frame of that kind and, unless it is NULL, that name; 0 if there is none.
size_t fb_tex_find_frame(const fb_tex_reader *self, fb_tex_frame_kind kind, const char *name);
fb_tex_handler fb_tex_read_group, fb_tex_read_maths_delimiter;

// commands.c and environments.c

fb_tex_handler fb_tex_read_command, fb_tex_begin_environment, fb_tex_end_environment, fb_tex_exclude_environment;
bool fb_tex_is_known_command(const char *name);

// arguments.c

void fb_tex_read_arguments(fb_tex_reader *self, fb_tex_token command, const char *signature);

// macros.c

void fb_tex_macro_free(void *macro);
void fb_tex_define_empty_macro(const fb_tex_reader *self, const char *name);       // which takes [option]{text}
bool fb_tex_expand_macro(fb_tex_reader *self, const char *name, fb_tex_token use); // false if it is no simple macro
char *fb_tex_expand_name(const fb_tex_reader *self, const GArray *tokens); // trimmed, with constant macros expanded
fb_tex_handler fb_tex_define_command, fb_tex_define_primitive, fb_tex_define_alias, fb_tex_define_environment;

// assignments.c

void fb_tex_record_assignment(const fb_tex_reader *self, fb_tex_token token);  // if the token starts one
void fb_tex_resolve_assignment(const fb_tex_reader *self, fb_tex_token token); // likewise
bool fb_tex_is_resolved(const fb_tex_reader *self, const char *name);
bool fb_tex_is_at_preamble_top_level(const fb_tex_reader *self);
fb_tex_handler fb_tex_assign_switch;

// conditionals.c

bool fb_tex_is_in_undecided_branch(const fb_tex_reader *self);
bool fb_tex_read_conditional(fb_tex_reader *self, fb_tex_token command); // false if the command is none

// lengths.c

void fb_tex_skip_dimension(fb_tex_reader *self);
void fb_tex_skip_layout_arguments(fb_tex_reader *self);
void fb_tex_skip_row_spacing(fb_tex_reader *self);
void fb_tex_skip_assignment(fb_tex_reader *self);
double fb_tex_parse_length(const char *text, fb_tex_mode mode); // mm; 0 if it is not understood

// claim.c, files.c, graphics.c and preamble.c

fb_tex_handler fb_tex_read_claim, fb_tex_read_input, fb_tex_read_include_list, fb_tex_end_input,
    fb_tex_read_bibliography, fb_tex_read_listing, fb_tex_read_graphic, fb_tex_read_graphics_path,
    fb_tex_read_document_class, fb_tex_read_packages;
void fb_tex_read_file(fb_tex_reader *self, const char *path, const char *text, const char *directory);
void fb_tex_read_local_package(fb_tex_reader *self, const char *name);
fb_span fb_tex_get_command_span(const fb_tex_reader *self, fb_tex_token command,
                                const GArray *last_argument); // empty if a macro wrote it
void fb_tex_add_file_name(const fb_tex_reader *self, const GArray *tokens, const char *path);
void fb_tex_begin_document(fb_tex_reader *self, size_t offset);

// tables.c

fb_tex_table *fb_tex_begin_table(fb_tex_reader *self, size_t offset);
void fb_tex_resume_cell(fb_tex_reader *self, size_t offset); // starts a block, which in a table continues the cell
void fb_tex_end_table(fb_tex_table *table);                  // links each cell to its headings, and frees the table
fb_tex_handler fb_tex_end_cell, fb_tex_end_row, fb_tex_read_rule, fb_tex_read_multicolumn, fb_tex_read_table_head;
