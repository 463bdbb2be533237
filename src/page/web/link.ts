// An exercise in a link's fragment, which a browser sends to no server.
// It is deflated, and the checksum tells a link that was cut short from a smaller exercise.

import { LONGEST_TEXT } from "./limit.ts";
import type { Exercise } from "./protocol.ts";

export async function linkTo({ name, text }: Exercise): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const exercise = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${new URLSearchParams({ name, exercise })}`, location.href).href;
}

/** Rejects if the link is damaged, or unpacks to more than the page takes. */
export async function unpack(exercise: string): Promise<string> {
  const bytes = Uint8Array.from(atob(exercise.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      length += chunk.length;
      if (length > LONGEST_TEXT) throw new RangeError("too long");
      onward.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}
