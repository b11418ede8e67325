// Each study's scene at 1200x800: by GL, by cairo, and in the real window.
import { benchOf, studies } from "./support.mjs";

const CAIRO_BUDGETS = { grass: 0.033 };

export function* bench() {
  for (const study of studies()) {
    const { gl, cairo } = benchOf(study, "frames");
    yield { work: `${study}: scene by GL`, ours: gl.median_ms / 1000, budget: 0.012 };
    yield { work: `${study}: scene by cairo`, ours: cairo.median_ms / 1000, budget: CAIRO_BUDGETS[study] };

    const { window } = benchOf(study, "window");
    yield { work: `${study}: window frame, median`, ours: window.median_ms / 1000, budget: 1 / 60 };
    yield { work: `${study}: window frame, 99th percentile`, ours: window.p99_ms / 1000 };
  }
}
