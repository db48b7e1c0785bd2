/* SNePSLOG's Lisp: primitive acts, and telling and asking from inside them. */
import type { Effect } from "../../intentions/configuration.js";
import { CONTROL_ACTS } from "../../intentions/control-acts.js";
import { MENTAL_ACTS } from "../../intentions/mental-acts.js";
import { locating, nearest, ProgramError } from "../../kernel/diagnostic.js";
import { elementsOf } from "../../logic/formula.js";
import { atom, isStructure, type Structure, type Term } from "../../logic/term.js";
import { Rows } from "../../reasoning/engine/rows.js";
import * as check from "../lisp/checks.js";
import type { Library } from "../lisp/instructions.js";
import { format } from "../lisp/library/format.js";
import { Machine } from "../lisp/machine.js";
import type { Form } from "../lisp/reader.js";
import { toTerm } from "../lisp/terms.js";
import {
  Cons,
  isNamed,
  isSymbol,
  LispObject,
  list,
  T,
  toList,
  truth,
  type Value,
} from "../lisp/values.js";
import { type Caller, isVariableSymbol } from "./attached-function.js";
import { ORDERS } from "./orders.js";
import type { TopLevel } from "./top-level.js";
import type { Traced } from "./tracing.js";

/** A compound term, as Lisp holds it. */
export class Node extends LispObject {
  /** One of many answers is made into a term only when Lisp looks into it. */
  constructor(
    private readonly holder: Structure | Rows,
    private readonly index = 0,
  ) {
    super();
  }

  get term(): Structure {
    return this.holder instanceof Rows ? this.holder.at(this.index) : this.holder;
  }

  describe(): string {
    return "NODE";
  }
}

/** A parameter `slot` is given the slot's set as a list, and `(slot)` its one member. */
interface Parameter {
  readonly slot: string;
  readonly isSingle: boolean;
}

const ORDER = atom("br-totalorder");
const TRACE_VARIABLES: ReadonlyMap<string, Traced> = new Map([
  ["*infertrace*", "inference"],
  ["*plantrace*", "acting"],
]);

export class LispBridge implements Caller {
  readonly lisp: Machine;
  private readonly parameters = new Map<Structure, readonly Parameter[]>();
  private readonly attachments = new Map<string, Structure>();

  constructor(private readonly snepslog: TopLevel) {
    this.lisp = new Machine(snepslog.society);
    this.lisp.preset("outunit", T);
    this.lisp.preset("*fluents*", null);
    for (const name of TRACE_VARIABLES.keys()) this.lisp.preset(name, null);
    this.connect();
  }

  /** Gives the Lisp all that is code, and so is not in a snapshot. */
  connect(): void {
    const { lisp, snepslog } = this;
    lisp.spelling = (value) => {
      if (value instanceof Node) return snepslog.base.print(value.term);
      return isSymbol(value) ? snepslog.base.vocabulary.spelling(value.functor.name) : undefined;
    };
    lisp.install(this.library());
    for (const [name, what] of TRACE_VARIABLES)
      lisp.binding(atom(name)).accessor = {
        get: () => truth(snepslog.tracing.has(what)),
        set: (value) => snepslog.tracing.set(what, value !== null),
      };
  }

  evaluate({ value, span }: Form): Value {
    const [head, ...rest] = value instanceof Cons ? locating(span, () => check.items(value)) : [];
    if (isNamed(head, "attach-primaction")) return locating(span, () => this.attach(rest));
    if (isNamed(head, "attach-function")) return locating(span, () => this.attachFunctions(rest));
    if (!isNamed(head, "define-primaction") && !isNamed(head, "define-attachedfunction"))
      return this.lisp.evaluate(value, span);
    return locating(span, () => {
      const [name = null, given = null, ...body] = rest;
      const parameters = check.items(given).map((each) => ({
        slot: check.symbol(each instanceof Cons ? each.car : each).functor.name,
        isSingle: each instanceof Cons,
      }));
      this.parameters.set(check.symbol(name), parameters);
      return this.lisp.evaluate(
        list(atom("defun"), name, toList(parameters.map(({ slot }) => atom(slot))), ...body),
        span,
      );
    });
  }

  setOrder(name: string): void {
    const { lisp } = this;
    const { definition } = lisp.binding(atom(name));
    if (!definition)
      throw new ProgramError(`there is no order ${name}`, {
        fix: `Write ${[...ORDERS.keys()].join(", ")} or the name of a Lisp function.`,
      });
    lisp.binding(ORDER).definition = definition;
  }

  isAtMost(one: Structure, other: Structure): boolean {
    return (
      this.lisp.separately(() => this.lisp.call(ORDER, [new Node(one), new Node(other)])) !== null
    );
  }

  primitiveFor(act: Structure): (() => Effect) | undefined {
    const action = this.attachments.get(act.functor.name);
    return (
      action &&
      (() => {
        this.lisp.separately(() => this.lisp.call(action, this.argumentsFor(action, act)));
        return true;
      })
    );
  }

  callAttached(name: Structure, proposition: Structure): Value {
    return this.lisp.separately(() => this.lisp.call(name, this.argumentsFor(name, proposition)));
  }

