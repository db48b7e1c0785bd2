// Five Datalog problems of any size. Each works its own count out, with no rule engine.
// Two SNePSLOG variables never take the same value, so no workload counts a pair (x, x).

/** Mulberry32. It gives a whole number below its argument. */
function random(seed) {
  return (below) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * below);
  };
}

export const range = (count, make = (at) => at) =>
  Array.from({ length: count }, (_, at) => make(at));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** So many different pairs, none of them (x, x). */
function pairs(count, left, right = left) {
  const found = new Map();
  while (found.size < count) {
    const pair = [left(), right()];
    if (pair[0] !== pair[1]) found.set(`${pair}`, pair);
  }
  return [...found.values()];
}

function successors(edges) {
  const next = [];
  for (const [from, to] of edges) (next[from] ??= new Set()).add(to);
  return next;
}

/** The start, and all that it leads to. */
function reached(next, start) {
  const seen = new Set([start]);
  for (const node of seen) for (const to of next[node] ?? []) seen.add(to);
  return seen;
}

/** All pairs of the closure of a random graph with two edges a node. */
function tc(size, below) {
  const edge = pairs(2 * size, () => below(size));
  const next = successors(edge);
  return {
    facts: { edge },
    rules: ["path(X,Y) :- edge(X,Y)", "path(X,Z) :- path(X,Y), edge(Y,Z), X != Z"],
    goal: "path(X,Y)",
    count: sum(range(size, (node) => reached(next, node).size - 1)),
  };
}

/**
 * Who is of this node's generation, in a random tree whose levels treble? The whole relation has about size^2 / 2 pairs.
 * It is asked of 30 nodes, since with one question most of SWI-Prolog's time goes on reading the facts.
 */
function sg(size, below) {
  const par = [];
  let [from, to] = [0, 1];
  let widest = { start: 0, width: 1 };
  while (to < size) {
    const end = Math.min(size, to + 3 * (to - from));
    for (let node = to; node < end; node++) par.push([node, from + below(to - from)]);
    [from, to] = [to, end];
    if (to - from > widest.width) widest = { start: from, width: to - from };
  }
  const bound = range(Math.min(30, widest.width), (at) => `n${widest.start + at}`);
  return {
    facts: { par },
    rules: ["sg(X,Y) :- par(X,P), par(Y,P), X != Y", "sg(X,Y) :- par(X,A), sg(A,B), par(Y,B)"],
    goal: "sg(X,Y)",
    bound,
    count: bound.length * (widest.width - 1),
  };
}

/** Triangles through one of 20 hubs. As written, the first two literals give 0.8 size^2 rows; the best order gives 40 size. */
function join(size, below) {
  const person = () => below(size);
  const hub = () => size + below(20);
  const likes = pairs(4 * size, person, hub);
  const has = pairs(4 * size, hub, person);
  const knows = pairs(10 * size, person);
  const [liked, members] = [successors(likes), successors(has)];
  return {
    facts: { likes, has, knows },
    rules: ["tri(X,Y,Z) :- likes(X,Y), has(Y,Z), knows(Z,X)"],
    goal: "tri(X,Y,Z)",
    count: sum(
      knows.map(([z, x]) => [...(liked[x] ?? [])].filter((y) => members[y]?.has(z)).length),
    ),
  };
}

/** The nodes that each of 100 sources does not reach, in a random graph with two edges a node. */
function neg(size, below) {
  const edge = pairs(2 * size, () => below(size));
  const next = successors(edge);
  const sources = range(Math.min(100, size));
  return {
    facts: { edge, node: range(size, (node) => [node]), origin: sources.map((node) => [node]) },
    rules: [
      "reach(S,Y) :- origin(S), edge(S,Y)",
      "reach(S,Z) :- reach(S,Y), edge(Y,Z), S != Z",
      "apart(S,X) :- origin(S), node(X), S != X, not reach(S,X)",
    ],
    // Asked with X bound, SWI-Prolog would make a table for each pair. So it gets a subsumptive table, filled first.
    subsumptive: "reach(_,_)",
    goal: "apart(S,X)",
    count: sum(sources.map((node) => size - reached(next, node).size)),
  };
}

/**
 * 1,000 changes, by turns a new edge and the loss of a random one. After each: is this node reached from the roots?
 * Half the questions are about the changed edge's end, so that stale answers show. The count is of the yeses.
 */
function maint(size, below) {
  const edge = pairs(2 * size, () => below(size));
  const live = [...edge];
  const roots = range(3);
  const next = successors([...edge, ...roots.map((node) => [size, node])]);
  const addEdge = () => {
    const [from, to] = [below(size), below(size)];
    if (from === to || next[from]?.has(to)) return addEdge();
    live.push([from, to]);
    (next[from] ??= new Set()).add(to);
    return [from, to];
  };
  const removeEdge = () => {
    const [[from, to]] = live.splice(below(live.length), 1);
    next[from].delete(to);
    return [from, to];
  };
  const changes = range(1000, (step) => {
    const isAddition = step % 2 === 0;
    const [from, to] = isAddition ? addEdge() : removeEdge();
    const asked = step % 4 < 2 ? to : below(size);
    const isReached = reached(next, size).has(asked);
    return { isAddition, fact: `edge(n${from},n${to})`, node: `n${asked}`, isReached };
  });
  return {
    facts: { edge, root: roots.map((node) => [node]) },
    rules: ["reach(X) :- root(X)", "reach(Y) :- reach(X), edge(X,Y)"],
    changes,
    count: changes.filter(({ isReached }) => isReached).length,
  };
}

/** Each has its usual size, and how many times larger it must be for ten times the conclusions. */
export const WORKLOADS = {
  tc: { make: tc, size: 1200, tenfold: Math.sqrt(10) },
  sg: { make: sg, size: 30_000, tenfold: 10 },
  join: { make: join, size: 2400, tenfold: 10 },
  neg: { make: neg, size: 8000, tenfold: 10 },
  maint: { make: maint, size: 10_000, tenfold: 10 },
};

export function workload(name, size, seed) {
  return WORKLOADS[name].make(size, random(seed));
}
