// Copies an image to the viewport: a cairo sheet, whose rows run down, or a scene drawn at a lower resolution.
uniform sampler2D image;
uniform float upside_down;

void main() { colour = texture(image, vec2(uv.x, abs(upside_down - uv.y))); }
