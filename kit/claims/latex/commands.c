// What each command of LaTeX, its usual packages and the journals' classes means to the reader.
#include "kit/claims/latex/reader.h"

FB_PATTERN(logo_version, FB_SYNTAX, "(?:\\{\\})?(?:~|\\\\[ ,]| )?\\d(?:\\.\\d++)*+(?!\\d)")

typedef struct {
  const char *names;     // with spaces between them
  const char *signature; // see arguments.c
  const char *symbol;    // what it prints outside maths
  fb_tex_handler *handler;
  bool works_in_preamble;
} command_rule;

static fb_tex_handler read_siunitx, read_typewriter, read_xspace, read_column_switch, read_logo;

static const command_rule rules[] = {
    {"claim given retracted", .handler = fb_tex_read_claim},

    // Structure.
    {"begin", .handler = fb_tex_begin_environment, .works_in_preamble = true},
    {"end", .handler = fb_tex_end_environment},
    {"( ) [ ]", .handler = fb_tex_read_maths_delimiter},
    {"documentclass documentstyle", .handler = fb_tex_read_document_class, .works_in_preamble = true},
    {"usepackage RequirePackage", .handler = fb_tex_read_packages, .works_in_preamble = true},
    {"input include subfile subfileinclude includestandalone InputIfFileExists import subimport inputfrom subinputfrom "
     "includefrom subincludefrom",
     .handler = fb_tex_read_input, .works_in_preamble = true},
    {"includeonly", .handler = fb_tex_read_include_list, .works_in_preamble = true},
    {"endinput", .handler = fb_tex_end_input, .works_in_preamble = true},
    {"verbatiminput VerbatimInput lstinputlisting inputminted", .handler = fb_tex_read_listing},
    {"bibliography", .handler = fb_tex_read_bibliography},
    {"includegraphics plotone plottwo", .handler = fb_tex_read_graphic},
    {"graphicspath", .handler = fb_tex_read_graphics_path, .works_in_preamble = true},
    {"twocolumn onecolumn twocolumngrid onecolumngrid", .handler = read_column_switch},

    // Definitions.
    {"newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd DeclareSIUnit NewDocumentCommand "
     "RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand",
     .handler = fb_tex_define_command, .works_in_preamble = true},
    {"def gdef edef xdef", .handler = fb_tex_define_primitive, .works_in_preamble = true},
    {"let", .handler = fb_tex_define_alias, .works_in_preamble = true},
    {"newenvironment renewenvironment", .handler = fb_tex_define_environment, .works_in_preamble = true},
    {"excludecomment", .handler = fb_tex_exclude_environment, .works_in_preamble = true},
    {"newif newlength string noexpand", "m", .works_in_preamble = true},
    {"newtheorem", "smomo"},
    {"newcolumntype", "moom"},
    {"NewDocumentEnvironment RenewDocumentEnvironment", "mmmm"},

    // Tables.
    {"\\ tabularnewline cr", .handler = fb_tex_end_row},
    {"hline midrule toprule bottomrule colrule botrule tableline endhead endfirsthead startdata mr br",
     .handler = fb_tex_read_rule},
    {"multicolumn", .handler = fb_tex_read_multicolumn},
    {"tablehead", .handler = fb_tex_read_table_head},
    {"cmidrule", "opm"},
    {"addlinespace", "o"},
    {"multirow", "omomot"},
    {"rowcolor cellcolor columncolor", "omoo"},
    {"rowcolors", "sommm"},

    // Text.
    {"title subtitle shorttitle", "OH", .works_in_preamble = true},
    {"abstract", "B", .works_in_preamble = true},
    {"part chapter section subsection subsubsection paragraph subparagraph", "sOH"},
    {"caption subcaption tablecaption figcaption tbl topcaption", "sOC"},
    {"captionof", "smOC"},
    {"subcaptionbox", "soCoot"},
    {"subfloat subfigure", "OOt"},
    {"footnote footnotetext endnote thanks marginpar tablefoot tablecomments", "oF"},
    {"tablenotetext", "mF"},
    {"tnotetext fntext", "oF"},
    {"item", "nO"},
    {"par newline linebreak newpage clearpage cleardoublepage", "n"},
    {"intertext shortintertext", "B"},
    {"text textrm textsf textbf textit textsl textsc textup textmd textnormal emph underline uline hl mbox fbox "
     "centerline MakeUppercase MakeLowercase uppercase lowercase colhead enquote",
     "t"},
    {"makecell thead shortstack", "sot"},
    {"texorpdfstring", "tx"},
    {"textsuperscript", "^"},
    {"textsubscript", "v"},
    {"ensuremath", "M"},
    {"xspace", .handler = read_xspace},
    {"qty SI num si unit ang qtyrange SIrange numrange qtylist SIlist numlist qtyproduct numproduct tablenum",
     .handler = read_siunitx},

    // Code, names and references.
    {"texttt code url nolinkurl path doi", "c"},
    {"TeX LaTeX LaTeXe BibTeX", .handler = read_logo},
    {"tt ttfamily", .handler = read_typewriter},
    {"author shortauthors affiliation affil altaffiliation altaffiltext address institute institution email ead homepage "
     "collaboration date received revised accepted published pacs preprint journal orcid orcidlink cortext pubyear facility facilities software",
     "_soc_"},
    {"ref eqref pageref autoref nameref cref Cref vref subref labelcref", "smr"},
    {"crefrange Crefrange", "smmr"},
    {"cite citep citet citealt citealp citeauthor citeyear citeyearpar citenum onlinecite Citet Citep parencite "
     "textcite autocite footcite fullcite supercite Textcite Parencite Autocite citetalias citepalias",
     "soomr"},
    {"label tag nocite index bibliographystyle addbibresource cline pagestyle thispagestyle pagenumbering tnote "
     "tablenotemark tnoteref fnref corref inst altaffilmark stepcounter refstepcounter hypertarget hyperlink href "
     "phantom hphantom vphantom color pagecolor textcolor colorbox selectlanguage foreignlanguage "
     "geometry psset hypersetup sisetup captionsetup lstset tikzset pgfplotsset newgeometry noalign linespread setstretch "
     "tablewidth tabletypesize epsscale special typeout hyphenation includepdf",
     "som"},
    {"footnotemark hyperref pagebreak nopagebreak nolinebreak printbibliography", "o"},
    {"bibitem", "nom"},
    {"tikz", "oc"},

    // Layout.
    {"vspace hspace addvspace enlargethispage mspace", "sm_"},
    {"setlength addtolength setcounter addtocounter settowidth settoheight fontsize fcolorbox DeclareMathOperator "
     "markboth numberwithin",
     "smm"},
    {"rule", "omm"},
    {"definecolor specialrule addcontentsline", "mmm"},
    {"resizebox", "smmt"},
    {"scalebox", "mot"},
    {"rotatebox adjustbox", "omt"},
    {"raisebox", "moot"},
    {"makebox framebox", "poot"},
    {"parbox", "ooowt"},
    {"vskip hskip kern mkern mskip vglue hglue", "d_"},
    {"hbox vbox vtop hrule vrule raise lower moveleft moveright penalty char", "d"},
    {"noindent indent centering raggedright raggedleft relax protect ignorespaces unskip nobreak allowbreak nonumber "
     "notag displaystyle textstyle boldmath strut leavevmode maketitle smallskip medskip bigskip tiny scriptsize "
     "footnotesize small normalsize large Large LARGE huge Huge bfseries itshape upshape rmfamily sffamily "
     "normalfont selectfont - / @",
     ""},

    // Symbols.
    {"bf it em sf sl sc rm ! ' ` \" ^ ~ = . c v u H", .symbol = ""},
    {"; : quad qquad enspace space hfill hfil", .symbol = " "},
    {", thinspace", .symbol = "\u202f"},
    {"nobreakspace", .symbol = "\u00a0"},
    {"% percent", .symbol = "%"},
    {"&", .symbol = "&"},
    {"$ textdollar", .symbol = "$"},
    {"#", .symbol = "#"},
    {"_ textunderscore", .symbol = "_"},
    {"S", .symbol = "§"},
    {"copyright textcopyright", .symbol = "©"},
    {"pounds textsterling", .symbol = "£"},
    {"euro texteuro", .symbol = "€"},
    {"ldots dots textellipsis", .symbol = "…"},
    {"textendash", .symbol = "–"},
    {"textemdash", .symbol = "—"},
    {"textminus", .symbol = "−"},
    {"textpm", .symbol = "±"},
    {"texttimes", .symbol = "×"},
    {"textless", .symbol = "<"},
    {"textgreater", .symbol = ">"},
    {"textasciitilde texttildelow", .symbol = "≈"},
    {"textperiodcentered", .symbol = "·"},
    {"textdegree degree degr arcdeg", .symbol = "°"},
    {"textcelsius celsius", .symbol = "°C"},
    {"arcmin", .symbol = "′"},
    {"arcsec", .symbol = "″"},
    {"textmu micro", .symbol = "µ"},
    {"micron", .symbol = "µm"},
    {"textohm ohm", .symbol = "Ω"},
    {"textperthousand permil", .symbol = "‰"},
    {"AA", .symbol = "Å"},
    {"slash", .symbol = "/"},
};

