// Loads the grading view, and says so if that fails.

import { byId } from "../dom.js";

import("./main.js").catch((error: unknown) => {
  const textContent = `The grader could not start. 채점기를 시작하지 못했습니다. (${error})`;
  Object.assign(byId("failure"), { textContent, hidden: false });
});
