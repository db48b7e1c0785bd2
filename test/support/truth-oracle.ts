/*
 * Judges the sentences of an explanation against a run's public events and the model of its program. It uses
 * nothing of the explainer's. A sentence that it has no reading for is a fault, so none goes unchecked.
 */
import { type Condition, type Model, QUALITIES, THINGS } from "./truth-programs.js";
import { partsBy, literal, conditions, act } from "./truth-sentences.js";

/** An event with its terms as texts, without annotations. */
export interface Seen {
  kind: string;
  id: number;
  time: number;
  agent?: string;
  cause?: number;
  at?: string;
  by?: number | string;
  state?: string;
  stage?: string;
  trigger?: string;
  support?: string;
  performative?: string;
  /** The goal, action, act, literal or content. */
  term: string;
  /** What a plan's context came to, or an act's plan or preconditions. */
  terms: string[];
}

export interface Question {
  kind: "did" | "not did" | "belief";
  /** The deeds or literals that would answer it. */
  instances: string[];
}

/** What a sentence is said in the light of. */
interface Setting {
  question: Question;
  depth: number;
  place: string | undefined;
  /** The events that its causes must be among. */
  chain: Seen[];
  /** The literals that the sentence above it speaks of. */
  topics: string[];
}

type Reading = [template: string, check: (setting: Setting, ...parts: string[]) => unknown];

const instancesOf = (term: string) =>
  term.includes("(_") ? THINGS.map((each) => term.replace("(_", `(${each}`)) : [term];
const isAt = (event: Seen, moment: string) => `${Math.round(event.time / 1000)} ms` === moment;
const objectOf = (term: string) => /\((\w+)\)/.exec(term)![1]!;
const lineOf = (place: string | undefined) => Number(place?.split(":")[1]);

export class Oracle {
  private readonly own: Seen[];
  private readonly byId: Map<number, Seen>;

  /** `refused` has the ids of the actions that failed. */
  constructor(
    private readonly model: Model,
    private readonly events: Seen[],
    private readonly refused: ReadonlySet<number>,
  ) {
    this.own = events.filter(({ agent }) => agent === "agent");
    this.byId = new Map(events.map((event) => [event.id, event]));
  }

  /** The lines of an explanation that are false, beside the point, or unreadable. */
  faults(question: Question, lines: readonly string[]): string[] {
    const above: Setting[] = [];
    return lines.filter((line) => {
      const [, indent, text, place] = /^( *)(.*?)\.?(?: \(([^()]*:\d+:\d+)\))?$/.exec(
        line.toLowerCase(),
      )!;
      const depth = indent!.length / 2;
      const parent = above[depth - 1];
      const setting = {
        question,
        depth,
        place,
        chain: parent?.chain ?? [],
        topics: parent?.topics ?? question.instances,
      };
      const isTrue = this.reads(
        [...this.answers, ...this.beliefs, ...this.causes, ...this.details],
        setting,
        text!,
      );
      above[depth] = {
        ...setting,
        topics: [...conditions(text), ...setting.topics].map((each) => each.replace("not ", "")),
      };
      return !isTrue;
    });
  }

  /** Whether it was believed or followed, just before the event. */
  holds(condition: string, before = Infinity): boolean {
    if (condition.startsWith("not ")) return !this.holds(condition.slice(4), before);
    if (condition.includes("(_"))
      return instancesOf(condition).some((each) => this.holds(each, before));
    const rules = this.model.rules.filter(({ quality }) => condition.startsWith(quality));
    if (rules.length > 0)
      return rules.some((rule) =>
        this.filled(rule.conditions, objectOf(condition)).every((each) => this.holds(each, before)),
      );
    return this.lastChange(condition, before)?.kind === "belief-added";
  }

  private lastChange(term: string, before = Infinity): Seen | undefined {
    return this.own.findLast(
      (each) =>
        each.id < before &&
        each.kind.startsWith("belief-") &&
        instancesOf(term).includes(each.term),
    );
  }

