/* The actions that sum up all the solutions of a formula, such as `.findall` and `.count`. */
import { LONGEST_LIST, tooLong } from "../../kernel/limits.js";
import {
  type BuiltIn,
  builtIn,
  type Expression,
  FAIL,
  type Goal,
  type Scope,
} from "../../logic/goal.js";
import { listOf } from "../../logic/list.js";
import { compare } from "../../logic/order.js";
import { TermSet } from "../../logic/term-map.js";
import { isGround, type Term } from "../../logic/term.js";
import { renumbered } from "../../logic/variables.js";
import { Query, type QueryOptions, UNFINISHED } from "../../reasoning/query.js";
import { compileExpression } from "./expressions.js";
import { FALSE, settledNegation, TRUE } from "./forms.js";

/** Takes the instances of a template one by one, so that it keeps no more of them than its value needs. */
export interface Aggregate {
  /** Returns true if no further instance could change the value. */
  add(instance: Term): boolean;
  /** `adopt` gives an instance variables of the caller's. Undefined fails the action. */
  value(adopt: (instance: Term) => Term): Term | undefined;
}

export class Count implements Aggregate {
  count = 0;

  add(): boolean {
    this.count++;
    return false;
  }

  value(): number {
    return this.count;
  }
}

export class Existence implements Aggregate {
  private exists = false;

  add(): boolean {
    return (this.exists = true);
  }

  value(): Term {
    return this.exists ? TRUE : FALSE;
  }
}

export class InstanceList implements Aggregate {
  private readonly instances: Term[] = [];

  add(instance: Term): boolean {
    if (this.instances.push(instance) > LONGEST_LIST) throw tooLong("list");
    return false;
  }

  value(adopt: (instance: Term) => Term): Term {
    return listOf(this.instances.map(adopt));
  }
}

/** Instances with variables all differ, since each has variables of its own. */
export class InstanceSet implements Aggregate {
  private readonly ground = new TermSet();
  private readonly open: Term[] = [];

  add(instance: Term): boolean {
    const { ground, open } = this;
    if (isGround(instance)) ground.add(instance);
    else open.push(instance);
    if (ground.size + open.length > LONGEST_LIST) throw tooLong("list");
    return false;
  }

  value(adopt: (instance: Term) => Term): Term {
    return listOf([...this.ground.keys(), ...this.open.map(adopt)].sort(compare));
  }
}

/** The greatest instance in the standard order or, with the sign -1, the least. */
export class Extreme implements Aggregate {
  private best: Term | undefined = undefined;

  constructor(private readonly sign: number) {}

  add(instance: Term): boolean {
    if (this.best === undefined || this.sign * compare(instance, this.best) > 0)
      this.best = instance;
    return false;
  }

  value(adopt: (instance: Term) => Term): Term | undefined {
    return this.best === undefined ? undefined : adopt(this.best);
  }
}

/** Goes through the solutions of `goal`, and unifies `result` with the aggregate's value. */
export function aggregating(
  begin: () => Aggregate,
  template: Term,
  goal: Goal,
  result: Term,
  options: QueryOptions,
): (scope: Scope) => boolean | Goal {
  const instance = compileExpression(template);
  return (scope) => {
    const { view, bindings, base } = scope;
    const aggregate = begin();
    const conclusion = new Conclusion(aggregate, result, base);
    if (scope.mayPause) {
      // The query itself must go through the solutions, so that it can stop among them to look. The inner
      // negation ends when the aggregate has had enough, and the outer one holds either way.
      const through: Goal = [
        { kind: "not", goal: [...goal, builtIn(new Addition(aggregate, template))] },
      ];
      return [{ kind: "not", base, goal: [...through, FAIL] }, builtIn(conclusion)];
    }
    const query = new Query(goal, view, bindings, base, options);
    if (!addSolutions(query, base, instance, aggregate)) {
      query.detach();
      return [builtIn(new Aggregation(query, base, template, aggregate)), builtIn(conclusion)];
    }
    query.abandon();
    return conclusion.holds(scope);
  };
}

/** Does a slice of the query's work. Returns whether that was all. */
function addSolutions(
  query: Query,
  base: number,
  instance: Expression,
  aggregate: Aggregate,
): boolean {
  const scope = { view: query.view, bindings: query.bindings, base };
  let progress = query.advance();
  while (progress === "solved" && !aggregate.add(renumbered(instance(scope)))) {
    if (aggregate instanceof Count) aggregate.count += query.skipCountable();
    progress = query.advance();
  }
  return progress !== "unfinished";
}

/** The rest of a query whose solutions were too many for one slice. It holds once it has added them all. */
export class Aggregation implements BuiltIn {
  constructor(
    private readonly query: Query,
    private readonly base: number,
    private readonly template: Term,
    private readonly aggregate: Aggregate,
  ) {}

  holds(): boolean | Goal {
    return (
      addSolutions(this.query, this.base, compileExpression(this.template), this.aggregate) ||
      UNFINISHED
    );
  }
}

export class Addition implements BuiltIn {
  constructor(
    private readonly aggregate: Aggregate,
    private readonly template: Term,
  ) {}

  holds({ bindings, base }: Scope): boolean {
    return this.aggregate.add(renumbered(settledNegation(bindings.resolve(this.template, base))));
  }
}

export class Conclusion implements BuiltIn {
  constructor(
    private readonly aggregate: Aggregate,
    private readonly result: Term,
    private readonly base: number,
  ) {}

  holds({ bindings }: Scope): boolean {
    const value = this.aggregate.value((each) => bindings.adopt(each));
    return value !== undefined && bindings.unify(this.result, this.base, value, 0);
  }
}
