// Each page in a frame begins by telling the parent the balance.

import { balance, showBalance } from "./balance.js";
import { visitor } from "./visitor.js";

if (!visitor.balanceIsElsewhere) showBalance(balance);
