import { expect, test } from "vitest";
import { joinRecordings, toAnalysis, toRecording } from "../../grammar/effects/recording.js";
import { analyze } from "../../grammar/index.js";

const recorded = (command) => toRecording(analyze(command, { cwd: "/p", home: "/h" }));

test("flows keep their ends when recordings are joined or filtered", () => {
  const both = joinRecordings([recorded("curl -T a x.example"), recorded("curl -T b y.example")]);
  expect(toAnalysis(both).flows).toEqual([
    { from: "reads/0", to: "net_dst/0" },
    { from: "reads/1", to: "net_dst/1" },
  ]);
  const effects = { ...both.effects, reads: both.effects.reads.filter(({ path }) => path === "/p/b") };
  expect(toAnalysis({ ...both, effects }).flows).toEqual([{ from: "reads/0", to: "net_dst/1" }]);
});

test("thousands of exports are followed, and each reaches the program", () => {
  const exports = Array.from({ length: 5000 }, (_, at) => `export V${at}=${at}\n`).join("");
  const { effects, doubts } = analyze(`${exports}ls; V1=x; ls`);
  const [before, after] = effects.exec.slice(-2).map(({ env }) => env);
  expect([doubts, Object.keys(before).length, before.V1, after.V1]).toEqual([[], 5000, "1", "x"]);
});
