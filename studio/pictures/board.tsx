/* One side of a picture: two canvases, and the pointer and keys that explore them. */
import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Size, useSize } from "../parts/hooks.js";
import { canvasDrawing } from "./canvas-drawing.js";
import { type Box, type Camera, type Drawing, type Setting, WHOLE } from "./drawing.js";
import type { Figure, Marks, Point } from "./figure.js";
import { Glide } from "./glide.js";
import { graphDrawing } from "./graph-drawing.js";
import { GridDrawing } from "./grid-drawing.js";
import { theme } from "./theme.js";

interface Props {
  readonly figure: Figure;
  readonly marks: Marks;
  /** What a screen reader says of it. */
  readonly label: string;
  readonly camera: Signal<Camera>;
  readonly chosen: string | undefined;
  readonly choose: (agent: string) => void;
  readonly isRunning: boolean;
}

const DRAWINGS: Readonly<Record<Figure["kind"], (setting: Setting) => Drawing>> = {
  grid: (setting) => new GridDrawing(setting),
  graph: graphDrawing,
  canvas: canvasDrawing,
};
const ARROWS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
const ZOOMS = new Map([
  ["+", 2],
  ["=", 2],
  ["-", 0.5],
  ["0", 0],
]);
/** In pixels: a press that moves less than this is a click. */
const SLACK = 4;

export function zoomed({ zoom, x, y }: Camera, factor: number, figure: Figure): Camera {
  const most = figure.kind === "grid" ? Math.max(2, figure.width / 4, figure.height / 4) : 32;
  return zoom * factor <= 1 ? WHOLE : { zoom: Math.min(most, zoom * factor), x, y };
}

export function Board({
  figure,
  marks,
  label,
  camera,
  chosen,
  choose,
  isRunning,
}: Props): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const [ground, top] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const cursor = useSignal<number | undefined>(undefined);
  const press = useRef<{ at: Point; centre: Point; hasMoved: boolean } | undefined>(undefined);
  const glide = useMemo(() => new Glide(), []);
  const [colors, view] = [theme.value!, camera.value];
  const drawing = useMemo(
    () => DRAWINGS[figure.kind]({ figure, marks, size, camera: view, theme: colors, chosen }),
    [figure, marks, size, view, colors, chosen],
  );
  const framing = `${size.width} ${size.height} ${view.zoom} ${view.x} ${view.y}`;
  const lastFraming = useRef(framing);
  useLayoutEffect(() => {
    if (size.width < 1 || size.height < 1) return;
    drawing.paint(brushOf(ground.current!, size));
    glide.show(
      brushOf(top.current!, size),
      drawing.movers,
      colors,
      framing === lastFraming.current,
    );
    lastFraming.current = framing;
  }, [drawing]);
  useEffect(() => () => glide.stop(), []);

  const { extent } = drawing;
  const spot = useMemo(
    () => (cursor.value === undefined ? undefined : drawing.spot(cursor.value)),
    [drawing, cursor.value],
  );
  /** As parts of the figure's width and height. */
  const partAt = ({ x, y }: Point): Point => ({
    x: (x - extent.x) / extent.width,
    y: (y - extent.y) / extent.height,
  });
  const middle = { x: size.width / 2, y: size.height / 2 };
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = box.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  /** Of several agents in one place, each is chosen in turn. */
  const chooseAt = (number: number | undefined): void => {
    const agents = (number !== undefined && drawing.spot(number)?.agents) || [];
    if (agents.length > 0) choose(agents[(agents.indexOf(chosen!) + 1) % agents.length]!);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, factor] = [ARROWS.get(event.key), ZOOMS.get(event.key)];
    if (arrow) {
      const stride = event.shiftKey ? 10 : 1;
      cursor.value = drawing.spotBeside(cursor.value, { x: arrow.x * stride, y: arrow.y * stride });
      const centre = cursor.value !== undefined && centreOf(drawing.spot(cursor.value)!.box);
      if (centre && !isWellWithin(centre, size) && view.zoom > 1)
        camera.value = { ...view, ...partAt(centre) };
    } else if (factor !== undefined)
      camera.value = zoomed(
        { ...view, ...partAt(spot ? centreOf(spot.box) : middle) },
        factor,
        figure,
      );
    else if (event.key === "Enter" || event.key === " ") chooseAt(cursor.value);
    else return;
    event.preventDefault();
  };
  const onPointerMove = (event: PointerEvent): void => {
    const [point, held] = [pointOf(event), press.current];
    if (!held || event.buttons === 0) return void (cursor.value = drawing.spotAt(point));
    const [across, down] = [point.x - held.at.x, point.y - held.at.y];
    held.hasMoved ||= Math.hypot(across, down) > SLACK;
    if (held.hasMoved && view.zoom > 1)
      camera.value = {
        ...view,
        x: held.centre.x - across / extent.width,
        y: held.centre.y - down / extent.height,
      };
  };
  // The wheel alone is left to scroll the page. A pinch on a touchpad comes as Ctrl and the wheel.
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const [under, centre] = [partAt(pointOf(event)), partAt(middle)];
    const { zoom } = zoomed(view, 2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), figure);
    const kept = (axis: "x" | "y"): number =>
      under[axis] + ((centre[axis] - under[axis]) * view.zoom) / zoom;
    camera.value = { zoom, x: kept("x"), y: kept("y") };
  };

  return (
    <div
      class={`board ${view.zoom > 1 ? "zoomed" : ""} ${spot?.agents.length ? "on-agent" : ""}`}
      ref={box}
      role="application"
      aria-roledescription="picture"
      aria-label={label}
      aria-description="The arrow keys say what is where, Enter chooses an agent, and plus and minus zoom."
      tabIndex={0}
      {...{ onKeyDown, onPointerMove, onWheel }}
      onPointerDown={(event) => {
        press.current = { at: pointOf(event), centre: partAt(middle), hasMoved: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerUp={(event) => {
        if (press.current?.hasMoved === false)
          chooseAt((cursor.value = drawing.spotAt(pointOf(event))));
        press.current = undefined;
      }}
      onPointerLeave={({ pointerType }) => pointerType === "touch" || (cursor.value = undefined)}
      onBlur={() => (cursor.value = undefined)}
    >
      <canvas ref={ground} />
      <canvas ref={top} />
      {spot && (
        <i
          class="cursor"
          style={{
            left: `${spot.box.x}px`,
            top: `${spot.box.y}px`,
            width: `${spot.box.width}px`,
            height: `${spot.box.height}px`,
          }}
        />
      )}
      <p
        class={`readout ${spot && spot.box.y > size.height / 2 ? "above" : ""}`}
        aria-live={isRunning ? "off" : "polite"}
      >
        {spot?.text}
      </p>
    </div>
  );
}

/** Clears a canvas, and gives it a pixel for each of the screen's. */
export function brushOf(canvas: HTMLCanvasElement, size: Size): CanvasRenderingContext2D {
  const [width, height] = [size.width, size.height].map((each) =>
    Math.ceil(each * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, {
      width: `${width! / devicePixelRatio}px`,
      height: `${height! / devicePixelRatio}px`,
    });
  }
  const brush = canvas.getContext("2d")!;
  brush.reset();
  brush.scale(devicePixelRatio, devicePixelRatio);
  return brush;
}

function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function isWellWithin({ x, y }: Point, { width, height }: Size): boolean {
  return x > 30 && y > 24 && x < width - 12 && y < height - 12;
}
