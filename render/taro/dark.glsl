// The dark below the leaf, which never moves.
uniform sampler2D dark;

void main() { colour = vec4(texture(dark, vec2(uv.x, 1.0 - uv.y)).rgb, 1.0); }
