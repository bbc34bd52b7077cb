import { CommandLookup } from "../commands/lookup.js";
import { coversCall, hitsCall } from "../commands/match.js";
import type { CommandMatcher } from "../compiled.js";
import type { KeyTest, TargetIndex } from "./key-test.js";

export const commands: KeyTest<CommandMatcher[]> = {
  isTarget: true,
  index<Owner>(values: readonly [Owner, CommandMatcher[]][]): TargetIndex<Owner> {
    const lookup = new CommandLookup<[Owner, CommandMatcher]>();
    for (const [owner, matchers] of values) for (const matcher of matchers) lookup.add(matcher, [owner, matcher]);
    return {
      find(subject, _, onHit) {
        if (subject.kind !== "call") return;
        for (const [owner, matcher] of lookup.candidates(subject)) if (hitsCall(matcher, subject)) onHit(owner);
      },
      hasProgram: (names) => lookup.hasProgram(names),
    };
  },
  covers(matchers, subject) {
    if (subject.kind !== "call") return false;
    const known = subject.guess ? subject.target().foundCall?.() : subject.target();
    return known !== undefined && matchers.some((matcher) => coversCall(matcher, known));
  },
};
