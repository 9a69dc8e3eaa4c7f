// Loads the page, and says so if that fails.

import("./main.js").catch((error: unknown) => {
  const failure = document.getElementById("failure");
  if (failure) {
    failure.textContent = `The referee could not start. 심판을 시작하지 못했습니다. (${error})`;
    failure.hidden = false;
  }
});
