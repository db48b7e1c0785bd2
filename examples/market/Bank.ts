import { Artifact, type Picture } from "conatus";

/** Keeps a property `balance(Agent, Money)` for each account. */
export default class Bank extends Artifact {
  private grant = 0;

  override init(grant: number): void {
    this.grant = grant;
  }

  open(): void {
    if (this.properties.has("balance", this.caller)) this.fail("the account is open already");
    this._credit(this.caller, this.grant);
  }

  /** Only other artifacts can call it, so no agent can spend another's money. */
  _transfer(from: string, to: string, amount: number): void {
    this._credit(from, -amount);
    this._credit(to, amount);
    this.signalTo(from, "paid", amount);
  }

  private _credit(agent: string, amount: number): void {
    const [[, money] = [agent, 0]] = this.properties.all<[string, number]>("balance", agent);
    if (money + amount < 0) this.fail(`${agent} cannot pay ${-amount}`, "overdrawn");
    this.properties.update("balance", [agent], agent, money + amount);
  }

  /** A bar for each account. */
  override picture(): Picture {
    const accounts = this.properties.all<[string, number]>("balance");
    const marks = accounts.map(([agent, money], at) => ({
      shape: "square" as const,
      name: agent,
      label: `${agent} ${money}`,
      x: 30 + 50 * at,
      y: 120 - money / 2,
      width: 30,
      height: Math.max(money, 1),
    }));
    const caption = marks.length > 0 ? "Balances" : "The bank has no accounts yet";
    return { kind: "canvas", width: 210, height: 140, marks, caption };
  }
}
