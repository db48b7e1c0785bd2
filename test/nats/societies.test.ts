import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect as dial, createServer } from "node:net";
import { join } from "node:path";
import { connect } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { readPacket } from "../../src/node/nats/wire.js";
import { needed } from "../support/browser.js";
import { conatus, folderWith } from "../support/command.js";
import { natsServer } from "../support/nats.js";

/** A project of agents, each with a file of its own name. `part` runs some of them. */
async function project(context, agents, args = []) {
  const files = Object.entries(agents).map(([name, text]) => [`${name}.asl`, text]);
  const cwd = folderWith({
    "p.mas2j": `MAS p { agents: ${Object.keys(agents).join("; ")}; }`,
    ...Object.fromEntries(files),
  });
  const server = await natsServer(context, { cwd, args });
  return {
    ...server,
    cwd,
    part: (only, ...rest) =>
      server.conatus(["run", "p.mas2j", "--no-check", "--only", only, ...rest]),
  };
}

const linesOf = (results) =>
  results.flatMap(({ stdout }) => stdout.split("\n").filter(Boolean)).sort();
const PATIENT = ["--wait", "60"];

test.for([false, true])(
  "the contract net gives its checksum over three processes (the server is killed: %s)",
  async (isKilled, context) => {
    const server = await natsServer(context);
    const parts = ["auditor", "manager", "bidder"].map((only) =>
      server.conatus(["run", "bench/agentspeak/cnet/cnet.mas2j", "--only", only, ...PATIENT]),
    );
    if (isKilled) {
      const watcher = await connect({ servers: server.url, reconnect: false });
      for await (const _ of watcher.subscribe("conatus.run.cnet.messages", { max: 100 })) void _;
      await server.kill();
      await parts[0].says(/connection to the NATS server is lost/);
      await server.start();
    }
    const results = await Promise.all(parts.map(({ ended }) => ended));
    expect(linesOf(results)).toEqual(["[auditor] RESULT cnet 5482549"]);
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  },
);

