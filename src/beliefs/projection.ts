import type { Bindings } from "../logic/bindings.js";
import type { Clause, View } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import type { Functor, Structure } from "../logic/term.js";
import { ASSUMED, type Belief } from "./belief.js";
import { codeOf, type Codes, toggled } from "./fingerprint.js";
import type { BeliefStore } from "./store.js";

/** How a literal stands in a projected state. */
export type Standing =
  /** Not held, though a rule may yet derive it. */
  | "absent"
  /** Held as the store holds it, or derived since. */
  | "held"
  /** An effect added it, so it needs no support. */
  | "asserted"
  /** An effect deleted it, so no rule derives it again. */
  | "denied";

/** A literal that the projection has changed at some time. */
export class Cell implements Clause {
  readonly variableCount = 0;
  readonly body = undefined;
  readonly annotations = ASSUMED;
  readonly believed = true;
  readonly original: Standing;
  standing: Standing;

  constructor(
    readonly id: number,
    readonly code: number,
    readonly literal: Structure,
    /** The store's belief in it, if any. */
    readonly stored: Belief | undefined,
    readonly overlay: Overlay,
  ) {
    this.standing = this.original = stored ? "held" : "absent";
  }
}

/** How one predicate differs from the store. */
interface Overlay {
  readonly added: Cell[];
  readonly hidden: Set<Clause>;
}

/** Is kept in line with what a projected state holds. */
export interface Mirror {
  set(literal: Structure, isHeld: boolean): void;
}

const STANDING_CODES: Record<Standing, number> = { absent: 0, held: 1, asserted: 2, denied: 3 };

/**
 * A possible state, laid over a store that it never changes. It raises no events and keeps no
 * supports. A search moves it about by applying changes and undoing them, rather than by copying.
 */
export class Projection implements View {
  /** Whether any rule has applied. Until one does, it matters only what is held, not why. */
  hasInferred = false;
  /** Grows with every change. */
  version = 0;
  private readonly cells = new TermMap<Cell>();
  private readonly overlays = new Map<Functor, Overlay>();
  private readonly changedCells: Cell[] = [];
  private readonly formerStandings: Standing[] = [];
  private cellCount = 0;
  mirror: Mirror | undefined = undefined;

  constructor(
    private readonly store: BeliefStore,
    private readonly codes: Codes | undefined = undefined,
    /** States that hold the same have the same one, and others all but never do. */
    public fingerprint = 0,
  ) {}

  candidates(pattern: Structure, bindings: Bindings, base: number): readonly Clause[] {
    const stored = this.store.candidates(pattern, bindings, base);
    const overlay = this.overlays.get(predicateOf(pattern));
    if (!overlay || (overlay.added.length === 0 && overlay.hidden.size === 0)) return stored;
    const found: Clause[] = [];
    for (const belief of stored) if (!overlay.hidden.has(belief)) found.push(belief);
    for (const cell of overlay.added) found.push(cell);
    return found;
  }

  has(literal: Structure): boolean {
    return isHeld(this.standing(literal));
  }

  literals(): Structure[] {
    const added = [...this.overlays.values()].flatMap((overlay) => overlay.added);
    const literals = [...this.store.all(), ...added].map(({ literal }) => literal);
    return literals.filter((literal) => this.has(literal));
  }

  standing(literal: Structure): Standing {
    return this.cells.get(literal)?.standing ?? (this.store.has(literal) ? "held" : "absent");
  }

  set(literal: Structure, standing: Standing): void {
    const cell = this.cells.get(literal) ?? this.createCell(literal);
    if (cell.standing === standing) return;
    this.changedCells.push(cell);
    this.formerStandings.push(cell.standing);
    this.move(cell, standing);
  }

  mark(): number {
    return this.changedCells.length;
  }

  undo(mark: number): void {
    while (this.changedCells.length > mark) {
      this.move(this.changedCells.pop()!, this.formerStandings.pop()!);
    }
  }

  /** The literals that effects or rules have touched, and whether each is held. */
  changes(): [Structure, boolean][] {
    const touched = [...new Set(this.changedCells)].filter(
      ({ standing, original }) => standing !== original,
    );
    return touched.map(({ literal, standing }) => [literal, isHeld(standing)]);
  }

  /** A text that two states of this projection share exactly when they hold the same, for the same reasons. */
  key(): string {
    const codes: number[] = [];
    for (const { id, standing, original } of this.changedCells) {
      const code = id * 4 + STANDING_CODES[standing];
      if (standing !== original && !codes.includes(code)) codes.push(code);
    }
    return codes.sort((left, right) => left - right).join();
  }

  private move(cell: Cell, standing: Standing): void {
    const held = isHeld(standing);
    const { added, hidden } = cell.overlay;
    if (held !== isHeld(cell.standing)) {
      if (cell.stored && held) hidden.delete(cell.stored);
      else if (cell.stored) hidden.add(cell.stored);
      else if (held) added.push(cell);
      else added.splice(added.lastIndexOf(cell), 1);
      this.fingerprint = toggled(this.fingerprint, cell.code, held);
      this.mirror?.set(cell.literal, held);
    }
    cell.standing = standing;
    this.version++;
  }

  private createCell(literal: Structure): Cell {
    const predicate = predicateOf(literal);
    let overlay = this.overlays.get(predicate);
    if (!overlay) this.overlays.set(predicate, (overlay = { added: [], hidden: new Set() }));
    const id = this.cellCount++;
    const cell = new Cell(
      id,
      this.codes?.of(literal) ?? codeOf(id),
      literal,
      this.store.find(literal),
      overlay,
    );
    this.cells.set(literal, cell);
    return cell;
  }
}

function isHeld(standing: Standing): boolean {
  return standing === "held" || standing === "asserted";
}
