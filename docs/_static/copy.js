// Give each block of code a button that copies it, without prompts and printed results.
const copyLabels = document.currentScript?.dataset ?? {};

/** @param {string} text */
function runnableCode(text) {
  if (!text.startsWith(">>> ")) return text;
  const typed = text.split("\n").filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
  return `${typed.map((line) => line.slice(4)).join("\n")}\n`;
}

for (const code of navigator.clipboard ? document.querySelectorAll(".highlight > pre") : []) {
  if (code.closest(".sphx-glr-script-out")) continue;
  const button = document.createElement("button");
  button.className = "copy-code";
  button.textContent = copyLabels.copy ?? "";
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(runnableCode(code.textContent ?? ""));
    button.textContent = copyLabels.copied ?? "";
    setTimeout(() => (button.textContent = copyLabels.copy ?? ""), 1500);
  });
  code.before(button);
}
