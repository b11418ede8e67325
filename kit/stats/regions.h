// The connected regions of a mask: blobs, islands, puddles.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Numbers the regions from 1, in the order that a scan by rows meets them, and returns how many there are.
// Cells that share a side are connected; a corner is not enough. Cells outside get 0.
// The caller owns both arrays, which hold width * height cells, row after row, and fewer than 2^32.
size_t fb_label_regions(const bool *inside, size_t width, size_t height, uint32_t *labels);
