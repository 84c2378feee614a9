// Pans and zooms an element inside a frame, by mouse, wheel and touch.

import { distance } from "./picture.js";

const MAX_SCALE = 3;
const TAP_TOLERANCE_PX = 6;
const REST_MS = 400;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const middle = (points) => {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
};

export class Camera {
  /** The point of the content that is in the middle of the frame. */
  x = 0;
  y = 0;
  scale = 1;
  size = { width: 1, height: 1 };
  #pointers = new Map();
  #dragged = 0;
  #resting;
  /** Called once the content has stopped moving. */
  onRest = () => {};

  constructor(frame, content, onTap) {
    Object.assign(this, { frame, content, onTap });
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    frame.addEventListener("pointerup", (event) => {
      const tapped = this.#pointers.has(event.pointerId) && this.#dragged < TAP_TOLERANCE_PX;
      this.#release(event);
      if (tapped) this.onTap(this.pointAt(event.clientX, event.clientY));
    });
    new ResizeObserver(() => this.moveTo({})).observe(frame);
  }

  get scaleToFit() {
    return (
      0.96 * Math.min(this.frame.clientWidth / this.size.width, this.frame.clientHeight / this.size.height)
    );
  }

  #clampScale = (scale) => clamp(scale, Math.min(this.scaleToFit, 0.6), MAX_SCALE);

  moveTo({ x = this.x, y = this.y, scale = this.scale }, glide = false) {
    const { clientWidth, clientHeight } = this.frame;
    this.scale = this.#clampScale(scale);
    // Panning stops once a thin margin of background shows beside the content.
    const within = (value, length, view) => {
      const edge = Math.min(length / 2, (view * 0.47) / this.scale);
      return clamp(value, edge, length - edge);
    };
    this.x = within(x, this.size.width, clientWidth);
    this.y = within(y, this.size.height, clientHeight);
    const [left, top] = [clientWidth / 2 - this.x * this.scale, clientHeight / 2 - this.y * this.scale];
    this.content.classList.toggle("gliding", glide);
    this.content.style.transform = `translate(${left}px, ${top}px) scale(${this.scale})`;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.onRest(), REST_MS);
  }

  zoom(factor) {
    this.moveTo({ scale: this.scale * factor }, true);
  }

  fit() {
    this.moveTo({ scale: this.scaleToFit }, true);
  }

  /** Moves only if the point is out of sight or near an edge. */
  keepInView(point) {
    const isFar = (offset, view) => Math.abs(offset) * this.scale > view * 0.38;
    if (isFar(point.x - this.x, this.frame.clientWidth) || isFar(point.y - this.y, this.frame.clientHeight)) {
      this.moveTo(point, true);
    }
  }

  /** The point of the content that shows at this point of the window, or null outside the frame. */
  pointAt(x, y) {
    const [frame, content] = [this.frame.getBoundingClientRect(), this.content.getBoundingClientRect()];
    if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) return null;
    // While it glides, the content is not yet at `scale`.
    const scale = content.width / this.size.width;
    return { x: (x - content.left) / scale, y: (y - content.top) / scale };
  }

  #fromMiddle(event) {
    const box = this.frame.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  }

  /** Zooms, and puts what was under `from` under `to`. */
  #zoomAndPan(from, to, factor) {
    const scale = this.#clampScale(this.scale * factor);
    const along = (axis) => this[axis] + from[axis] / this.scale - to[axis] / scale;
    this.moveTo({ x: along("x"), y: along("y"), scale });
  }

  #wheel(event) {
    event.preventDefault();
    const point = this.#fromMiddle(event);
    // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
    this.#zoomAndPan(point, point, Math.exp(-clamp(event.deltaY * (event.ctrlKey ? 6 : 1), -120, 120) / 500));
  }

  #press(event) {
    if (event.button) return;
    this.#dragged = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, this.#fromMiddle(event));
    this.frame.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const before = [...this.#pointers.values()];
    const after = [...this.#pointers.set(event.pointerId, this.#fromMiddle(event)).values()];
    this.#dragged += distance(middle(before), middle(after));
    if (this.#dragged < TAP_TOLERANCE_PX) return;
    this.frame.classList.add("dragging");
    this.#zoomAndPan(
      middle(before),
      middle(after),
      after.length === 2 ? distance(...after) / (distance(...before) || 1) : 1,
    );
  }

  #release(event) {
    this.#pointers.delete(event.pointerId);
    if (!this.#pointers.size) this.frame.classList.remove("dragging");
  }
}
