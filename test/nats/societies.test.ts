import { setTimeout as sleep } from "node:timers/promises";
import { jetstream } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { MAIL, parsed, ROSTER_ENTRY } from "../../src/node/nats/wire.js";
import { conatus } from "../support/command.js";
import { fromGuest, linkTo, natsProject, natsServer } from "../support/nats.js";

const linesOf = (results) =>
  results.flatMap(({ stdout }) => stdout.split("\n").filter(Boolean)).sort();
const PATIENT = ["--wait", "60"];

test("the contract net gives its checksum over three processes, though the server is killed", async (context) => {
  const server = await natsServer(context);
  const mail = (await server.client()).nats.subscribe("conatus.run.cnet.mail.*", { max: 100 });
  const parts = ["auditor", "manager", "bidder"].map((only) =>
    server.conatus(["run", "bench/agentspeak/cnet/cnet.mas2j", "--only", only, ...PATIENT]),
  );
  for await (const _ of mail) void _;
  await server.kill();
  await parts[0].says(/connection to the NATS server is lost/);
  await server.start();
  const results = await Promise.all(parts.map(({ ended }) => ended));
  expect(linesOf(results)).toEqual(["[auditor] RESULT cnet 5482549"]);
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
});

test("performatives, terms, names, the directory and the ends of agents are as in one process", async (context) => {
  const { part, cwd } = await natsProject(context, {
    ann: `!main.
      +!main <- .df_subscribe(shop); .wait(provider(bob, "shop")); .df_search(shop, Shops); .all_names(All); .print(Shops, All);
        .send(bob, tell, [b(1), ~c("x \\"y\\" é")[note(1.5)], ns::d('Odd name', [1, 2 | T], T), big(1e400)]);
        .send(bob, askOne, ~c(_), One); .send(bob, askAll, b(_), Every); .send(bob, askOne, nothing, No); .print(One, Every, No);
        .send(bob, askOne, ns::d(_, _, []), D); .send(bob, askOne, big(_), Big); .print(D, Big);
        .send(bob, untell, b(1)); .send([bob, cal], askAll, b(_), Both); .sort(Both, Sorted); .print(Sorted);
        .send(bob, tellHow, { @taught +!twice(X) : X > 0 <- .print(X * 2) }); .send(bob, askHow, { +!twice(_) }, How); .print(.length(How));
        .send(bob, achieve, twice(21)); .send(bob, tell, { r(X) :- big(X) }); .send(bob, askOne, r(_), R); .print(R);
        .send(bob, untellHow, taught); .send(bob, askHow, { +!twice(_) }, None); .print(None);
        .send(bob, achieve, linger); .wait(lingering); .send(bob, unachieve, linger); .send(bob, signal, ping); .wait(pong);
        .broadcast(achieve, greet); .wait(hello[source(bob)] & hello[source(cal)]);
        .send(bob, achieve, spawn); .wait(spawned); .all_names(More); .print(More); .send(dan, askOne, b(_), Dan); .print(Dan);
        .kill_agent(cal); while (.all_names(Now) & .member(cal, Now)) { .wait(5) }; .stopMAS(300, 7).`,
    bob: `!open. +!open <- .df_register(shop).
      +!linger <- .send(ann, tell, lingering); .wait(never).
      +ping[source(S)] <- .wait(20); if (not .intend(linger)) { .print(S, " ended the lingering") }; .send(S, tell, pong).
      +!greet[source(S)] <- .send(S, tell, hello).
      +!spawn <- .create_agent(dan, "cal.asl"); .df_deregister(shop); .send(ann, tell, spawned).
      +jag_shutting_down(T) <- .print(closing(T)).`,
    cal: "b(3). +!greet[source(S)] <- .send(S, tell, hello).",
  });
  const alone = conatus(["run", "p.mas2j", "--no-check", "--fast"], { cwd });
  const results = await Promise.all(
    [part("ann", ...PATIENT), part("bob,cal", ...PATIENT)].map(({ ended }) => ended),
  );
  expect(alone.lines).toHaveLength(12);
  expect(linesOf(results)).toEqual(alone.lines.sort());
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([
    [7, ""],
    [7, ""],
  ]);
});

