// Builds and runs the small edits that may cure a wrong solution.

import type * as core from "../wasm-grade/omok.js";
import type { Sources } from "./protocol.js";
import type { Job, Runtimes } from "./runtimes.js";
import { allLanes, Lacking, Solution, together } from "./solution.js";

/** No edit is begun after this long. The likeliest come first. */
const PATIENCE_MS = 120_000;

export interface Search {
  runtimes: Runtimes;
  job: Job;
  sources: Sources;
  /** How long the runs of the solution took, and how long any may. */
  pace: core.Pace;
  limitMs: number;
}

async function attempt(
  edit: core.Edit,
  lane: number,
  { runtimes, job, sources, pace, limitMs }: Search,
): Promise<void> {
  const files: Sources["files"] = [[sources.entry, edit.text()], ...sources.files.slice(1)];
  const { solution } = await Solution.build(runtimes, { ...job, report() {} }, { ...sources, files }, [lane]);
  for (let json = edit.batch(); solution && json; json = edit.batch()) {
    const { inputs, ...setting } = JSON.parse(json);
    const allowed = pace.for_edit(limitMs, edit.is_promising());
    edit.submit(JSON.stringify(await solution.run(inputs, { ...setting, limitMs: allowed })));
  }
}

/** Gives the submission its suspect lines. Returns how many edits were left untried. */
export async function findHint(submission: core.Submission, search: Search): Promise<number> {
  const [edits, end] = [submission.edits(), performance.now() + PATIENCE_MS];
  const total = edits.length;
  const work = async (lane: number): Promise<void> => {
    while (edits.length > 0 && performance.now() < end) {
      search.job.report({ stage: "hint", done: total - edits.length, total });
      const edit = edits.shift() as core.Edit;
      try {
        await attempt(edit, lane, search);
      } catch (error) {
        if (!(error instanceof Lacking)) throw error;
      } finally {
        submission.note(edit);
      }
    }
  };
  try {
    await together(allLanes().map(work));
    return edits.length;
  } finally {
    for (const edit of edits) edit.free();
  }
}
