// All that C and the shaders share, in the order in which it must be read. It follows models/taro/outline.glsl.
#include "render/taro/field.glsl"
#include "render/taro/ink.glsl"
#include "render/taro/pose.glsl"
#include "render/taro/water.glsl"
