// Reads the levels, and shows the screen that the address names: `#ID`, `#NUMBER`, or else the map.
import { dataLines, linkUp, part } from "../shared/dom.mjs";
import { titleOf } from "./games.mjs";
import { LevelScreen } from "./level.mjs";
import { mapScreen, showMap } from "./map.mjs";
import { downloadResults, keepStars } from "./progress.mjs";
import { showRoster } from "./roster.mjs";
import { levelScreen } from "./scoreboard.mjs";
import { watchSaving } from "./storage.mjs";

/** @import { Level } from "./games.mjs" */

/** @type {Level[]} */
const levels = dataLines("levels").map((line, index) => ({ ...JSON.parse(line), number: index + 1 }));
const byLink = linkUp(levels);
const packTitle = document.title;
const warning = part(document, ".unsaved");
/** @type {LevelScreen | undefined} */
let playing;

function route() {
  const [level, last] = [byLink.get(location.hash), playing?.attempt.level];
  playing?.close();
  [mapScreen.hidden, levelScreen.hidden] = [Boolean(level), !level];
  document.title = level ? `${titleOf(level)} · ${packTitle}` : packTitle;
  part(mapScreen, ".unknown").hidden = location.hash === "";
  (level ? levelScreen : mapScreen).prepend(warning);
  playing = level && new LevelScreen(level, levels[level.number]);
  if (level) return;
  levels.filter(({ stars }) => stars).forEach(keepStars);
  showRoster(route);
  showMap(levels, last);
}

/** Takes over what other tabs have saved. */
function catchUp() {
  if (playing) return void playing.follow();
  showRoster(route);
  showMap(levels, undefined, true);
}

watchSaving((isAllSaved) => (warning.hidden = isAllSaved));
[part(warning, "button"), part(mapScreen, ".download")].forEach((button) => (button.onclick = () => downloadResults(levels)));
addEventListener("hashchange", route);
addEventListener("storage", catchUp);
// A page that comes back from the browser's history has missed those events.
addEventListener("pageshow", (event) => event.persisted && catchUp());
addEventListener("keydown", (event) => playing?.key(event));
addEventListener("pointerdown", () => levelScreen.classList.remove("keyed"));
document.addEventListener("visibilitychange", () => playing?.watch(!document.hidden));
route();
