// What article, paper and watch share.
#pragma once

#include "kit/cli/command.h"
#include "kit/publish/site.h"

// Every notebook in the notebooks' folder, for fb_verify to take over. The caller owns the array.
GPtrArray *fb_cli_read_all_notebooks(fb_cli *cli, const char *directory);
GPtrArray *fb_cli_published_notebooks(fb_cli *cli, const char *folder); // as the local preview shows them, drafts too
void fb_free_notebooks(GPtrArray *notebooks);                           // where fb_verify will not be called

// Frees and removes each private notebook, with a note. On failure, no notebook is left to free.
bool fb_cli_remove_private_notebooks(fb_cli *cli, GPtrArray *notebooks, const char *directory);

// Replaces each notebook with what the formats `targets` show of it.
void fb_select_content(GPtrArray *notebooks, unsigned targets);

// Prints what the documents remark, and returns the exit status.
int fb_print_remarks(const GArray *documents);

// The folder that `make web` filled for this very program, or NULL. It says why any study is not live. The caller
// frees it.
char *fb_cli_live_folder(const fb_cli *cli, const char *chosen);

// Makes the site of verified notebooks. Returns the exit status, which for a draft is FB_EXIT_OK whatever fails in
// them.
int fb_cli_make_site(fb_cli *cli, const fb_report *report, fb_site_options options, fb_output *output);