  private filled(written: readonly Condition[], x: string, y = "_"): string[] {
    return written.map(
      ({ quality, of, isNegated }) => `${isNegated ? "not " : ""}${quality}(${of === "X" ? x : y})`,
    );
  }

  private reads(readings: readonly Reading[], setting: Setting, text: string): boolean {
    return readings.some(([template, check]) => {
      const parts = partsBy(template, text);
      return parts && check(setting, ...parts);
    });
  }

  private chainOf(event: Seen | undefined): Seen[] {
    return event ? [event, ...this.chainOf(this.byId.get(event.cause ?? 0))] : [];
  }

  /** The times that the agent set out on a deed. An act and the action that carries it out are one. */
  private starts(deed: string): Seen[] {
    const isAction = this.model.language === "agentspeak" && /^(push|lift|touch)/.test(deed);
    return this.own.filter(
      ({ kind, state, term }) =>
        (isAction ? kind === "action" : state === "pending") && instancesOf(deed).includes(term),
    );
  }

  private endOf(start: Seen, after = 0): Seen | undefined {
    return this.own.find(
      (each) =>
        each.id > after &&
        /achieved|failed|dropped/.test(each.state ?? "") &&
        this.chainOf(each).find(({ state }) => state === "pending") === start,
    );
  }

  private outcome(start: Seen): string | undefined {
    if (start.kind === "action") return this.refused.has(start.id) ? "failed" : "achieved";
    return this.endOf(start)?.state;
  }

  private within(start: Seen, test: (event: Seen) => unknown): Seen[] {
    return this.own.filter(
      (each) => each !== start && test(each) && this.chainOf(each).includes(start),
    );
  }

  private isAsked({ question }: Setting, deed: string): boolean {
    return instancesOf(act(deed)).some((each) => question.instances.includes(each));
  }

  private neverBegun({ question }: Setting): boolean {
    return question.instances.every((each) => this.starts(each).length === 0);
  }

  /** A condition that was lacking just before an event, or is now. It must be one of `among`. */
  private lacks(text: string, among: readonly string[], before = Infinity): boolean {
    const [tense, claim] = before === Infinity ? ["do", "believe"] : ["did", "believed"];
    const [missing] = partsBy(`i ${tense} not know that {L}`, text) ?? [];
    const [present] = partsBy(`i ${claim} that {L}`, text) ?? [];
    const condition = missing ? literal(missing) : present && `not ${literal(present)}`;
    if (!condition || this.holds(condition, before)) return false;
    return among.some((each) => each === condition || instancesOf(each).includes(condition));
  }

  /** The events in which plans for an occasion were tried, each with the instances that would do what was asked about. */
  private trials(setting: Setting, kind: string, occasion: string) {
    const [, sign, term] = /^(?:for (\S*?)(\w+\(\w+\))|to .*)$/.exec(occasion) ?? [];
    const [trigger, subject] = term ? [sign, term] : ["+!", act(occasion.slice(3))];
    return this.own
      .filter(
        (each) =>
          each.kind === kind &&
          each.trigger === trigger &&
          each.term === subject &&
          each.at === setting.place,
      )
      .flatMap((event) =>
        this.instances(lineOf(event.at), objectOf(subject), setting).map((needs) => ({
          event,
          needs,
        })),
      );
  }

  private instances(line: number, x: string, { question }: Setting): string[][] {
    const plan = this.model.plans.get(line);
    return (plan?.steps ?? []).flatMap(([verb, object]) =>
      (object === "Y" ? THINGS : ["_"])
        .filter((y) =>
          question.instances.includes(
            `${verb}(${object === "X" ? x : object === "Y" ? y : object})`,
          ),
        )
        .map((y) => this.filled(plan!.conditions, x, y)),
    );
  }

  /** The plans that were taken up and had the deed among their steps. */
  private adoptions(setting: Setting): Seen[] {
    return this.own.filter((event) =>
      event.kind === "plan" && event.at?.startsWith("agent")
        ? this.instances(lineOf(event.at), objectOf(event.term), setting).some((needs) =>
            this.isContext(event, needs),
          )
        : event.stage === "plan" &&
          setting.question.instances.some((each) =>
            this.areCertain(event.terms[0]!).includes(each),
          ),
    );
  }

