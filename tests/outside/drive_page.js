// Uses the report page as a person would, and writes down each frame as `tilefall show` draws it.
"use strict";

const seen = ["", "BEGIN"];
for (const section of document.querySelectorAll("section")) {
  const heading = [...section.querySelectorAll("th button")].find((button) => button.textContent === "difficulty bits");
  heading?.click();
  heading?.click();
  [".later", ".earlier", "tbody tr:last-child", "tbody tr"].forEach((target) => section.querySelector(target).click());
  const forward = section.querySelector(".forward");
  for (let isLast = false; !isLast; forward.click()) {
    const rows = [];
    for (const tile of section.querySelectorAll(".board div")) {
      const row = Number(tile.style.gridRowStart);
      rows[row] = (rows[row] ?? "") + (tile.matches(".marked") ? `[${tile.textContent}]` : tile.textContent);
    }
    seen.push(...rows.filter(Boolean), section.querySelector(".caption").textContent);
    isLast = forward.disabled;
  }
}
document.body.textContent = [...seen, "END", ""].join("\n");
