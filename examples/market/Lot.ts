import { Artifact, type Continuation } from "conatus";

const STEP = 5;
const PAUSE = 300;

/** A Dutch auction of one lot, whose price falls to a floor. */
export default class Lot extends Artifact {
  private seller = "";
  private floor = 0;
  private buyer: string | undefined;
  private isWithdrawn = false;

  override init(price: number, floor: number): void {
    this.seller = this.caller;
    this.floor = floor;
    this.properties.set("price", price);
    this.after(PAUSE, "_lower");
  }

  /** The buyer's action ends when the bank has been paid. */
  buy(): Continuation {
    if (this.buyer) this.fail("the lot has been sold", "sold_to", this.buyer);
    this.buyer = this.caller;
    this.properties.set("owner", this.buyer);
    return this.invoke("bank", "_transfer", this.buyer, this.seller, this.properties.get("price"));
  }

  outcome(): [buyer: string, price: number] | Continuation {
    if (this.isWithdrawn) this.fail("the price has reached its floor", "withdrawn");
    return this.buyer ? [this.buyer, this.properties.get<number>("price")] : this.retry();
  }

  _lower(): void {
    const price = this.properties.get<number>("price") - STEP;
    if (this.buyer) return;
    this.isWithdrawn = price < this.floor;
    if (this.isWithdrawn) return;
    this.properties.set("price", price);
    this.after(PAUSE, "_lower");
  }
}
