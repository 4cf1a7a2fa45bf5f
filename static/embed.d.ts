/** One entry of a log. `data` is empty unless the entry is a write. */
export interface LogEntry {
  index: number;
  term: number;
  data: string;
}

/** A node. The id lists are its own view of the configuration, sorted. */
export interface NodeState {
  id: number;
  status: "up" | "down" | "halted";
  role: "leader" | "follower" | "candidate" | "pre-candidate";
  term: number;
  commit: number;
  applied: number;
  synced: number;
  paused: boolean;
  /** The rules that it breaks. */
  broken: string[];
  snapshot_index: number;
  voters: number[];
  outgoing: number[];
  learners: number[];
  values: Record<string, string>;
  log: LogEntry[];
}

/** The same object as `raftlens run --json` prints. */
export interface State {
  tick: number;
  nodes: NodeState[];
  messages: { id: string; from: number; to: number; kind: string; held: boolean }[];
  entries: (LogEntry & { fate: "committed" | "uncommitted" | "overwritten" })[];
  reads: { node: number; key: string; value: string | null; answered: boolean }[];
  violations: { property: string; nodes: number[]; tick: number }[];
  operations: {
    client: string | null;
    request: string;
    tries: number;
    value: string | null;
    status: "pending" | "ok" | "refused" | "failed" | "unknown";
  }[];
  /** Null if the search ran out of its budget. */
  linearizable: boolean | null;
}

export interface Position {
  /** How many steps of the run have been played. */
  step: number;
  /** How many steps the run has. */
  steps: number;
  playing: boolean;
  /** In a lesson, the step that is open, from 1; otherwise 0. */
  lessonStep: number;
}

/** The reader has chosen an answer to a prediction. They may choose again. */
export interface Answered {
  lesson: string;
  lessonStep: number;
  answer: string;
  right: boolean;
}

/** A task's goal has been met: unaided, after a hint or Show me, or by Show me itself. */
export interface TaskEnded {
  lesson: string;
  lessonStep: number;
  outcome: "solved" | "helped" | "shown";
}

export declare class RaftLens extends HTMLElement {
  /** Settles once the widget has its run, or has failed. Reading it starts the load, even off screen. */
  readonly ready: Promise<void>;
  /** The state at the moment shown. Like `play`, `pause`, `seek` and `reset`, it throws until the widget is ready. */
  state(): State;
  /** Plays more lines from the moment shown. On bad input it rejects, and the run stays as it was. */
  run(text: string): Promise<State>;
  /** Off screen, playing begins when the widget is next seen. */
  play(): void;
  pause(): void;
  seek(step: number | "start" | "end"): void;
  /** Goes back to the run and the moment that it opened on. */
  reset(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "raft-lens": RaftLens;
  }

  /** All of them bubble. */
  interface GlobalEventHandlersEventMap {
    "raftlens-ready": CustomEvent<Position>;
    "raftlens-change": CustomEvent<Position>;
    "raftlens-answer": CustomEvent<Answered>;
    "raftlens-task": CustomEvent<TaskEnded>;
    "raftlens-error": CustomEvent<{ message: string }>;
  }
}
