/* What an environment or a world looks like, as plain data. The studio and the terminal draw it. */

/** How one thing is drawn. Whatever is left out is chosen by whoever draws it. */
export interface Look {
  readonly shape?: "square" | "circle" | "triangle" | "diamond" | "none" | undefined;
  /** A character or an emoji, drawn on the shape. */
  readonly icon?: string | undefined;
  /** A few words, drawn beside it. */
  readonly label?: string | undefined;
  /** A colour's name in CSS, or `#rrggbb`. */
  readonly color?: string | undefined;
}

/** A thing in a picture. Later ones are drawn over earlier ones. */
export interface Mark extends Look {
  /** What beliefs call it: an agent's name, a thing's, or that of its kind, such as `gold`. */
  readonly name?: string | undefined;
  /** By default it is an object. */
  readonly role?: "agent" | "object" | "wall" | undefined;
}

/** What every kind of picture may have. */
interface Described {
  readonly caption?: string | undefined;
  /** The kinds of thing that it shows, by name. With these, it can also tell that one of them is nowhere. */
  readonly legend?: readonly Mark[] | undefined;
}

/** `x` counts columns from the left and `y` rows from the top, both from 0. */
export interface GridPicture extends Described {
  readonly kind: "grid";
  readonly width: number;
  readonly height: number;
  readonly marks: readonly (Mark & { readonly x: number; readonly y: number })[];
}

/** Nodes that have no `x` and `y` are laid out by whoever draws them. */
export interface GraphPicture extends Described {
  readonly kind: "graph";
  readonly nodes: readonly (Mark & {
    readonly name: string;
    readonly x?: number | undefined;
    readonly y?: number | undefined;
  })[];
  readonly edges: readonly {
    readonly from: string;
    readonly to: string;
    readonly label?: string | undefined;
    readonly color?: string | undefined;
    /** How long it is, beside the other edges. */
    readonly length?: number | undefined;
    readonly isDirected?: boolean | undefined;
  }[];
  /** Each is at a node, or the fraction `along` of the way from there `towards` another. */
  readonly marks?:
    | readonly (Mark & {
        readonly at: string;
        readonly towards?: string | undefined;
        readonly along?: number | undefined;
      })[]
    | undefined;
}

/** A free drawing, in any units, from the top left. A mark's `x` and `y` are its centre. */
export interface CanvasPicture extends Described {
  readonly kind: "canvas";
  readonly width: number;
  readonly height: number;
  readonly marks: readonly (Mark & {
    readonly x: number;
    readonly y: number;
    readonly width?: number | undefined;
    readonly height?: number | undefined;
  })[];
  readonly lines?:
    | readonly {
        readonly points: readonly (readonly [x: number, y: number])[];
        readonly color?: string | undefined;
      }[]
    | undefined;
}

export type Picture = GridPicture | GraphPicture | CanvasPicture;

/** A mark with its place, in any kind of picture. */
export type PlacedMark = NonNullable<Picture["marks"]>[number];

/** Stands in place of a picture whose making threw, so that it hides no other, and only whoever looks is told. */
export class FailedPicture {
  constructor(readonly thrown: unknown) {}
}
