/* The well-founded model of a ground program (Van Gelder, Ross and Schlipf 1991). */

export class Atom {
  /** Undefined if the model leaves it so. */
  value: boolean | undefined = undefined;
  /** For an atom that holds exactly if another does not. Such an atom has no clauses. */
  isAbsence = false;
  readonly absences: Atom[] = [];
  /** The clauses that have it in their bodies. */
  readonly uses: GroundClause[] = [];
  /** How many of its own clauses have no false atom. */
  openCount = 0;
}

interface GroundClause {
  readonly head: Atom;
  readonly body: readonly Atom[];
  unmetCount: number;
  isRefuted: boolean;
}

export class GroundProgram {
  private readonly atoms: Atom[] = [];
  private readonly clauses: GroundClause[] = [];
  private readonly decided: Atom[] = [];

  atom(): Atom {
    return this.atoms[this.atoms.push(new Atom()) - 1]!;
  }

  addClause(head: Atom, body: readonly Atom[]): void {
    const clause = { head, body, unmetCount: body.length, isRefuted: false };
    this.clauses.push(clause);
    head.openCount++;
    for (const each of body) each.uses.push(clause);
  }

  addAbsence(absence: Atom, present: Atom): void {
    absence.isAbsence = true;
    present.absences.push(absence);
  }

  /** Draws what follows, then makes false whatever could only be derived from itself, until nothing changes. */
  solve(): void {
    for (const { head, body } of this.clauses) if (body.length === 0) this.decide(head, true);
    do {
      this.propagate();
      const possible = this.possible();
      for (const each of this.atoms) if (!possible.has(each)) this.decide(each, false);
    } while (this.decided.length > 0);
  }

  private decide(atom: Atom, value: boolean): void {
    if (atom.value !== undefined) return;
    atom.value = value;
    this.decided.push(atom);
  }

  private propagate(): void {
    for (let atom; (atom = this.decided.pop());) {
      for (const each of atom.absences) this.decide(each, !atom.value);
      for (const clause of atom.uses) {
        if (clause.isRefuted) continue;
        clause.isRefuted = !atom.value;
        if (atom.value ? --clause.unmetCount === 0 : --clause.head.openCount === 0)
          this.decide(clause.head, atom.value!);
      }
    }
  }

  /** The atoms that would follow if every absence that is not yet false held. */
  private possible(): Set<Atom> {
    const reached = new Set(this.atoms.filter(({ isAbsence, value }) => value ?? isAbsence));
    const counts = new Map<GroundClause, number>();
    for (const atom of reached) {
      for (const clause of atom.uses) {
        const count = (counts.get(clause) ?? 0) + 1;
        counts.set(clause, count);
        if (count === clause.body.length && clause.head.value !== false) reached.add(clause.head);
      }
    }
    return reached;
  }
}