static const command_rule *find_rule(const char *name) {
  static GHashTable *rules_by_name;
  if (g_once_init_enter(&rules_by_name)) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < FB_COUNT(rules); i++) {
      g_autofree char **names = g_strsplit(rules[i].names, " ", -1);
      for (char **each = names; *each; each++) g_hash_table_insert(table, *each, GSIZE_TO_POINTER(i + 1));
    }
    g_once_init_leave(&rules_by_name, table);
  }

  const size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(rules_by_name, name));
  return number ? &rules[number - 1] : NULL;
}

bool fb_tex_is_known_command(const char *name) { return find_rule(name); }

// The command stays as it is written, with as many of its arguments as follow it.
static void read_siunitx(fb_tex_reader *self, fb_tex_token command) {
  fb_tex_mode mode = fb_tex_get_mode(self);
  mode.is_maths = true;
  mode.is_siunitx = true;
  const size_t frame_count = self->frames->len;
  fb_tex_push_frame(self, FB_TEX_ARGUMENT, mode, command.offset);

  // The units package writes \unit[3.7]{m}, with the value where siunitx has its settings.
  g_autoptr(GArray) option = fb_tex_take_option(self);
  g_autofree char *settings = option ? fb_tex_join_tokens(option) : NULL;
  if (option && fb_tex_is_command(command, "unit") && strspn(settings, "+-.0123456789?")) {
    fb_tex_emit_text(self, "\\qty{", command.offset);
    fb_tex_read_tokens(self, option, mode);
    fb_tex_emit_text(self, "}", command.offset);
  } else {
    fb_tex_emit_token(self, command);
    g_autofree char *bracketed = option ? g_strconcat("[", settings, "]", NULL) : NULL;
    if (bracketed) fb_tex_emit_text(self, bracketed, command.offset);
  }

  int argument_count = fb_tex_is_listed(command, "qty SI numrange qtylist SIlist qtyproduct") ? 2 : 1;
  if (fb_tex_is_listed(command, "qtyrange SIrange")) argument_count = 3;
  for (int i = 0; i < argument_count; i++) {
    fb_tex_skip_spaces(self);
    if (fb_tex_peek_token(self).kind != FB_TEX_OPEN) break;

    g_autoptr(GArray) tokens = fb_tex_take_argument(self);
    fb_tex_emit_text(self, "{", command.offset);
    fb_tex_read_tokens(self, tokens, mode);
    fb_tex_emit_text(self, "}", command.offset);
  }
  fb_tex_pop_frames(self, frame_count, command.offset);
}

