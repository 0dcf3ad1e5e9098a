// What a student types as a node's value, held to the label that the search recorded.

const NUMBER = /^[-+]?(∞|\d+\/\d+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)$/;
const RESULT = /^(win|loss)$/; // in a game's own tree
const SIGN = /[=≤≥](?!\s*$)/; // among payoffs, it stands before the mover's
const NOTATION = "Write a number, such as 4, −1.5 or 7/2, or a bound, such as <=4 or >=4.";
const PAYOFF_NOTATION = "Write a number for each player, such as 1, 2, 6.";

const isNumber = (text) => NUMBER.test(text);
const signed = (text) => text.replace("<=", "≤").replace(">=", "≥");

// A sign (or none), and a number or one for each player.
function parse(text) {
  const plain = signed(text).toLowerCase().replace(/[−–]/g, "-").replace(/inf(inity)?/g, "∞");
  const sign = plain.match(SIGN)?.[0];
  const joined = plain.replace(SIGN, " ").replace(/\s*\/\s*/g, "/").replace(/([-+])\s+/g, "$1");
  return { sign, numbers: joined.split(/[\s,;()[\]⟨⟩]+/).filter(Boolean) };
}

// The recorded number lacks its middle if it is very long. An average may be given rounded.
function sameNumber(given, recorded, averaged) {
  const [head, tail] = recorded.split("…");
  if (given === recorded || (tail && given.startsWith(head) && given.endsWith(tail))) return true;
  if ([given, recorded].every((text) => /^[-+]?\d+$/.test(text))) return BigInt(given) === BigInt(recorded);
  const value = (text) => text.replace("∞", "Infinity").split("/").map(Number).reduce((x, y) => x / y);
  const places = given.match(/\.(\d\d+)$/)?.[1].length;
  const tolerance = averaged ? 1e-9 + (places ? 0.5 / 10 ** places : 0) : 0;
  return value(given) === value(recorded) || Math.abs(value(given) - value(recorded)) < tolerance;
}

// What is wrong with a typed value, or nothing. A bare number claims only what the node returns.
function faultIn(typed, name, step, averaged) {
  if (!typed) return `${name} has no value yet. ${step.text}`;
  const [given, right] = [parse(typed), parse(step.label)];
  const isPayoffs = step.label.startsWith("(");
  const readable = given.numbers.length === (isPayoffs ? right.numbers.length : 1) && given.numbers.every(isNumber);
  if (!readable && !RESULT.test(given.numbers[0])) {
    return `${name}'s value, ${typed}, cannot be read. ${isPayoffs ? PAYOFF_NOTATION : NOTATION}`;
  }
  const same = given.numbers.length === right.numbers.length
    && given.numbers.every((number, i) => sameNumber(number, right.numbers[i], averaged));
  if (same && (!given.sign || !right.sign || given.sign === right.sign)) return null;
  if (same && given.sign === "=") return `${name} is only known to be ${step.label}. ${step.text}`;
  return `${name} is not ${typed}. ${step.text}`;
}
