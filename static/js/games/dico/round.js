// Reads a round from the page's fields, as gm/games/dico/form.py does from the server's.

/** @typedef {import("../../referee/state.js").Fields} Fields */

/**
 * What only the server knows, from templates/dico/round.html.
 * @typedef {object} Facts
 * @property {string[]} players
 * @property {string} step
 * @property {string} phase
 * @property {boolean} dealt
 * @property {boolean} turned
 * @property {Record<string, string>} phoneVotes each phone's choice, which is empty until the vote is closed
 * @property {string[]} onPhones those who are not asked in turn, since their phone may yet vote
 */

/**
 * @typedef {object} Round
 * @property {string[]} players
 * @property {string} step
 * @property {Map<string, string>} votes the voter's own id for an abstention, and empty for a secret vote
 * @property {string | undefined} voter whose vote the next tap gives
 * @property {(voter: string, target: string) => boolean} barred
 */

/**
 * Returns the round, or null on a page that shows none.
 * @param {Fields} fields
 * @returns {Round | null}
 */
export function readRound(fields) {
  /** @type {Facts | null} */
  const facts = JSON.parse(document.getElementById("round")?.textContent ?? "null");
  if (!facts) return null;
  const { players, phase, dealt } = facts;

  /** @type {Round["barred"]} */
  function barred(voter, target) {
    const [mine, theirs] = [fields[`twin.${voter}`], fields[`twin.${target}`]];
    return voter === target || (Boolean(mine) && mine === theirs) || mine === target || theirs === voter;
  }

  const votes = new Map();
  for (const voter of players) {
    const target = fields[`vote.${voter}`] || facts.phoneVotes[voter];
    if (target === "" || target === voter || (players.includes(target) && !barred(voter, target)))
      votes.set(voter, target);
  }
  const picked = players.find((player) => player === fields.voter);
  const voter = picked ?? players.find((player) => !votes.has(player) && !facts.onPhones.includes(player));

  let step = "card";
  if (["which", "write", "read"].includes(facts.step)) step = facts.step;
  else if (picked || votes.size < players.length || (phase === "vote" && !dealt)) step = "vote";
  else if (dealt ? facts.turned : players.includes(fields.holder) || fields.nobody) step = "moves";
  return { players, step, votes, voter, barred };
}
