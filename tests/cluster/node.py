"""A Kubernetes node inside QEMU, under software emulation, so that no container engine is needed.

Its network is QEMU's own. It reaches the API server and nothing else, and one NodePort is on loopback.
"""

import contextlib
import json
import shutil
import subprocess
from pathlib import Path

from tests.support.control_plane import kubeconfig
from tests.support.harness import ROOT, run, running

NODE_PORT = 30051
PACKAGES = (
    "linux-image-cloud-amd64",
    "containerd",
    "runc",
    "containernetworking-plugins",
    "iptables",
    "conntrack",
    "iproute2",
    "kmod",
    "mount",
    "util-linux",
    "busybox-static",
)
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "cgroupDriver": "cgroupfs",
    "containerRuntimeEndpoint": "unix:///run/containerd/containerd.sock",
    "syncFrequency": "5s",
    "resolvConf": "",
    "authentication": {"webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
}
BRIDGE = {
    "type": "bridge",
    "bridge": "cni0",
    "isDefaultGateway": True,
    "ipam": {"type": "host-local", "subnet": "10.88.0.0/24"},
}
FILES = {
    "etc/kubeconfig": kubeconfig("10.0.2.100:6443"),
    "etc/kubelet.json": json.dumps(KUBELET),
    "etc/cni/net.d/10.conflist": json.dumps({"cniVersion": "0.4.0", "name": "pods", "plugins": [BRIDGE]}),
    "etc/containerd/config.toml": 'version = 2\n[plugins."io.containerd.grpc.v1.cri"]\nsandbox_image = "pause:1"\n'
    '[plugins."io.containerd.grpc.v1.cri".cni]\nbin_dir = "/usr/lib/cni"\n',
    "etc/passwd": "root:x:0:0::/:/bin/sh\n",
    "etc/hosts": "127.0.0.1 localhost node\n",
    "etc/resolv.conf": "",
    "etc/machine-id": "0" * 31 + "1\n",
}


def unpack_debian(folder, root):
    pins = (ROOT / "third_party/environments/debian.txt").read_text().split()
    (folder / "debs/partial").mkdir(parents=True)
    run(
        "apt-get",
        "install",
        "--download-only",
        "-y",
        "--no-install-recommends",
        "-o",
        "Debug::NoLocking=1",
        "-o",
        "Dir::State::status=/dev/null",
        "-o",
        f"Dir::Cache::archives={folder}/debs",
        *(pin for pin in pins if pin.split("=")[0] in PACKAGES),
    )
    for package in (folder / "debs").glob("*.deb"):
        run("dpkg-deb", "-x", package, root)


def write_sandbox_image(folder, root):
    layer, image = folder / "pause.tar", f"{folder}/pause:1"
    run("tar", "-cf", layer, "-C", root, "bin/busybox")
    run("umoci", "init", "--layout", folder / "pause")
    run("umoci", "new", "--image", image)
    run("umoci", "raw", "add-layer", "--image", image, layer)
    run(
        "umoci",
        "config",
        "--image",
        image,
        *(f"--config.entrypoint={word}" for word in ("/bin/busybox", "sleep", "inf")),
    )
    run("skopeo", "copy", "--insecure-policy", f"oci:{image}", f"docker-archive:{root}/images/pause.tar:pause:1")


def build_disk(folder):
    root = folder / "root"
    unpack_debian(folder, root)
    for name in ("busybox", "dev", "images", "proc", "run", "sys", "tmp", "usr/local/bin", "var/log"):
        (root / name).mkdir(parents=True, exist_ok=True)
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    (root / "var/run").symlink_to("/run")
    for name in ("iptables", "iptables-save", "iptables-restore"):
        (root / "usr/local/bin" / name).symlink_to("/usr/sbin/xtables-nft-multi")
    for name in ("kubelet", "kube-proxy"):
        shutil.copy(shutil.which(name), root / "usr/local/bin")
    Path(shutil.copy(Path(__file__).with_name("init.sh"), root / "init")).chmod(0o755)
    write_sandbox_image(folder, root)
    run(ROOT / "dev", "image", folder / "image")
    shutil.copy(folder / "image/arbiter-docker.tar", root / "images")
    run("/usr/sbin/mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "6G")
    return next((root / "boot").glob("vmlinuz-*")), folder / "disk"


@contextlib.contextmanager
def node(folder, api_port, local_port):
    """What it prints goes to `folder`/console."""
    kernel, disk = build_disk(folder)
    network = f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{local_port}-:{NODE_PORT}"
    network += f",guestfwd=tcp:10.0.2.100:6443-cmd:socat - TCP:127.0.0.1:{api_port}"
    machine = f"""-accel tcg,thread=multi -cpu max -smp 2 -m 4096 -display none -monitor none -no-reboot
        -serial file:{folder}/console -kernel {kernel} -drive file={disk},format=raw,if=none,id=disk,cache=unsafe
        -device nvme,drive=disk,serial=1 -device virtio-net-pci,netdev=net,romfile="""
    boot = "root=/dev/nvme0n1 rw rootwait init=/init console=ttyS0 quiet mitigations=off panic=-1"
    with running(
        "qemu-system-x86_64",
        *machine.split(),
        "-netdev",
        network,
        "-append",
        boot,
        stdin=subprocess.DEVNULL,
        stderr=None,
    ):
        yield
