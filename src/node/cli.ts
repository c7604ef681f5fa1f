#!/usr/bin/env node
// The `eddy` command. Exit status: 0 for success, 1 for a run that failed, 2 for bad input.
import type { AddressInfo } from "node:net";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { SERIES_FORMATS } from "../bridge/series.js";
import { InputError, link, type Overrides, type ParameterInfo, parameters, presets } from "./api.js";
import { type CheckOptions, check } from "./check_command.js";
import { type GradeOptions, grade } from "./grade_command.js";
import { Interrupted } from "./interruption.js";
import type { RenderOptions } from "./render_command.js";
import { type RunOptions, run } from "./run_command.js";
import { serveSite } from "./server.js";
import { type SweepOptions, sweep } from "./sweep_command.js";

const SCENE_HELP = "a preset's name, a scene file or a link";
const THREADS_HELP = "threads to use; the result is the same for any number";
const PAIRS_HELP = "changes to the scene; `eddy params` lists the keys";

function overridesFrom(pairs: string[]): Overrides {
  return Object.fromEntries(
    pairs.map((pair) => {
      const equals = pair.indexOf("=");
      if (equals < 1) throw new InputError(`"${pair}" must be key=value, such as resolution=256.`);
      return [pair.slice(0, equals), pair.slice(equals + 1)];
    }),
  );
}

function numberOption(pattern: RegExp, max: number, allowed: string): (text: string) => number {
  return (text) => {
    if (!pattern.test(text) || !(Number(text) <= max)) throw new InvalidArgumentError(`It must be ${allowed}.`);
    return Number(text);
  };
}

function printTable(rows: string[][]): void {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    );
}

function describeParameter({ key, default: value, min, max, choices, unit, help }: ParameterInfo): string {
  const allowed = choices?.join(", ") ?? (min === null ? "a colour" : `${min} to ${max}`);
  return `${key}=${value}  (${allowed}${unit && `; ${unit}`})\n    ${help}`;
}

const program = new Command("eddy").description("A fluid lab in a link.").exitOverride();

const anyNumber = numberOption(/^[\d.]/, 1e15, "a number such as 2.5, 0 or more");

function sizeOption(text: string): [number, number] {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? [];
  if (!Number(width) || !Number(height))
    throw new InvalidArgumentError("It must be a width and a height, such as 1280x720.");
  return [Number(width), Number(height)];
}

function sceneCommand(name: string, pairsHelp = PAIRS_HELP): Command {
  return program.command(name).argument("<scene>", SCENE_HELP).argument("[key=value...]", pairsHelp);
}

const timedCommand = (name: string, pairsHelp = PAIRS_HELP) => withDuration(sceneCommand(name, pairsHelp));

function withDuration(command: Command): Command {
  return command
    .addOption(
      new Option("--steps <n>", "run this many steps")
        .argParser(numberOption(/^\d+$/, 1e15, "a whole number, 0 or more"))
        .conflicts("time"),
    )
    .option("--time <t>", "run to this simulated time", anyNumber);
}

timedCommand("run")
  .option("--threads <k>", THREADS_HELP)
  .description("run a scene without a window")
  .option("--out <dir>", "write the scene, measures, fields and a picture here")
  .option("--stages", "also write the fields before and after each stage of the last step")
  .option(
    "--every <n>",
    "also write every nth step to series/",
    numberOption(/^0*[1-9]\d*$/, 1e15, "a whole number, 1 or more"),
  )
  .addOption(new Option("--format <format>", "of the series (default: npy)").choices(SERIES_FORMATS))
  .option("--json", "print the result as one JSON object")
  .action((scene: string, pairs: string[], options: RunOptions) => run(scene, overridesFrom(pairs), options));

timedCommand("sweep", "the values to combine, as key=a,b,c or key=lo:hi:n")
  .option("--threads <k>", THREADS_HELP)
  .description("run every combination of some keys' values, and write one CSV")
  .option("--out <file>", "write here instead of to standard output, and skip the cases that it already holds")
  .option("--shard <i/n>", "run only every nth case, starting with the ith")
  .action((scene: string, pairs: string[], options: SweepOptions) => sweep(scene, overridesFrom(pairs), options));

