// The command that does what a form says, for a POSIX shell.

const quoted = (word) => (/^[\w,.:+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function commandFor({ puzzle, text, engines, question = "solve", ...flags }) {
  const words = ["statesearch", puzzle];
  if (engines) words.push("--algo", engines);
  if (!["solve", "top"].includes(question)) words.push(`--${question}`);
  for (const [name, value] of Object.entries(flags)) words.push(...(value === true ? [`--${name}`] : [`--${name}`, value]));
  const line = words.map(quoted).join(" ");
  if (text === undefined) return line;
  let end = "END";
  while (text.includes(end)) end += "_";
  return `${line} - <<'${end}'\n${text.replace(/\n?$/, "\n")}${end}`;
}
