/** Every device at once. They all act, and the one that was used last aims and names the keys. */

import { Gamepads } from "./gamepad";
import { type Device, type Intent, isIdle, NO_INTENT, sizeOf } from "./intent";
import { KeyboardAndMouse } from "./keyboard";
import { TouchSticks } from "./touch";

function merge(a: Intent, b: Intent): Intent {
  return {
    move: sizeOf(b.move) > sizeOf(a.move) ? b.move : a.move,
    buttons: a.buttons | b.buttons,
    performs: a.performs || b.performs,
    togglesLock: a.togglesLock || b.togglesLock,
    flick: a.flick ?? b.flick,
  };
}

/** A field keeps its keys, and a button the space bar. */
function belongsToPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const owners = code === "Space" ? "input, select, button" : "input, select";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(owners));
}

export class Hands {
  private readonly keyboard = new KeyboardAndMouse();
  private readonly touch = new TouchSticks();
  /** Browsers offer gamepads only to a secure page. */
  private readonly gamepads = new Gamepads(() => navigator.getGamepads?.() ?? []);
  private readonly listening = new AbortController();
  private tapped = NO_INTENT;
  private keepsPerforming = false;
  device: Device = matchMedia("(pointer: coarse)").matches ? this.touch : this.keyboard;

  constructor(canvas: HTMLCanvasElement) {
    this.listenToKeys();
    this.listenToMouse(canvas);
    this.listenToFingers(canvas);
  }

  /** Adds a press of one of the HUD's buttons to the next tick. */
  tap(intent: Partial<Intent>): void {
    this.tapped = merge(this.tapped, { ...NO_INTENT, ...intent });
  }

  /** Performs until the player does anything else. */
  keepPerforming(): void {
    this.keepsPerforming = true;
  }

  take(): Intent {
    let merged = this.tapped;
    this.tapped = NO_INTENT;
    for (const device of [this.keyboard, this.gamepads, this.touch]) {
      const { aim } = device;
      const intent = device.take();
      this.device = isIdle(intent) && device.aim === aim ? this.device : device;
      merged = merge(merged, intent);
    }
    this.keepsPerforming &&= isIdle(merged);
    return { ...merged, performs: merged.performs || this.keepsPerforming };
  }

  close(): void {
    this.listening.abort();
  }

  private on<Type extends keyof WindowEventMap>(
    target: EventTarget,
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void {
    target.addEventListener(type, listener as EventListener, { signal: this.listening.signal });
  }

  private listenToKeys(): void {
    this.on(window, "keydown", (event) => {
      if (!belongsToPage(event) && this.keyboard.press(event.code)) {
        event.preventDefault();
      }
    });
    this.on(window, "keyup", (event) => this.keyboard.release(event.code));
    this.on(window, "blur", () => this.keyboard.releaseAll());
  }

  /** Pointer events tell only of the first of several buttons, so mouse events are used. */
  private listenToMouse(canvas: HTMLCanvasElement): void {
    this.on(window, "pointermove", ({ pointerType, clientX, clientY, timeStamp }) => {
      if (pointerType === "mouse") {
        const { left, top } = canvas.getBoundingClientRect();
        this.keyboard.point({ x: clientX - left, y: clientY - top }, timeStamp);
        this.device = this.keyboard;
      }
    });
    this.on(canvas, "mousedown", (event) => {
      event.preventDefault();
      canvas.focus({ preventScroll: true });
      this.keyboard.press(`Mouse${event.button}`);
    });
    this.on(window, "mouseup", (event) => this.keyboard.release(`Mouse${event.button}`));
  }

  private listenToFingers(canvas: HTMLCanvasElement): void {
    this.on(canvas, "pointerdown", (event) => {
      if (event.pointerType !== "mouse") {
        // Or the browser would follow the touch with a click of the mouse.
        event.preventDefault();
        const role = event.offsetX < canvas.clientWidth / 2 ? "move" : "aim";
        this.touch.begin(event.pointerId, role, { x: event.clientX, y: event.clientY });
      }
    });
    this.on(canvas, "pointermove", ({ pointerId, clientX, clientY }) =>
      this.touch.drag(pointerId, { x: clientX, y: clientY }),
    );
    this.on(window, "pointerup", (event) => this.touch.end(event.pointerId));
    this.on(window, "pointercancel", (event) => this.touch.end(event.pointerId));
  }
}
