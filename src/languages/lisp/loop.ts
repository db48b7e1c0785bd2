/* The LOOP macro: its clauses are read into the parts of one endless loop with ways out. */
import { ProgramError } from "../../kernel/diagnostic.js";
import { atom } from "../../logic/term.js";
import * as check from "./checks.js";
import { brief } from "./printer.js";
import { form, hidden } from "./template.js";
import { Cons, isSymbol, type LispSymbol, list, T, type Value } from "./values.js";

const TURNS = hidden("turns");
const IS_FIRST = hidden("first");
const RESULT = hidden("result");
const LAST_CELL = hidden("last");
const FINISH = list(atom("return-from"), TURNS);

export function expandLoop(...clauses: Value[]): Value {
  if (!isSymbol(clauses[0])) return form`(block nil (%forever ${clauses}))`;
  return new Loop(clauses).expand();
}

class Loop {
  private at = 0;
  private readonly bindings: Value[] = [list(IS_FIRST, T)];
  private readonly declared = new Set<Value>();
  private readonly prologue: Value[] = [];
  private readonly epilogue: Value[] = [];
  private result: Value = null;

  constructor(private readonly parts: readonly Value[]) {}

  expand(): Value {
    const name = this.accept("named") ? this.take() : null;
    const turn: Value[] = [];
    while (this.at < this.parts.length) turn.push(this.clause());
    return form`(block ${name} (let* (${this.bindings}) ${this.prologue}
      (block ${TURNS} (%forever ${turn} (setq ${IS_FIRST} nil))) ${this.epilogue} ${this.result}))`;
  }

  private clause(): Value {
    const word = this.word();
    this.at++;
    switch (word.replace(/(?<=^(collect|append|nconc|count))ing$/, "")) {
      case "for":
      case "as":
        return this.iterations();
      case "with":
        do this.bind(this.take(), this.accept("=") ? this.take() : null);
        while (this.accept("and"));
        return null;
      case "repeat":
        return form`(if (< (decf ${this.temporary(this.take())}) 0) ${FINISH})`;
      case "while":
        return form`(if ${this.take()} nil ${FINISH})`;
      case "until":
        return form`(if ${this.take()} ${FINISH})`;
      case "always":
        this.result = T;
        return form`(if ${this.take()} nil (return nil))`;
      case "never":
        this.result = T;
        return form`(if ${this.take()} (return nil))`;
      case "thereis":
        return form`(let ((${RESULT} ${this.take()})) (if ${RESULT} (return ${RESULT})))`;
      case "initially":
        this.prologue.push(...this.forms());
        return null;
      case "finally":
        this.epilogue.push(...this.forms());
        return null;
      case "do":
        return form`(progn ${this.forms()})`;
      case "return":
        return form`(return ${this.take()})`;
      case "when":
      case "if":
        return this.conditional(this.take());
      case "unless":
        return this.conditional(form`(not ${this.take()})`);
      case "collect":
        return this.collection(form`(list ${this.take()})`);
      case "append":
      case "nconc":
        return this.collection(form`(copy-list ${this.take()})`);
      case "sum":
      case "summing":
        return this.total(this.take());
      case "count":
        return this.total(form`(if ${this.take()} 1 0)`);
      case "maximize":
      case "minimize":
        return this.extreme(atom(word.slice(0, 3)), this.take());
      default:
        throw new ProgramError(
          `Conatus does not know the LOOP clause ${brief(this.parts[this.at - 1]!)}`,
        );
    }
  }

  /** Variables joined by AND step together: each new value is worked out before any is assigned. */
  private iterations(): Value {
    const preparations: Value[] = [];
    const steps: Value[] = [];
    do steps.push(this.iteration(this.take(), preparations));
    while (this.accept("and"));
    return form`(progn ${preparations} ${steps})`;
  }

  private iteration(target: Value, preparations: Value[]): Value {
    if (this.accept("in")) return this.overList(target, this.take());
    if (this.accept("across")) return this.overList(target, form`(coerce ${this.take()} 'list)`);
    if (this.accept("being")) return this.overTable(target);
    if (this.accept("on")) {
      const rest = this.temporary(this.take());
      const step = this.advance(rest);
      return form`(progn (if (atom ${rest}) ${FINISH}) ${this.assign(target, rest)} ${step})`;
    }
    if (!this.accept("=")) return this.overNumbers(check.symbol(target));
    const first = this.take();
    const value = this.accept("then") ? form`(if ${IS_FIRST} ${first} ${this.take()})` : first;
    const next = this.temporary(null);
    preparations.push(form`(setq ${next} ${value})`);
    return this.assign(target, next);
  }

  private overList(target: Value, items: Value): Value {
    const rest = this.temporary(items);
    const step = this.advance(rest);
    return form`(progn (if ${rest} nil ${FINISH}) ${this.assign(target, form`(car ${rest})`)} ${step})`;
  }

  private advance(rest: LispSymbol): Value {
    const step = this.accept("by") ? this.temporary(this.take()) : form`#'cdr`;
    return form`(setq ${rest} (funcall ${step} ${rest}))`;
  }

