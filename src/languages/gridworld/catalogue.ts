import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import { TermMap } from "../../logic/term-map.js";
import { atom, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import { toTerm } from "../lisp/terms.js";
import { Cons, isSymbol, spanOf, symbolName, unwrapped, type Value } from "../lisp/values.js";
import { ActualDefinition, ModelDefinition } from "./definitions.js";
import type { Evaluation } from "./evaluation.js";
import { type Written, writtenItems } from "./literals.js";

export interface Level {
  readonly width: number;
  readonly models: readonly ModelDefinition[];
}

const BEAM = "*search-beam*";
const DEEPEST_BEAM = 500;
const BEAM_FIX = "Write (setq *search-beam* (list (cons 5 *operators*) (cons 4 *operators*))).";

/** Finds a world's operators. They are the values of variables, and may be redefined at any time. */
export class Catalogue {
  private readonly lisp: Machine;
  private count = 0;
  private found: Holdings | undefined = undefined;

  constructor(private readonly evaluation: Evaluation) {
    this.lisp = evaluation.lisp;
  }

  makeModel(args: readonly Value[]): ModelDefinition {
    this.refresh();
    return new ModelDefinition(this.lisp, args);
  }

  makeActual(args: readonly Value[]): ActualDefinition {
    this.refresh();
    return new ActualDefinition(this.lisp, args, this.count++);
  }

  /** To be called when variables may have been given other operators. */
  refresh(): void {
    this.found = undefined;
  }

  get models(): readonly ModelDefinition[] {
    return [...this.holdings.models.values()];
  }

  get actuals(): readonly ActualDefinition[] {
    return [...this.holdings.actuals.values()];
  }

  /** The actual operators that have no model. */
  get events(): readonly ActualDefinition[] {
    return this.holdings.events;
  }

  /** The levels of `*search-beam*`. If it is not needed and not set, there is one level, of all `*operators*`. */
  beam(isNeeded: boolean): Level[] {
    const { value: beam = null, site } = this.lisp.binding(atom(BEAM));
    const operators = this.lisp.binding(atom("*operators*")).value ?? null;
    if (beam === null && !isNeeded && operators !== null && isList(operators))
      return [
        {
          width: Infinity,
          models: writtenItems(operators).flatMap((name) => this.listedModel(name) ?? []),
        },
      ];
    if (beam === null) throw this.missingBeam();
    return this.levelsOf({ value: beam, span: spanOf(site) });
  }

  /** The levels of a list that is written as `*search-beam*` is. */
  levelsOf({ value: beam, span: place }: Written): Level[] {
    const details = { span: place, fix: BEAM_FIX };
    if (!isList(beam))
      throw new ProgramError(`*SEARCH-BEAM* is ${brief(beam)}, not a list of levels`, details);
    const levels = writtenItems(beam, details.span);
    if (levels.length > DEEPEST_BEAM)
      throw new ProgramError(`*SEARCH-BEAM* has more than ${DEEPEST_BEAM} levels`, {
        span: details.span,
      });
    return levels.map(({ value: level, span }) => {
      const width = level instanceof Cons && unwrapped(level.car);
      const hasWidth = level instanceof Cons && Number.isInteger(width) && (width as number) >= 0;
      if (!hasWidth || !isList(level.cdr)) {
        throw new ProgramError(`${brief(level)} in *SEARCH-BEAM* is not a width and operators`, {
          span,
          fix:
            hasWidth && isSymbol(level.cdr)
              ? `A variable inside a quote is not evaluated. ${BEAM_FIX}`
              : BEAM_FIX,
        });
      }
      const models = writtenItems(level.cdr, span).flatMap((name) => this.listedModel(name) ?? []);
      return { width: width as number, models: [...new Set(models)] };
    });
  }

  /** Whether neither of the two has been redefined. */
  arePartners(model: ModelDefinition, actual: ActualDefinition): boolean {
    return this.holdings.partners.get(model) === actual;
  }

  actualOf(model: ModelDefinition): ActualDefinition {
    const actual = this.holdings.partners.get(model);
    if (actual) return actual;
    const name = `${model.name.functor.name}.actual`;
    const guess = nearest(name, this.holdings.actuals.keys());
    const define = `Define (setq ${name} (make-op.actual :name '${name} ...)), to say what really happens.`;
    throw new ProgramError(
      `the agent chose ${symbolName(model.name)}, but ${name.toUpperCase()} is not defined`,
      {
        span: model.span,
        fix: guess ? `${define} Or is ${guess} misspelt?` : define,
      },
    );
  }

  /** The predicates that can bar an action, and that an action, an event or the world itself can undo. */
  obstacles(undoneByWorld: readonly string[]): ReadonlySet<string> {
    const nameOf = (literal: Value): string[] =>
      literal instanceof Cons && isSymbol(literal.car) ? [literal.car.functor.name] : [];
    const denied = (literal: Value): string[] =>
      nameOf(literal)[0] === "not" ? check.items((literal as Cons).cdr).flatMap(nameOf) : [];
    const undone = this.actuals.flatMap(({ fields }) => [
      ...[fields.deletes, fields.starreddeletes].flatMap((each) =>
        check.items(each ?? null).flatMap(nameOf),
      ),
      ...check.items(fields.adds ?? null).flatMap(denied),
    ]);
    const barring = this.models.flatMap(({ fields }) =>
      check.items(fields.preconds ?? null).flatMap(denied),
    );
    return new Set(barring.filter((name) => undoneByWorld.includes(name) || undone.includes(name)));
  }

  /** How often each name is the subject of a model's precondition or effect. */
  subjects(): TermMap<number> {
    const counts = new TermMap<number>();
    const count = (literal: Value): void => {
      if (!(literal instanceof Cons) || !(literal.cdr instanceof Cons)) return;
      if (literal.cdr.car instanceof Cons) return count(literal.cdr.car);
      const subject: Term = toTerm(literal.cdr.car);
      counts.set(subject, (counts.get(subject) ?? 0) + 1);
    };
    for (const { fields } of this.models) {
      for (const literals of [fields.preconds, fields.effects])
        check.items(literals ?? null).forEach(count);
    }
    return counts;
  }

  /** The error is placed at a misspelling of the name, or else as near as can be to where it should be set. */
  private missingBeam(): ProgramError {
    const guess = nearest(BEAM, this.lisp.names("variable"));
    const spans = [guess ?? BEAM, "*operators*"].map((name) =>
      spanOf(this.lisp.binding(atom(name)).site),
    );
    return new ProgramError("*SEARCH-BEAM* has not been set", {
      span: spans.find(Boolean) ?? this.models.at(-1)?.span,
      fix: guess ? `${BEAM_FIX} Or is ${guess} misspelt?` : BEAM_FIX,
    });
  }

  private listedModel({ value, span }: Written): ModelDefinition | undefined {
    const model = isSymbol(value) ? this.lisp.binding(value).value : value;
    if (model instanceof ModelDefinition) return model;
    const name = brief(value).toLowerCase();
    const guess = nearest(name, this.holdings.models.keys());
    this.evaluation.warn(
      `${brief(value)} is listed as an operator, but is none, so it is left out`,
      {
        span,
        fix: guess ? `Did you mean ${guess}?` : `Define it with (setq ${name} (make-op ...)).`,
      },
    );
    return undefined;
  }

  private get holdings(): Holdings {
    return (this.found ??= findHoldings(this.lisp));
  }
}

function isList(value: Value): boolean {
  let rest = value;
  for (let length = 0; rest instanceof Cons && length <= check.SIZE_LIMIT; length++)
    rest = rest.cdr;
  return rest === null;
}

/** Operators by the variables that hold them, and how the two kinds pair off. */
interface Holdings {
  readonly models: ReadonlyMap<string, ModelDefinition>;
  readonly actuals: ReadonlyMap<string, ActualDefinition>;
  readonly partners: ReadonlyMap<ModelDefinition, ActualDefinition>;
  readonly events: readonly ActualDefinition[];
}

function findHoldings(lisp: Machine): Holdings {
  const models = new Map<string, ModelDefinition>();
  const actuals = new Map<string, ActualDefinition>();
  for (const { symbol, value } of lisp.variables()) {
    if (value instanceof ModelDefinition) models.set(symbol.functor.name, value);
    if (value instanceof ActualDefinition) actuals.set(symbol.functor.name, value);
  }
  const byOwnName = new Map(
    [...actuals.values()].map((actual) => [actual.name.functor.name, actual]),
  );
  const partners = new Map<ModelDefinition, ActualDefinition>();
  const modelled = new Set<ActualDefinition | undefined>();
  for (const [holder, model] of models) {
    const name = `${model.name.functor.name}.actual`;
    const candidates = [actuals.get(name), actuals.get(`${holder}.actual`), byOwnName.get(name)];
    const partner = candidates.find(Boolean);
    if (partner) partners.set(model, partner);
    for (const candidate of candidates) modelled.add(candidate);
  }
  const events = [...new Set(actuals.values())].filter((actual) => !modelled.has(actual));
  return {
    models,
    actuals,
    partners,
    events: events.sort((left, right) => left.order - right.order),
  };
}
