// A player's phone.
import "../live/bounce.js";
import { merge } from "../live/merge.js";
import { follow } from "../live/view.js";
import "./entries.js";
import "./private.js";

follow({ render: merge });
