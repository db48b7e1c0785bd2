/*
 * The engine is saved as it stands, joins and all, since it may have paused in the middle of one, and since the
 * order in which it draws conclusions depends on how they were planned. Only hash tables are made again.
 */
import { made, type RecordType, state } from "../../kernel/record-types.js";
import { CutOff } from "../query.js";
import { Agenda } from "./agenda.js";
import { Demand } from "./demand.js";
import { Dictionary } from "./dictionary.js";
import { Dispatch } from "./dispatch.js";
import { Engine } from "./engine.js";
import { Firing } from "./firing.js";
import { Growth } from "./growth.js";
import { Hypotheses } from "./hypotheses.js";
import { Count, Difference, Join, Scan } from "./join.js";
import { Maintenance } from "./maintenance.js";
import { Narrator } from "./narrator.js";
import { Negation } from "./negation.js";
import { Predicate } from "./predicate.js";
import { Publication } from "./publication.js";
import { QueryServer } from "./query-server.js";
import { Rows } from "./rows.js";
import { Mentions, RuleBase } from "./rule-base.js";
import { Evaluation, Shape } from "./shape.js";
import { Index, type Table } from "./table.js";
import { Tables } from "./tables.js";
import { Calculation, Construction, Match, OpenScan, Template } from "./term-steps.js";
import { Failure, PremiseNarration, Seek, Version } from "./version.js";
import { Warnings } from "./warnings.js";

const none = (): undefined => undefined;
const empty = (): unknown[] => [];
const noIntegers = (): Int32Array => new Int32Array(0);

const TABLE = {
  transient: { slots: noIntegers },
  restored: (table: Table): void => table.reindex(),
};

export const ENGINE_RECORDS: readonly RecordType[] = [
  made("integers", Int32Array, {
    parts: (all) => [[...all]],
    make: ([all]) => new Int32Array(all),
  }),
  made("bytes", Uint8Array, { parts: (all) => [[...all]], make: ([all]) => new Uint8Array(all) }),
  state("rule engine", Engine, { transient: { lazyStrata: none } }),
  state("dictionary", Dictionary, {
    transient: { hashes: empty, earlier: empty, latestByHash: () => new Map() },
    restored: (dictionary) => dictionary.reindex(),
  }),
  state("tables", Tables),
  state("predicate", Predicate, TABLE),
  state("goal shape", Shape, TABLE),
  state("row index", Index, {
    transient: { chains: noIntegers, links: noIntegers, chainCount: () => 0 },
  }),
  state("answer rows", Rows),
  state("dispatch", Dispatch, {
    transient: { filed: () => 0, unrestricted: empty, groups: empty },
  }),
  state("rule base", RuleBase),
  state("mentions", Mentions),
  state("demand", Demand),
  state("goal evaluation", Evaluation),
  state("agenda", Agenda),
  state("hypotheses", Hypotheses),
  state("publication", Publication),
  state("maintenance", Maintenance),
  state("negation", Negation),
  state("firing", Firing),
  state("inference narrator", Narrator),
  state("growth", Growth),
  state("inference warnings", Warnings),
  made("cut-off", CutOff, {
    parts: ({ predicate }) => [predicate],
    make: ([predicate]) => new CutOff(predicate),
  }),
  state("query server", QueryServer),
  state("rule version", Version),
  state("rule join", Join),
  state("scan", Scan),
  state("difference", Difference),
  state("member count", Count),
  state("seek", Seek),
  state("failing step", Failure),
  state("premise narration", PremiseNarration),
  state("term template", Template),
  state("construction", Construction),
  state("term match", Match),
  state("calculation", Calculation),
  state("open scan", OpenScan),
];