withDuration(
  program.command("grade").argument("<links>", "a text file with a link on each line, or a spreadsheet's CSV"),
)
  .description("rerun a class's links, and write a row for each")
  .requiredOption("--out <file>", "the CSV to write")
  .option(
    "--expect <measure=value~tolerance>",
    "what a pass needs; give it once for each measure",
    (text, earlier: string[] = []) => [...earlier, text],
  )
  .option("--column <heading>", "the column of links, if there are several")
  .option(
    "--limit <seconds>",
    "the time that one link may take",
    numberOption(/^[\d.]*[1-9]/, 1e6, "a number above 0"),
    60,
  )
  .action((links: string, options: GradeOptions) => grade(links, options));

sceneCommand("check")
  .description("compare your solver's output for one stage with Eddy's")
  .requiredOption("--stage <name>", "such as advect or project")
  .requiredOption("--input <dir>", "the fields that the stage starts from")
  .requiredOption("--output <dir>", "your fields after it, as NPY, NPZ or CSV")
  .option("--out <dir>", "where the error pictures go (default: beside your fields)")
  .option(
    "--tolerance <fraction>",
    "the error allowed, as a fraction of the stage's largest change (default: 0.001)",
    anyNumber,
  )
  .option("--json", "print the result as one JSON object")
  .action(async (scene: string, pairs: string[], options: CheckOptions) => {
    if (!(await check(scene, overridesFrom(pairs), options))) process.exitCode = 1;
  });

timedCommand("render")
  .description("make a picture or a video with the page itself, in a headless Chromium")
  .requiredOption("--out <file>", "a .png; or a video, as .mp4, .webm or a .zip of PNGs")
  .option("--seconds <s>", "a video's length, or how far into play a picture is (default: 5)", anyNumber)
  .option("--fps <f>", "frames a second (default: 30)", anyNumber)
  .addOption(new Option("--size <WxH>", "in pixels").argParser(sizeOption).default([1280, 720], "1280x720"))
  .option("--legend", "draw the colour bar")
  .option("--clock", "draw the time")
  .option("--page", "picture the whole page, with its controls")
  .action(async (scene: string, pairs: string[], options: RenderOptions) =>
    (await import("./render_command.js")).render(scene, overridesFrom(pairs), options),
  );

program
  .command("validate")
  .description("compare Eddy with theory and published results, and write the report")
  .argument("[case...]", "the cases to run (default: all)")
  .option("--quick", "use coarse grids, and write no report unless --out is given")
  .option("--out <file>", "the report (default: docs/validation.md)")
  .action(async (names: string[], options: object) =>
    (await import("./validation/command.js")).validate(names, options),
  );

program
  .command("list")
  .description("list the presets")
  .option("--json", "print an array of {name, engine, title}")
  .action(async ({ json }: { json?: boolean }) => {
    const all = await presets();
    if (json) console.log(JSON.stringify(all));
    else printTable(all.map(({ name, engine, title }) => [name, engine, title]));
  });

program
  .command("params")
  .description("list a scene's keys")
  .argument("<scene>", SCENE_HELP)
  .option("--json", "print an array of {key, default, min, max, choices, slider, unit, help, effect, when}")
  .action(async (scene: string, { json }: { json?: boolean }) => {
    const all = await parameters(scene);
    console.log(json ? JSON.stringify(all) : all.map(describeParameter).join("\n"));
  });

sceneCommand("link")
  .description("print the link to a scene, to put after the page's address")
  .action(async (scene: string, pairs: string[]) => console.log(await link(scene, overridesFrom(pairs))));

program
  .command("serve")
  .description("serve the page on this machine")
  .option(
    "--port <p>",
    "the port, or 0 for any (default: 8080, if it is free)",
    numberOption(/^\d+$/, 65535, "0 to 65535"),
  )
  .action(async ({ port }: { port?: number }) => {
    const server = await (port === undefined ? serveSite(8080).catch(() => serveSite(0)) : serveSite(port));
    console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  });

// A reader such as `head` may stop listening before the end.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  console.error(`eddy: Cannot write to standard output: ${error.message}`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`eddy: ${(error as Error).message}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
    // So that a shell's loop stops too. What is on its way to a pipe goes first.
    if (error instanceof Interrupted) process.stdout.write("", () => process.kill(process.pid, error.signal));
  }
}
