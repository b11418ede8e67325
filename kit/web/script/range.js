// A range input whose pointer is handled by a wrapper. A native one jumps to a finger as soon as it lands, before the
// browser knows that the gesture is a scroll. Keys and screen readers still use the input itself.
/* exported wrapRange */

const DRAG_THRESHOLD = 6; // px that a finger moves sideways before it drags the thumb

/**
 * Returns the wrapper. The input gets the usual `input` and `change` events.
 * @param {HTMLInputElement} range
 * @param {(isDragging: boolean) => void} onDrag called when a drag starts and when it ends
 */
function wrapRange(range, onDrag = () => {}) {
  const wrapper = document.createElement("div");
  wrapper.className = "live-range";
  wrapper.append(range);

  /** @type {PointerEvent | null} */
  let pressEvent = null;
  let isDragging = false;

  /** @param {PointerEvent} event */
  const moveThumb = ({ clientX }) => {
    const box = range.getBoundingClientRect();
    const thumbWidth = parseFloat(getComputedStyle(range).getPropertyValue("--thumb"));
    const fraction = (clientX - box.x - thumbWidth / 2) / (box.width - thumbWidth);
    if (!isDragging) onDrag(true);
    isDragging = true;
    range.value = String(Math.round(fraction * Number(range.max)));
    range.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const endGesture = () => {
    if (isDragging) {
      range.dispatchEvent(new Event("change", { bubbles: true }));
      onDrag(false);
    }
    pressEvent = null;
    isDragging = false;
  };

  wrapper.onpointerdown = (event) => {
    if (event.button !== 0 || range.disabled || pressEvent) return;
    pressEvent = event;
    wrapper.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") return;

    range.focus({ preventScroll: true, focusVisible: false });
    moveThumb(event);
  };

  wrapper.onpointermove = (event) => {
    if (event.pointerId !== pressEvent?.pointerId) return;
    const dx = Math.abs(event.clientX - pressEvent.clientX);
    const dy = Math.abs(event.clientY - pressEvent.clientY);
    if (isDragging || dx > Math.max(DRAG_THRESHOLD, dy)) moveThumb(event);
  };

  // A scroll ends in pointercancel instead, so a finger that lifts where it landed has tapped.
  wrapper.onpointerup = (event) => {
    if (event.pointerId !== pressEvent?.pointerId) return;
    if (!isDragging && Math.abs(event.clientY - pressEvent.clientY) <= DRAG_THRESHOLD) moveThumb(event);
    endGesture();
  };

  // Without preventDefault, the browser would move the focus from the input to the page.
  wrapper.onmousedown = (event) => event.preventDefault();
  wrapper.onpointercancel = endGesture;
  return wrapper;
}