const COUNTING = {
  sender:
    "!send(1). +!send(2001) <- .print(sent). +!send(N) <- .send(receiver, achieve, take(N)); if (N mod 20 == 0) { .wait(10) }; !send(N + 1).",
  receiver:
    "next(1). @[atomic] +!take(N) : next(N) <- -+next(N + 1); if (N mod 500 == 0) { .print(N) }. +!take(N) <- .print(wrong(N)).",
};
const COUNTED = "[receiver] 500\n[receiver] 1000\n[receiver] 1500\n[receiver] 2000\n";

test("a process that starts late, after a restart of the server, gets each message once and in order", async (context) => {
  const { part, kill, start } = await natsProject(context, COUNTING);
  const sender = part("sender", "--wait", "0");
  await sender.says(/Beginning without receiver/);
  await kill();
  await sender.says(/is lost/);
  await start();
  await sender.says(/sent/);
  expect(await part("receiver").ended).toEqual({ status: 0, stdout: COUNTED, stderr: "" });
  expect((await sender.ended).status).toBe(0);
});

test("no message is lost or repeated when connections keep dropping", async (context) => {
  const { part, port } = await natsProject(context, COUNTING);
  // Every fifth piece of mail, and some of the answers to commits and posts, are lost with their connection.
  let [pieces, answers, cuts] = [0, 0, 0];
  const isDoomed = (bytes) =>
    /"take"/.test(bytes) ? ++pieces % 5 === 0 : /"seq":/.test(bytes) && ++answers % 23 === 0;
  const { url } = await linkTo(context, port, (bytes) => isDoomed(bytes) && ++cuts < 8);
  const results = await Promise.all(
    ["sender", "receiver"].map((only) => part(only, ...PATIENT, "--nats", url).ended),
  );
  expect(results[1]).toMatchObject({ status: 0, stdout: COUNTED });
  expect(cuts).toBeGreaterThan(2);
});

test("a process that joins late learns who has come and gone, and who provides what", async (context) => {
  const { part } = await natsProject(context, {
    a: `!go. +!go <- .df_register(tea); .df_register(ale); .df_deregister(ale); .create_agent(d, "b.asl");
      .kill_agent(b); .send(c, achieve, look); .print(ready).`,
    b: "",
    c: "+!look <- .all_names(All); .df_search(tea, Tea); .df_search(ale, Ale); .print(All, Tea, Ale).",
  });
  await part("a,b", "--wait", "0").says(/ready/);
  expect(await part("c").ended).toEqual({ status: 0, stdout: "[c] [a,c,d][a][]\n", stderr: "" });
});

test("a process is sent no other's mail, and mail that has been dealt with leaves the server", async (context) => {
  const { part, port, client } = await natsProject(context, {
    ...COUNTING,
    bystander: "!up. +!up <- .print(up).",
  });
  let overheard = "";
  const link = await linkTo(context, port, (bytes) => !(overheard += bytes));
  await part("bystander", "--nats", link.url, "--stay", "--wait", "0").says(/up/);
  part("sender", ...PATIENT);
  await part("receiver", ...PATIENT).says(/2000/);
  expect(overheard).toContain('"join"');
  expect(overheard).not.toContain('"take"');
  const { streams } = (await client()).manager;
  const kept = async () =>
    (await streams.info("conatus-mail-p", { subjects_filter: ">" })).state.subjects;
  await expect.poll(kept, { timeout: 10_000 }).toEqual({ "conatus.run.p.roster": 3 });
});

