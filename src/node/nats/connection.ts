/* The way to a NATS server. No message from here has more of its address than the host and the port. */
import { unescape } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import {
  jetstream,
  type JetStreamClient,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  type JetStreamManager,
  type JetStreamPublishOptions,
  type JsMsg,
  type StreamConfig,
  type StreamInfo,
} from "@nats-io/jetstream";
import {
  type Authenticator,
  connect,
  credsAuthenticator,
  type NatsConnection,
  nkeyAuthenticator,
  type NodeConnectionOptions,
} from "@nats-io/transport-node";
import { ProgramError } from "../../kernel/diagnostic.js";
import { readText } from "../files.js";

/** In bytes. */
const LARGEST_MESSAGE = 512 * 1024;
/** In milliseconds. */
const [RETRY_DELAY, ANSWER_TIME, CONNECT_TIME, KEEP_ALIVE] = [200, 2000, 5000, 4000];
/** In seconds: how long a link, or the process at the end of one, may be silent before it is given up. */
export const PATIENCE = 15;

export type Note = (text: string) => void;

export class Connection {
  readonly client: JetStreamClient;
  isUp = true;
  /** For how many seconds the server has not answered. Only `watchSilence` counts them. */
  silence = 0;
  /** Rejects if the server will not have it back. */
  readonly failure: Promise<never>;
  /** Whether the connection was dropped because the server did not answer, rather than closed by it. */
  private isStale = false;
  private readonly onReturn = new Set<() => void>();

  private constructor(
    readonly nats: NatsConnection,
    readonly manager: JetStreamManager,
    note: Note,
  ) {
    this.client = jetstream(nats, { timeout: ANSWER_TIME });
    this.failure = nats
      .closed()
      .then((error) =>
        error
          ? Promise.reject(
              new ProgramError(`the NATS server has closed the connection: ${error.message}`),
            )
          : new Promise<never>(() => undefined),
      );
    this.failure.catch(() => undefined);
    void this.watch(note);
  }

  static async open(address: string, note: Note): Promise<Connection> {
    const options = optionsFor(address, process.env);
    const where = `the NATS server at ${String(options.servers)}`;
    const nats = await connect(options).catch((error: Error) => {
      const isRefusal = /authori[sz]ation|authentication/i.test(error.message);
      throw new ProgramError(
        isRefusal
          ? `${where} refused the credentials`
          : `${where} cannot be reached (${error.message})`,
        {
          fix: isRefusal
            ? "docs/reference/nats.md says how to give them."
            : "See that it runs, as in nats-server --jetstream, and that the address is right.",
        },
      );
    });
    const manager = await jetstreamManager(nats, { timeout: CONNECT_TIME }).catch(() => {
      throw new ProgramError(`${where} offers no JetStream`, {
        fix: "Start it with --jetstream, and let this account use it.",
      });
    });
    return new Connection(nats, manager, note);
  }

  /** In bytes, with room for headers. */
  get largestMessage(): number {
    return Math.min(LARGEST_MESSAGE, (this.nats.info?.max_payload ?? Infinity) - 512);
  }

  /** Makes a stream, unless it is there. */
  provide(config: Partial<StreamConfig> & { name: string }): Promise<StreamInfo> {
    const { streams } = this.manager;
    return this.persisting(() => streams.info(config.name).catch(() => streams.add(config)));
  }

  /** Returns its place in the stream. It may be stored more than once, if an answer was lost long ago. */
  async store(
    subject: string,
    text: string | Uint8Array,
    options: Partial<JetStreamPublishOptions> = {},
  ): Promise<number> {
    return (await this.persisting(() => this.client.publish(subject, text, options))).seq;
  }

  /** Like `store`, but returns undefined, having stored nothing, if the stream has moved on from what is expected. */
  async storeNext(
    subject: string,
    text: string | Uint8Array,
    options: Partial<JetStreamPublishOptions>,
  ): Promise<number | undefined> {
    try {
      return await this.store(subject, text, options);
    } catch (error) {
      if (hasCode((error as Error).cause, JetStreamApiCodes.StreamWrongLastSequence))
        return undefined;
      throw error;
    }
  }

  /**
   * Takes messages out of a stream, if they are still there. A purge by subject would not do: in
   * version 2.9.10 it makes other readers of the stream skip what they have yet to read.
   */
  async discard(stream: string, places: Iterable<number>): Promise<void> {
    const { streams } = this.manager;
    await Promise.allSettled(
      [...places].map((each) => this.persisting(() => streams.deleteMessage(stream, each, false))),
    );
  }

  async discardBefore(stream: string, place: number): Promise<void> {
    // The server takes a purge up to 1 for a purge of everything.
    if (place > 1) await this.persisting(() => this.manager.streams.purge(stream, { seq: place }));
  }

  /** Deletes a stream, if it is there. */
  async remove(stream: string): Promise<void> {
    await this.persisting(() =>
      this.manager.streams.delete(stream).catch((error: unknown) => {
        if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
      }),
    );
  }

