import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { nkeys } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { needed } from "../support/browser.js";
import { folderWith } from "../support/command.js";
import { natsProject } from "../support/nats.js";

const HELLO = { a: "!g. +!g <- .print(hello)." };

test("credentials are passed on and never shown, and a server that is not there is named", async (context) => {
  const { conatus, port, kill } = await natsProject(context, HELLO, [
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
  const { conatus, port } = await natsProject(context, HELLO, [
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

const seedOf = (keys) => Buffer.from(keys.getSeed()).toString();

/** Runs the project with the file of a known user and with a stranger's, each in this variable. */
async function expectOnlyUserIn(context, variable, configuration, [known, stranger], fileOf) {
  const folder = folderWith({
    "server.conf": configuration,
    known: fileOf(known),
    stranger: fileOf(stranger),
    junk: "s3cret",
  });
  const { conatus } = await natsProject(context, HELLO, ["--config", join(folder, "server.conf")]);
  const run = (file) => conatus(["run", "p.mas2j"], { [variable]: join(folder, file) }).ended;
  const [accepted, ...refused] = await Promise.all(["known", "stranger", "junk", "none"].map(run));
  expect(accepted).toEqual({ status: 0, stdout: "[a] hello\n", stderr: "" });
  expect(refused).toMatchObject(
    [/refused the credentials/, /junk, which NATS_\w+ names, is not/, /none/].map((each) => ({
      status: 1,
      stderr: expect.stringMatching(each),
    })),
  );
  for (const secret of [seedOf(stranger), "s3cret"])
    expect(JSON.stringify(refused)).not.toContain(secret);
}

/** What the manual says that an account needs. */
const SUBJECTS = ["conatus.>", "_INBOX.>", "$JS.>"];

test("an NKey seed file lets its user in, and no other", async (context) => {
  const users = [nkeys.createUser(), nkeys.createUser()];
  const permissions = { publish: SUBJECTS, subscribe: SUBJECTS };
  const configuration = JSON.stringify(
    { authorization: { users: [{ nkey: users[0].getPublicKey(), permissions }] } },
    null,
    1,
  );
  await expectOnlyUserIn(context, "NATS_NKEY", configuration, users, (user) => `${seedOf(user)}\n`);
});

test("a credentials file lets its user in, and no other", async (context) => {
  const token = (issuer, subject, claims) => {
    const text = [
      { typ: "JWT", alg: "ed25519-nkey" },
      {
        iat: 1,
        iss: issuer.getPublicKey(),
        sub: subject.getPublicKey(),
        nats: { version: 2, ...claims },
      },
    ]
      .map((each) => Buffer.from(JSON.stringify(each)).toString("base64url"))
      .join(".");
    return `${text}.${Buffer.from(issuer.sign(Buffer.from(text))).toString("base64url")}`;
  };
  const operator = nkeys.createOperator();
  const [system, account, otherAccount] = [1, 2, 3].map(() => nkeys.createAccount());
  const users = [nkeys.createUser(), nkeys.createUser()];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = {
    ...unlimited,
    conn: -1,
    mem_storage: -1,
    disk_storage: -1,
    streams: -1,
    consumer: -1,
  };
  const configuration = `operator: ${token(operator, operator, { type: "operator" })}
    system_account: ${system.getPublicKey()}
    resolver: MEMORY
    resolver_preload: {
      ${system.getPublicKey()}: ${token(operator, system, { type: "account" })}
      ${account.getPublicKey()}: ${token(operator, account, { type: "account", limits })}
    }`;
  const fileOf = (user) =>
    [
      "-----BEGIN NATS USER JWT-----",
      token(user === users[0] ? account : otherAccount, user, { type: "user", ...unlimited }),
      "------END NATS USER JWT------\n",
      "-----BEGIN USER NKEY SEED-----",
      seedOf(user),
      "------END USER NKEY SEED------",
    ].join("\n");
  await expectOnlyUserIn(context, "NATS_CREDS", configuration, users, fileOf);
});
