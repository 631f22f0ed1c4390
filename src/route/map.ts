// The scenes seen so far, and the moves between them.
import type { Action, Scene } from '../model/scene.js';
import type { Journey } from './move.js';
import { keyOfScene, placeOf } from './scene/key.js';

export interface Edge {
  from: string;
  to: string;
  control: Action;
}

export interface SceneMap {
  /** Each as it was last seen. */
  scenes: Map<string, Scene>;
  /** Clicks that changed nothing on the server, and so may be made again. */
  edges: Edge[];
  /** How often the browser's Back leads to a page of this journey. */
  depth: number;
}

export function mapOf({ turns }: Journey, current: Scene): SceneMap {
  const map: SceneMap = { scenes: new Map(), edges: [], depth: 0 };
  for (const [index, { scene, move, result }] of turns.entries()) {
    const next = turns[index + 1]?.scene ?? current;
    const [from, to] = [keyOfScene(scene), keyOfScene(next)];
    map.scenes.set(from, scene);
    if (move.act === 'back') map.depth = result.effect === 'skipped' ? 0 : Math.max(0, map.depth - 1);
    else if (next.url !== scene.url) map.depth++;
    const isRepeatable = move.act === 'click' && result.effect === 'done' && !result.changedServer;
    if (isRepeatable && from !== to && 'intents' in move.control) map.edges.push({ from, to, control: move.control });
  }
  return map;
}

/** The first edge on the shortest way to any of the goals. */
export function firstEdgeTo({ edges }: SceneMap, start: string, goals: ReadonlySet<string>): Edge | undefined {
  const firstEdges = new Map<string, Edge | undefined>([[start, undefined]]);
  // A Map's iterator also visits what is added meanwhile, which makes it a queue.
  for (const [key, first] of firstEdges) {
    if (first && goals.has(key)) return first;
    for (const edge of edges) if (edge.from === key && !firstEdges.has(edge.to)) firstEdges.set(edge.to, first ?? edge);
  }
  return undefined;
}

/** The last move clicked a link to another page of the site, and that page has not come yet. */
export function isStillLeaving({ turns }: Journey, current: Scene): boolean {
  const last = turns.at(-1);
  if (last?.move.act !== 'click' || last.result.effect !== 'done' || !('intents' in last.move.control)) return false;
  const { href } = last.move.control.description;
  if (keyOfScene(last.scene) !== keyOfScene(current) || !URL.canParse(href, current.url)) return false;
  const target = new URL(href, current.url);
  return target.origin === new URL(current.url).origin && placeOf(target.href) !== placeOf(current.url);
}