static void read_typewriter(fb_tex_reader *self, fb_tex_token) {
  fb_tex_frame *frame = fb_tex_get_frame(self);
  if (frame->kind == FB_TEX_GROUP) frame->mode.is_code = true;
}

static void read_xspace(fb_tex_reader *self, fb_tex_token command) {
  const fb_tex_token next = fb_tex_peek_token(self);
  if (next.kind != FB_TEX_CHARACTER || !strchr(",.'/?;:!~-)", *next.text)) fb_tex_emit_space(self, command.offset);
}

static void read_logo(fb_tex_reader *self, fb_tex_token command) {
  fb_tex_emit_code(self, "TeX", command.offset);
  fb_tex_skip_pattern(self, logo_version());
}

static void read_column_switch(fb_tex_reader *self, fb_tex_token command) {
  self->has_two_columns = fb_tex_is_listed(command, "twocolumn twocolumngrid");
  fb_tex_begin_document(self, command.offset);
  fb_tex_read_arguments(self, command, "O");
}

// In a claim the name stays in the text, where the judge refuses it. Elsewhere a command with an argument is taken to
// print that argument.
static void read_unknown_command(fb_tex_reader *self, fb_tex_token command) {
  if (fb_tex_get_mode(self).is_claimed) {
    fb_tex_emit_token(self, command);
    return;
  }

  // In "\number{4} \name{V404}" the second argument is no unit of the first.
  if (self->input->notebook->plain->len <= self->input->unknown_argument_end + 1)
    fb_tex_emit_code(self, "… ", command.offset);

  const size_t frame_count = self->frames->len;
  fb_tex_accept_character(self, '*');
  fb_tex_skip_assignment(self);
  fb_tex_skip_layout_arguments(self);
  if (self->frames->len == frame_count) fb_tex_emit_code(self, "… ", command.offset);
}

void fb_tex_read_command(fb_tex_reader *self, fb_tex_token command) {
  g_autofree char *name = g_strndup(command.text + 1, command.length - 1);
  const fb_tex_mode mode = fb_tex_get_mode(self);
  const command_rule *rule = find_rule(name);
  if (fb_tex_read_conditional(self, command)) return;
  if (mode.is_preamble) fb_tex_assign_switch(self, command);
  if (mode.is_preamble && !(rule && rule->works_in_preamble)) return;

  if (fb_tex_is_control_word(command) && !mode.is_maths) fb_tex_skip_spaces(self);
  if (!mode.is_preamble && fb_tex_expand_macro(self, name, command)) return;

  const bool is_control_space = !*name || g_ascii_isspace(*name);
  if (rule && rule->handler) rule->handler(self, command);
  else if (rule && rule->signature) fb_tex_read_arguments(self, command, rule->signature);
  else if (mode.is_maths) fb_tex_emit_token(self, command);
  else if (rule) fb_tex_emit_text(self, rule->symbol, command.offset);
  else if (is_control_space) fb_tex_emit_space(self, command.offset);
  else read_unknown_command(self, command);
}