  private areCertain(plan: string): string[] {
    return /snif|with/.test(plan) ? [] : (plan.match(/\w+\(o\d\)/g) ?? []);
  }

  private isContext({ terms }: Seen, needs: string[]): boolean {
    return needs.every((each, at) => instancesOf(each).includes(terms[at]!));
  }

  /** The plans of acts that were under way at a moment. */
  private actPlans(moment?: string): { event: Seen; plan: string }[] {
    return this.own
      .filter(
        ({ stage, time }) =>
          stage === "plan" && (!moment || Math.round(time / 1000) <= parseInt(moment)),
      )
      .map((event) => ({ event, plan: event.terms[0]! }));
  }

  /** The moments at which a plan chose among its acts, if it has the deed and the condition in one control act. */
  private choices(moment: string, deed: string, test: (control: string) => unknown): Seen[] {
    return this.own.filter(
      (each) =>
        each.kind === "branch" &&
        isAt(each, moment) &&
        this.actPlans(moment).some(({ plan }) => plan.includes(each.term)) &&
        test(each.term.replace(/y\d/g, objectOf(deed))),
    );
  }

  private wasCutShort(setting: Setting, candidates: Seen[], ending: string): boolean {
    return candidates.some((event) => {
      const goal =
        event.trigger?.length === 1
          ? undefined
          : this.chainOf(event).find(({ state }) => state === "pending");
      const base = event.kind === "branch" ? this.byId.get(event.cause!)! : event;
      const after = this.within(base, ({ id }) => id > event.id);
      const isDone = setting.question.instances.some((deed) =>
        this.starts(deed).some((each) => after.includes(each)),
      );
      const end = goal && this.endOf(goal, event.id);
      const hasFailed = (deed: string) =>
        this.starts(act(deed)).some(
          (each) => after.includes(each) && this.outcome(each) === "failed",
        );
      return (
        !isDone &&
        this.reads(
          [
            ["before i came to that step, i could not {A}", (_, deed) => hasFailed(deed)],
            [
              "before i came to that step, i could not find out whether {L}",
              (_, sought) => this.lookFailed(literal(sought), after),
            ],
            [
              "before i came to that step, the action to {A} failed",
              (_, deed) => this.wasRefused(act(deed), after),
            ],
            [
              "before i came to that step, i was forbidden to {A}",
              (_, step) =>
                after.some(({ kind, term }) => kind === "forbidden" && term === act(step)),
            ],
            [
              "before i came to that step, i did not know that {L}",
              (_, step) => this.testFailed(step, after),
            ],
            ["the plan failed before i came to that step", () => end?.state === "failed"],
            ["i did not come to that step", () => end?.state === "achieved"],
            [
              "at {T} i dropped it because {X}",
              (_, moment, cause) => this.wasDropped(setting, end, moment, cause),
            ],
          ],
          setting,
          ending,
        )
      );
    });
  }

  private wasRefused(action: string, among: Seen[]): boolean {
    return among.some(({ id, term }) => term === action && this.refused.has(id));
  }

  private testFailed(step: string, among: Seen[]): boolean {
    return among.some(
      ({ kind, term, id }) =>
        kind === "step-failed" && term === `{?${literal(step)}}` && !this.holds(literal(step), id),
    );
  }

  private lookFailed(sought: string, among: Seen[]): boolean {
    return among.some(({ state, term }) => state === "failed" && term === sought);
  }

  private wasDropped(
    setting: Setting,
    end: Seen | undefined,
    moment: string,
    cause: string,
  ): boolean {
    if (end?.state !== "dropped" || !isAt(end, moment)) return false;
    setting.chain = this.chainOf(this.byId.get(end.by as number));
    return this.reads(this.causes, setting, cause);
  }

