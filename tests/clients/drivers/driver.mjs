// Drives the installed client. tests/clients/driving.py describes the lines that it reads.
import process from "node:process";
import { createInterface } from "node:readline";
import { fromJsonString, toJson } from "@bufbuild/protobuf";
import { ArbiterError, ArbiterService, connect } from "arbiter-client";
import { runHandle } from "./handles.mjs";

const client = connect(process.argv[2], undefined, { batching: !process.env.NO_BATCHING });
const print = (value) => process.stdout.write(JSON.stringify(value) + "\n");

async function send(name, text) {
  const method = ArbiterService.methods.find((each) => each.name === name);
  const request = fromJsonString(method.input, text);
  try {
    const options = process.env.TIMEOUT ? { deadline: Date.now() + 1000 * Number(process.env.TIMEOUT) } : {};
    const rpc = client[method.localName];
    const [response] = await Array.fromAsync(method.methodKind === "unary" ? [rpc(request, options)] : rpc([request]));
    return { response: toJson(method.output, response) };
  } catch (error) {
    if (!(error instanceof ArbiterError)) throw error;
    return { error: { code: error.code, field: error.field, reason: error.reason } };
  }
}

async function oneOfMany(call, index) {
  const [move, timeout, cancel, traceparent] = call.split(",");
  const options = {
    ...(timeout && { deadline: new Date(Date.now() + Number(timeout)) }),
    ...(cancel && { signal: AbortSignal.timeout(Number(cancel)) }),
    ...(traceparent && { trace: { traceparent } }),
  };
  const told = client.validateMove({ move }, options).then((answer) => answer.move?.san ?? "", (error) => `${error.code}:${error.field}`);
  print([index, await told]);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, text] = [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)];
  if (name === "Together") await Promise.all(text.split(" ").map(oneOfMany));
  else if (name === "Closing") {
    const calls = text.split(" ").map(oneOfMany);
    client.close();
    await Promise.all(calls);
  } else if (name === "Handle") runHandle(process.argv[2], text).then(print);
  else print(await send(name, text));
}
