// Checks the manifests on standard input against validators generated from the projects' own
// custom resource definitions, and prints each kind that passed.
import process from "node:process";
import { text } from "node:stream/consumers";
import { parseAllDocuments } from "yaml";

for (const document of parseAllDocuments(await text(process.stdin))) {
  const resource = document.toJS();
  const project = resource.apiVersion.startsWith("gateway.") ? "gateway-api" : "prometheus-operator";
  const models = await import(`@kubernetes-models/${project}/${resource.apiVersion}/${resource.kind}`);
  new models[resource.kind](resource).validate();
  process.stdout.write(`${resource.kind}\n`);
}
