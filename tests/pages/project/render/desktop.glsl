// GLSL ES turns no int into a float.
void main() { colour = vec4(uv * 2, 0.0, 1.0); }
