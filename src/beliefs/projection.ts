import type { Bindings } from "../logic/bindings.js";
import type { Clause, View } from "../logic/goal.js";
import { predicateOf } from "../logic/literal.js";
import { TermMap } from "../logic/term-map.js";
import type { Functor, Structure } from "../logic/term.js";
import { ASSUMED, type Belief } from "./belief.js";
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
  /** The number of the latest listing of differences that has had it. */
  listing = 0;

  constructor(
    readonly id: number,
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

const STANDINGS: readonly Standing[] = ["absent", "held", "asserted", "denied"];

/**
 * How one literal differs from the store, in one integer: the literal's number, two bits for its standing, and one for
 * whether it is held where the store does not hold it, or the reverse.
 */
export type Difference = number;

/** The numbers of those literals whose truth differs, in rising order. */
export function changedLiterals(differences: readonly Difference[]): number[] {
  const numbers: number[] = [];
  for (const each of differences) if (each & 1) numbers.push(each >> 3);
  return numbers.sort((one, other) => one - other);
}

/** Numbers literals in the order in which they are met. */
export class LiteralNumbers {
  private readonly known = new TermMap<number>();

  get size(): number {
    return this.known.size;
  }

  of(literal: Structure): number {
    let number = this.known.get(literal);
    if (number === undefined) this.known.insert(literal, (number = this.known.size));
    return number;
  }
}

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
  private readonly numbered = new Map<number, Cell>();
  private readonly storedCells: Cell[] = [];
  private listings = 0;
  mirror: Mirror | undefined = undefined;

  constructor(
    private readonly store: BeliefStore,
    /** For projections that are to agree on the numbers of literals. */
    private readonly numbers: LiteralNumbers | undefined = undefined,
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

  /** All that tells this state from the store, the latest change first. */
  differences(): Difference[] {
    const { changedCells } = this;
    const listing = ++this.listings;
    const found: Difference[] = [];
    for (let at = changedCells.length - 1; at >= 0; at--) {
      const cell = changedCells[at]!;
      const { id, standing, original } = cell;
      if (cell.listing === listing || standing === original) continue;
      cell.listing = listing;
      const isChanged = isHeld(standing) !== isHeld(original);
      found.push((id << 3) | (STANDINGS.indexOf(standing) << 1) | Number(isChanged));
    }
    return found;
  }

  /** The numbers of the literals that hold now, among those that have ever been changed, in rising order. */
  fluents(): number[] {
    const found: number[] = [];
    for (const { id, standing } of this.storedCells) if (isHeld(standing)) found.push(id);
    for (const { added } of this.overlays.values()) for (const { id } of added) found.push(id);
    return found.sort((one, other) => one - other);
  }

  /** Goes to a state that it has been in. No earlier mark is good after this. */
  restore(differences: ArrayLike<Difference>): void {
    this.undo(0);
    for (let at = differences.length - 1; at >= 0; at--) {
      const each = differences[at]!;
      this.set(this.numbered.get(each >> 3)!.literal, STANDINGS[(each >> 1) & 3]!);
    }
  }

  private move(cell: Cell, standing: Standing): void {
    const held = isHeld(standing);
    const { added, hidden } = cell.overlay;
    if (held !== isHeld(cell.standing)) {
      if (cell.stored && held) hidden.delete(cell.stored);
      else if (cell.stored) hidden.add(cell.stored);
      else if (held) added.push(cell);
      else added.splice(added.lastIndexOf(cell), 1);
      this.mirror?.set(cell.literal, held);
    }
    cell.standing = standing;
    this.version++;
  }

  private createCell(literal: Structure): Cell {
    const predicate = predicateOf(literal);
    let overlay = this.overlays.get(predicate);
    if (!overlay) this.overlays.set(predicate, (overlay = { added: [], hidden: new Set() }));
    const id = this.numbers?.of(literal) ?? this.numbered.size;
    const cell = new Cell(id, literal, this.store.find(literal), overlay);
    this.numbered.set(id, cell);
    if (cell.stored) this.storedCells.push(cell);
    this.cells.set(literal, cell);
    return cell;
  }
}

function isHeld(standing: Standing): boolean {
  return standing === "held" || standing === "asserted";
}