  private isAccount(setting: Setting, start: Seen, text: string): boolean {
    const [did, deed, first, last] = partsBy(
      "i {X} to {A} because {X}[; and in the end because {X}]",
      text,
    ) ?? ["did", ...(partsBy("i {A} because {X}[; and in the end because {X}]", text) ?? [])];
    const outcomes = { did: ["achieved"], tried: ["failed"], "set out": ["dropped", undefined] };
    setting.chain = this.chainOf(start);
    return (
      deed !== undefined &&
      act(deed) === start.term &&
      outcomes[did!]?.includes(this.outcome(start)) &&
      [first, last].every((each) => !each || this.reads(this.causes, setting, each))
    );
  }

  private occasions({ question }: Setting): Seen[] {
    return question.instances
      .flatMap((each) => this.starts(each))
      .sort((one, other) => one.id - other.id);
  }

  private planIn(
    { chain }: Setting,
    trigger: string,
    term: string,
    given: string | undefined,
  ): boolean {
    return chain.some(
      (each) =>
        each.kind === "plan" &&
        each.trigger === trigger &&
        each.term === term &&
        this.model.plans.get(lineOf(each.at))!.conditions.length === conditions(given).length &&
        conditions(given).every(
          (condition, at) => condition === each.terms[at] && this.holds(condition, each.id),
        ),
    );
  }

  private messageIn({ chain }: Setting, performative: string, content: string): boolean {
    return chain.some(
      (each) =>
        each.agent === "boss" && each.performative === performative && each.term === content,
    );
  }

  private goalIn({ chain }: Setting, deed: string): boolean {
    return chain.some(({ state, term }) => state === "pending" && term === act(deed));
  }

  /** The conditions of the plans for a goal, and whether none of those plans applies. */
  private contexts(goal: string): string[][] {
    return [...this.model.plans.values()]
      .filter(({ trigger }) => goal.startsWith(`${trigger.slice(2)}(`) && trigger.startsWith("+!"))
      .map((plan) => this.filled(plan.conditions, objectOf(goal)));
  }

  private applies(context: string[], before = Infinity): boolean {
    return THINGS.some((y) =>
      context.every((each) => this.holds(each.replace("(_", `(${y}`), before)),
    );
  }

  private whyFailed(setting: Setting, start: Seen, why: string): boolean {
    const failed = (deed: string) =>
      this.starts(act(deed)).some(
        (each) => this.chainOf(each).slice(1).includes(start) && this.outcome(each) === "failed",
      );
    const rejections = this.own.filter(
      ({ kind, cause }) => kind === "plan-rejected" && cause === start.id,
    );
    setting.chain = this.within(start, () => true);
    return this.reads(
      [
        [
          "no plan applied, since {X}",
          (_, lack) =>
            !this.own.some(
              ({ kind, cause, trigger }) =>
                kind === "plan" && cause === start.id && trigger === "+!",
            ) &&
            rejections.some(({ id }) => this.lacks(lack, this.contexts(start.term).flat(), id)),
        ],
        ["the action to {A} failed", (_, deed) => this.wasRefused(act(deed), setting.chain)],
        ["i did not know that {L}", (_, step) => this.testFailed(step, setting.chain)],
        ["the action failed", () => start.kind === "action"],
        ["i could not {A}", (_, deed) => failed(deed)],
        [
          "i could not find out whether {L}",
          (_, sought) => this.lookFailed(literal(sought), setting.chain),
        ],
        [
          "i found no way to bring about that {L}[:{X}]",
          (_, goal) => failed(`achieve that ${goal}`),
        ],
        [
          "nothing that i can do would bring about that {L}",
          (_, goal) =>
            failed(`achieve that ${goal}`) &&
            !this.model.text.includes(`Effect(touch(x), ${literal(goal).split("(")[0]}`),
        ],
        ["it failed with the error {W}", (_, error) => this.endOf(start)!.terms.includes(error)],
      ],
      setting,
      why,
    );
  }

  private wasForbidden(setting: Setting, moment: string, deed: string, because: string): boolean {
    setting.chain = this.own.filter(
      (each) => each.kind === "forbidden" && isAt(each, moment) && each.term === act(deed),
    );
    const rule = `${act(deed).split("(")[0]}(X) :- ${because.replace(/\(o\d\)/, "(X)")}`;
    return (
      this.model.text.includes(rule) &&
      objectOf(because) === objectOf(act(deed)) &&
      setting.chain.some(({ id }) => this.holds(because, id))
    );
  }

