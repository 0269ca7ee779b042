// Reads "METHOD JSON" lines, and answers each through connect-web. Usage: node connect_driver.mjs URL json|binary
import process from "node:process";
import { createInterface } from "node:readline";
import { fromJsonString, toJson } from "@bufbuild/protobuf";
import { ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { ArbiterService } from "arbiter-client";

const [baseUrl, encoding] = process.argv.slice(2);
const client = createClient(ArbiterService, createConnectTransport({ baseUrl, useBinaryFormat: encoding === "binary" }));
for await (const line of createInterface({ input: process.stdin })) {
  const space = line.indexOf(" ");
  const name = line.slice(0, space).replace("ReviewGames", "ReviewPgn");
  const method = ArbiterService.methods.find((each) => each.name === name);
  let answer;
  try {
    const request = fromJsonString(method.input, line.slice(space));
    const response = toJson(method.output, await client[method.localName](request, { timeoutMs: 30_000 }));
    answer = { response: response.reviews?.[0] ?? response };
  } catch (error) {
    if (!(error instanceof ConnectError)) throw error;
    const { reason } = error.details.find(({ type }) => type === "google.rpc.ErrorInfo").debug;
    answer = { error: { code: error.code, field: error.metadata.get("arbiter-field"), reason } };
  }
  process.stdout.write(JSON.stringify(answer) + "\n");
}
