// Runs the library off the page's thread. The first message is the WebAssembly, and the rest are requests.

import { initSync, Library } from "bindings";

let library: Library | undefined;

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | string>) => {
  if (typeof data === "string") {
    postMessage(library?.respond(data));
  } else {
    initSync({ module: data });
    library = new Library();
  }
});