  private cannotNow(setting: Setting, deed: string, lack: string): boolean {
    const contexts = setting.question.instances.flatMap((each) => this.contexts(each));
    return (
      this.isAsked(setting, deed) &&
      !contexts.some((each) => this.applies(each)) &&
      this.lacks(lack, contexts.flat())
    );
  }

  /** What a short answer about a deed may say. */
  private readonly answers: Reading[] = (
    [
      [
        "i do not recall setting out to {A}",
        (s, deed) =>
          (s.question.instances.length === 0 || this.isAsked(s, deed)) && this.neverBegun(s),
      ],
      [
        "{X}[. that was the last of {W} times[; once it was because {X}]]",
        (s, account, count = "1", once) => {
          const all = this.occasions(s);
          const isOnce = (each: Seen) =>
            this.reads(this.causes, { ...s, chain: this.chainOf(each) }, once);
          return (
            s.question.kind === "did" &&
            all.length === Number(count) &&
            (!once || all.slice(0, -1).some(isOnce)) &&
            this.isAccount(s, all.at(-1)!, account)
          );
        },
      ],
      [
        "i have had no reason to {A}",
        (s, deed) => this.isAsked(s, deed) && this.neverBegun(s) && this.adoptions(s).length === 0,
      ],
      [
        "i know no way to {A}",
        (s, deed) =>
          this.isAsked(s, deed) &&
          this.neverBegun(s) &&
          [...this.model.plans.keys()].every((line) =>
            THINGS.every((x) => this.instances(line, x, s).length === 0),
          ),
      ],
      [
        "i know of no {W} item",
        (s, quality) => s.question.instances.length === 0 && !this.holds(`${quality}(_)`),
      ],
      [
        'i do not know the word "{W}" for anything that i do{X}',
        (_, verb) => !new RegExp(`${verb}\\(\\S+\\)(?! :-)`).test(this.model.text),
      ],
      [
        "but i did {A}, at {T}",
        (s, deed, moment) =>
          this.isAsked(s, deed) &&
          this.starts(act(deed)).some(
            (each) => isAt(each, moment) && this.outcome(each) === "achieved",
          ),
      ],
      [
        "i am still at it: i set out to {A} at {T}",
        (s, deed, moment) =>
          this.isAsked(s, deed) &&
          this.starts(act(deed)).some((each) => isAt(each, moment) && !this.outcome(each)),
      ],
      [
        "i tried to {A} at {T}, but {X}[. {X}]",
        (s, deed, moment, why, now) =>
          this.isAsked(s, deed) &&
          (!now ||
            this.reads(
              [...this.beliefs, ...this.details],
              {
                ...s,
                depth: 1,
                topics: this.contexts(act(deed))
                  .flat()
                  .map((each) => each.replace("not ", "")),
              },
              now,
            )) &&
          this.starts(act(deed))
            .toReversed()
            .some(
              (each) =>
                isAt(each, moment) &&
                this.outcome(each) === "failed" &&
                this.whyFailed(s, each, why),
            ),
      ],
      [
        "i set out to {A}, but at {T} i dropped it because {X}",
        (s, deed, moment, cause) =>
          this.isAsked(s, deed) &&
          this.starts(act(deed)).some((each) =>
            this.wasDropped(s, this.endOf(each), moment, cause),
          ),
      ],
      [
        "at {T} i was forbidden to {A}: {W}",
        (s, moment, deed, because) =>
          this.isAsked(s, deed) && this.wasForbidden(s, moment, deed, because),
      ],
      [
        "i set out to {A}. at {T} i was forbidden to {A}: {W}",
        (s, aim, moment, deed, because) =>
          this.isAsked(s, aim) &&
          this.wasForbidden(s, moment, deed, because) &&
          this.starts(act(aim)).some(
            (each) =>
              this.outcome(each) === "failed" &&
              s.chain.some((one) => this.chainOf(one).includes(each)),
          ),
      ],
      ["i cannot {A} now, because {X}", (s, deed, lack) => this.cannotNow(s, deed, lack)],
      [
        "that is in my plan {X}, which did not apply because {X}",
        (s, occasion, lack) =>
          this.trials(s, "plan-rejected", occasion).some(({ event, needs }) =>
            this.lacks(lack, needs, event.id),
          ),
      ],
      [
        "that is in my plan {X}, which does not apply because {X}",
        (s, occasion, lack) =>
          ["plan", "plan-rejected"]
            .flatMap((kind) => this.trials(s, kind, occasion))
            .some(({ needs }) => !this.applies(needs) && this.lacks(lack, needs)),
      ],
      [
        "that is in my plan {X}, which did not apply then, though it would now",
        (s, occasion) =>
          this.trials(s, "plan-rejected", occasion).some(({ needs }) => this.applies(needs)),
      ],
      [
        "that is in my plan {X}, but i took that up for something else",
        (s, occasion) =>
          this.trials(s, "plan", occasion).some(
            ({ event, needs }) => !this.isContext(event, needs),
          ),
      ],
      [
        "that is in my plan to {A}, but i could not find out whether {L}",
        (s, goal, sought) =>
          this.instances(lineOf(s.place), objectOf(act(goal)), s).length > 0 &&
          this.starts(act(goal)).some(
            (each) =>
              this.outcome(each) === "failed" &&
              this.lookFailed(
                literal(sought),
                this.within(each, () => true),
              ),
          ),
      ],
      [
        "that is in my plan {X}, but {X}",
        (s, occasion, ending) =>
          this.wasCutShort(
            s,
            this.trials({ ...s, place: s.place }, "plan", occasion)
              .filter(({ event, needs }) => this.isContext(event, needs))
              .map(({ event }) => event),
            ending,
          ),
      ],
      [
        "that is in one of my plans {X}, but another came first",
        (s, occasion) =>
          (s.chain = this.own.filter(
            ({ kind, at, term, trigger }) =>
              kind === "plan" &&
              at === s.place &&
              (occasion === `for ${trigger}${term}` ||
                (trigger === "+!" && act(occasion.slice(3)) === term)) &&
              [...this.model.plans].some(
                ([line, plan]) =>
                  line > lineOf(at) &&
                  plan.trigger === this.model.plans.get(lineOf(at))!.trigger &&
                  this.instances(line, objectOf(term), s).length > 0,
              ),
          )).length > 0,
      ],
      [
        "i meant to {A}, but {X}",
        (s, deed, ending) =>
          this.isAsked(s, deed) &&
          this.wasCutShort(
            s,
            this.own.filter(
              ({ kind, stage, terms }) =>
                (kind === "branch" || stage === "plan") && terms.join().includes(act(deed)),
            ),
            ending,
          ),
      ],
      [
        "at {T} i was to {A} if {L}, but i did not know that {L}",
        (s, moment, deed, condition, lack) =>
          this.isAsked(s, deed) &&
          condition === lack &&
          this.choices(moment, act(deed), (control) =>
            control
              .split(`${literal(condition)},`)
              .slice(1)
              .join()
              .includes(act(deed)),
          ).some(({ id }) => !this.holds(literal(lack), id)),
      ],
      [
        "at {T} i was to {A} if nothing else applied, but i knew that {L}",
        (s, moment, deed, held) =>
          this.isAsked(s, deed) &&
          this.choices(
            moment,
            act(deed),
            (control) =>
              control.includes(`if(${literal(held)}`) &&
              control.split("else(").slice(1).join().includes(act(deed)),
          ).some(({ id }) => this.holds(literal(held), id)),
      ],
      [
        "at {T} i could {A}, but chose by chance to {X}",
        (s, moment, deed) =>
          this.isAsked(s, deed) &&
          this.choices(moment, act(deed), (control) => control.includes(act(deed))).some(
            ({ id, term }) =>
              (
                term
                  .replace(/y\d/g, objectOf(act(deed)))
                  .match(new RegExp(`(${QUALITIES.join("|")})\\(o\\d\\)`, "g")) ?? []
              ).some((each) => this.holds(each, id)),
          ),
      ],
    ] satisfies Reading[]
  ).map(([template, check]): Reading => [
    template,
    (s, ...parts) => s.depth === 0 && s.question.kind !== "belief" && check(s, ...parts),
  ]);

