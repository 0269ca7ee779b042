"""The chart against a real kube-apiserver, and its custom resources against their schemas. No pod runs."""

import json
import re
import shutil

import pytest

from arbiter.v1 import service_pb2
from tests.support.control_plane import CHART, control_plane
from tests.support.harness import ROOT, run

FULL = ["--values", ROOT / "tests/deploy/full-values.yaml"]
ADD_ONS = ["BackendTLSPolicy", "GRPCRoute", "PrometheusRule", "ServiceMonitor"]


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as plane:
        yield plane.kubectl


@pytest.fixture(scope="module")
def check_schemas(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/deploy/schemas", tmp_path_factory.mktemp("schemas"), dirs_exist_ok=True)
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    return lambda manifests: run("node", "check.mjs", input=manifests, cwd=folder).stdout.split()


def render(*options):
    return run("helm", "template", "arbiter", CHART, "--namespace=chess", "--kube-version=1.34.0", *options).stdout


def only(manifests, add_ons):
    parts = manifests.split("\n---\n")
    return "\n---\n".join(part for part in parts if any(f"\nkind: {kind}\n" in part for kind in ADD_ONS) == add_ons)


def submit(kubectl, manifests):
    return kubectl(
        "apply", "--dry-run=server", "--validate=strict", "-o", "json", "-f", "-", input=only(manifests, False)
    )


@pytest.mark.parametrize(("options", "extras"), [([], ["HorizontalPodAutoscaler"]), (FULL, [])])
def test_a_restricted_namespace_accepts_it_without_a_warning(kubectl, options, extras):
    done = submit(kubectl, render(*options))
    assert done.stderr == ""
    kinds = [item["kind"] for item in json.loads(done.stdout)["items"]]
    assert sorted(kinds) == sorted(
        ["Deployment", "NetworkPolicy", "PodDisruptionBudget", "Service", "Service", *extras]
    )


def test_the_namespace_would_have_warned(kubectl):
    assert "PodSecurity" in submit(kubectl, render().replace("runAsNonRoot: true", "runAsNonRoot: false")).stderr


@pytest.mark.parametrize(
    "more",
    [[], ["--set-json", 'grpcRoute.backendTls.caCertificateRefs=[{"group": "", "kind": "ConfigMap", "name": "ca"}]']],
)
def test_the_custom_resources_fit_their_schemas(check_schemas, more):
    assert sorted(check_schemas(only(render(*FULL, *more), True))) == ADD_ONS


def test_the_schemas_would_have_objected(check_schemas):
    with pytest.raises(AssertionError, match="port"):
        check_schemas(only(render(*FULL), True).replace("port: 50051", "port: grpc"))


@pytest.mark.parametrize(
    ("value", "limit"),
    [
        ("replicas=3", "384Mi"),
        ("memoryBudgetMiB=416", "768Mi"),
        ("flags.max_request_bytes=16777216", "528Mi"),
        ("flags.max_response_bytes=33554432", "528Mi"),
        ("resources.limits.memory=1Gi", "1Gi"),
        ("tls.secretName=tls", "688Mi"),
        ("http.enabled=true", "424Mi"),
    ],
)
def test_the_memory_limit_follows_the_budget(value, limit):
    assert f'"limits":{{"memory":"{limit}"}}' in render("--set", value)


def test_http_and_tracing_are_opened_only_on_request():
    for words in (
        "--http_listen=",
        "origins=https://a.example,https://b.example",
        "{ port: http }",
        "{ port: 4318 }",
        "OTEL_",
    ):
        assert (words in render(*FULL), words in render()) == (True, False), words


def test_large_numbers_reach_the_server_as_written():
    for words in ('"--max_nodes=50000000"', 'SIZE, value: "1000000"', 'ARG, value: "0.1"', "age=30s"):
        assert words in render(*FULL)


def test_review_can_have_a_release_of_its_own():
    for words in ("--disabled_methods=rulings,analysis", 'method: "ReviewPgn"'):
        assert (words in render(*FULL), words in render()) == (True, False), words


def test_a_route_can_name_each_method_and_brings_its_batch_method():
    served = [method.name for method in service_pb2.DESCRIPTOR.services_by_name["ArbiterService"].methods]
    named = ",".join(name for name in served if not name.startswith("Batch"))
    routed = re.findall(r'method: "(\w+)"', render(*FULL, "--set", f"grpcRoute.methods={{{named}}}"))
    assert sorted(routed) == sorted(served)


def test_each_method_can_be_switched_off():
    served = ",".join(method.name for method in service_pb2.DESCRIPTOR.services_by_name["ArbiterService"].methods)
    assert f"--disabled_methods={served}" in render("--set", f"disabledMethods={{{served}}}")


def test_a_variable_with_no_value_is_empty():
    assert '{ name: OTEL_Y, value: "" }' in render(*FULL, "--set-json", 'tracing.env={"OTEL_Y": null}')


@pytest.mark.parametrize(
    "value",
    [
        "replicas=0",
        "replica=3",
        "tls.mutual=true",
        "disabledMethods={Reviews}",
        "grpcRoute.methods={review}",
        "disabledMethods={review},flags.disabled_methods=analysis",
    ],
)
def test_bad_values_are_refused(value):
    with pytest.raises(AssertionError, match=r"Error: .*(schema|needs)"):
        render("--set", value)