test("performatives, terms, names, the directory and the ends of agents are as in one process", async (context) => {
  const { part, cwd } = await project(context, {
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
  const { part, kill, start } = await project(context, COUNTING);
  const sender = part("sender", "--wait", "0");
  await sender.says(/Beginning without receiver/);
  await kill();
  await sender.says(/sent/);
  await start();
  await sender.says(/is back/);
  expect(await part("receiver").ended).toEqual({ status: 0, stdout: COUNTED, stderr: "" });
  expect((await sender.ended).status).toBe(0);
});

test("no message is lost or repeated when connections keep dropping", async (context) => {
  const { part, port } = await project(context, COUNTING);
  // Once a process has joined, every fifth piece of what the server answers is lost with its connection.
  let cuts = 0;
  const proxy = createServer((near) => {
    const far = dial(Number(port), "127.0.0.1");
    let count = 0;
    const cut = () => (near.destroy(), far.destroy());
    near.on("error", cut).on("close", cut).pipe(far).on("error", cut);
    far.on("data", (bytes) =>
      /"take"/.test(bytes) && ++count % 5 === 0 && ++cuts < 12 ? cut() : near.write(bytes),
    );
  }).listen(0, "127.0.0.1");
  context.onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  const results = await Promise.all(
    ["sender", "receiver"].map(
      (only) => part(only, ...PATIENT, "--nats", `127.0.0.1:${proxy.address().port}`).ended,
    ),
  );
  expect(results[1]).toMatchObject({ status: 0, stdout: COUNTED });
  expect(cuts).toBeGreaterThan(2);
});

test("a new run sees nothing of one that was killed, and a name cannot be taken twice", async (context) => {
  const { part } = await project(context, {
    a: "round(0). !go. +!go : round(N) <- .send(b, tell, from(N)); .print(sent).",
    b: "+from(N) <- .print(N).",
  });
  const first = part("a", "--wait", "0", "--set", "round=1");
  await first.says(/sent/);
  expect(await part("a").ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("the agent a is running already, in another process"),
  });
  expect((await part("a,b", "--run", "other").ended).stdout).toContain("[b] 0");
  await first.kill();
  const results = await Promise.all(
    [part("b", ...PATIENT), part("a", ...PATIENT, "--set", "round=2")].map(({ ended }) => ended),
  );
  expect(linesOf(results)).toEqual(["[a] sent", "[b] 2"]);
});

test.for(["SIGINT", "SIGKILL"])(
  "after %s a process's agents are gone, and a message to one fails",
  async (signal, context) => {
    const { part } = await project(context, {
      a: "!watch. +!watch <- .send(b, tell, x); .wait(100); !watch. -!watch[error(E)] <- .all_names(All); .print(E, All).",
      b: "+x <- .print(here).",
    });
    const [a, b] = [part("a", ...PATIENT), part("b", ...PATIENT)];
    await b.says(/here/);
    await b.kill(signal);
    expect(await a.ended).toMatchObject({
      status: 0,
      stdout: "[a] receiver_not_found[a]\n",
      stderr: expect.stringMatching(/a process has (left|died), and with it b/),
    });
  },
);

test("another program can talk to an agent, and what is malformed or too large is refused", async (context) => {
  const { part, url } = await project(context, {
    bob: "!up. +!up <- .print(up). price(tea, 3). +!flood <- .findall(N, .range(N, 1, 200000), L); .send(shop, tell, L). -!flood[error_msg(M)] <- .print(M).",
  });
  const bob = part("bob", "--stay");
  await bob.says(/up/);
  const nats = await connect({ servers: url });
  context.onTestFinished(() => nats.close());
  const message = (rest) =>
    JSON.stringify({
      format: 1,
      kind: "message",
      from: "shop",
      to: "bob",
      performative: "askOne",
      content: { code: "price(tea, P)" },
      id: 5,
      ...rest,
    });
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
  expect(stderr.trim().split("\n")).toEqual(
    refusals.map(([, cause]) => expect.stringContaining(cause)),
  );
});

const HELLO = { a: "!g. +!g <- .print(hello)." };

test("credentials are passed on and never shown, and a server that is not there is named", async (context) => {
  const { conatus, port, kill } = await project(context, HELLO, [
    "--user",
    "ann",
    "--pass",
    "s3cret/@",
  ]);
  const run = (url, env) => conatus(["run", "p.mas2j", "--nats", url], env).ended;
  const right = `nats://ann:s3cret%2F%40@127.0.0.1:${port}`;
  expect((await run(right)).stdout).toBe("[a] hello\n");
  expect(
    (await run(`127.0.0.1:${port}`, { NATS_USER: "ann", NATS_PASSWORD: "s3cret/@" })).stdout,
  ).toBe("[a] hello\n");
  const failures = [
    await run(`nats://ann:s3cret@127.0.0.1:${port}`),
    await run(`nats://ann:s3cret/@@127.0.0.1:${port}`),
    await kill().then(() => run(right)),
  ];
  expect(failures.map(({ stderr }) => stderr)).toEqual(
    [
      /refused the credentials/,
      /address after --nats cannot be read/,
      /server at 127\.0\.0\.1:\d+ cannot be reached/,
    ].map((each) => expect.stringMatching(each)),
  );
  expect(JSON.stringify(failures)).not.toContain("s3cret");
});

test("over TLS, a server is trusted only with its authority", async (context) => {
  const folder = folderWith();
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(folder, name));
  execFileSync(
    needed("openssl", context),
    [
      "req",
      "-x509",
      "-newkey",
      "ec",
      "-pkeyopt",
      "ec_paramgen_curve:P-256",
      "-nodes",
      "-keyout",
      key,
      "-out",
      certificate,
      "-subj",
      "/CN=localhost",
      "-addext",
      "subjectAltName=IP:127.0.0.1,DNS:localhost",
    ],
    { stdio: "ignore" },
  );
  const { conatus, port } = await project(context, HELLO, [
    "--tls",
    "--tlscert",
    certificate,
    "--tlskey",
    key,
  ]);
  const run = (env) => conatus(["run", "p.mas2j", "--nats", `tls://127.0.0.1:${port}`], env).ended;
  expect((await run({ NATS_CA: certificate })).stdout).toBe("[a] hello\n");
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/certificate/) });
});

test.each(["stop", "shutdown"])("a %s record must have a real exit code", (kind) => {
  const read = (code) => {
    const batch = {
      format: 1,
      kind: "batch",
      process: "p",
      serial: 1,
      records: [{ kind, delay: 1, code }],
    };
    return readPacket(Buffer.from(JSON.stringify(batch)), Infinity);
  };
  expect(read(255).records[0].code).toBe(255);
  for (const code of [1.5, 256, -1]) expect(() => read(code)).toThrow(/code" is missing or wrong/);
});
