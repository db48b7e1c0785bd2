// Classic planning tasks of any size, each of which can be written as PDDL or as AgentSpeak operators.
// An action is its head, conditions, adds and deletes, with literals in AgentSpeak's notation.

const upTo = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function chance(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

/** Random towers, as they are and as they are to be. */
function blocks(count) {
  const below = chance(1);
  const towers = () => {
    const [left, tops, facts] = [upTo(count, (at) => `b${at}`), [], []];
    while (left.length > 0) {
      const [block] = left.splice(below(left.length), 1);
      const tower = tops.length > 0 && below(5) > 0 ? below(tops.length) : tops.length;
      facts.push(tops[tower] ? `on(${block},${tops[tower]})` : `on_table(${block})`);
      tops[tower] = block;
    }
    return [...facts, ...tops.map((each) => `clear(${each})`)];
  };
  return {
    actions: [
      ["pick_up(X)", "on_table(X) clear(X) empty", "holding(X)", "on_table(X) clear(X) empty"],
      ["put_down(X)", "holding(X)", "on_table(X) clear(X) empty", "holding(X)"],
      ["stack(X,Y)", "holding(X) clear(Y)", "on(X,Y) clear(X) empty", "holding(X) clear(Y)"],
      ["unstack(X,Y)", "on(X,Y) clear(X) empty", "holding(X) clear(Y)", "on(X,Y) clear(X) empty"],
    ],
    facts: [...towers(), "empty"],
    goal: towers().filter((each) => each.startsWith("on(")),
  };
}

function gripper(count) {
  return {
    actions: [
      ["move(A,B)", "robot_at(A) room(B)", "robot_at(B)", "robot_at(A)"],
      ["pick(X,R,G)", "robot_at(R) at(X,R) free(G)", "carry(X,G)", "at(X,R) free(G)"],
      ["drop(X,R,G)", "robot_at(R) carry(X,G)", "at(X,R) free(G)", "carry(X,G)"],
    ],
    facts: [
      ..."room(a) room(b) robot_at(a) free(left) free(right)".split(" "),
      ...upTo(count, (at) => `at(x${at},a)`),
    ],
    goal: upTo(count, (at) => `at(x${at},b)`),
  };
}

/** A city for every three parcels, each with an office, an airport and a truck, and a plane for every three cities. */
function logistics(count) {
  const [below, cities] = [chance(1), Math.ceil(count / 3)];
  const place = () => `${["office", "airport"][below(2)]}${below(cities)}`;
  const parcels = () => upTo(count, (at) => `lies(p${at},${place()})`);
  const trucks = upTo(cities, (at) => [
    `stands(t${at},office${at})`,
    `serves(t${at},office${at})`,
    `serves(t${at},airport${at})`,
  ]);
  const planes = upTo(Math.ceil(cities / 3), (at) => [
    `stands(a${at},airport${at})`,
    ...upTo(cities, (city) => `serves(a${at},airport${city})`),
  ]);
  return {
    actions: [
      ["load(P,V,L)", "lies(P,L) stands(V,L)", "inside(P,V)", "lies(P,L)"],
      ["unload(P,V,L)", "inside(P,V) stands(V,L)", "lies(P,L)", "inside(P,V)"],
      ["travel(V,A,B)", "stands(V,A) serves(V,B)", "stands(V,B)", "stands(V,A)"],
    ],
    facts: [...trucks.flat(), ...planes.flat(), ...parcels()],
    goal: parcels(),
  };
}

function hanoi(count) {
  const below = (disk) => (disk + 1 < count ? `d${disk + 1}` : "peg0");
  const bases = (disk) => [
    ...upTo(count - disk - 1, (at) => `d${disk + 1 + at}`),
    ...upTo(3, (at) => `peg${at}`),
  ];
  return {
    actions: [
      [
        "move(D,A,B)",
        "clear(D) on(D,A) clear(B) fits(D,B)",
        "on(D,B) clear(A)",
        "on(D,A) clear(B)",
      ],
    ],
    facts: [
      ...upTo(count, (disk) => [
        `on(d${disk},${below(disk)})`,
        ...bases(disk).map((each) => `fits(d${disk},${each})`),
      ]).flat(),
      ..."clear(d0) clear(peg1) clear(peg2)".split(" "),
    ],
    goal: upTo(count, (disk) => `on(d${disk},${below(disk).replace("peg0", "peg2")})`),
  };
}

export const TASKS = { blocks, gripper, logistics, hanoi };

/** The operators and beliefs. `extra` is added to each context. */
export function asOperators({ actions, facts }, extra = "") {
  const operators = actions.map(([head, ...lists]) => {
    const [conditions, adds, deletes] = lists.map((each) => each.split(" "));
    return `@[adds([${adds}]), deletes([${deletes}])]\n+!${head} : ${conditions.join(" & ")}${extra} <- .apply_effects.`;
  });
  return [...facts.map((each) => `${each}.`), ...operators].join("\n");
}

/** The domain and the problem. */
export function asPddl({ actions, facts, goal }) {
  const wordsOf = (literal) => literal.match(/\w+/g).map((each) => each.replace(/^[A-Z]/, "?$&"));
  const atoms = (literals, wrap = (each) => each) =>
    literals.map((each) => wrap(`(${wordsOf(each).join(" ")})`)).join(" ");
  const used = actions.flatMap(([, ...lists]) => lists.join(" ").split(" ")).map(wordsOf);
  const predicates = new Set(
    used.map(([name, ...args]) => `(${[name, ...args.map((_, at) => `?x${at}`)].join(" ")})`),
  );
  const schemas = actions.map(([head, ...lists]) => {
    const [[name, ...parameters], [conditions, adds, deletes]] = [
      wordsOf(head),
      lists.map((each) => each.split(" ")),
    ];
    return `(:action ${name} :parameters (${parameters.join(" ")}) :precondition (and ${atoms(conditions)})
      :effect (and ${atoms(adds)} ${atoms(deletes, (each) => `(not ${each})`)}))`;
  });
  const objects = new Set(facts.flatMap((each) => wordsOf(each).slice(1)));
  return [
    `(define (domain d) (:predicates ${[...predicates].join(" ")})\n${schemas.join("\n")})`,
    `(define (problem p) (:domain d) (:objects ${[...objects].join(" ")})\n(:init ${atoms(facts)})\n(:goal (and ${atoms(goal)})))`,
  ];
}
