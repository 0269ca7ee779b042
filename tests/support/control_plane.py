"""A real Kubernetes control plane on loopback."""

import contextlib
import json

from tests.support.harness import ROOT, free_port, run, running, wait_for

CHART = ROOT / "deploy/helm/arbiter"


def kubeconfig(server):
    return json.dumps(
        {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [
                {"name": "test", "cluster": {"server": f"https://{server}", "insecure-skip-tls-verify": True}}
            ],
            "users": [{"name": "test", "user": {"token": "test"}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        }
    )


class ControlPlane:
    def __init__(self, folder):
        self.folder, self.port, self.config = folder, free_port(), folder / "kubeconfig"
        self.config.write_text(kubeconfig(f"127.0.0.1:{self.port}"))

    def kubectl(self, *words, **options):
        return run(
            "kubectl", f"--kubeconfig={self.config}", f"--cache-dir={self.folder}", "-n", "chess", *words, **options
        )


@contextlib.contextmanager
def control_plane(folder, controllers=False):
    """It has the namespace `chess`, which enforces the "restricted" level."""
    plane = ControlPlane(folder)
    store, peers = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}"
    (folder / "tokens").write_text("test,admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "key", "2048")
    etcd = f"""etcd --data-dir={folder}/etcd --listen-client-urls={store} --advertise-client-urls={store}
        --listen-peer-urls={peers}"""
    api = f"""kube-apiserver --etcd-servers={store} --secure-port={plane.port} --cert-dir={folder}
        --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none
        --token-auth-file={folder}/tokens --service-account-issuer=test --service-cluster-ip-range=10.96.0.0/24
        --service-account-key-file={folder}/key --service-account-signing-key-file={folder}/key"""
    with contextlib.ExitStack() as stack:
        for command in (etcd, api):
            stack.enter_context(running(*command.split()))
        wait_for(lambda: plane.kubectl("get", "--raw=/readyz", check=False).returncode == 0, 120)
        for name in ("kube-controller-manager", "kube-scheduler") if controllers else ():
            stack.enter_context(
                running(name, f"--kubeconfig={plane.config}", "--secure-port=0", "--leader-elect=false")
            )
        plane.kubectl("create", "namespace", "chess")
        plane.kubectl(
            "label",
            "namespace",
            "chess",
            *(f"pod-security.kubernetes.io/{mode}=restricted" for mode in ("enforce", "warn")),
        )
        yield plane
