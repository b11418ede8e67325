// The fuzz targets that read claims. See targets.h.
#pragma once

void feed_numeral(const char *text);
void feed_unit(const char *text);
void feed_formula(const char *text);
void feed_sentence(const char *text);
void feed_notebook(const char *text);