  /** What may follow "because". Each must be true of an event that led to the deed. */
  private readonly causes: Reading[] = [
    [
      "that is in my plan to {A}[, given that {C}]",
      (s, goal, given) => this.planIn(s, "+!", act(goal), given),
    ],
    [
      "i had failed to {A}[, given that {C}]",
      (s, goal, given) => this.planIn(s, "-!", act(goal), given),
    ],
    [
      "i had come to believe that {L}[, given that {C}]",
      (s, belief, given) => this.planIn(s, "+", literal(belief), given),
    ],
    [
      "i had stopped believing that {L}[, given that {C}]",
      (s, belief, given) => this.planIn(s, "-", literal(belief), given),
    ],
    [
      "i needed to know whether {L}",
      (s, sought) =>
        s.chain.some(
          ({ kind, trigger, term }) =>
            (kind === "look" || trigger === "+?") && term === literal(sought),
        ),
    ],
    ["it was part of {A}", (s, goal) => this.goalIn({ ...s, chain: s.chain.slice(1) }, goal)],
    ["i needed to {A}", (s, goal) => this.goalIn(s, goal)],
    [
      "i was given the goal to {A}",
      (s, goal) => this.goalIn({ ...s, chain: s.chain.slice(-1) }, goal),
    ],
    [
      "it was on {X} to bring about that {L}",
      (s, _, goal) =>
        s.chain.some(({ kind, term }) => kind === "planned" && term === literal(goal)),
    ],
    [
      'you said "{A}"',
      (s, deed) =>
        s.chain.some(({ kind, term }) => kind === "request" && term.toLowerCase() === `${deed}.`),
    ],
    ["boss asked me to {A}", (s, goal) => this.messageIn(s, "achieve", act(goal))],
    ["boss told me not to {A}", (s, goal) => this.messageIn(s, "unachieve", act(goal))],
    ["boss told me that {L}", (s, belief) => this.messageIn(s, "tell", literal(belief))],
    ["boss took back that {L}", (s, belief) => this.messageIn(s, "untell", literal(belief))],
  ];

