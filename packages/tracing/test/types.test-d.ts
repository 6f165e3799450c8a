import * as api from "@opentelemetry/api";
import { BasicTracerProvider } from "@opentelemetry/sdk-trace-base";
import type { Tracer } from "@reactifact/core";
import { memorySink, otelSink, runTracer, type Sink } from "../src/index.js";

const provider = new BasicTracerProvider();
const timed: Sink<number> = { onTurnStart: () => Date.now(), write: (_, began) => void began?.toFixed() };

runTracer({ sinks: [memorySink(), timed, otelSink(provider), otelSink({ provider, api })] }) satisfies Tracer;

// @ts-expect-error: redact must answer at once
runTracer({ sinks: [], redact: async (text) => text });