  termFor(value: Value): Term {
    return value instanceof Node ? value.term : toTerm(value);
  }

  private attachFunctions(pairs: readonly Value[]): Value {
    const { base, frames } = this.snepslog;
    if (pairs.length % 2 === 1)
      throw new ProgramError("attach-function takes pairs: a predicate's name, then a function's");
    for (let at = 0; at < pairs.length; at += 2) {
      const [predicate, name] = [check.symbol(pairs[at]!), check.symbol(pairs[at + 1]!)];
      const parameters = this.parameters.get(name);
      if (!parameters)
        throw new ProgramError(`there is no attached function ${name.functor.name}`, {
          fix: "Define it first, with define-attachedfunction.",
        });
      const slots = frames.get(predicate.functor.name)?.slots;
      base.attachFunction(predicate, slots ? slots.length - 1 : parameters.length, name, this);
    }
    return T;
  }

  /** A function that is not the user's own stands for a built-in act, which needs no attaching. */
  private attach(pairs: readonly Value[]): Value {
    if (pairs.length % 2 === 1)
      throw new ProgramError("attach-primaction takes pairs: an act's name, then a function's");
    for (let at = 0; at < pairs.length; at += 2) {
      const [act, action] = [check.symbol(pairs[at]!), check.symbol(pairs[at + 1]!)];
      const { name } = action.functor;
      if (this.parameters.has(action)) this.attachments.set(act.functor.name, action);
      else if (act !== action || !(CONTROL_ACTS.has(name) || MENTAL_ACTS.has(name))) {
        const guess = nearest(
          name,
          [...this.parameters.keys()].map((each) => each.functor.name),
        );
        throw new ProgramError(`there is no primitive action ${name}`, {
          fix: guess ? `Did you mean ${guess}?` : "Define it first, with define-primaction.",
        });
      }
    }
    return T;
  }

  /** With no frame, the slots are `action`, `object1` and so on, or else the parameters in their order. */
  private argumentsFor(action: Structure, { functor: { name }, args }: Structure): Value[] {
    const parameters = this.parameters.get(action)!;
    const slots = this.snepslog.frames.get(name)?.slots;
    const objects = parameters.filter(({ slot }) => slot !== "action");
    return parameters.map((parameter) => {
      const { slot, isSingle } = parameter;
      const place = slots
        ? slots.indexOf(slot)
        : Number(/^object(\d+)$/.exec(slot)?.[1] ?? objects.indexOf(parameter) + 1);
      const filler = [atom(name), ...args][place];
      const fillers = filler === undefined ? [] : elementsOf(filler).map(toValue);
      return isSingle ? (fillers[0] ?? null) : toList(fillers);
    });
  }

  private library(): Library {
    const { snepslog } = this;
    const tell = (text: string): Value => {
      let results: Value = null;
      for (const each of snepslog.tellLazily(text, this.lisp.span).reverse()) {
        if (each instanceof Rows)
          for (let at = each.length - 1; at >= 0; at--)
            results = new Cons(new Node(each, at), results);
        else if (!Array.isArray(each)) results = new Cons(toValue(each), results);
        else
          results = new Cons(
            toList(each.map(([name, value]) => new Cons(atom(name), toValue(value)))),
            results,
          );
      }
      return results;
    };
    const asking = ["ask", "askifnot", "askwh", "askwhnot"].map(
      (name) =>
        [name, [1, 3, (_, text) => tell(`${name} ${check.string(text)}`)]] satisfies [
          string,
          Library[string],
        ],
    );
    const orders = [...ORDERS].map(
      ([name, order]) =>
        [
          name,
          [
            2,
            2,
            (lisp, one, other) => {
              const fluents = lisp
                .items(lisp.binding(atom("*fluents*")).value ?? null)
                .map((each) => check.symbol(each).functor.name);
              return truth(
                order(termOf(one), termOf(other), {
                  reasoner: snepslog.base.agent.reasoner,
                  fluents,
                }),
              );
            },
          ],
        ] satisfies [string, Library[string]],
    );
    return {
      ...Object.fromEntries([...asking, ...orders]),
      tell: [
        1,
        Infinity,
        (lisp, control, ...args) => tell(format(lisp, check.string(control), args)),
        '(tell "P(~A)!" arguments...)',
      ],
      "choose.ns": [1, 1, (_, set) => (set instanceof Cons ? set.car : set)],
      "node-to-lisp-object": [1, 1, (_, node) => node],
      "isvar.n": [1, 1, (_, node) => truth(isVariableSymbol(node))],
      "node-na": [1, 1, (_, node) => node],
      "value.sbst": [
        2,
        2,
        (lisp, name, pairs) =>
          lisp
            .items(pairs)
            .map(check.cons)
            .find(({ car }) => car === name)?.cdr ?? null,
      ],
    };
  }
}

function toValue(term: Term): Value {
  if (typeof term !== "object") return term;
  return isStructure(term) ? (term.args.length > 0 ? new Node(term) : term) : atom(term.name);
}

function termOf(value: Value): Structure {
  return value instanceof Node ? value.term : check.symbol(value);
}
