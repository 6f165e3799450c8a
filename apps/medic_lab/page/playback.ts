import { useEffect, useState } from "preact/hooks";

/** Long enough to read a step's reason. */
const STEP_MS = 1500;

export interface Playback {
  /** How many steps the page shows. */
  readonly shown: number;
  readonly isPlaying: boolean;
  /** Whether the last step has had its time, so that the page shows the present. */
  readonly isLive: boolean;
  pause(at: number): void;
  play(from: number): void;
  skip(): void;
}

export const wantsStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Offline, a round takes milliseconds. The server never waits for show; the page plays the steps that it has been
 * sent at a pace that can be followed. A reloaded page starts at the present.
 */
export function usePlayback(steps: number, fromStart: boolean): Playback {
  // No new step overtakes Infinity, so nothing plays unasked.
  const playing = (at: number): { at: number; isPlaying: boolean } => ({
    at: wantsStillness() ? Infinity : at,
    isPlaying: true,
  });
  const [{ at, isPlaying }, set] = useState(() => playing(fromStart ? 1 : steps + 1));
  const isLive = at > steps;

  useEffect(() => {
    if (isLive || !isPlaying) return;
    const timer = setTimeout(() => set({ at: at + 1, isPlaying }), STEP_MS);
    return () => clearTimeout(timer);
  }, [at, isPlaying, isLive]);

  return {
    shown: Math.min(at, steps),
    isPlaying,
    isLive,
    pause: (at) => set({ at, isPlaying: false }),
    play: (at) => set({ at, isPlaying: true }),
    skip: () => set(playing(steps + 1)),
  };
}