  private overTable(target: Value): Value {
    this.accept("the", "each");
    const isKeys = this.accept("hash-key", "hash-keys");
    if ((!isKeys && !this.accept("hash-value", "hash-values")) || !this.accept("of", "in")) {
      throw new ProgramError("after BEING, LOOP expects THE HASH-KEYS OF or THE HASH-VALUES OF");
    }
    const entries = form`(%hash-entries ${this.take()})`;
    const other = this.accept("using") ? (check.items(this.take())[1] ?? null) : null;
    return this.overList(isKeys ? new Cons(target, other) : new Cons(other, target), entries);
  }

  private overNumbers(variable: LispSymbol): Value {
    const ends: Record<string, string> = {
      to: ">",
      upto: ">",
      below: ">=",
      downto: "<",
      above: "<=",
    };
    const words = ["from", "upfrom", "downfrom", "by", ...Object.keys(ends)];
    const given = new Map<string, Value>();
    for (let word = this.word(); this.accept(...words); word = this.word()) {
      given.set(word, this.temporary(this.take()));
    }
    if (given.size === 0)
      throw new ProgramError(`LOOP is not told what ${brief(variable)} ranges over`);
    const isDown = ["downfrom", "downto", "above"].some((word) => given.has(word));
    this.bindings.push(
      list(variable, given.get("from") ?? given.get("upfrom") ?? given.get("downfrom") ?? 0),
    );
    const tests = [...given].flatMap(([word, limit]) => {
      const passed = isDown && word === "to" ? "<" : ends[word];
      return passed ? [form`(if (${atom(passed)} ${variable} ${limit}) ${FINISH})`] : [];
    });
    const step = form`(${atom(isDown ? "decf" : "incf")} ${variable} ${given.get("by") ?? 1})`;
    return form`(progn (if ${IS_FIRST} nil ${step}) ${tests})`;
  }

  private conditional(test: Value): Value {
    const branch = (): Value => {
      const clauses = [this.clause()];
      while (this.accept("and")) clauses.push(this.clause());
      return form`(progn ${clauses})`;
    };
    const then = branch();
    const otherwise = this.accept("else") ? branch() : null;
    this.accept("end");
    return form`(if ${test} ${then} ${otherwise})`;
  }

  /** Keeps the last cell at hand, so that collecting is not quadratic. */
  private collection(items: Value): Value {
    const into = this.accumulator(null);
    const last = this.declare(hidden(`last ${into.functor.name}`), null);
    return form`(let ((${LAST_CELL} ${items}))
      (when ${LAST_CELL}
        (if ${last} (%link ${last} ${LAST_CELL}) (setq ${into} ${LAST_CELL}))
        (setq ${last} (last ${LAST_CELL}))))`;
  }

  private total(amount: Value): Value {
    return form`(incf ${this.accumulator(0)} ${amount})`;
  }

  private extreme(choose: LispSymbol, value: Value): Value {
    const into = this.accumulator(null);
    return form`(setq ${into} (if ${into} (${choose} ${into} ${value}) ${value}))`;
  }

  private accumulator(initial: Value): LispSymbol {
    return this.declare(
      this.accept("into") ? check.symbol(this.take()) : (this.result = RESULT),
      initial,
    );
  }

  /** Assigns to a variable, or to each variable in a pattern of lists. */
  private assign(target: Value, value: Value): Value {
    if (target === null) return null;
    if (!(target instanceof Cons))
      return form`(setq ${this.declare(check.symbol(target), null)} ${value})`;
    return form`(progn ${this.assign(target.car, form`(car ${value})`)}
      ${this.assign(target.cdr, form`(cdr ${value})`)})`;
  }

  /** The same, but once, before the loop begins. */
  private bind(target: Value, value: Value): void {
    if (target === null) return;
    if (!(target instanceof Cons)) return void this.bindings.push(list(target, value));
    const whole = this.temporary(value);
    this.bind(target.car, form`(car ${whole})`);
    this.bind(target.cdr, form`(cdr ${whole})`);
  }

  private temporary(initial: Value): LispSymbol {
    return this.declare(hidden(`loop${this.bindings.length}`), initial);
  }

  private declare(name: LispSymbol, initial: Value): LispSymbol {
    if (!this.declared.has(name)) this.bindings.push(list(name, initial));
    this.declared.add(name);
    return name;
  }

  private word(): string {
    const part = this.parts[this.at];
    return isSymbol(part) ? part.functor.name.replace(/^:/, "") : "";
  }

  private accept(...words: string[]): boolean {
    if (!words.includes(this.word())) return false;
    this.at++;
    return true;
  }

  private take(): Value {
    if (this.at < this.parts.length) return this.parts[this.at++]!;
    throw new ProgramError("this LOOP ends in the middle of a clause");
  }

  private forms(): Value[] {
    const found: Value[] = [];
    while (this.parts[this.at] instanceof Cons) found.push(this.take());
    return found;
  }
}