  /** Tries until the server answers. A refusal is thrown, with the server's own error as its cause. */
  async persisting<Result>(work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        if (this.isUp) return await work();
      } catch (error) {
        if (!isPassing(error))
          throw Object.assign(
            new ProgramError(`the NATS server refused: ${(error as Error).message}`),
            { cause: error },
          );
      }
      await Promise.race([
        sleep(RETRY_DELAY),
        this.nats.isClosed() ? this.failure : new Promise(() => undefined),
      ]);
    }
  }

  /** A stream's messages after a place, each once and in order, through any loss of the connection. */
  async *follow(stream: string, subject: string, after: number): AsyncGenerator<JsMsg> {
    for (let last = after; ; await sleep(RETRY_DELAY)) {
      const consumer = await this.persisting(() =>
        this.client.consumers.get(stream, { filter_subjects: subject, opt_start_seq: last + 1 }),
      );
      const messages = await this.persisting(() =>
        consumer.consume({ idle_heartbeat: ANSWER_TIME, max_messages: 200 }),
      );
      // The client would find out by itself that its consumer has gone, but only after some heartbeats.
      const restart = (): void => messages.stop();
      this.onReturn.add(restart);
      try {
        for await (const message of messages) {
          if (message.seq <= last) continue;
          last = message.seq;
          yield message;
        }
      } catch {
        // The next consumer goes on from the same place.
      } finally {
        this.onReturn.delete(restart);
        messages.stop();
      }
    }
  }

  /** A listener is `silent` if it is too busy to answer, or the server has yet to notice that its link is dead. */
  probe(subject: string, timeout = ANSWER_TIME): Promise<"answers" | "silent" | "absent"> {
    return this.nats.request(subject, "", { timeout }).then(
      () => "answers",
      (error: Error) => (/no responders/i.test(error.message) ? "absent" : "silent"),
    );
  }

  async isListenedTo(subject: string): Promise<boolean> {
    return (await this.probe(subject, ANSWER_TIME / 4)) !== "absent";
  }

  /**
   * Rejects once the link has been silent for too long. A server that has closed the connection is not silent, and
   * is waited for. Ticks are counted, and not time, so that a process that was busy or suspended blames no link.
   */
  async watchSilence(): Promise<never> {
    for (let heard = 0; this.silence < PATIENCE;) {
      this.nats.flush().then(
        () => (this.silence = 0),
        () => undefined,
      );
      await sleep(1000);
      const { inMsgs } = this.nats.stats();
      const isAway = !this.isUp && !this.isStale;
      this.silence = isAway || inMsgs > heard ? 0 : this.silence + 1;
      heard = inMsgs;
    }
    throw new ProgramError(`the link to the NATS server has been silent for ${PATIENCE} seconds`, {
      fix: "Start this process again, here or elsewhere, and its agents will go on.",
    });
  }

  private async watch(note: Note): Promise<void> {
    for await (const { type } of this.nats.status()) {
      if (type === "staleConnection" || type === "reconnect") this.isStale = type !== "reconnect";
      if (type !== "disconnect" && type !== "reconnect") continue;
      this.isUp = type === "reconnect";
      note(
        this.isUp
          ? "The NATS server is back."
          : "The connection to the NATS server is lost. Messages are kept until it is back.",
      );
      if (this.isUp) for (const each of this.onReturn) each();
    }
  }
}

function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}

/** Whether an error comes of a server that is away, or still starting. */
function isPassing(error: unknown): boolean {
  if (error instanceof JetStreamApiError) return /temporarily/.test(error.message);
  const { name, message } = error as Error;
  return (
    /^(Timeout|Request|NoResponders|Connection|ClosedConnection|JetStreamNotEnabled)/.test(name) &&
    !/permission/i.test(message)
  );
}

/** The variables are those of NATS's own command. */
function optionsFor(address: string, variables: NodeJS.ProcessEnv): NodeConnectionOptions {
  const urls = address.split(",").map((each) => (each.includes("://") ? each : `nats://${each}`));
  if (
    !urls.every((each) => URL.canParse(each) && /^(nats|tls):\/\/([^/@]*@)?[^/@?#]+\/?$/.test(each))
  )
    throw new ProgramError("the address after --nats cannot be read", {
      fix: "Write nats://HOST:PORT or tls://HOST:PORT. In a password, write @ as %40, / as %2F and a comma as %2C.",
    });
  const { username, password, protocol } = new URL(urls[0]!);
  const {
    NATS_USER,
    NATS_PASSWORD,
    NATS_TOKEN,
    NATS_CREDS,
    NATS_NKEY,
    NATS_CA: caFile,
    NATS_CERT: certFile,
    NATS_KEY: keyFile,
  } = variables;
  const [user, pass] = username
    ? [username, password].map((each) => unescape(each))
    : [NATS_USER, NATS_PASSWORD];
  const token = (pass ? undefined : user) ?? NATS_TOKEN;
  const isSecure = protocol === "tls:" || caFile !== undefined || certFile !== undefined;
  return {
    servers: urls.map((each) => new URL(each).host),
    name: "conatus",
    timeout: CONNECT_TIME,
    pingInterval: KEEP_ALIVE,
    maxReconnectAttempts: -1,
    reconnectTimeWait: RETRY_DELAY,
    reconnectJitterTLS: RETRY_DELAY,
    ...(user && pass ? { user, pass } : token && { token }),
    ...(NATS_CREDS
      ? { authenticator: authenticatorIn(NATS_CREDS, "NATS_CREDS") }
      : NATS_NKEY && { authenticator: authenticatorIn(NATS_NKEY, "NATS_NKEY") }),
    ...(isSecure && {
      tls: { ...(caFile && { caFile }), ...(certFile && keyFile && { certFile, keyFile }) },
    }),
  };
}

/** It is tried once, since the client would report a bad file as a server that cannot be reached. */
function authenticatorIn(path: string, variable: "NATS_CREDS" | "NATS_NKEY"): Authenticator {
  const text = readText(path).trim();
  const [authenticator, kind] =
    variable === "NATS_CREDS"
      ? [credsAuthenticator(Buffer.from(`${text}\n`)), "a credentials file"]
      : [nkeyAuthenticator(Buffer.from(text)), "an NKey seed"];
  try {
    authenticator("nonce");
  } catch {
    throw new ProgramError(`${path}, which ${variable} names, is not ${kind}`);
  }
  return authenticator;
}
