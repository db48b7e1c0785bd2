/* The predicates by which an agent knows of acts. Kumar and Shapiro (1994, section 3.3.1) call them transformers. */
import { functor, type Structure } from "../logic/term.js";

export const PRECONDITION = functor("precondition", 2);
export const EFFECT = functor("effect", 2);
export const ACT_PLAN = functor("actplan", 2);
export const GOAL_PLAN = functor("goalplan", 2);
export const ACHIEVE = functor("achieve", 1);
/** Says of a name that its acts are primitive. If nothing else does them, they are done by being reported. */
export const PRIMITIVE_ACTION = functor("primitive_action", 1);
export const IFDO = functor("ifdo", 2);
export const WHENDO = functor("whendo", 2);
export const WHENEVERDO = functor("wheneverdo", 2);

/** An act that would find out whether some instance of a proposition holds. */
export interface Look {
  readonly act: Structure;
  /** Its variables are numbered from 0. The look is needless once an instance or its denial is believed. */
  readonly known: Structure;
}
