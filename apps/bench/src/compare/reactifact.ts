import { programs } from "./programs.js";
import { checked } from "./work.js";

export const trials = checked(programs());
