import { ASSUMED } from "../../beliefs/belief.js";
import { BeliefStore } from "../../beliefs/store.js";
import type { Source, Span } from "../../kernel/source.js";
import { atom, type Structure, structure, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Binding } from "../lisp/instructions.js";
import type { Machine } from "../lisp/machine.js";
import { form } from "../lisp/template.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, type LispSymbol, list, toList, type Value } from "../lisp/values.js";
import { toLiteral, writtenItems } from "./literals.js";
import { Roadmap } from "./roadmap.js";

interface Fact {
  readonly literal: Structure;
  readonly span: Span | undefined;
}

export interface Placement {
  readonly name: Term;
  readonly facts: readonly Fact[];
  /** The facts that the entity believes from the start, if it is the agent. */
  readonly known: readonly Fact[];
}

/** What the framework itself knows about knowing and telling. */
const BUILT_IN_RULES = check.items(form`(
  ((knows ?x (that ?y)) => ?y)
  ((tells ?x (that ?y)) => ?y)
  ((knows ?x (that ?y)) => (knows ?x (whether ?y))))`);

/** The world as its files set it out, before anything has happened: roads, types and entities. */
export class Setting {
  roadmap: Roadmap;
  facts = new BeliefStore();
  placements: Placement[] = [];
  /** The names of types, which read "is a". */
  readonly kinds = new Set(["road", "point"]);
  readonly generalKnowledge: Binding;
  private readonly types = new Map<LispSymbol, { rules: Value[]; source: Source | undefined }>();
  private hasRoadmap = false;

  constructor(private readonly lisp: Machine) {
    this.roadmap = new Roadmap(lisp);
    this.generalKnowledge = lisp.preset("*general-knowledge*", toList(BUILT_IN_RULES));
  }

  get typeNames(): string[] {
    return [...this.types.keys()].map(({ functor }) => functor.name);
  }

  /** A second roadmap begins a new world, in which only the types remain. */
  defineRoadmap(points: Value, roads: Value): void {
    this.roadmap = new Roadmap(this.lisp, points, roads);
    if (this.hasRoadmap) {
      this.facts = new BeliefStore();
      this.placements = [];
      const typeRules = [...this.types.values()].flatMap(({ rules }) => rules);
      this.generalKnowledge.value = toList([...typeRules, ...BUILT_IN_RULES]);
    }
    this.hasRoadmap = true;
    for (const literal of this.roadmap.facts) this.assume({ literal, span: this.lisp.span });
  }

  defineType(type: LispSymbol, properties: Value): void {
    const subject = atom("?x");
    const rules = writtenItems(properties, this.lisp.span).map(({ value, span }) => {
      const property =
        value instanceof Cons
          ? new Cons(value.car, new Cons(subject, value.cdr))
          : list(value, subject);
      toLiteral({ value: property, span });
      return list(list(type, subject), atom("=>"), property);
    });
    const source = this.lisp.span?.source;
    const former = this.types.get(type) ?? { rules: [], source };
    // A type gathers properties, unless its file has been loaded again: then it starts afresh.
    const isReloaded = source !== former.source && source?.name === former.source?.name;
    let known = this.generalKnowledge.value ?? null;
    if (isReloaded)
      known = toList(check.items(known).filter((rule) => !former.rules.includes(rule)));
    this.types.set(type, { rules: isReloaded ? rules : [...former.rules, ...rules], source });
    this.generalKnowledge.value = toList(rules.toReversed(), known);
    this.kinds.add(type.functor.name);
  }

  place(
    name: Value,
    type: LispSymbol,
    point: Value,
    [things, state, attitudes]: readonly Value[],
  ): Placement {
    const { span } = this.lisp;
    const read = (literals: Value = null): Fact[] =>
      writtenItems(literals, span).flatMap((item) =>
        item.value === null ? [] : { literal: toLiteral(item), span: item.span },
      );
    const [owner, place] = [toTerm(name), toTerm(point)];
    const known = read(state);
    const possessions = read(things);
    const own = [structure(type.functor.name, owner), structure("is_at", owner, place)];
    for (const { literal } of possessions) {
      const thing = literal.args[0] ?? literal;
      own.push(structure("is_at", thing, place), structure("has", owner, thing));
    }
    const facts = [
      ...own.map((literal) => ({ literal, span })),
      ...possessions,
      ...known,
      ...read(attitudes),
    ];
    for (const { functor } of [type, ...possessions.map(({ literal }) => literal)])
      this.kinds.add(functor.name);
    for (const fact of facts) this.assume(fact);
    const placement = { name: owner, facts, known };
    this.placements.push(placement);
    return placement;
  }

  private assume({ literal, span }: Fact): void {
    this.facts.add(literal, ASSUMED, span);
  }
}
