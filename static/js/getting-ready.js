// The page between set-up and the first move, which stays open while the table is laid.
import { keepAwake } from "./live/awake.js";

keepAwake();
