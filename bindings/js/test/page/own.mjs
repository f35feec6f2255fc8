// A worker does not see the page's import map.
import { generate, init, write } from "../node_modules/tilefall/dist/index.js";

onmessage = ({ data }) => init().then(() => postMessage(write(generate("mayan", data))));
