/*
 * Messages to guests leave their stream once they are acknowledged. The server's own policies for that would not
 * do: one drops what comes before a guest has a consumer, and the other refuses a consumer that only reads.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { AckPolicy, type MsgRequest } from "@nats-io/jetstream";
import type { Connection } from "./connection.js";

/** In milliseconds. */
const INTERVAL = 1000;

export async function sweep(connection: Connection, stream: string): Promise<never> {
  const { streams } = connection.manager;
  for (let swept = new Map<string, number>(); ; await sleep(INTERVAL)) {
    const floors = await connection.persisting(() => acknowledged(connection, stream));
    for (const [subject, floor] of floors) {
      for (let place = swept.get(subject) ?? 0; place < floor;) {
        // The server has taken this request since version 2.9, though the client's type lacks it.
        const request = { seq: place + 1, next_by_subj: subject } as MsgRequest;
        const next = await connection.persisting(() => streams.getMessage(stream, request));
        place = next?.seq ?? Infinity;
        if (place <= floor) void connection.discard(stream, [place]);
      }
    }
    swept = floors;
  }
}

/** For each guest's subject, the place up to which all the consumers of it that acknowledge have done so. */
async function acknowledged(connection: Connection, stream: string): Promise<Map<string, number>> {
  const floors = new Map<string, number>();
  for await (const { config, ack_floor: floor } of connection.manager.consumers.list(stream)) {
    const subject = config.filter_subject ?? config.filter_subjects?.join();
    if (config.ack_policy === AckPolicy.None || !subject || /[*>,]/.test(subject)) continue;
    const place = floor.consumer_seq > 0 ? floor.stream_seq : 0;
    floors.set(subject, Math.min(place, floors.get(subject) ?? Infinity));
  }
  return floors;
}