test("a guest reaches agents in any process, started or not, and what it has acknowledged is discarded", async (context) => {
  const echo = "!up. +!up <- .print(up). +!echo(N)[source(S)] <- .send(S, tell, N).";
  const { part, client } = await natsProject(context, { a: echo, b: echo, c: echo });
  for (const only of ["a", "b"]) await part(only, "--stay", "--wait", "0").says(/up/);
  const { nats, manager } = await client();
  const heard = { a: [], b: [], c: [] };
  const say = (n) =>
    nats.publish("conatus.run.p.messages", fromGuest(["b", "c"], "achieve", `echo(${n})`));
  const stored = async () => (await manager.streams.info("conatus-run-p")).state.messages;
  [1, 2].forEach(say);
  await expect.poll(stored, { timeout: 10_000 }).toBeGreaterThan(0);
  await part("c").says(/up/);
  say(3);
  await manager.consumers.add("conatus-run-p", {
    durable_name: "shop",
    filter_subject: "conatus.run.p.guest.shop",
    ack_policy: "explicit",
  });
  const batches = [];
  for await (const batch of await (
    await jetstream(nats).consumers.get("conatus-run-p", "shop")
  ).consume()) {
    batches.push(batch);
    for (const { from, content } of batch.json().records) heard[from].push(content);
    if (heard.b.length + heard.c.length === 6) break;
  }
  expect(heard).toEqual({ a: [], b: [1, 2, 3], c: [1, 2, 3] });
  for (const batch of batches.slice(0, -1)) batch.ack();
  await expect.poll(stored, { timeout: 10_000 }).toBe(1);
  await sleep(100);
  const { config, state } = await manager.streams.info("conatus-run-p");
  expect([state.messages, config.max_age]).toEqual([1, nanos(7 * 24 * 3600 * 1000)]);
});

test("a run begins on a server that has the stream of an earlier version", async (context) => {
  const { part, client } = await natsProject(context, { a: "!g. +!g <- .print(hello)." });
  const { nats, manager } = await client();
  await manager.streams.add({ name: "conatus-run-p", subjects: ["conatus.run.p.>"] });
  await jetstream(nats).publish("conatus.run.p.messages", fromGuest("a", "achieve", "g"));
  expect(await part("a").ended).toEqual({ status: 0, stdout: "[a] hello\n", stderr: "" });
  expect((await manager.streams.info("conatus-run-p")).state.messages).toBe(0);
});

test("another program can talk to an agent, and what is malformed or too large is refused", async (context) => {
  const { part, client } = await natsProject(context, {
    bob: "!up. +!up <- .print(up). price(tea, 3). +!flood <- .findall(N, .range(N, 1, 200000), L); .send(shop, tell, L). -!flood[error_msg(M)] <- .print(M).",
  });
  const bob = part("bob", "--stay");
  await bob.says(/up/);
  const { nats } = await client();
  const message = (rest) => fromGuest("bob", "askOne", "price(tea, P)", { id: 5, ...rest });
  const refusals = [
    ["{", "it is not JSON"],
    [message({ format: 2 }), 'its "format" is not 1'],
    [message({ to: 3 }), 'its "to" is missing or wrong'],
    [message({ to: "nobody" }), 'its "to" names no agent'],
    [message({ from: "bob" }), "an agent that is running"],
    [message({ content: { what: 1 } }), "its content is not a term"],
    [message({ content: { code: "a(" } }), "is never closed"],
    [message({ content: "x".repeat(600_000) }), "the limit is 524288"],
  ];
  const replies = nats.subscribe("conatus.run.p.guest.shop", { max: 1 });
  for (const [text] of [
    ...refusals,
    [message({})],
    [message({ performative: "achieve", content: "flood" })],
  ])
    nats.publish("conatus.run.p.messages", text);
  for await (const reply of replies)
    expect(reply.json().records).toMatchObject([
      {
        from: "bob",
        to: "shop",
        performative: "tell",
        inReplyTo: 5,
        content: { name: "price", args: ["tea", 3] },
      },
    ]);
  await bob.says(/a message to another process can have at most/);
  const { stderr } = await bob.kill("SIGINT");
  expect(stderr.trim().split("\n")).toHaveLength(refusals.length);
  for (const [, cause] of refusals) expect(stderr).toContain(cause);
});

test.each([
  [ROSTER_ENTRY, (code) => ({ kind: "stop", process: "p", isQuiet: false, code })],
  [
    MAIL,
    (code) => ({
      kind: "batch",
      process: "p",
      serial: 1,
      records: [{ kind: "shutdown", delay: 1, code }],
    }),
  ],
])("a record that ends a run must have a real exit code (%#)", (shape, having) => {
  const read = (code) => parsed(shape, Buffer.from(JSON.stringify({ format: 1, ...having(code) })));
  expect(read(255)).toEqual(having(255));
  for (const code of [1.5, 256, -1]) expect(() => read(code)).toThrow(/code" is missing or wrong/);
});
