// A read from a stream is pending until its next chunk comes.
import { begin } from './work.js';
import { afterConstruction, follow, wrap } from './wrap.js';

/**
 * Streams that the page made, and their readers. Whatever feeds one is counted by itself, and a router may leave the
 * stream of a prefetched page open for good.
 */
const homeMade = new WeakSet<object>();

export function hookStreams(): void {
  afterConstruction('ReadableStream', (stream) => homeMade.add(stream));
  wrap(ReadableStream.prototype, 'getReader', (original, parameters, self) => {
    const reader = original(...parameters) as object;
    if (homeMade.has(self as object)) homeMade.add(reader);
    return reader;
  });
  wrap(ReadableStreamDefaultReader.prototype, 'read', (original, parameters, self) => {
    const chunk = original(...parameters);
    return homeMade.has(self as object) ? chunk : follow(chunk, () => begin({ kind: 'stream', label: 'a stream' }));
  });
}
