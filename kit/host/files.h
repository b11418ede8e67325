// Reading users' text files, and replacing files without ever leaving half of one.
#pragma once

#include "kit/host/text.h"
#include "kit/sim/study.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { FB_MOST_FILE_MIB = 64 };

// The whole of a UTF-8 file, byte for byte. The caller frees it.
char *fb_read_text(const char *path, GError **error);
const char *fb_after_bom(const char *text);

// Replaces the file atomically unless it already holds these bytes. Makes missing folders, keeps the file's
// mode and writes through a symbolic link.
bool fb_write_file(const char *path, const void *bytes, size_t size, GError **error);

// For work that is slow or cannot be repeated: makes the folder, and says beforehand if the file has no place there.
bool fb_can_write(const char *path, GError **error);

// A JSON object whose `format` is `kind`, at a version up to `version`. The caller owns the reference.
json_t *fb_read_json(const char *path, const char *kind, int version, GError **error);

// JSON for people: shortest numbers, and small groups of plain values on one line. The caller frees it.
char *fb_json_text(json_t *json);
bool fb_write_json(const char *path, json_t *json, GError **error);
json_t *fb_json_number(double number); // null if it is not finite

const char *fb_json_string(json_t *object, const char *key); // "" if there is none

// What a folder holds, in order, less the names that start with a dot; empty if it is no folder. The caller owns it.
GPtrArray *fb_visible_paths(const char *folder);

// A number that changes when the file is saved; zero if there is no such file.
uint64_t fb_file_stamp(const char *path);

// The kit's own embedded files.
extern const fb_asset fb_kit_assets[];
const char *fb_asset_text(const fb_asset *assets, const char *name); // NULL if there is none
