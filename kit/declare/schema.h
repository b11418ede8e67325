// study.schema.json is the one list of a study file's keys and types: editors read it, and so does the loader.
#pragma once

#include "kit/declare/document.h"

const char *fb_get_study_schema(void); // the JSON text, which is static

// Fails at the first key or value that the schema does not allow.
bool fb_validate_study_file(const fb_yaml_document *document, GError **error);
