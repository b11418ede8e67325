// A still picture, which cairo has painted once.
uniform sampler2D fb_backdrop;

void main() { colour = vec4(texture(fb_backdrop, vec2(uv.x, 1.0 - uv.y)).rgb, 1.0); }