  private grounds(term: string): string[][] {
    return this.model.rules
      .filter(({ quality }) => term.startsWith(quality))
      .map((rule) => this.filled(rule.conditions, objectOf(term)));
  }

  private additions(term: string): Seen[] {
    return this.own.filter((each) => each.kind === "belief-added" && each.term === term);
  }

  /** Each begins with the literal that it is about, which must be the one that was asked about or is spoken of above. */
  private readonly beliefs: Reading[] = (
    [
      [
        "i assume that {L}",
        (s, term) =>
          this.holds(term) &&
          (this.model.text.includes(`${term}.`) ||
            this.model.text.includes(`+${term.split("(")[0]}(`)),
      ],
      [
        "i was told that {L}",
        (s, term) => this.holds(term) && this.model.text.includes(`${term}.`),
      ],
      [
        "i came to believe that {L} while {A}",
        (s, term, deed) =>
          this.holds(term) &&
          this.additions(term).some((each) =>
            this.goalIn({ ...s, chain: this.chainOf(each) }, deed),
          ),
      ],
      [
        "boss told me that {L}",
        (s, term) =>
          this.holds(term) &&
          (s.chain = this.events.filter(
            (each) => each.performative === "tell" && each.term === term,
          )).length > 0,
      ],
      [
        "{L} because {C}[{X}]",
        (s, term, given) =>
          conditions(given).every((each) => this.holds(each)) &&
          this.grounds(term).some(
            (needs) =>
              needs.every(
                (each) =>
                  this.holds(each) && (each.startsWith("not") || conditions(given).includes(each)),
              ) && conditions(given).every((each) => needs.includes(each)),
          ),
      ],
      ["{L}, as above", (s, term) => this.holds(term)],
      ["it cannot be shown that {L}", (s, term) => !this.holds(term)],
      [
        "i do not know that {L}: i have no such belief, and no rule gives it",
        (s, term) => !this.holds(term) && this.grounds(term).length === 0,
      ],
      [
        "i do not know that {L}, because {X}",
        (s, term, lack) => !this.holds(term) && this.lacks(lack, this.grounds(term).flat()),
      ],
      [
        "i do not know that {L}: i believed that {L} until {T}",
        (s, term, former, moment) =>
          !this.holds(term) &&
          instancesOf(term).includes(literal(former)) &&
          isAt(this.lastChange(literal(former))!, moment),
      ],
      [
        "i do not know that {L}, and at {T} {X}",
        (s, term, moment) =>
          !this.holds(term) &&
          this.own.some(
            (each) => each.kind === "no-plan" && each.term === term && isAt(each, moment),
          ),
      ],
    ] satisfies Reading[]
  ).map(([template, check]): Reading => [
    template,
    (s, text, ...parts) =>
      s.topics.some((each) => [each, ...instancesOf(each)].includes(literal(text))) &&
      check(s, literal(text), ...parts),
  ]);

