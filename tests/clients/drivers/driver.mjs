// Reads "METHOD JSON" lines, and answers each through the installed client.
import process from "node:process";
import { createInterface } from "node:readline";
import { fromJsonString, toJson } from "@bufbuild/protobuf";
import { ArbiterError, ArbiterService, connect } from "arbiter-client";

const client = connect(process.argv[2]);
for await (const line of createInterface({ input: process.stdin })) {
  const space = line.indexOf(" ");
  const method = ArbiterService.methods.find(({ name }) => name === line.slice(0, space));
  const request = fromJsonString(method.input, line.slice(space));
  let answer;
  try {
    const options = process.env.TIMEOUT ? { deadline: Date.now() + 1000 * Number(process.env.TIMEOUT) } : {};
    const rpc = client[method.localName];
    const [response] = await Array.fromAsync(method.methodKind === "unary" ? [rpc(request, options)] : rpc([request]));
    answer = { response: toJson(method.output, response) };
  } catch (error) {
    if (!(error instanceof ArbiterError)) throw error;
    answer = { error: { code: error.code, field: error.field, reason: error.reason } };
  }
  process.stdout.write(JSON.stringify(answer) + "\n");
}