  private readonly details: Reading[] = [
    [
      "earlier, at {T}: {X}",
      (s, moment, account) =>
        this.occasions(s)
          .slice(0, -1)
          .some((each) => isAt(each, moment) && this.isAccount({ ...s }, each, account)),
    ],
    [
      "the message was sent by boss at {T}, with the performative {W}, by the step {X}",
      (s, moment, performative, step) =>
        s.chain.some(
          (each) =>
            each.performative === performative &&
            isAt(each, moment) &&
            step === `.send(agent, ${performative}, ${each.term})` &&
            s.place?.startsWith("boss") &&
            this.model.boss.split("\n")[lineOf(s.place) - 1]!.includes(step),
        ),
    ],
    [
      "the rule is: {X}",
      (s, rule) => this.model.text.toLowerCase().split("\n")[lineOf(s.place) - 1]!.includes(rule),
    ],
    [
      "a rule would give it, but {X}",
      (s, lack) => this.lacks(lack, this.grounds(s.topics[0]!).flat()),
    ],
    [
      "i believed it until {T}",
      (s, moment) =>
        this.lastChange(s.topics[0]!)?.kind === "belief-removed" &&
        isAt(this.lastChange(s.topics[0]!)!, moment),
    ],
    [
      "a plan did not apply, since {X}",
      (s, lack) =>
        s.chain.some(
          ({ kind, at, id, term }) =>
            kind === "plan-rejected" &&
            at === s.place &&
            this.lacks(
              lack,
              this.filled(this.model.plans.get(lineOf(at))!.conditions, objectOf(term)),
              id,
            ),
        ),
    ],
    ["i cannot {A} now, because {X}", (s, deed, lack) => this.cannotNow(s, deed, lack)],
    [
      "at that time, {L}",
      (s, held) =>
        s.chain.some(({ kind, id }) => kind === "forbidden" && this.holds(literal(held), id)),
    ],
    ["this plan came first, and applied", (s) => s.chain.some(({ at }) => at === s.place)],
    [
      "this one has it among its steps",
      (s) =>
        s.chain.some(({ term }) => this.instances(lineOf(s.place), objectOf(term), s).length > 0),
    ],
    [
      "the steps were to {A}",
      (s, deed) =>
        s.chain.some(({ kind, terms }) => kind === "planned" && terms.join() === act(deed)),
    ],
    [
      "i was told that for all x, if {X} then x is {W}",
      (s, premises, quality) =>
        s.topics.some((each) => each.startsWith(quality)) &&
        this.grounds(`${quality}(o1)`).some(
          (needs) =>
            needs.toSorted().join() ===
            conditions(premises.replaceAll("x is", "o1 is")).sort().join(),
        ),
    ],
  ];
}
